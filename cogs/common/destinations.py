"""Where a live message is sent: a channel, someone's DMs, or privately after their own tap."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import discord
from discord import Interaction

from bot.store.database import TemporaryStorageError
from cogs.common.channel_access import ChannelAccess
from cogs.common.client import Client
from cogs.common.failures import BARRED_FROM_DMS, DISCORD_FAILURES, UNKNOWN_CHANNEL, is_transient
from cogs.common.rate_limiter import Priority
from cogs.common.replies import Token, follow_up, is_fresh
from cogs.common.screens import Screen

Render: TypeAlias = Callable[[], Awaitable[Screen]]

_CANNOT_DM = (50007, 50278)
# A token has expired or its tap was never answered, or its channel is deleted or closed to us.
_STATUSES_OF_A_USELESS_TOKEN = (401, 403, 404)
# After a server error discord.py waits this long, and repeats a follow-up without telling us.
_LIBRARY_RETRY_SECONDS = 1


@dataclass(slots=True)
class Sent:
    """A message on Discord, and our ways to edit it."""

    id: int
    channel: int | None  # None for an ephemeral message, which only a token can reach
    token: Token | None = None
    shown: Screen | None = None  # None when we cannot be sure
    attachments: Sequence[discord.Attachment] = ()


class Destination(ABC):
    user: int | None = None  # who alone sees the message

    @abstractmethod
    async def send(self, render: Render, nonce: str, priority: Priority) -> Sent:
        """`render` is called as late as it can be, after any wait for the rate limit."""

    @abstractmethod
    def is_open(self, retry: Callable[[], object]) -> bool:
        """If not, `retry` may be called when that changes."""

    @property
    def is_gone(self) -> bool:
        return False

    def note_refusal(self, error: discord.HTTPException) -> bool:
        """Remember an error that concerns the destination itself, and say whether it was one."""
        return False


async def _post(bot: Client, channel: int, screen: Screen, nonce: str) -> Sent:
    parts = await screen.to_send(bot)
    message = await bot.get_partial_messageable(channel).send(**parts, nonce=nonce)
    # A repeated nonce brings back the first message as it was then.
    shown = screen if message.content == parts["content"].strip() else None
    return Sent(message.id, channel, None, shown, message.attachments)


async def _follow_up(tap: Interaction, screen: Screen, lasting: bool) -> Sent:
    message = await follow_up(tap, lasting, screen)
    channel, token = tap.channel_id if lasting else None, Token(tap, message.id, is_follow_up=True)
    return Sent(message.id, channel, token, screen, message.attachments)


class InChannel(Destination):
    def __init__(self, bot: Client, channels: ChannelAccess, channel: int) -> None:
        self._bot, self._channels, self.channel = bot, channels, channel

    async def send(self, render: Render, nonce: str, priority: Priority) -> Sent:
        await self._bot.rate_limiter.wait(priority)
        return await _post(self._bot, self.channel, await render(), nonce)

    def is_open(self, retry: Callable[[], object]) -> bool:
        return self._channels.is_open(self.channel, otherwise=retry)

    @property
    def is_gone(self) -> bool:
        return self._channels.is_deleted(self.channel)

    def note_refusal(self, error: discord.HTTPException) -> bool:
        return self._channels.note_refusal(self.channel, error)


class Privately(Destination):
    """Ephemeral messages, in the channel of someone's latest tap."""

    def __init__(self, latest_tap: Interaction) -> None:
        self.latest_tap, self.user = latest_tap, latest_tap.user.id
        self._is_token_refused = False

    async def send(self, render: Render, nonce: str, priority: Priority) -> Sent:
        return await _follow_up(self.latest_tap, await render(), lasting=False)

    def is_open(self, retry: Callable[[], object]) -> bool:
        return not self._is_token_refused

    @property
    def is_gone(self) -> bool:
        return self._is_token_refused

    def note_refusal(self, error: discord.HTTPException) -> bool:
        self._is_token_refused = error.status in _STATUSES_OF_A_USELESS_TOKEN
        return self._is_token_refused


class DirectMessages(Destination):
    def __init__(self, bot: Client, player: int, on_closed: Callable[[bool], object]) -> None:
        """`on_closed` is told whether it is the player who refuses DMs, and not Discord."""
        known = bot.club.player(player)
        self._bot, self._player, self._on_closed = bot, player, on_closed
        self.user, self._channel = known.user, known.dm_channel
        self.is_closed = False
        # Called when a request may have posted a message that we know nothing of.
        self.on_send_in_doubt: Callable[[], object] = lambda: None
        self._latest_tap: Interaction | None = None

    def note_tap(self, tap: Interaction) -> None:
        # A follow-up to a tap in a server would show the player's cards there.
        if tap.guild_id is None:
            self._latest_tap = tap

    async def send(self, render: Render, nonce: str, priority: Priority) -> Sent:
        tap, bot = self._latest_tap, self._bot
        # A follow-up is free of the global limit, and so are its edits. Alerts need a nonce.
        if tap and priority is not Priority.ALERT and is_fresh(tap, bot.club.clock.now()):
            began = bot.club.clock.now()
            try:
                sent = await _follow_up(tap, await render(), lasting=True)
            except DISCORD_FAILURES:
                self._latest_tap = None
                self.on_send_in_doubt()
            else:
                if bot.club.clock.now() - began >= _LIBRARY_RETRY_SECONDS:
                    self.on_send_in_doubt()
                return sent
        channel = await self._open_channel(priority)
        await bot.rate_limiter.wait(priority)
        try:
            sent = await _post(bot, channel, await render(), nonce)
        except DISCORD_FAILURES as error:
            # The next try may be a follow-up, which cannot use this nonce.
            if is_transient(error):
                self.on_send_in_doubt()
            raise
        bot.note_dms_barred(False)
        return sent

    def is_open(self, retry: Callable[[], object]) -> bool:
        return not self.is_closed

    def note_refusal(self, error: discord.HTTPException) -> bool:
        if error.code == UNKNOWN_CHANNEL and self._channel:
            self._channel = None
            return True
        refused = error.status == 403 or error.code in (*_CANNOT_DM, BARRED_FROM_DMS)
        if is_transient(error) or not (refused or self._channel is None):
            return False
        if error.code == BARRED_FROM_DMS:
            self._bot.note_dms_barred(True)
        self.is_closed = True
        self._on_closed(error.code != BARRED_FROM_DMS)
        return True

    async def _open_channel(self, priority: Priority) -> int:
        if self._channel is None:
            assert self.user
            async with self._bot.opening_dms[priority]:
                await self._bot.rate_limiter.wait(priority)
                self._channel = (await self._bot.create_dm(discord.Object(self.user))).id
            self._bot.club.background.run(partial(self._save_channel, self._channel))
        return self._channel

    async def _save_channel(self, channel: int) -> None:
        with suppress(TemporaryStorageError):
            async with self._bot.club.change() as change:
                player = await change.player(self._player)
                if player.user:
                    await change.save_player(replace(player, dm_channel=channel))
