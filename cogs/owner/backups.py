"""Backups that are sent to the owner: on request, before the bot is moved, and after each night."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord import ButtonStyle, Interaction

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.tables.state import Table
from bot.errors import UserError
from bot.store import backup, checks, meta
from bot.store.files import backup_folder
from cogs.common.bot import PokerBot
from cogs.common.client import Trouble
from cogs.common.cog import Cog
from cogs.common.failures import DISCORD_FAILURES, describe_failure, is_transient
from cogs.common.replies import reply, update
from cogs.common.retrying import RetryingJob
from cogs.common.screens import Button, Screen, rows
from cogs.common.text import lines
from cogs.owner.access import BACK, if_free, owner_control, owner_route
from cogs.owner.copies import Copies, use_this_copy
from cogs.owner.messages import OwnerMessages
from cogs.owner.troubles import machine

DM_FILE_BYTES = 10 * 1024 * 1024
TOO_LARGE_TO_SEND = "too-large-to-send.db.gz"
# These names in `meta` hold whether the owner wants backups by DM, since when one has been owed,
# and the channel and id of the latest such DM.
BY_DM, OWED, LATEST_DM = "owner wants backups", "owner is owed a backup", "owner's backup message"
_DOWNLOAD_NOW = "**Download this backup now.** The message expires."
_KEEP_IT_PRIVATE = "-# It holds everyone's results and old cards, so keep it to yourself."
_MOVED = "You pressed Back up and stop, to move it to another host."
_BEING_MOVED = (
    "My owner is moving me to another computer, so I will not answer for a while. Your seats and "
    "chips are in the backup that moves with me."
)
_MOVING_BY_HAND = (
    "To move the bot, shut it down at its host, and copy the folder of its database to the new one."
)


def hands_in_play(club: Club) -> int:
    """Count the hands in play, apart from solo ones, which can lie unfinished for days."""
    return sum(bool(table.deal) and not table.is_solo for table in club.tables.values())


def refuse_during_a_hand(bot: PokerBot, action: str) -> None:
    """Refuse `action`, a restore or a move of the bot, while a hand is in play.

    Backups hold no hand in play, so either would void the hand, whoever was winning.
    """
    if hands_in_play(bot.club) and not bot.standby.is_on:
        raise Refusal(
            f"I cannot {action} during a hand, so nothing has changed. Have the host use "
            "`/poker pause` or `/tournament pause`, let the hand end, and try again."
        )


async def wants_backups(club: Club) -> bool:
    return bool(await meta.read(club.database.reader, BY_DM))


class Backups(Cog):
    def __init__(
        self, bot: PokerBot, job: asyncio.Lock, messages: OwnerMessages, copies: Copies
    ) -> None:
        super().__init__(bot)
        self._job, self._messages, self._copies = job, messages, copies
        self._by_dm = RetryingJob(self.club.background, self._send_by_dm)
        self._is_owed = False
        self.club.tables.listeners.add(self._note_table)
        self.club.nights.listeners.add(
            lambda each: self._owe_backup_if(each.played and not each.is_active)
        )
        self.club.tournaments.listeners.add(lambda each: self._owe_backup_if(not each.is_active))

    def start(self) -> None:
        self._by_dm.request()

    @asynccontextmanager
    async def _backup(self, most_bytes: int) -> AsyncIterator[Path]:
        """Make a backup to send, and delete it afterwards.

        One that is larger than `most_bytes` is kept on the disk instead, and `TooLarge` says where.
        """
        path = self.club.database.path
        folder = backup_folder(path)
        with checks.explained(path):
            folder.mkdir(mode=0o700, exist_ok=True)
            scratch = TemporaryDirectory(
                backup.UNFINISHED, "sending-", folder, ignore_cleanup_errors=True
            )
        with scratch as name:
            now = datetime.fromtimestamp(self.club.clock.now(), UTC)
            file = Path(name, f"tripledraw-{now:%Y-%m-%d-%H%M}.db.gz")
            await asyncio.to_thread(backup.back_up, path, file)
            if (size := file.stat().st_size) > most_bytes:
                raise backup.TooLarge(
                    f"The backup is {size / 1e6:,.1f} MB, and Discord takes "
                    f"{most_bytes / 1e6:,.1f} MB here. Download it with your host's file manager "
                    f"from `{file.replace(folder / TOO_LARGE_TO_SEND)}`. To restore it, put it in "
                    "the backups folder of any copy of the bot, and press **Restore** in `/owner`."
                )
            yield file

    async def _reply_with_backup(self, interaction: Interaction, text: str) -> None:
        async with self._backup(interaction.filesize_limit) as file:
            try:
                text = lines(text, _KEEP_IT_PRIVATE)
                await interaction.followup.send(text, file=discord.File(file), ephemeral=True)
            except DISCORD_FAILURES as error:
                raise Refusal(
                    f"Discord did not take the backup ({describe_failure(error)}). Try again, "
                    "and if it fails in a server, type `/owner` in your DMs with me."
                ) from None

    @owner_route("back-up")
    async def back_up(self, interaction: Interaction) -> None:
        async with if_free(self._job):
            await self._reply_with_backup(interaction, _DOWNLOAD_NOW)

    @owner_route("ask-stop")
    async def ask_before_stopping(self, interaction: Interaction) -> None:
        refuse_during_a_hand(self.bot, "stop for a move")
        text = (
            "**Back up and stop?** This is for moving the bot to another host. I send you a "
            f"backup, and the copy on {machine()} then plays no more until you press "
            "**Use this copy**."
        )
        stop = Button("Back up and stop", owner_control("stop"), ButtonStyle.danger)
        await self.show_panel(interaction, Screen(text, rows([BACK, stop])))

    @owner_route("stop")
    async def back_up_and_stop(self, interaction: Interaction) -> None:
        standby = self.bot.standby
        async with if_free(self._job):
            if standby.is_on:
                raise Refusal("This copy is stopped already. **Back up** in `/owner` still works.")
            # A move that is being saved gets into the backup, and every later one is refused.
            async with self.club.database.writes_paused():
                refuse_during_a_hand(self.bot, "stop for a move")
                standby.begin()
            try:
                # The marker is written first, so that no crash leaves both this copy and the backup
                # playable.
                with checks.explained(standby.marker):
                    standby.mark(_MOVED)
                await self._reply_with_backup(interaction, _DOWNLOAD_NOW)
            except UserError as refusal:
                standby.end()
                advice = _MOVING_BY_HAND if isinstance(refusal, backup.TooLarge) else ""
                raise Refusal(lines("**The bot has not stopped.**", str(refusal), advice)) from None
            except Exception:
                standby.end()
                raise
        self._copies.report_stop()
        text = (
            f"The copy on {machine()} is stopped. Download the backup below. Start the bot at "
            "its new host with the same token, type `/owner`, and attach the backup as `restore`. "
            "Then shut this copy down."
        )
        await update(interaction, Screen(text, rows([use_this_copy(standby)])))
        await self._tell_open_tables()

    async def _tell_open_tables(self) -> None:
        """Post in each open table's channel that the bot is being moved, so buttons will not work.

        The message is sent directly, because a stopped copy cannot save an announcement.
        """
        for channel in {table.channel for table in self.club.tables.values() if not table.is_solo}:
            with suppress(*DISCORD_FAILURES), self.bot.standby.sending_anyway():
                await self.bot.get_partial_messageable(channel).send(_BEING_MOVED, silent=True)

    @owner_route("offer")
    async def accept_offer(self, interaction: Interaction) -> None:
        await self.bot.remember(BY_DM, "yes")
        await reply(
            interaction,
            "After each night, tournament or table I will send you a backup here, and delete the "
            "one before it. You can turn that off in `/owner`.",
        )

    def _note_table(self, table: Table) -> None:
        """Have a backup sent to the owner by DM, if they want those, when a played table closes.

        For a group with no schedule, that is the end of the night. Solo tables, and those of a
        night or a tournament, are ignored.
        """
        self._owe_backup_if(
            table.closed and table.hands_dealt > 0 and not (table.is_solo or table.event)
        )

    def _owe_backup_if(self, has_game_ended: bool) -> None:
        if has_game_ended:
            self._is_owed = True
            self._by_dm.request()

    async def _send_by_dm(self) -> None:
        reader = self.club.database.reader
        if not await wants_backups(self.club):
            self._is_owed = False
            return
        if self._is_owed:
            self._is_owed = False
            await self.bot.remember(OWED, str(self.club.clock.now()))
        if not (owed_since := await meta.read(reader, OWED)):
            return
        try:
            async with self._job, self._backup(DM_FILE_BYTES) as file:
                text = lines("Here is the latest backup. `/owner` restores it.", _KEEP_IT_PRIVATE)
                nonce = self.bot.nonce("backup", owed_since, await meta.read(reader, LATEST_DM))
                sent = await self._messages.send(Screen(text, silent=True), nonce, file)
        except (UserError, discord.HTTPException) as error:
            if is_transient(error):
                raise
            why = str(error) if isinstance(error, UserError) else "Discord refused the message."
            self.bot.on_trouble.notify(Trouble("backup by DM", f"No backup was sent by DM. {why}"))
            return
        before = await meta.read(reader, LATEST_DM)
        async with self.club.database.transaction() as sql:
            await meta.save(sql, LATEST_DM, f"{sent.channel.id} {sent.id}")
            await meta.remove(sql, OWED)
        if before:
            RetryingJob(self.club.background, partial(self._delete, before)).request()

    async def _delete(self, place: str) -> None:
        channel, message = map(int, place.split())
        with suppress(discord.NotFound):
            await self.bot.get_partial_messageable(channel).get_partial_message(message).delete()
