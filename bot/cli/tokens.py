"""The bot's token: where it comes from, asking for it, and keeping it."""

import re
import sys
from dataclasses import dataclass, field
from enum import Enum, auto
from getpass import getpass
from pathlib import Path

import typer

from bot.cli.settings import Settings, data_folder, is_on_panel
from bot.errors import Malformed, UserError
from bot.store.files import make_private
from cogs.common.portal import ADDRESS as PORTAL

TOKEN_PAGE = f"{PORTAL} (Bot, Reset Token)"
HOW_TO_GET_ONE = f"""\
tripledraw needs a bot token from Discord. It is free, and takes two minutes:

  1. Open {PORTAL} and choose New Application.
  2. Give it a name, which your friends will see, and choose Create.
  3. Choose Bot on the left, then Reset Token, then Copy.
"""
# The Developer Portal also offers these to copy, and people paste them by mistake.
_LOOKALIKES = {
    r"\d{17,20}": "the Application ID",
    r"[0-9a-f]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret",
}


class Source(Enum):
    SETTING = auto()
    SAVED = auto()
    TYPED = auto()


@dataclass(frozen=True)
class Token:
    text: str = field(repr=False)
    source: Source

    def rejection(self) -> str:
        """What to say when Discord does not accept this token."""
        what, remedy = {
            Source.SETTING: ("DISCORD_TOKEN", "put it there"),
            Source.SAVED: ("the saved token", "paste it when `tripledraw` asks, in a terminal"),
            Source.TYPED: ("that token", "paste it here"),
        }[self.source]
        for pattern, name in _LOOKALIKES.items():
            if re.fullmatch(pattern, self.text):
                what += f", which looks like {name}"
        return f"Discord did not accept {what}: get a token at {TOKEN_PAGE} and {remedy}."


def token_file() -> Path:
    return data_folder() / "token"


def clean(pasted: str) -> str:
    """The token, without any quotes, label or invisible characters that were pasted with it."""
    text = re.sub(r"\x1b\[20[01]~|[\u200b-\u200f\u2060\ufeff]", "", pasted)
    wrapping = " \t\r\n\xa0\"'`“”‘’<>"
    text = re.sub(r"(?i)^(export |set )?(discord_|bot )?token\s*[=:]", "", text.strip(wrapping))
    text = re.sub(r"(?i)^bot\s", "", text.strip(wrapping))
    text = "".join(text.strip(wrapping).split())
    if not re.fullmatch(r"[!-~]{1,500}", text):
        raise Malformed(f"That is not a bot token: copy it again from {TOKEN_PAGE}.")
    # The prompt shows nothing of what is pasted, so people paste the token more than once.
    repeated = re.fullmatch(r"([^.]+\.[^.]+\.[^.]+?)\1+", text)
    return repeated[1] if repeated else text


def known_token(settings: Settings) -> Token | None:
    """The token from the settings, or else the one saved in the token file, or None.

    The saved token is not used if the settings point the bot at any address but Discord's.
    """
    if given := settings.discord_token.get_secret_value():
        try:
            return Token(clean(given), Source.SETTING)
        except Malformed as error:
            raise Malformed(f"DISCORD_TOKEN cannot be used. {error}") from None
    if not settings.is_discord_itself:
        return None
    try:
        return Token(clean(token_file().read_text("utf-8-sig")), Source.SAVED)
    except (FileNotFoundError, UnicodeDecodeError, Malformed):
        return None
    except OSError as error:
        raise UserError(f"The token in {token_file()} cannot be read: {error.strerror}.") from None


def how_to_give_one(settings: Settings) -> str:
    """Instructions for giving the bot a token, which depend on where it is running."""
    if Path(".env.txt").exists():
        return "The file .env.txt is not read: rename it to .env, with no .txt."
    if is_on_panel():
        return (
            f"In the panel, open Files and make a file named .env in the top folder, {Path.cwd()}. "
            "In it, write DISCORD_TOKEN= and paste the token straight after. Then start again."
        )
    if not settings.is_discord_itself:
        return (
            "Set DISCORD_TOKEN to it. With DISCORD_API_URL or DISCORD_GATEWAY_URL set, "
            "a saved token is not used."
        )
    return "Run `tripledraw` in a terminal and paste it, or set DISCORD_TOKEN to it."


def can_ask() -> bool:
    # A panel's console counts as a terminal, but keeps a record of what is typed into it.
    return not is_on_panel() and all(
        stream and stream.isatty() for stream in (sys.stdin, sys.stdout)
    )


def obtain_token(settings: Settings) -> Token:
    if token := known_token(settings):
        return token
    if not can_ask():
        raise UserError(f"{HOW_TO_GET_ONE}\n{how_to_give_one(settings)}")
    typer.echo(f"{HOW_TO_GET_ONE}\nTo try the game first, with no token, run: tripledraw demo\n")
    return ask_for_token(settings)


def ask_for_token(settings: Settings) -> Token:
    text = ""
    while not text:
        try:
            pasted = getpass("Paste the token and press Enter (it will not show): ")
            text = pasted.strip() and clean(pasted)
        except Malformed as error:
            # Ctrl-V is a character of its own in some terminals.
            typer.echo(f"{error} If Ctrl-V does not paste here, try a right click.")
        except (EOFError, UnicodeDecodeError):
            raise UserError("\nNo token was given.") from None
    if settings.is_discord_itself:
        _save(text)
    else:
        typer.echo("It is not saved, because DISCORD_API_URL or DISCORD_GATEWAY_URL is set.")
    return Token(text, Source.TYPED)


def _save(text: str) -> None:
    """Write a newly entered token to the token file, before Discord has accepted it.

    Discord's Developer Portal shows a token only once, so it must be kept even if the network is
    down.
    """
    try:
        make_private(token_file())
        token_file().write_text(text, "utf-8")
    except OSError as error:
        typer.echo(f"It could not be saved in {token_file()}: {error.strerror}.")
    else:
        typer.echo(f"Saved for next time in {token_file()}, which only you can read.")
