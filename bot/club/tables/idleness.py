"""Closing a table at which nothing happens, and ending a hand that cannot go on."""

from functools import partial

from bot.club.core.club_core import ClubCore
from bot.club.tables import hosting
from bot.club.tables.clocks import TableClocks
from bot.club.tables.state import Chips, Hold, Table

# Longer than the longest turn, with its time bank.
IDLE_SECONDS = 30 * 60


class IdleTables:
    def __init__(self, club: ClubCore, clocks: TableClocks) -> None:
        self._club, self._clocks, self._tables = club, clocks, club.collection(Table)
        self._turns: dict[int, tuple[int, bool]] = {}  # the turn that each table is timed from
        self._tables.listeners.add(self._follow)

    def _follow(self, table: Table) -> None:
        # A tournament has its own limits on pauses and on absence.
        is_exempt = table.chips is Chips.TOURNAMENT and (table.paused or not table.actor)
        # A night has its own limit on pauses.
        is_exempt = is_exempt or (table.held is Hold.NIGHT_PAUSED and not table.deal)
        # The daily deals wait until midnight.
        is_exempt = is_exempt or table.chips is Chips.DAILY
        # A roll call has its own limit.
        is_exempt = is_exempt or table.roll_call is not None
        before = self._turns.pop(table.id, None)
        if table.closed or is_exempt or not self._club.online:
            self._club.scheduler.cancel(("idle", table.id))
            return
        if table.actor:
            self._turns[table.id] = table.turn, table.paused
        # While someone is to act only a move counts, so that nobody can hold up a hand for ever.
        if not table.actor or before != self._turns[table.id]:
            self._start(table)

    def _start(self, table: Table) -> None:
        expire = partial(self._expire, table)
        self._club.scheduler.after(("idle", table.id), IDLE_SECONDS, expire)

    def _is_still_idle(self, table: Table) -> bool:
        if table.actor:
            return self._turns.get(table.id) == (table.turn, table.paused)
        return self._tables.get(table.id) is table

    async def _expire(self, table: Table) -> None:
        is_out = self._club.outages.is_in_server(table.guild)
        if is_out or (table.actor and not await self._clocks.discord_works(table)):
            if self._is_still_idle(table):
                self._start(table)
            return
        async with self._club.change() as change:
            if self._is_still_idle(table):
                hosting.stop_waiting(change.draft(Table, table.id))
