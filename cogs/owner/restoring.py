"""Restoring a backup from the owner's panel: checking it, asking, and handing it to a restart."""

import asyncio
import logging
import secrets
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import discord
from discord import ButtonStyle, Interaction

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.opening import open_club
from bot.club.servers.announcements import BackupRestored
from bot.errors import UserError
from bot.store import backup, checks, contents, meta
from bot.store.files import backup_folder, beside
from cogs.common.bot import PokerBot, Restart
from cogs.common.client import system_connector
from cogs.common.cog import Cog
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import picked, update
from cogs.common.screens import Button, Menu, Screen, rows
from cogs.common.text import counted, lines, timestamp
from cogs.owner.access import BACK, if_free, owner_control, owner_route
from cogs.owner.backups import BY_DM, LATEST_DM, OWED, refuse_during_a_hand
from cogs.owner.messages import GREETED
from cogs.owner.reports import audit_in_thread
from cogs.owner.troubles import machine
from cogs.servers.announcements import channel_for_notices

log = logging.getLogger(__name__)

MOST_ATTACHED_BYTES = 100_000_000
MOST_UNPACKED_BYTES = 1_000_000_000
ASKED_FOR_SECONDS = 15 * 60
_MOST_LISTED, _LONGEST_NAME = 25, 100
_DOWNLOAD_TIMEOUT = aiohttp.ClientTimeout(total=600, sock_connect=10, sock_read=30)
_NOT_A_BACKUP = "That file is damaged, or is not a backup of this bot."
_IF_MOVING = (
    "If you are moving to another host and this is the old copy, press **Cancel**, and begin "
    "with **Back up and stop** in `/owner`."
)
_TOO_NEW = "That backup was made by a newer release of tripledraw. Upgrade this bot first."


class Restoring(Cog):
    def __init__(self, bot: PokerBot, job: asyncio.Lock) -> None:
        super().__init__(bot)
        self._job = job
        # The backup that is being asked about waits here, as a database that is ready to use.
        self._folder = beside(self.club.database.path, "-restoring")
        self._incoming = self._folder / "incoming.db"
        self._question: str | None = None  # the key in the buttons of the open question

    async def cog_load(self) -> None:
        self._discard()
        for left in backup_folder(self.club.database.path).glob(f"sending-*{backup.UNFINISHED}"):
            shutil.rmtree(left, ignore_errors=True)

    def _discard(self) -> None:
        self._question = None
        shutil.rmtree(self._folder, ignore_errors=True)

    def _on_disk(self) -> dict[str, Path]:
        """The newest backups, by name."""
        folder = backup_folder(self.club.database.path)
        files = [*folder.glob("*.db"), *folder.glob("*.gz")]
        files.sort(key=lambda file: file.stat().st_mtime, reverse=True)
        return {file.name[:_LONGEST_NAME]: file for file in files[:_MOST_LISTED]}

    @owner_route("restore")
    async def offer_backups(self, interaction: Interaction) -> None:
        names = tuple((name, name) for name in self._on_disk())
        text = lines(
            "**To restore a backup that you have downloaded,** type `/owner`, choose its option "
            "`restore`, and attach the file.",
            "Or choose one from the bot's own disk below." if names else "",
            "I will say what is in it, and ask before changing anything.",
        )
        menu = Menu("Backups on the bot's disk", owner_control("pick"), names) if names else None
        await self.show_panel(interaction, Screen(text, rows([menu], [BACK])))

    @owner_route("pick")
    async def pick(self, interaction: Interaction) -> None:
        if not (file := self._on_disk().get("".join(picked(interaction)))):
            raise Refusal("That backup is no longer on the bot's disk.")
        await self.show_panel(interaction, await self.question_about(file))

    async def question_about(self, source: Path | discord.Attachment) -> Screen:
        """Check and unpack a backup, and return the message that asks whether to restore it."""
        refuse_during_a_hand(self.bot, "restore")
        async with if_free(self._job):
            self._discard()
            try:
                text = await self._examine(source)
            except UserError as refusal:
                self._discard()
                raise Refusal(f"{refusal} Nothing has changed.") from None
        self._question = key = secrets.token_hex(8)

        async def lapse() -> None:
            if self._question == key:
                self._discard()

        self.club.background.later(ASKED_FOR_SECONDS, lapse)
        cancel = Button("Cancel", owner_control("cancel", key))
        restore = Button("Restore", owner_control("confirm", key), ButtonStyle.danger)
        return Screen(text, rows([cancel, restore]))

    async def _examine(self, source: Path | discord.Attachment) -> str:
        """Unpack and check a backup, and describe what restoring it would change."""
        with checks.explained(self._folder):
            self._folder.mkdir(mode=0o700)
            if not isinstance(source, Path):
                source = await _download(source, self._folder / "attached")
        try:
            void_hands = await asyncio.to_thread(
                backup.prepare, source, self._incoming, most_bytes=MOST_UNPACKED_BYTES
            )
            # Opening it proves that the bot can start from it, and brings an old one up to date.
            async with self._open_incoming() as club:
                held = await contents.contents(club.database.reader)
            is_balanced = (await audit_in_thread(self._incoming)).ok
        except backup.TooLarge:
            raise
        except checks.NewerDatabase:
            raise Refusal(_TOO_NEW) from None
        except Exception as error:
            # A file from outside can be wrong in any way at all.
            log.warning("A backup was refused (%s).", type(error).__name__)
            raise Refusal(f"{_NOT_A_BACKUP} A full disk can also cause this.") from None
        reader = self.club.database.reader
        lost = await contents.hands_since(reader, held.last_hand_at)
        return lines(
            f"**Restore this backup?** You are talking to the copy of the bot on {machine()}.",
            f"It holds {_described(held)}.",
            f"That copy now holds {_described(await contents.contents(reader))}.",
            "**Every change to chips, games and settings since the backup will be lost.**",
            f"That includes {counted(lost, 'later hand')}." if lost else "",
            _IF_MOVING if lost else "",
            f"{counted(void_hands, 'hand')} then in play will be void." if void_hands else "",
            "" if is_balanced else "⚠ The backup's books do not balance. An older one may.",
            "-# I keep a copy of what it replaces, and tell each server that it changes.",
        )

    @asynccontextmanager
    async def _open_incoming(self) -> AsyncIterator[Club]:
        club = await open_club(self._incoming, self.club.clock)
        try:
            yield club
        finally:
            await club.close()

    @owner_route("cancel")
    async def cancel(self, interaction: Interaction, key: str) -> None:
        if key == self._question:
            self._discard()
        await update(interaction, "Nothing was restored.")

    @owner_route("confirm")
    async def confirm(self, interaction: Interaction, key: str) -> None:
        standby = self.bot.standby
        async with if_free(self._job):
            # Writes are paused, so that no hand can begin between the check and the stop.
            async with self.club.database.writes_paused():
                if key != self._question:
                    raise Refusal("That question is out of date. Please start again from `/owner`.")
                refuse_during_a_hand(self.bot, "restore")
                self._question, was_stopped = None, standby.is_on
                standby.begin()
            try:
                await self._finish_incoming()
            except Exception:
                self._discard()
                if not was_stopped:
                    standby.end()
                raise
            with suppress(*DISCORD_FAILURES):
                await update(interaction, "I am restoring the backup, which takes a few seconds.")
            self.bot.restarts.put_nowait(Restart(interaction.token, self._incoming))

    async def _finish_incoming(self) -> None:
        """Save the restore's announcements and the owner's choices in the database to be restored.

        Since the announcements are saved there, they are sent only if that database is used.
        """
        database = self.club.database
        changed = await asyncio.to_thread(
            contents.servers_that_differ, database.path, self._incoming
        )
        async with self._open_incoming() as club, club.change() as change:
            for guild in filter(None, map(self.bot.get_guild, changed)):
                if channel := await channel_for_notices(guild, self.club, club):
                    await change.announce(guild.id, channel, BackupRestored())
            # A restore does not undo the owner's choices, or forget which DMs they were sent.
            for name in GREETED, BY_DM, LATEST_DM:
                if (value := await meta.read(database.reader, name)) is not None:
                    await meta.save(change.sql, name, value)
            await meta.remove(change.sql, OWED)


def _described(held: contents.Contents) -> str:
    last = f", the last on {timestamp(held.last_hand_at, 'f')}" if held.last_hand_at else ""
    return (
        f"{counted(held.servers, 'server')}, {counted(held.players, 'player')} and "
        f"{counted(held.hands, 'hand')}{last}"
    )


async def _download(attachment: discord.Attachment, target: Path) -> Path:
    """Stream an attachment to a file, since discord.py would hold all of it in memory."""
    if attachment.size > MOST_ATTACHED_BYTES:
        raise Refusal(
            f"That file is over {MOST_ATTACHED_BYTES / 1e6:,.0f} MB, the limit for an attachment. "
            "Put it in the bot's backups folder, and press **Restore** in `/owner`."
        )
    session = aiohttp.ClientSession(connector=system_connector(), timeout=_DOWNLOAD_TIMEOUT)
    try:
        async with session, session.get(attachment.url, raise_for_status=True) as response:
            with target.open("wb") as file:
                async for piece in response.content.iter_any():
                    file.write(piece)
    except (aiohttp.ClientError, TimeoutError):
        raise Refusal("I could not fetch that file from Discord. Please try again.") from None
    return target
