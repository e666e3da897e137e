"""Asks the players to come back after a long outage, and counts any tap as their answer."""

from contextlib import suppress

from discord import Interaction

from bot.club.core.change import Change
from bot.club.tables import roll_calls
from bot.club.tables.announcements import PlayersCalled
from bot.club.tables.state import Table, TableClosed
from bot.store.database import TemporaryStorageError
from cogs.common.bot import InteractionHooks, PokerBot
from cogs.common.cog import Cog, route
from cogs.common.mentions import mentioning
from cogs.common.screens import Screen, rows
from cogs.tables.seat_buttons import here_button
from cogs.tables.seats import Seats


class RollCalls(Cog, InteractionHooks):
    def __init__(self, bot: PokerBot, seats: Seats) -> None:
        super().__init__(bot)
        self._seats = seats
        bot.club.hooks.append(self)
        bot.announcer.add_wording(PlayersCalled, self._word)

    async def _word(self, called: PlayersCalled, _guild: int) -> Screen | None:
        table = self.club.tables.get(called.table)
        if table is None:
            return None
        seats = [seat for seat in map(table.seat_of, called.players) if seat]
        if table.roll_call:
            missing = [seat.player for seat in seats if seat.player in table.roll_call.awaited]
            text = "I am back after an outage, and nothing is lost. Play waits until you tap."
        else:
            missing = [seat.player for seat in seats if seat.sitting_out]
            text = "I am back after an outage. You sit out, with all your chips, until you tap."
        return await mentioning(self.club, missing, text, rows([here_button(table)]))

    async def before_handling(self, interaction: Interaction) -> None:
        for table in [each for each in self.club.tables.values() if each.roll_call]:
            if interaction.guild_id in (None, table.guild):
                with suppress(TemporaryStorageError, TableClosed):
                    await self._answer(table, interaction.user.id)

    async def _answer(self, table: Table, user: int) -> None:
        for seat in table.seats:
            is_awaited = table.roll_call and seat.player in table.roll_call.awaited
            if is_awaited and self.club.player(seat.player).user == user:
                async with self.club.change() as change:
                    await roll_calls.answer(change, change.draft(Table, table.id), seat.player)

    @route("here")
    async def here(self, tap: Interaction, table_id: int, times_raised: int) -> None:
        player, table = self._seats.player_at(tap, table_id), self.club.tables[table_id]
        if table.seated(player).sitting_out:
            await self._seats.come_back(tap, table_id, False, times_raised)
            return

        async def answer(change: Change, draft: Table, player: int) -> str:
            await roll_calls.answer(change, draft, player)
            return "Play waits for the others." if draft.roll_call else "▶ Play goes on."

        await self._seats.act_at_seat(tap, table_id, answer)
