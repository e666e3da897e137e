"""Where a live message is sent: to a channel, by DM, or as an ephemeral reply to a tap."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import Interaction

from bot.club.core.listeners import Listeners
from bot.store.database import TemporaryStorageError
from cogs.common.channel_access import ChannelAccess
from cogs.common.client import Client
from cogs.common.failures import (
    BARRED_FROM_DMS,
    DISCORD_FAILURES,
    UNKNOWN_CHANNEL,
    USER_TAKES_NO_DMS,
    is_transient,
)
from cogs.common.replies import Token, follow_up, is_fresh
from cogs.common.screens import Screen
from cogs.common.send_queue import Priority
from cogs.common.sent_message import SentMessage

_CANNOT_DM = (*USER_TAKES_NO_DMS, BARRED_FROM_DMS)
# Discord gives these when a token has expired, its tap was never answered, or its channel is
# deleted or closed to us.
_STATUSES_OF_A_USELESS_TOKEN = (401, 403, 404)
# After a server error discord.py waits this long, and repeats a follow-up without telling us.
_LIBRARY_RETRY_SECONDS = 1


class Destination(ABC):
    def __init__(self, bot: Client, user: int | None) -> None:
        self.bot = bot
        self.user = user  # the only user who sees the message, if it is private
        self._latest_tap: Interaction | None = None

    @abstractmethod
    async def send(self, screen: Screen, nonce: str, is_alert: bool) -> SentMessage:
        """Post a new message. Sending again with the same nonce posts no second one."""

    def must_queue(self, is_alert: bool) -> bool:
        """Whether a send must wait in the send queue, which keeps to Discord's global rate limit.

        A follow-up to a tap does not count against that limit.
        """
        return True

    @abstractmethod
    def is_open(self, retry: Callable[[], object]) -> bool:
        """Whether a message may get through. If not, `retry` may be called when that changes."""

    @abstractmethod
    def note_refusal(self, error: discord.HTTPException) -> bool:
        """If the error concerns the destination and not one message, note it and return True."""

    @property
    def is_gone(self) -> bool:
        """Whether no message can ever be sent here again."""
        return False

    def keep_for_follow_up(self, tap: Interaction) -> None:
        """Keep this tap, so that a later message can be sent as a follow-up to it."""
        self._latest_tap = tap

    async def _post(self, channel: int, screen: Screen, nonce: str) -> SentMessage:
        parts = await screen.to_send(self.bot)
        message = await self.bot.get_partial_messageable(channel).send(**parts, nonce=nonce)
        # A repeated nonce brings back the first message as it was then.
        shown = screen if message.content == parts["content"].strip() else None
        return SentMessage(self.bot, message.id, channel, None, shown, message.attachments)

    async def _follow_up(self, tap: Interaction, screen: Screen, is_ephemeral: bool) -> SentMessage:
        message = await follow_up(tap, not is_ephemeral, screen)
        token = Token(tap, message.id, is_follow_up=True)
        channel = None if is_ephemeral else tap.channel_id
        return SentMessage(self.bot, message.id, channel, token, screen, message.attachments)


class InChannel(Destination):
    def __init__(self, bot: Client, channels: ChannelAccess, channel: int) -> None:
        super().__init__(bot, None)
        self._channels, self.channel = channels, channel

    async def send(self, screen: Screen, nonce: str, is_alert: bool) -> SentMessage:
        return await self._post(self.channel, screen, nonce)

    def is_open(self, retry: Callable[[], object]) -> bool:
        return self._channels.is_open(self.channel, otherwise=retry)

    def note_refusal(self, error: discord.HTTPException) -> bool:
        return self._channels.note_refusal(self.channel, error)

    @property
    def is_gone(self) -> bool:
        return self._channels.is_deleted(self.channel)


class Privately(Destination):
    """Ephemeral messages, in the channel of someone's latest tap."""

    def __init__(self, bot: Client, tap: Interaction) -> None:
        super().__init__(bot, tap.user.id)
        self.keep_for_follow_up(tap)

    def keep_for_follow_up(self, tap: Interaction) -> None:
        super().keep_for_follow_up(tap)
        self._is_token_refused = False

    async def send(self, screen: Screen, nonce: str, is_alert: bool) -> SentMessage:
        assert self._latest_tap
        return await self._follow_up(self._latest_tap, screen, is_ephemeral=True)

    def must_queue(self, is_alert: bool) -> bool:
        return False

    def is_open(self, retry: Callable[[], object]) -> bool:
        return not self._is_token_refused

    def note_refusal(self, error: discord.HTTPException) -> bool:
        self._is_token_refused = error.status in _STATUSES_OF_A_USELESS_TOKEN
        return self._is_token_refused

    @property
    def is_gone(self) -> bool:
        return self._is_token_refused


class DirectMessages(Destination):
    def __init__(self, bot: Client, player: int) -> None:
        super().__init__(bot, bot.club.player(player).user)
        self._player, self._channel = player, bot.club.player(player).dm_channel
        self.is_new = self._channel is None  # we have never written to them
        self.is_closed = False
        # When DMs close, listeners get True if the player refused them and False if Discord did.
        self.on_closed: Listeners[bool] = Listeners()
        # Listeners get the player's id when a request may have posted a message that we know
        # nothing of.
        self.on_send_in_doubt: Listeners[int] = Listeners()

    def keep_for_follow_up(self, tap: Interaction) -> None:
        # A follow-up to a tap in a server would show the player's cards there.
        if tap.guild_id is None:
            super().keep_for_follow_up(tap)

    def forget_tap_on(self, message: int | None) -> None:
        """Forget the kept tap if it was on this message, which is about to be deleted.

        Discord draws a follow-up as a reply, which looks broken once the tapped message is gone.
        """
        if (tap := self._latest_tap) and tap.message and tap.message.id == message:
            self._latest_tap = None

    def reopen(self) -> None:
        self.is_closed = False

    def must_queue(self, is_alert: bool) -> bool:
        return self._tap_to_follow_up(is_alert) is None

    def _tap_to_follow_up(self, is_alert: bool) -> Interaction | None:
        """The tap that the next message can follow up, or None if it must be posted.

        A follow-up and its edits do not count against the global limit. An alert is always posted,
        because it needs a nonce.
        """
        tap = self._latest_tap
        return tap if tap and not is_alert and is_fresh(tap, self.bot.club.clock.now()) else None

    async def send(self, screen: Screen, nonce: str, is_alert: bool) -> SentMessage:
        if tap := self._tap_to_follow_up(is_alert):
            if sent := await self._try_follow_up(tap, screen):
                return sent
            await self.bot.send_queue.wait(Priority.CARDS)
        channel = self._channel or await self._open_channel()
        try:
            sent = await self._post(channel, screen, nonce)
        except DISCORD_FAILURES as error:
            # The next try may be a follow-up, which cannot use this nonce.
            if is_transient(error):
                self.on_send_in_doubt.notify(self._player)
            raise
        # A bot that Discord has barred can still write to those whom it has written to before.
        if self.is_new:
            self.is_new = False
            self.bot.note_dms_barred(False)
        return sent

    async def _try_follow_up(self, tap: Interaction, screen: Screen) -> SentMessage | None:
        clock, sent = self.bot.club.clock, None
        began = clock.elapsed()
        try:
            sent = await self._follow_up(tap, screen, is_ephemeral=False)
        except DISCORD_FAILURES:
            self._latest_tap = None
        if sent is None or clock.elapsed() - began >= _LIBRARY_RETRY_SECONDS:
            self.on_send_in_doubt.notify(self._player)
        return sent

    def is_open(self, retry: Callable[[], object]) -> bool:
        return not self.is_closed

    def note_refusal(self, error: discord.HTTPException) -> bool:
        if error.code == UNKNOWN_CHANNEL and self._channel:
            self._channel = None
            return True
        is_refused = error.status == 403 or error.code in _CANNOT_DM
        if is_refused and not is_transient(error) and not self.is_closed:
            self._close(error)
        return self.is_closed

    def _close(self, error: discord.HTTPException) -> None:
        if error.code == BARRED_FROM_DMS:
            self.bot.note_dms_barred(True)
            # They are still someone whom we have never written to.
            self._remember_channel(None)
        self.is_closed = True
        self.on_closed.notify(error.code != BARRED_FROM_DMS)

    async def _open_channel(self) -> int:
        assert self.user
        try:
            channel = await self.bot.create_dm(discord.Object(self.user))
        except discord.HTTPException as error:
            if not is_transient(error):
                self._close(error)
            raise
        self._remember_channel(channel.id)
        # Opening the channel has used the message's place in the queue, so it waits again.
        await self.bot.send_queue.wait(Priority.CARDS)
        return channel.id

    def _remember_channel(self, channel: int | None) -> None:
        self._channel = channel
        self.bot.club.background.run(partial(self._save_channel, channel))

    async def _save_channel(self, channel: int | None) -> None:
        with suppress(TemporaryStorageError):
            async with self.bot.club.change() as change:
                player = await change.player(self._player)
                if player.user:
                    await change.save_player(replace(player, dm_channel=channel))
