"""A table's timers: the turn clock, short delays before automatic moves, and the next deal.

None of it is saved, so after a restart or an outage every wait starts afresh.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from bot.club.core.change import Change
from bot.club.core.club_core import ClubCore
from bot.club.tables import choices_ahead, dealing, first_hands, time_bank, turns
from bot.club.tables.state import Table

SHORT_CLOCK = 15
# A move chosen ahead waits this long, so that it passes for a quick tap.
AUTO_SECONDS = (0.7, 2.0)
COMPUTER_SECONDS = (1.0, 2.5)


class Awaited(Enum):
    PERSON = auto()
    AUTO = auto()
    COMPUTER = auto()
    DEAL = auto()


@dataclass(slots=True)
class Wait:
    """What one table is waiting for, and the timer that ends the wait."""

    table: int
    awaited: Awaited
    turn: int
    seconds: float  # left to run when the timer is next set
    may_run: bool  # a person's clock waits until they have been alerted, or have tapped
    ends_at: float | None = None  # by `Clock.elapsed`, while its timer runs


def _awaited(table: Table) -> Awaited | None:
    if seat := table.actor:
        if seat.player < 0:
            return Awaited.COMPUTER
        if choices_ahead.move_of(table):
            return Awaited.AUTO
        return None if table.roll_call else Awaited.PERSON
    return Awaited.DEAL if dealing.is_due(table) else None


def allowance(table: Table) -> int:
    """The seconds that the player to act has for this turn, fewer if they last ran out of time."""
    hurried = table.actor and table.actor.time_outs
    usual = min(SHORT_CLOCK, table.options.clock) if hurried else table.options.clock
    return usual + first_hands.extra_seconds(table)


class ClockHooks:
    """Checks made before timing a player out, since a lost connection looks like an idle player."""

    async def discord_works(self, table: Table) -> bool:
        """Whether Discord answers at this moment, and has no outage in the table's server."""
        return True

    async def could_act(self, table: Table, since: float) -> bool:
        """Whether the player to act has been able to, with no fault in Discord or the bot.

        `since` is the start of the time to check, by `Clock.elapsed`.
        """
        return await self.discord_works(table)


class TableClocks:
    def __init__(self, club: ClubCore) -> None:
        self._club, self._tables = club, club.collection(Table)
        self._waits: dict[int, Wait] = {}
        self._tables.listeners.add(self._follow)
        club.outages.on_online.add(self._reset)

    def seconds_left(self, table_id: int) -> float | None:
        """The seconds left in the turn, or None if no turn is being timed.

        Until the clock starts, the whole turn is left.
        """
        table, wait = self._tables[table_id], self._waits.get(table_id)
        if table.actor is None or table.paused or table.roll_call:
            return None
        if wait is None or wait.awaited is not Awaited.PERSON:
            return allowance(table)
        return wait.ends_at - self._club.clock.elapsed() if wait.ends_at else wait.seconds

    def runs_out_at(self, table_id: int) -> float | None:
        """When the turn ends by `Clock.elapsed`, or None unless a person's clock is running."""
        wait = self._waits.get(table_id)
        return wait.ends_at if wait and wait.awaited is Awaited.PERSON else None

    def start_clock(self, table_id: int, turn: int) -> None:
        """Let this turn's clock run, now that the player has been alerted or has tapped."""
        wait = self._waits.get(table_id)
        if wait and wait.turn == turn and not wait.may_run:
            wait.may_run = True
            self._run(self._tables[table_id], wait)

    def wait_for_alert(self, table_id: int) -> None:
        """Reset the turn clock, and stop it until the player is alerted to their turn again.

        This is for when the last alert was lost.
        """
        if (wait := self._waits.get(table_id)) and wait.awaited is Awaited.PERSON:
            self._freeze(self._waits.pop(table_id))
            self._follow(self._tables[table_id])

    def _add_time_bank(self, table_id: int) -> None:
        if wait := self._waits.get(table_id):
            self._freeze(wait)
            wait.seconds += time_bank.SECONDS
            self._run(self._tables[table_id], wait)

    def start_afresh(self, only: Callable[[Table], bool]) -> None:
        """Give the player to act at least a whole turn from now, at tables that `only` accepts."""
        for table_id, wait in list(self._waits.items()):
            table = self._tables[table_id]
            if wait.awaited is Awaited.PERSON and only(table):
                self._freeze(wait)
                wait.seconds = max(wait.seconds, allowance(table))
                self._run(table, wait)
                self._tables.listeners.notify(table)

    async def discord_works(self, table: Table) -> bool:
        hooks = self._club.hooks.of(ClockHooks)
        return all([await each.discord_works(table) for each in hooks])

    async def _may_time_out(self, table: Table, since: float) -> bool:
        # An overdue hand must end, whatever a server's own members have done to hinder it.
        if table.overdue:
            return await self.discord_works(table)
        return all([await each.could_act(table, since) for each in self._club.hooks.of(ClockHooks)])

    def _reset(self, _online: bool) -> None:
        self._waits.clear()
        for table in self._tables.values():
            self._tables.listeners.notify(table)

    def _follow(self, table: Table) -> None:
        """Start, keep or cancel the table's timer, to match what the table is now waiting for."""
        active = self._club.online and not table.closed
        awaited, wait = _awaited(table) if active else None, self._waits.get(table.id)
        if wait and (wait.awaited, wait.turn) != (awaited, table.turn):
            self._freeze(self._waits.pop(table.id))
            wait = None
        if awaited and not wait:
            seconds = self._seconds(table, awaited)
            wait = Wait(
                table.id, awaited, table.turn, seconds, may_run=awaited is not Awaited.PERSON
            )
            self._waits[table.id] = wait
        if wait:
            self._run(table, wait)

    def _seconds(self, table: Table, awaited: Awaited) -> float:
        if awaited is Awaited.PERSON:
            return allowance(table)
        if awaited is Awaited.DEAL:
            return table.options.pause
        if awaited is Awaited.AUTO:
            return self._club.rng.uniform(*AUTO_SECONDS)
        nobody_watching = not any(s.player > 0 and table.is_live(s.player) for s in table.seats)
        return self._club.rng.uniform(*COMPUTER_SECONDS) / (3 if nobody_watching else 1)

    def _run(self, table: Table, wait: Wait) -> None:
        if table.paused:
            self._freeze(wait)
            if wait.awaited is Awaited.PERSON:
                # The host chooses when a pause ends, so it must leave time to act.
                wait.seconds = max(wait.seconds, min(SHORT_CLOCK, table.options.clock))
        elif (wait.may_run or table.overdue) and not wait.ends_at:
            wait.ends_at = self._club.clock.elapsed() + wait.seconds
            expire = partial(self._expire, wait, wait.ends_at)
            self._club.scheduler.after(("turn", table.id), wait.seconds, expire)

    def _freeze(self, wait: Wait) -> None:
        if wait.ends_at:
            self._club.scheduler.cancel(("turn", wait.table))
            wait.seconds = max(0, wait.ends_at - self._club.clock.elapsed())
        wait.ends_at = None

    async def _expire(self, wait: Wait, ends_at: float) -> None:
        def still_due() -> bool:
            return self._waits.get(wait.table) is wait and wait.ends_at == ends_at

        table = self._tables[wait.table]
        is_person = wait.awaited is Awaited.PERSON
        if is_person and not await self._may_time_out(table, ends_at - wait.seconds):
            if still_due():
                self.start_afresh(lambda each: each.id == table.id)
            return
        async with self._club.change() as change:
            if not still_due():
                return
            table = change.draft(Table, table.id)
            if is_person:
                await self._out_of_time(change, table)
            elif wait.awaited is Awaited.AUTO:
                turns.play_auto(change, table)
            elif wait.awaited is Awaited.COMPUTER:
                turns.play_computer(change, table)
            else:
                await dealing.next_hand(change, table)

    async def _out_of_time(self, change: Change, table: Table) -> None:
        if time_bank.starts_by_itself(table) and await time_bank.start(change, table):
            change.after_commit(partial(self._add_time_bank, table.id))
        else:
            await turns.time_out(change, table)
