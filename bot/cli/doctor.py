"""`tripledraw doctor`: check the set-up, and name the remedy for each fault."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import UserError

if TYPE_CHECKING:
    from cogs.live_test.findings import Finding

_COLOURS = {"ok": "green", "note": "yellow", "FIX": "red"}


def doctor(
    live: Annotated[
        int | None,
        typer.Option(
            metavar="CHANNEL_ID",
            min=1,
            max=2**63 - 1,
            help="Also test in this channel all that a game night needs. Stop the bot first.",
        ),
    ] = None,
) -> None:
    """Check the token, database, clock and permissions. Exits with 1 if any needs fixing."""
    import asyncio

    from bot.cli.logs import start_logging
    from cogs.live_test.findings import Verdict

    verdicts = []

    def report(finding: "Finding") -> None:
        verdict, subject, text = finding
        verdicts.append(verdict)
        typer.echo(f"{typer.style(f'{verdict:<4}', _COLOURS[verdict])}  {subject}: {text}")

    start_logging()
    try:
        asyncio.run(_check(report) if live is None else _check_live(live, report))
    except asyncio.CancelledError:
        raise UserError("\nStopped before the end of the test.") from None
    if faults := verdicts.count(Verdict.FIX):
        typer.echo(f"\n{faults} to fix.")
        raise typer.Exit(1)
    typer.echo("\nNothing to fix.")


async def _check(report: Callable[["Finding"], None]) -> bool:
    """Run the checks, pass each finding to `report`, and return whether the token was accepted."""
    from bot.cli.checkup import examine
    from bot.cli.settings import load_settings
    from cogs.live_test.findings import Verdict

    is_accepted = False
    async for finding in examine(load_settings()):
        report(finding)
        is_accepted |= (finding.subject, finding.verdict) == ("Token", Verdict.OK)
    return is_accepted


async def _check_live(channel_id: int, report: Callable[["Finding"], None]) -> None:
    from bot.cli.doctor_client import connected_to
    from bot.cli.settings import load_settings
    from bot.cli.signals import cancel_on_signals
    from bot.cli.tokens import known_token
    from bot.store.files import exclusive_lock
    from cogs.live_test.findings import Finding, Verdict
    from cogs.live_test.running import run_live_test

    def instruct(instruction: str) -> None:
        report(Finding(Verdict.NOTE, "Your turn", instruction))

    settings = load_settings()
    cancel_on_signals()
    # The lock keeps the bot from running, since it would answer the test's tap first.
    with exclusive_lock(settings.database):
        if await _check(report) and (token := known_token(settings)):
            async with connected_to(settings, token.text, channel_id) as (client, channel):
                await run_live_test(client, channel, report, instruct)
