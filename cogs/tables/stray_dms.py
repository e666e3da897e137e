"""Deletes a hand's DM that has buttons, but that we are not keeping up to date.

A crash or a lost reply leaves one, since a follow-up to a tap has no nonce to find it again by.
So does a player who closes their DMs during a hand.
"""

from contextlib import suppress

import discord

from bot.club.core.change import Change, ChangeHooks
from bot.store import meta
from bot.store.players import Player
from cogs.common.bot import PokerBot
from cogs.common.retrying import RetryingJobs
from cogs.common.send_queue import Priority
from cogs.tables import hand_dms
from cogs.tables.controls import has_moves

# A stray is deleted after this wait, so that its replacement is sent first.
_WAIT_SECONDS = 1
# One request reads this many, since later hands may have come while it waited for the rate limit.
_MESSAGES_READ = 50
# This and a player's id name a saved value, which stays until their strays are deleted.
_RETURNED = "returned to dms:"


class StrayDms(ChangeHooks):
    def __init__(self, bot: PokerBot) -> None:
        self._bot, self._club = bot, bot.club
        self._jobs = RetryingJobs(bot.club.background, self._delete)

    def delete_soon(self, player: int) -> None:
        self._jobs.request(player, after_seconds=_WAIT_SECONDS)

    async def player_saved(self, change: Change, before: Player, after: Player) -> None:
        if after.by_dm and after.dm_channel and not before.by_dm:
            await meta.save(change.sql, f"{_RETURNED}{after.id}", str(after.id))
            change.after_commit(lambda: self.delete_soon(after.id))

    async def delete_after_restart(self) -> None:
        club, saved = self._club, self._bot.live_messages.saved
        seated = {seat.player for table in club.tables.values() for seat in table.seats}
        players = {player for player in seated if player > 0 and club.player(player).by_dm}
        # With those who have just left, and those on DMs because their channel had failed.
        keys = [key for key in saved if key.startswith(hand_dms.KEY_PREFIX)]
        players |= {hand_dms.parse_key(key)[1] for key in keys}
        players |= set(map(int, await meta.read_all(club.database.reader, _RETURNED)))
        for player in players:
            self.delete_soon(player)

    async def _delete(self, player_id: int) -> None:
        player = (await self._club.look_up([player_id])).get(player_id)
        strays = await self._find(player) if player else []
        if strays and player and self._is_sending_to(player):
            # One of them may be the message that is being sent.
            self.delete_soon(player_id)
            return
        for stray in strays:
            await self._bot.send_queue.wait(Priority.BACKGROUND)
            with suppress(discord.NotFound):
                await stray.delete()
        async with self._club.database.transaction() as sql:
            await meta.remove(sql, f"{_RETURNED}{player_id}")

    async def _find(self, player: Player) -> list[discord.Message]:
        if not player.dm_channel:
            return []
        await self._bot.send_queue.wait(Priority.BACKGROUND)
        channel = self._bot.get_partial_messageable(player.dm_channel)
        latest = [message async for message in channel.history(limit=_MESSAGES_READ)]
        live, saved = self._bot.live_messages.live, self._bot.live_messages.saved
        known = {each.id for each in live.values()} | {each.message for each in saved.values()}
        return [each for each in latest if each.id not in known and has_moves(each, player.id)]

    def _is_sending_to(self, player: Player) -> bool:
        return any(
            each.must_be_sent and each.destination.is_open(each.refresh)
            for each in self._bot.live_messages.live.values()
            if each.destination.user == player.user
        )
