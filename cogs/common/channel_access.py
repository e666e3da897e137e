"""Where we may post, so that a request that is sure to be refused is not made."""

from collections.abc import Callable
from functools import partial
from math import inf

import discord

from bot.club.core.listeners import Listeners
from bot.club.core.timing import Timer
from cogs.common.client import Client
from cogs.common.failures import UNKNOWN_CHANNEL, code_of

# The permissions that the invite link asks for, each with its name in Discord's settings.
PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "create_events": "Create Events",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(PERMISSION_NAMES, True))
# A refused channel is tried again, in case we missed the event that gave a permission back.
SECONDS_BEFORE_ANOTHER_TRY = 300
# A refusal can arrive this long after the event that gave the permission back.
SECONDS_IN_FLIGHT = 2


def missing_permissions(
    held: discord.Permissions, in_thread: bool, in_voice: bool = False
) -> list[str]:
    """The permissions that a table needs and `held` lacks, as Discord's settings name them."""
    needed = {
        "View Channel": held.view_channel,
        "Send Messages in Threads": held.send_messages_in_threads or not in_thread,
        "Send Messages": held.send_messages or in_thread,
        "Attach Files": held.attach_files,
        "Connect": held.connect or not in_voice,
    }
    return [name for name, has in needed.items() if not has]


def missing_in(channel: object, held: discord.Permissions) -> list[str]:
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return missing_permissions(held, isinstance(channel, discord.Thread), in_voice)


def _seems_allowed(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    if channel.guild.me is None or (isinstance(channel, discord.Thread) and not channel.parent):
        return False
    return not missing_in(channel, channel.permissions_for(channel.guild.me))


class ChannelAccess:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self.on_refused: Listeners[int] = Listeners()
        self.on_reopened: Listeners[int] = Listeners()
        self.on_deleted: Listeners[int] = Listeners()
        self._refused: dict[int, Timer] = {}
        self._changed_at: dict[int, float] = {}  # when each server's permissions last changed
        self._deleted: set[int] = set()
        self._waiting: dict[int, set[Callable[[], object]]] = {}

    def get(self, channel: int) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(channel)

    def is_deleted(self, channel: int) -> bool:
        return channel in self._deleted

    def is_closed(self, channel: int) -> bool:
        return channel in self._refused or channel in self._deleted

    def is_open(self, channel: int, otherwise: Callable[[], object]) -> bool:
        """Whether the channel may accept a request: it is not deleted, and is not refusing us.

        If the channel has refused us, `otherwise` is called once it may allow us again.
        """
        if channel in self._refused:
            self._waiting.setdefault(channel, set()).add(otherwise)
        return not self.is_closed(channel)

    def note_refusal(self, channel: int, error: BaseException) -> bool:
        """If the error shows that the channel is deleted or forbids us, note it and return True."""
        if code_of(error) == UNKNOWN_CHANNEL:
            self.note_deleted(channel)
        elif isinstance(error, discord.Forbidden):
            if channel not in self._refused:
                retry, wait = (
                    partial(self._try_again, channel),
                    self._seconds_before_another_try(channel),
                )
                self._refused[channel] = self._bot.club.background.later(wait, retry)
                self.on_refused.notify(channel)
        else:
            return False
        return True

    def _seconds_before_another_try(self, channel: int) -> float:
        known, now = self._bot.get_channel(channel), self._bot.club.clock.elapsed()
        if isinstance(known, discord.abc.GuildChannel | discord.Thread) and _seems_allowed(known):
            has_just_changed = now - self._changed_at.get(known.guild.id, -inf) < SECONDS_IN_FLIGHT
            return SECONDS_IN_FLIGHT if has_just_changed else SECONDS_BEFORE_ANOTHER_TRY
        return SECONDS_BEFORE_ANOTHER_TRY

    def note_interaction(self, interaction: discord.Interaction) -> None:
        """Reopen a refused channel if an interaction there shows that we have its permissions.

        This makes up for a missed event, since Discord lists our permissions in every interaction.
        """
        channel = interaction.channel
        if interaction.guild_id and channel and channel.id in self._refused:
            is_locked = isinstance(channel, discord.Thread) and channel.locked
            if not is_locked and not missing_in(channel, interaction.app_permissions):
                self.reopen(channel.id)

    def note_deleted(self, channel: int) -> None:
        if channel not in self._deleted:
            self._deleted.add(channel)
            self.on_deleted.notify(channel)
            self.reopen(channel)

    def reopen_allowed(self, guild: discord.Guild) -> None:
        """After roles or channels have changed, reopen the channels that now seem to allow us."""
        club = self._bot.club
        self._changed_at[guild.id] = club.clock.elapsed()
        for refused in list(self._refused):
            if channel := guild.get_channel_or_thread(refused):
                if _seems_allowed(channel):
                    self.reopen(refused)
            # We are told nothing of an archived thread, so only a request can tell.
            elif (table := club.table_in(refused)) and table.guild == guild.id:
                self.reopen(refused)

    async def _try_again(self, channel: int) -> None:
        self.reopen(channel)

    def reopen(self, channel: int) -> None:
        """Forget that the channel refused us, and call the callbacks that were waiting for it."""
        if retry := self._refused.pop(channel, None):
            retry.cancel()
            self.on_reopened.notify(channel)
        for wake in self._waiting.pop(channel, ()):
            wake()
