"""Roll calls: after a long outage, a table waits for its players to show that they are back.

This is so that whoever comes back first gains nothing from the others' absence.
"""

from collections.abc import Collection, Iterable

from bot.club.core.change import Change
from bot.club.core.outages import Outage, OutageHooks
from bot.club.tables.announcements import PlayersCalled
from bot.club.tables.hooks import TableHooks
from bot.club.tables.state import Chips, RollCall, Table
from bot.store import last_stacks

LONGEST_SECONDS = 24 * 60 * 60
SECONDS_AFTER_MOST_ARE_BACK = 10 * 60


def begin(players: Collection[int], now: float) -> RollCall | None:
    return RollCall(tuple(players), len(players), now + LONGEST_SECONDS) if players else None


def is_unanswered(roll_call: RollCall | None) -> bool:
    """Whether a table is waiting for its players after an outage, and none has come back yet.

    If so, another outage need not mention them again.
    """
    return roll_call is not None and len(roll_call.awaited) == roll_call.called


def postponed(roll_call: RollCall | None, outage: Outage) -> RollCall | None:
    return roll_call and roll_call._replace(ends_at=roll_call.ends_at + outage.seconds)


def waiting_only_for(
    roll_call: RollCall | None, players: Iterable[int], now: float
) -> RollCall | None:
    """A copy of the roll call that waits only for those of `players` who have not yet answered.

    This is None if nobody is left to wait for, or if its time is up. Once most players are back,
    its deadline is brought forward.
    """
    if roll_call is None:
        return None
    missing, ends_at = set(players), roll_call.ends_at
    awaited = tuple(player for player in roll_call.awaited if player in missing)
    if 2 * len(awaited) < roll_call.called:
        ends_at = min(ends_at, now + SECONDS_AFTER_MOST_ARE_BACK)
    return RollCall(awaited, roll_call.called, ends_at) if awaited and now < ends_at else None


def without(roll_call: RollCall | None, player: int, now: float) -> RollCall | None:
    return roll_call and waiting_only_for(roll_call, set(roll_call.awaited) - {player}, now)


def playing(table: Table) -> list[int]:
    """The people who are seated and not sitting out."""
    return [seat.player for seat in table.seats if seat.player > 0 and not seat.sitting_out]


async def answer(change: Change, table: Table, player: int) -> None:
    """Stop waiting for a player, who has shown that they are back by tapping something."""
    table.roll_call = without(table.roll_call, player, change.now)
    for hooks in change.hooks.of(TableHooks):
        await hooks.player_is_back(change, table, player)


def update(table: Table, now: float) -> None:
    """End a ring table's wait for its players after an outage, if it need wait no longer.

    That is when all are back, when its time is up, or when no hand is in play. Between hands,
    whoever is still missing is sat out.
    """
    if table.roll_call is None or table.chips is Chips.TOURNAMENT:
        return
    table.roll_call = waiting_only_for(table.roll_call, playing(table), now)
    if table.roll_call and not table.deal:
        for player in table.roll_call.awaited:
            table.seated(player).sitting_out = True
        table.roll_call = None


class TableOutages(OutageHooks):
    def has_game_on(self, change: Change) -> bool:
        return any(not table.is_solo for table in change.all(Table))

    async def after_outage(self, change: Change, outage: Outage) -> None:
        # An outage may shorten the hour in which a stack must come back. Nothing lengthens it.
        if outage.seconds < 0:
            await last_stacks.move_dates(change.sql, outage.seconds)
        for each in change.all(Table):
            if outage.covers(each.guild) and not each.is_solo:
                table = change.draft(Table, each.id)
                _postpone(table, outage)
                if outage.is_long and table.chips is not Chips.TOURNAMENT:
                    await _call_players(change, table)


def _postpone(table: Table, outage: Outage) -> None:
    table.pause_ends_at = table.pause_ends_at and table.pause_ends_at + outage.seconds
    table.roll_call = postponed(table.roll_call, outage)
    for seat in table.seats:
        seat.wanted_since = seat.wanted_since and seat.wanted_since + outage.seconds
        seat.given_up_at = seat.given_up_at and seat.given_up_at + outage.seconds


async def _call_players(change: Change, table: Table) -> None:
    if (players := playing(table)) and not is_unanswered(table.roll_call):
        table.roll_call, table.overdue = begin(players, change.now), False
        await change.announce(table.guild, table.channel, PlayersCalled(table.id, players))
