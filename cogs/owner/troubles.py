"""What the owner is told when there is a problem with the bot's disk or database."""

import platform
from contextlib import suppress
from pathlib import Path

import discord

from bot.store import upkeep
from bot.store.database import Database
from bot.store.files import backup_folder
from cogs.common.bot import PokerBot
from cogs.common.client import Trouble
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.screens import Screen
from cogs.common.text import plain


def machine() -> str:
    """This computer's name in bold, which tells the owner which copy of the bot is speaking."""
    return f"**{plain(platform.node() or 'an unnamed computer')}**"


def screen(text: str) -> Screen:
    return Screen(f"⚠ The bot on {machine()} needs you.\n{text}")


def cannot_save(database: Database) -> Trouble:
    return Trouble(
        "cannot save",
        f"Moves are refused, because {database.trouble}. Nobody is timed out meanwhile. Check "
        f"that the disk has room, and that `{database.path}` can be written and is open in no "
        "other program. Play then carries on by itself.",
    )


def report_upkeep(bot: PokerBot, failure: str | None) -> None:
    """Tell the owner if the daily backup or check has failed, or if the disk is nearly full.

    `failure` is the reason for the failure, or None if there was none.
    """
    path = bot.club.database.path
    if failure:
        bot.on_trouble.notify(Trouble("daily backup", f"The daily backup failed. {failure}"))
    with suppress(OSError):
        if upkeep.is_nearly_full(path):
            bot.on_trouble.notify(_nearly_full(path))


def _nearly_full(path: Path) -> Trouble:
    return Trouble(
        "nearly full",
        "Its disk is nearly full, so it makes no daily backup, and play will stop if the disk "
        f"fills. Make room, for example by deleting old files in `{backup_folder(path)}`",
    )


async def report_damage(bot: PokerBot) -> None:
    """Tell the owner that the database is damaged.

    The bot is about to exit, so the DM is sent at once and tried only once.
    """
    path = bot.club.database.path
    text = (
        "Its database is damaged, so it has stopped. With your host's file manager, move "
        f"`{path}` and any `-wal` file beside it to another folder. Then start the bot, type "
        "`/owner`, press **Restore**, and choose the newest backup."
    )
    if bot.owner_id:
        with suppress(*DISCORD_FAILURES):
            channel = await bot.create_dm(discord.Object(bot.owner_id))
            await channel.send(screen(text).text)
