"""Changing an open table's options. They apply between hands, and higher stakes need consent."""

from dataclasses import replace
from operator import gt

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables import orbits
from bot.club.tables.announcements import OptionsChanged, StakesRaised
from bot.club.tables.options import Cost, TableOptions
from bot.club.tables.state import Chips, NextOptions, Table
from bot.poker.games import Betting

_BY_SIZE_OF_POT = (Betting.LIMIT, Betting.POT_LIMIT, Betting.NO_LIMIT)
_NOBODY = 0


def _costs(options: TableOptions) -> dict[Cost, tuple[float, ...]]:
    """For each kind of cost, such as the blinds, the numbers by which to compare two options.

    A cost has risen if any one of its numbers has.
    """
    every = [options.rules(variant) for variant in options.variants]
    house = options.house
    return {
        Cost.BETTING: (max(_BY_SIZE_OF_POT.index(rules.betting) for rules in every),),
        Cost.BLINDS: (
            *options.blinds,
            max(rules.small_blind for rules in every),
            max(rules.big_blind for rules in every),
        ),
        Cost.ANTE: (options.ante, 0 if options.big_blind_ante else options.ante),
        Cost.THIRD_BLIND: (house.third_blind,),
        Cost.RAISES: (house.max_raises or float("inf"), house.uncapped_heads_up),
        Cost.KILL: (any(rules.has_kill for rules in every),),
        Cost.WHEEL_BONUS: (any(rules.has_wheel_bonus for rules in every),),
        Cost.BUY_IN: (options.buy_in,),
    }


def _raised_costs(new: TableOptions, old: TableOptions) -> list[Cost]:
    before = _costs(old)
    return [cost for cost, now in _costs(new).items() if any(map(gt, now, before[cost]))]


def costs_more(new: TableOptions, old: TableOptions) -> bool:
    return bool(_raised_costs(new, old))


async def choose(change: Change, table: Table, options: TableOptions, by: int) -> None:
    """Save new options for the table's next hand, and tell the other players what changes.

    `by` is the id of the player who chose them.
    """
    if table.closing:
        raise Refusal("This table closes when the hand ends.")
    _require_room(table, options.seats)
    before = table.chosen_options
    table.next_options = NextOptions(options, _accepted_by(table, options, by))
    others = {*table.waiting, *(seat.player for seat in table.seats if seat.player > 0)} - {by}
    if others:
        changed = OptionsChanged(before, options, after_this_hand=table.deal is not None)
        await change.announce(table.guild, table.channel, changed)


def _accepted_by(table: Table, options: TableOptions, by: int) -> int:
    """The id of the player who is taken to accept these options without being asked, or 0.

    That is usually `by`, who chose them. But choosing options does not accept a rise in cost that
    another person chose during the same hand.
    """
    earlier = table.next_options
    if not earlier or earlier.chosen_by == by or not costs_more(earlier.options, table.options):
        return by
    return _NOBODY if costs_more(options, earlier.options) else earlier.chosen_by


def add_seats_at_once(table: Table, seats: int) -> None:
    """Raise the table's number of seats to `seats`, without waiting for the hand to end.

    A night's tables can be balanced only while all have the same number of seats.
    """
    table.options = replace(table.options, seats=seats)
    if table.next_options:
        options, by = table.next_options
        table.next_options = NextOptions(replace(options, seats=seats), by)


def _require_room(table: Table, seats: int) -> None:
    if seats < table.options.seats and table.hands_dealt:
        raise Refusal("Once cards have been dealt, seats can be added but not removed.")
    if table.seats and (last := table.seats[-1].number + 1) > seats:
        raise Refusal(f"Seat {last} is taken, so the table needs at least {last} seats.")


async def apply_between_hands(change: Change, table: Table) -> None:
    if table.deal or table.next_options is None:
        return
    old = table.options
    new, by = table.next_options
    table.options, table.next_options = new, None
    # A new turn restarts the wait for the next hand, and makes a menu of the old games stale.
    table.turn += 1
    if (new.mix, new.variants) != (old.mix, old.variants):
        orbits.begin_mix(change, table)
        table.chooser = None
    if table.chips is Chips.PRACTICE and new.buy_in != old.buy_in:
        for seat in table.seats:
            seat.stack = seat.asked = new.buy_in
    elif table.chips is Chips.WALLET and costs_more(new, old):
        await _ask_for_consent(change, table, old, by)


async def _ask_for_consent(change: Change, table: Table, old: TableOptions, by: int) -> None:
    """After a rise in cost, sit out the seated players and empty the waiting list.

    Player `by`, who has accepted the rise, is spared. The others are told of it, so that nobody
    plays at stakes that they have not accepted.
    """
    table.times_raised += 1
    others = [seat for seat in table.seats if seat.player != by]
    for seat in others:
        seat.sitting_out = seat.must_accept_stakes = True
        # `asked` caps an automatic top-up.
        seat.asked = seat.asked or old.buy_in
    waiting = [player for player in table.waiting if player != by]
    table.waiting = [player for player in table.waiting if player == by]
    if others or waiting:
        sat_out = [seat.player for seat in others]
        raised = StakesRaised(table.id, sat_out, waiting, _raised_costs(table.options, old))
        await change.announce(table.guild, table.channel, raised)
