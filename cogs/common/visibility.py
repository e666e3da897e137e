"""Which channels the person who is asking can see. None of it takes a privileged intent."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache
from discord import Interaction

from cogs.common.bot import PokerBot
from cogs.common.send_queue import Priority

_MOST_REMEMBERED = 10_000
_SECONDS_BEFORE_ANOTHER_TRY = 300


class _Thread(NamedTuple):
    """What never changes about a thread."""

    parent: int
    is_private: bool


def _viewing_rules(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    """The roles and members whom the channel allows or forbids to view it."""
    return {
        target.id: overwrite.view_channel
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel is not None
    }


class ChannelVisibility:
    def __init__(self, bot: PokerBot) -> None:
        self._bot = bot
        # discord.py forgets a thread once it is archived.
        self._threads: LRUCache[int, _Thread] = LRUCache(_MOST_REMEMBERED)
        self._unavailable: TTLCache[int, bool] = TTLCache(
            _MOST_REMEMBERED, _SECONDS_BEFORE_ANOTHER_TRY, bot.club.clock.elapsed
        )

    async def hidden(self, interaction: Interaction, channels: Iterable[int]) -> set[int]:
        """The channels among these that the asker cannot see."""
        distinct = list(set(channels))
        seen = await asyncio.gather(*(self.can_see(interaction, each) for each in distinct))
        return {channel for channel, is_seen in zip(distinct, seen, strict=True) if not is_seen}

    async def can_see(self, interaction: Interaction, channel: int) -> bool:
        """Whether the asker can see a channel or thread.

        Only administrators see what was in a deleted channel, or in one that is closed to the bot.
        """
        member = interaction.user
        if not isinstance(member, discord.Member):
            return False
        if channel == interaction.channel_id or interaction.permissions.administrator:
            return True
        if known := member.guild.get_channel(channel):
            return known.permissions_for(member).view_channel
        thread = await self._thread(member.guild, channel)
        if not thread or not (parent := member.guild.get_channel(thread.parent)):
            return False
        held = parent.permissions_for(member)
        if not held.view_channel or not thread.is_private or held.manage_threads:
            return held.view_channel
        return await self._is_in_thread(member, channel)

    async def is_seen_from(self, guild_id: int, here: int, channel: int) -> bool:
        """Whether everyone who can read a public message `here` is sure to see `channel` too."""
        if channel == here:
            return True
        guild = self._bot.get_guild(guild_id)
        if not guild or not channel:
            return False
        there, is_private_thread = await self._channel_or_parent(guild, channel)
        if not there or is_private_thread:
            return False
        rules = _viewing_rules(there)
        if there.permissions_for(guild.default_role).view_channel and all(rules.values()):
            return True
        posted_in, _ = await self._channel_or_parent(guild, here) if here else (None, False)
        return posted_in is not None and _viewing_rules(posted_in) == rules

    async def _channel_or_parent(
        self, guild: discord.Guild, channel: int
    ) -> tuple[discord.abc.GuildChannel | None, bool]:
        """The channel, or a thread's parent, and whether it is a private thread."""
        if known := guild.get_channel(channel):
            return known, False
        thread = await self._thread(guild, channel)
        return (guild.get_channel(thread.parent), thread.is_private) if thread else (None, False)

    async def _thread(self, guild: discord.Guild, channel: int) -> _Thread | None:
        if channel not in self._threads and channel not in self._unavailable:
            found = guild.get_thread(channel) or await self._fetch(channel)
            if isinstance(found, discord.Thread):
                self._threads[channel] = _Thread(found.parent_id, found.is_private())
        return self._threads.get(channel)

    async def _fetch(self, channel: int) -> object:
        await self._bot.send_queue.wait(Priority.ANNOUNCEMENT)
        try:
            return await self._bot.fetch_channel(channel)
        except (discord.NotFound, discord.Forbidden):
            self._unavailable[channel] = True
            return None

    async def _is_in_thread(self, member: discord.Member, thread: int) -> bool:
        await self._bot.send_queue.wait(Priority.ANNOUNCEMENT)
        try:
            await self._bot.http.get_thread_member(thread, member.id)
        except (discord.NotFound, discord.Forbidden):
            return False
        return True
