"""The DMs to the owner: one greeting, and one message about each problem that needs them."""

import logging
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord
from discord import Interaction, InteractionType

from bot.club.core.outages import Cause
from bot.store import meta
from bot.store.database import TemporaryStorageError
from cogs.common.bot import PokerBot
from cogs.common.client import Trouble
from cogs.common.cog import Cog
from cogs.common.failures import describe_failure, is_transient
from cogs.common.retrying import RetryingJob
from cogs.common.screens import Button, Screen, rows
from cogs.owner import troubles
from cogs.owner.access import owner_control

log = logging.getLogger(__name__)

GREETED = "owner greeted"  # in `meta`
# A trouble that comes back after this long is a new one.
QUIET_SECONDS = 7 * 24 * 60 * 60
# While a trouble lasts, the time at which it was last seen is saved this often.
_SECONDS_BETWEEN_SAVES = 60 * 60


class OwnerMessages(Cog):
    """Sends the owner's DMs.

    Each waits in memory until Discord takes it, so it is sent even if the database does not work.
    """

    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._waiting: dict[str, Screen] = {}  # by the name in `meta` that records its sending
        self._last_seen: dict[str, float] = {}  # when each trouble last occurred
        self._sender = RetryingJob(self.club.background, self._send_waiting)
        bot.on_trouble.add(self._note_trouble)
        self.club.outages.on_cause.add(self._note_cause)

    async def cog_load(self) -> None:
        if not await meta.read(self.club.database.reader, GREETED):
            self._waiting[GREETED] = _greeting(self.bot.invite_link)

    async def send(self, screen: Screen, nonce: str, file: Path | None = None) -> discord.Message:
        assert self.bot.owner_id
        with self.bot.standby.sending_anyway():
            channel = await self.bot.create_dm(discord.Object(self.bot.owner_id))
            parts = await screen.to_send(self.bot)
            parts["files"] = [discord.File(file)] if file else []
            message: discord.Message = await channel.send(**parts, nonce=nonce)
        return message

    def tell(self, subject: str, screen: Screen) -> None:
        self._waiting[subject] = screen
        self._sender.request()

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def try_again(self, _: object) -> None:
        """Retry the owner's unsent DMs, for example when the bot joins a server.

        A bot can write only to someone who shares a server with it.
        """
        if self._waiting:
            self._sender.request()

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Retry waiting DMs when the owner types a command.

        They may have joined a server or opened their DMs, and no event tells us of either.
        """
        is_command = interaction.type is InteractionType.application_command
        if is_command and interaction.user.id == self.bot.owner_id:
            await self.try_again(interaction)

    async def _send_waiting(self) -> None:
        while self._waiting:
            subject, screen = next(iter(self._waiting.items()))
            try:
                await self.send(
                    screen, self.bot.nonce(subject, screen, self._last_seen.get(subject))
                )
            except discord.HTTPException as error:
                if is_transient(error):
                    raise
                log.debug("The owner cannot be sent a DM yet (%s).", describe_failure(error))
                return
            if self._waiting.get(subject) is screen:
                del self._waiting[subject]
            await self._save(subject)

    def _note_cause(self, cause: Cause) -> None:
        if cause is Cause.CANNOT_SAVE:
            self._note_trouble(troubles.cannot_save(self.club.database))

    def _note_trouble(self, trouble: Trouble) -> None:
        subject, now = f"owner told of {trouble.subject}", self.club.clock.now()
        last_seen = self._last_seen.get(subject, 0)
        if subject not in self._waiting and now - last_seen > _SECONDS_BETWEEN_SAVES:
            self._last_seen[subject] = now
            self.club.background.run(partial(self._tell_if_new, subject, trouble.text, last_seen))

    async def _tell_if_new(self, subject: str, text: str, last_seen: float) -> None:
        last_seen = last_seen or float(await meta.read(self.club.database.reader, subject) or 0)
        if self.club.clock.now() - last_seen > QUIET_SECONDS:
            self.tell(subject, troubles.screen(text))
        else:
            await self._save(subject)

    async def _save(self, subject: str) -> None:
        with suppress(TemporaryStorageError):
            await self.bot.remember(subject, str(self.club.clock.now()))


def _greeting(invite_link: str) -> Screen:
    return Screen(
        "**Your poker bot is running.** To play, type `/poker open` in a server's channel. To add "
        f"the bot to another server, open <{invite_link}>\n"
        "`/owner` is for you alone: it checks the bot, backs it up and restores it. I will write "
        "here if anything needs you.\n"
        "Would you like a backup here after each night of poker? It keeps your league safe if "
        "this bot's host loses its files.",
        rows([Button("Send me backups", owner_control("offer"), discord.ButtonStyle.primary)]),
    )
