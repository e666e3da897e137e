"""`tripledraw audit`: check the books."""

import asyncio
import json
from typing import Annotated

import typer

from bot.errors import UserError

_FIELDS = ("guild", "user", "wallet", "in_play", "net")


def audit(
    as_json: Annotated[
        bool, typer.Option("--json", help="Print every player's chips as JSON.")
    ] = False,
    every_hand: Annotated[
        bool, typer.Option("--every-hand", help="Check every stored hand, not only the latest.")
    ] = False,
) -> None:
    """Check that the books add up, also while the bot runs. Exits with 1 if they do not."""
    from bot.cli.settings import load_settings
    from bot.store.audit import books

    try:
        found = asyncio.run(books.audit(load_settings().database, every_hand))
    except UserError as refusal:
        found = books.Audit(0, [], [str(refusal)])
    for problem in found.problems:
        typer.echo(problem, err=True)
    if as_json:
        players = [{name: getattr(player, name) for name in _FIELDS} for player in found.players]
        typer.echo(json.dumps({"ok": found.ok, "hands": found.hands, "players": players}))
    else:
        typer.echo(found.summary())
    raise typer.Exit(0 if found.ok else 1)
