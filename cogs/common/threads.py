"""Finds or makes the threads that hold the tables of a night, tournament or call for players.

Discord has no nonce for making a thread, so we look for each one before we make it.
"""

from collections.abc import Sequence

import discord

from bot.club.tables.balancing import WhyNoThreads
from cogs.common.client import Client
from cogs.common.failures import is_transient
from cogs.common.send_queue import Priority

MAX_NAME = 100
NO_THREADS_BECAUSE = {
    WhyNoThreads.CHANNEL_TYPE: "this kind of channel has no threads for tables",
    WhyNoThreads.CANNOT_CREATE: "I lack **Create Public Threads** here",
    WhyNoThreads.CANNOT_SEND: "I lack **Send Messages in Threads** here",
    WhyNoThreads.CANNOT_CREATE_OR_SEND: (
        "I lack **Create Public Threads** and **Send Messages in Threads** here"
    ),
    WhyNoThreads.REFUSED: "Discord would not let me make a thread here",
    WhyNoThreads.KEEP_BEING_DELETED: "I keep losing the threads that I make",
}


def why_no_threads(channel: object, held: discord.Permissions | None) -> WhyNoThreads | None:
    """Why tables cannot go in threads of this channel, or None if they can.

    `held` is the bot's permissions there. If it is None, only the channel's type is checked.
    """
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel) or parent.is_news():
        return WhyNoThreads.CHANNEL_TYPE
    if held is None:
        return None
    if held.create_public_threads:
        return None if held.send_messages_in_threads else WhyNoThreads.CANNOT_SEND
    if held.send_messages_in_threads:
        return WhyNoThreads.CANNOT_CREATE
    return WhyNoThreads.CANNOT_CREATE_OR_SEND


async def threads_named(
    bot: Client, channel: int, names: Sequence[str]
) -> tuple[list[int], WhyNoThreads | None]:
    """Find or make our threads with these names, in a channel or in the parent of a thread.

    If trying again would not help, return no threads and the reason. A failure that may pass is
    raised, so call this from a `RetryingJob`.
    """
    try:
        parent = await _channel(bot, channel)
        if isinstance(parent, discord.Thread):
            parent = await _channel(bot, parent.parent_id)
        if not isinstance(parent, discord.TextChannel):
            return [], WhyNoThreads.CHANNEL_TYPE
        held = parent.permissions_for(parent.guild.me) if parent.guild.me else None
        if why_not := why_no_threads(parent, held):
            return [], why_not
        await bot.send_queue.wait(Priority.ANNOUNCEMENT)
        ours = {
            thread.name: thread.id
            for thread in await parent.guild.active_threads()
            if (thread.parent_id, thread.owner_id) == (parent.id, bot.user and bot.user.id)
            and not thread.locked
        }
        threads = [ours.get(name[:MAX_NAME]) or await _create(bot, parent, name) for name in names]
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return [], WhyNoThreads.REFUSED
    return threads, None


async def _channel(bot: Client, channel: int) -> object:
    # Just after a start, and for an archived thread, discord.py has not heard of the channel.
    if known := bot.get_channel(channel):
        return known
    await bot.send_queue.wait(Priority.ANNOUNCEMENT)
    return await bot.fetch_channel(channel)


async def _create(bot: Client, parent: discord.TextChannel, name: str) -> int:
    await bot.send_queue.wait(Priority.ANNOUNCEMENT)
    thread = await parent.create_thread(
        name=name[:MAX_NAME], type=discord.ChannelType.public_thread, auto_archive_duration=1440
    )
    return thread.id
