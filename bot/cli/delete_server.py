"""`tripledraw delete-server`: delete all that is stored about one server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import UserError
from bot.progress import progress

if TYPE_CHECKING:
    from bot.store.server_deletion import Stored


def delete_server(
    server: Annotated[
        int, typer.Argument(metavar="ID", help="The server's id, as `tripledraw doctor` lists it.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Delete it even if a table or tournament is open.")
    ] = False,
) -> None:
    """Delete all the data of a server that the bot has left. Stop the bot first."""
    import asyncio

    from bot.cli.settings import load_settings
    from bot.store import scrubbing, server_deletion
    from bot.store.files import backup_folder, exclusive_lock

    database = load_settings().database
    with exclusive_lock(database):
        stored = asyncio.run(_stored(database, server))
        if stored.in_play and not force:
            raise UserError(
                f"Server {server} has a table or tournament open: let it end, or add --force."
            )
        summary = f"server {server} (players: {stored.players:,}, hands: {stored.hands:,})"
        if not yes:
            typer.confirm(f"Delete all the data of {summary}? This cannot be undone.", abort=True)
        with progress("Deleting"):
            server_deletion.delete(database, server)
            is_scrubbed = scrubbing.scrub(database)
    typer.echo(
        f"Deleted {summary}. Earlier backups, such as those in {backup_folder(database)}, "
        "still hold it."
    )
    if not is_scrubbed:
        typer.echo(
            "Its old pages could not be overwritten yet, because the database is in use or "
            "the disk is full. The bot does that once it runs."
        )


async def _stored(database: Path, server: int) -> "Stored":
    from bot.store import server_deletion
    from bot.store.reports import report_on

    async with report_on(database) as sql:
        if server not in await server_deletion.servers(sql):
            raise UserError(f"Nothing is stored about a server with the id {server}.")
        return await server_deletion.stored(sql, server)
