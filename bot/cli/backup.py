"""`tripledraw backup` and `tripledraw restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.errors import UserError


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A name that ends in .gz is compressed.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to one file. This is safe during play."""
    from bot.cli.settings import load_settings
    from bot.store.backup import back_up
    from bot.store.files import beside, refuse_a_folder

    database, file = load_settings().database, file.expanduser()
    refuse_a_folder(file)
    if file.resolve() in [beside(database, ending) for ending in ("", "-wal", "-shm", ".lock")]:
        raise UserError(f"{file} is part of the database itself: name another file.")
    if file.exists() and not (force and file.is_file()):
        raise UserError(f"{file} exists already: name another file, or add --force to replace it.")
    left_out = back_up(database, file)
    typer.echo(f"Backed up {database} to {file}")
    if left_out:
        typer.echo(f"Hands in play, left out so that the backup shows no live card: {left_out}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The backup to go back to.")],
) -> None:
    """Go back to a backup, keeping the database that it replaces. Stop the bot first."""
    from bot.cli.settings import load_settings
    from bot.store.backup import restore as put_back

    database = load_settings().database
    replaced, void_hands = put_back(database, file.expanduser())
    typer.echo(f"Restored {database} from {file}")
    if replaced:
        typer.echo(f"The database that it replaced is kept as {replaced}")
    if void_hands:
        typer.echo(
            f"Hands that were in play: {void_hands}. Each is void, and its bets are returned. "
            "The bot tells their tables when it starts."
        )
