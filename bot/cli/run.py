"""`tripledraw` with no command: run the bot in this process until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from typing import TYPE_CHECKING

import typer
from pydantic import SecretStr

from bot.cli import tokens
from bot.cli.logs import flush_log, start_logging
from bot.cli.settings import Settings, is_on_panel, load_settings
from bot.cli.volume import require_volume
from bot.errors import UserError

if TYPE_CHECKING:
    from cogs.common.bot import PokerBot

log = logging.getLogger(__name__)

# Every move is saved as it is made, so even an abrupt end loses nothing.
STOP_WITHIN_SECONDS = 4
# A hosting panel's generic Python template ("egg") shows "Starting" until the program prints this
# placeholder text.
_PANEL_STARTED = "change this text 1"
_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


def run() -> None:
    try:
        _run_with_a_good_token()
    except (KeyboardInterrupt, asyncio.CancelledError):
        typer.echo("\nStopped. Any hand in play carries on at the next start.")
    except UserError:
        raise
    except Exception:
        log.exception("The bot stopped on an error. Nothing is lost: start it again.")
        raise typer.Exit(1) from None


def _run_with_a_good_token() -> None:
    _interrupt_on_signals()
    start_logging()
    settings = load_settings()
    if settings.tripledraw_require_volume:
        require_volume(settings.database)
    token = tokens.obtain_token(settings)
    from bot.cli.reaching import TokenRejected

    while True:
        start_logging(token.text)
        try:
            with_token = settings.model_copy(update={"discord_token": SecretStr(token.text)})
            return asyncio.run(_serve_until_signalled(with_token))
        except TokenRejected:
            if token.source is tokens.Source.SETTING or not tokens.can_ask():
                raise UserError(token.rejection()) from None
        typer.echo(token.rejection())
        _interrupt_on_signals()
        token = tokens.ask_for_token(settings)


def _interrupt_on_signals() -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)


async def _serve_until_signalled(settings: Settings) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    forced_exit = threading.Timer(STOP_WITHIN_SECONDS, os._exit, [0])
    forced_exit.daemon = True

    def stop(*_: object) -> None:
        # A launcher passes on a Ctrl-C that has already reached us, and that second signal must not
        # cut the clean-up short.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        forced_exit.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(task.cancel)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)
    from bot.cli.serve import serve

    # The objects that imports have made are never freed, so the collector can skip them.
    gc.freeze()
    await serve(settings, _greet)


def _greet(bot: "PokerBot") -> None:
    servers = {0: "no server yet", 1: "1 server"}.get(len(bot.guilds), f"{len(bot.guilds)} servers")
    # This is logged and not printed, because logging survives a full disk and a console that cannot
    # show the letters of a name.
    log.info("%s is online, in %s. Its database is %s", bot.user, servers, bot.club.database.path)
    # Printing can block, which must not stop the event loop.
    threading.Thread(target=_print_next_steps, args=[bot.invite_link], daemon=True).start()


def _print_next_steps(invite_link: str) -> None:
    flush_log()
    typer.echo(
        f"\nTo add the bot to a server, open this link:\n\n{invite_link}\n\n"
        "Then type /poker open in a channel. For checks and backups, type /owner.\n"
    )
    if is_on_panel():
        typer.echo(f"The bot is running. (Ignore this, which is for the panel: {_PANEL_STARTED})")
    elif tokens.can_ask():
        typer.echo("Leave this running; Ctrl-C stops it.\n")
