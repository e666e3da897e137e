"""`tripledraw export`: write the books as CSV and the hands as PHH."""

from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from bot.errors import UserError
from bot.progress import progress

if TYPE_CHECKING:
    from bot.store.sql import Sql

_NO_LIMIT = 2**62


def export(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="Where to write a folder for each server, named by its id."
        ),
    ],
    server: Annotated[
        int | None, typer.Option(metavar="ID", help="Export only this server.")
    ] = None,
    hands: Annotated[bool, typer.Option(help="Write a PHH file for each hand.")] = True,
    overwrite: Annotated[
        bool, typer.Option("--force", help="Write over an earlier export's files.")
    ] = False,
) -> None:
    """Write standings, results and the ledger as CSV, and hands as PHH without unshown cards."""
    import asyncio

    asyncio.run(_export(folder.expanduser(), server, hands, overwrite))


async def _export(folder: Path, server: int | None, with_hands: bool, overwrite: bool) -> None:
    from bot.cli.settings import load_settings
    from bot.store import exports
    from bot.store.reports import report_on

    async with report_on(load_settings().database) as sql:
        try:
            targets = _targets(folder, await exports.servers(sql), server, overwrite)
            for guild, target in targets.items():
                await _write(sql, guild, target, with_hands)
        except OSError as error:
            raise UserError(f"The export to {folder} stopped: {error.strerror}.") from None
    if not targets:
        typer.echo("Nobody has played yet, so there is nothing to export.")


async def _write(sql: "Sql", guild: int, target: Path, with_hands: bool) -> None:
    from bot.club.history.export import Export
    from bot.store import history

    books = await Export.of(sql, guild, partial(_create, target))
    hands = 0
    with progress(f"Exporting server {guild}") as show:
        await books.sheets()
        if with_hands:
            total = await history.count_up_to(sql, guild, _NO_LIMIT)
            async for written in books.hands():
                hands += written
                show(hands, total)
    typer.echo(f"Wrote {target}: standings, results, ledger, and hands: {hands:,}.")


def _create(folder: Path, name: str) -> IO[bytes]:
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    return file.open("wb")


def _targets(
    folder: Path, known: list[int], server: int | None, overwrite: bool
) -> dict[int, Path]:
    if server is not None and server not in known:
        raise UserError(f"Nobody has played in a server with the id {server}.")
    targets = {guild: folder / str(guild) for guild in known if server in (None, guild)}
    for target in targets.values():
        if target.exists() and not overwrite:
            raise UserError(f"{target} already exists. Name another folder, or add --force.")
    return targets
