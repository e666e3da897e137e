"""The `tripledraw` command. Each command imports what it needs only when it runs."""

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.cli.audit import audit
from bot.cli.backup import backup, restore
from bot.cli.delete_server import delete_server
from bot.cli.demo.command import demo
from bot.cli.doctor import doctor
from bot.cli.export import export
from bot.cli.release import release
from bot.cli.replay import replay
from bot.cli.simulate import simulate
from bot.errors import UserError


class Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Run the command. If it raises a `UserError`, print the message with no traceback."""
        try:
            return super().invoke(ctx)
        except UserError as refusal:
            typer.echo(refusal, err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Poker home games on Discord. With no command, runs the bot."""
    if show_version:
        typer.echo(f"tripledraw {release()}")
        raise typer.Exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show the letters of a name must not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        from bot.cli.run import run

        run()


for command in (demo, doctor, backup, restore, replay, simulate, audit, export, delete_server):
    app.command()(command)
