"""Deletes a hand's DM that was posted without our learning or saving its id.

A crash or a lost reply leaves one, and a follow-up to a tap has no nonce to find it again by.
So does closing DMs during a hand, after which that hand's DM is no longer updated.
"""

from contextlib import suppress

import discord

from bot.club.core.change import Change
from bot.store import meta
from cogs.common.bot import PokerBot
from cogs.common.rate_limiter import Priority
from cogs.common.retrying import RetryingJob
from cogs.tables.controls import has_moves

# So that its replacement is sent first.
_WAIT_SECONDS = 1
# In one request. Later hands may have come by the time that the rate limit lets it go.
_MESSAGES_READ = 50
# With a player's id, the name of a saved value that stays until their strays are deleted.
_RETURNED = "returned to dms:"


async def delete_on_return_to_dms(bot: PokerBot, change: Change) -> None:
    for before, after in change.edited_players:
        if after.by_dm and after.dm_channel and not before.by_dm:
            await meta.save(change.sql, f"{_RETURNED}{after.id}", str(after.id))
            change.after_commit(StrayDms(bot, after.id, has_returned=True).delete_soon)


async def delete_for_earlier_returns(bot: PokerBot) -> None:
    """Of those who returned to DMs just before a restart."""
    for player in await meta.read_all(bot.club.database.reader, _RETURNED):
        StrayDms(bot, int(player), has_returned=True).delete_soon()


class StrayDms:
    def __init__(self, bot: PokerBot, player: int, has_returned: bool = False) -> None:
        self._bot, self._player, self._has_returned = bot, player, has_returned
        self._job = RetryingJob(bot.club.background, self._step)

    def delete_soon(self) -> None:
        self._job.rest(_WAIT_SECONDS)
        self._job.request()

    async def _step(self) -> None:
        await self._delete()
        if self._has_returned and not self._job.is_wanted:
            async with self._bot.club.database.transaction() as sql:
                await meta.remove(sql, f"{_RETURNED}{self._player}")

    async def _delete(self) -> None:
        bot = self._bot
        player = (await bot.club.look_up([self._player])).get(self._player)
        if not player or not player.dm_channel:
            return
        await bot.rate_limiter.wait(Priority.TIDYING)
        channel = bot.get_partial_messageable(player.dm_channel)
        latest = [message async for message in channel.history(limit=_MESSAGES_READ)]
        ours = [m for m in bot.live_messages.live.values() if m.destination.user == player.user]
        known = {message.id for message in ours} | {
            posted.message for posted in bot.live_messages.saved.values()
        }
        strays = [each for each in latest if each.id not in known and has_moves(each, player.id)]
        if strays and any(m.must_be_sent and m.destination.is_open(m.refresh) for m in ours):
            # One of them may be the message that is being sent.
            self.delete_soon()
            return
        for stray in strays:
            await bot.rate_limiter.wait(Priority.TIDYING)
            with suppress(discord.NotFound):
                await stray.delete()
