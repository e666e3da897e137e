"""`tripledraw doctor`: check the set-up, and name the remedy for each fault."""

import typer


def doctor() -> None:
    """Check the token, database, clock and permissions. Exits with 1 if any needs fixing."""
    import asyncio

    from bot.cli.checkup import Verdict, examine
    from bot.cli.logs import start_logging
    from bot.cli.settings import load_settings

    colours = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FIX: "red"}

    async def report() -> int:
        faults = 0
        async for verdict, subject, text in examine(load_settings()):
            faults += verdict is Verdict.FIX
            typer.echo(f"{typer.style(f'{verdict:<4}', colours[verdict])}  {subject}: {text}")
        return faults

    start_logging()
    if faults := asyncio.run(report()):
        typer.echo(f"\n{faults} to fix.")
        raise typer.Exit(1)
    typer.echo("\nNothing to fix.")
