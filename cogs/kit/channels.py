"""Where we may post, so that a request that is sure to be refused is not made."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import discord

from cogs.kit.failures import UNKNOWN_CHANNEL, code_of

if TYPE_CHECKING:
    from cogs.kit.bot import PokerBot

# What the invite link asks for.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_events=True,
)
# In case we missed the event that gave a permission back.
SECONDS_BEFORE_ANOTHER_TRY = 300


def missing_permissions(held: discord.Permissions, in_thread: bool) -> list[str]:
    """What a table needs and lacks, as Discord's settings name it."""
    needed = {
        "View Channel": held.view_channel,
        "Send Messages in Threads": held.send_messages_in_threads or not in_thread,
        "Send Messages": held.send_messages or in_thread,
        "Attach Files": held.attach_files,
    }
    return [name for name, has in needed.items() if not has]


class Channels:
    def __init__(self, bot: PokerBot) -> None:
        self._bot = bot
        self._refused: set[int] = set()
        self._deleted: set[int] = set()
        self._waiting: dict[int, set[Callable[[], object]]] = {}

    def get(self, channel: int) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(channel)

    def is_deleted(self, channel: int) -> bool:
        return channel in self._deleted

    def is_open(self, channel: int, otherwise: Callable[[], object]) -> bool:
        """Whether to try a request; if not, `otherwise` is called when that may have changed."""
        if channel in self._refused:
            self._waiting.setdefault(channel, set()).add(otherwise)
        return channel not in self._refused and channel not in self._deleted

    def note_refusal(self, channel: int, error: BaseException) -> bool:
        """Remember an error that concerns the whole channel, and say whether it was one."""
        if code_of(error) == UNKNOWN_CHANNEL:
            self.note_deleted(channel)
        elif isinstance(error, discord.Forbidden):
            if channel not in self._refused:
                self._refused.add(channel)
                self._bot.dispatch("channel_refused", channel)
                retry = partial(self._try_again, channel)
                self._bot.club.background.later(SECONDS_BEFORE_ANOTHER_TRY, retry)
        else:
            return False
        return True

    def note_deleted(self, channel: int) -> None:
        if channel not in self._deleted:
            self._deleted.add(channel)
            self._bot.dispatch("channel_lost", channel)
            self.reopen(channel)

    def look_again(self, guild: discord.Guild) -> None:
        """Roles or channels have changed: reopen those that now seem to allow us."""
        for refused in list(self._refused):
            if channel := guild.get_channel_or_thread(refused):
                in_thread = isinstance(channel, discord.Thread)
                if not missing_permissions(channel.permissions_for(guild.me), in_thread):
                    self.reopen(refused)

    async def _try_again(self, channel: int) -> None:
        self.reopen(channel)

    def reopen(self, channel: int) -> None:
        self._refused.discard(channel)
        for wake in self._waiting.pop(channel, ()):
            wake()
