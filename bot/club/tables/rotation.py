"""Where the button and blinds go next, and who is dealt in."""

from enum import Enum, auto
from typing import NamedTuple

from bot.club.tables.state import Chips, Positions, Seat, Table
from bot.poker.games import MAX_PLAYERS


class Lineup(NamedTuple):
    """Who is dealt into a hand, and where its button and blinds are."""

    positions: Positions
    seats: list[Seat]  # from the button's left
    restarted: bool  # too few could be dealt in the usual way, so everyone is, and nobody owes

    @property
    def dead_small_blind(self) -> bool:
        return self.seats[0].number == self.positions.big_blind

    @property
    def posting(self) -> list[int]:
        """The positions of the players who post a big blind that they missed."""
        owing = [position for position, seat in enumerate(self.seats) if seat.owes_blind]
        return [] if self.restarted else owing


class DealtIn(Enum):
    """When a player who was not in the latest hand is dealt in, and what they post."""

    NEXT = auto()
    NEXT_IN_SMALL_BLIND = auto()
    NEXT_IN_BIG_BLIND = auto()
    NEXT_POSTING = auto()
    AFTER_BUTTON = auto()
    AFTER_BUTTON_POSTING = auto()
    AT_BIG_BLIND = auto()


def steps(start: int, end: int) -> int:
    """How many seats clockwise seat `end` is from seat `start`. The same seat is a full circle."""
    return (end - start - 1) % MAX_PLAYERS + 1


def ready_seats(table: Table) -> list[Seat]:
    # In a tournament the absent are dealt in and pay their blinds.
    deals_absent = table.chips is Chips.TOURNAMENT
    return [seat for seat in table.seats if seat.stack and (deals_absent or not seat.sitting_out)]


def can_deal(table: Table) -> bool:
    ready = ready_seats(table)
    return len(ready) >= 2 and any(seat.player > 0 for seat in ready)


def must_wait(table: Table, number: int) -> bool:
    """Whether a newcomer in this seat must wait for the button to pass before being dealt in.

    They must if the seat is the next button's, the next small blind's, or between those two.
    """
    last = table.positions
    if last is None:
        return False
    button, small_blind = last.small_blind, last.big_blind
    return number == button or steps(button, number) <= steps(button, small_blind)


def _in_big_blind_order(table: Table) -> list[Seat]:
    """The seats that can be dealt in, clockwise from the one that is next to pay the big blind."""
    ready, last = ready_seats(table), table.positions
    after = last.big_blind if last else ready[0 if len(ready) == 2 else 1].number
    return sorted(ready, key=lambda seat: steps(after, seat.number))


def avoid_second_big_blind(table: Table) -> None:
    """Swap two seats if a player moved from another table would pay the big blind twice running."""
    moved, *others = _in_big_blind_order(table)
    due = next((seat for seat in others if not seat.paid_big_blind), None)
    if not (moved.paid_big_blind and due):
        return
    moved.number, due.number = due.number, moved.number
    # They take over the seat's turn too, and so do not wait for the button to pass.
    moved.in_rotation, due.in_rotation = due.in_rotation, moved.in_rotation
    table.seats.sort(key=lambda seat: seat.number)
    for seat in (moved, due):
        table.visits[seat.player].seat = seat.number


def next_lineup(table: Table) -> Lineup:
    """Who is dealt into the next hand, and where its button and blinds are.

    At least two seats must be able to be dealt in.
    """
    ready, last = ready_seats(table), table.positions
    big = _in_big_blind_order(table)[0]
    dealt = [
        seat
        for seat in ready
        if seat is big
        or seat.in_rotation
        or not (must_wait(table, seat.number) or (seat.owes_blind and seat.waits_for_blind))
    ]
    restarted = last is None or len(dealt) < 2 or not any(seat.in_rotation for seat in ready)
    if restarted:
        dealt = ready
    *_, second_before, before = sorted(
        dealt, key=lambda s: steps(big.number, s.number) % MAX_PLAYERS
    )
    if len(dealt) == 2:
        button = small = before.number
    elif last is None or restarted:
        button, small = second_before.number, before.number
    else:
        button, small = last.small_blind, last.big_blind
        if steps(big.number, button) >= steps(big.number, small):
            # After heads-up play the big blind can land on, or pass, where the button would go.
            button = (second_before if before.number == small else before).number
    in_order = sorted(dealt, key=lambda seat: steps(button, seat.number))
    return Lineup(Positions(button, small, big.number), in_order, restarted)


def when_dealt_in(table: Table, player: int) -> DealtIn | None:
    """When a player who was not in the latest hand will be dealt in, if no seat changes.

    It is None unless play is under way and the player is ready to join it.
    """
    seat = table.seat_of(player)
    if seat is None or seat.in_rotation or seat.sitting_out or not seat.stack:
        return None
    is_under_way = can_deal(table) and any(each.in_rotation for each in table.seats)
    # Someone who has just paid the big blind at another table may yet have their seat swapped.
    if table.closing or not is_under_way or seat.paid_big_blind:
        return None
    lineup = next_lineup(table)
    if seat not in lineup.seats:
        if seat.owes_blind and seat.waits_for_blind:
            return DealtIn.AT_BIG_BLIND
        return DealtIn.AFTER_BUTTON_POSTING if seat.owes_blind else DealtIn.AFTER_BUTTON
    if seat.number == lineup.positions.big_blind:
        return DealtIn.NEXT_IN_BIG_BLIND
    if seat.number == lineup.positions.small_blind:
        return DealtIn.NEXT_IN_SMALL_BLIND
    return DealtIn.NEXT_POSTING if lineup.seats.index(seat) in lineup.posting else DealtIn.NEXT


def move_button(table: Table, lineup: Lineup) -> None:
    """Move the button and blinds to `lineup`'s seats, and record who now owes a missed blind."""
    last, big = table.positions, lineup.positions.big_blind
    if lineup.restarted:
        forgive_blinds(table)

    def passed(number: int) -> bool:
        if last is None or lineup.restarted or table.chips is Chips.TOURNAMENT:
            return False
        return steps(last.big_blind, number) <= steps(last.big_blind, big)

    for seat in table.seats:
        seat.in_rotation, seat.paid_big_blind = seat in lineup.seats, seat.number == big
        if seat.in_rotation:
            seat.owes_blind = seat.waits_for_blind = False
        elif passed(seat.number):
            seat.owes_blind = True
    for player, visit in table.visits.items():
        if not table.seat_of(player) and passed(visit.seat):
            visit.owes_blind = True
    table.positions = lineup.positions


def forgive_blinds(table: Table) -> None:
    """Clear all missed blinds, as when play has stopped for want of players."""
    for seat in table.seats:
        seat.owes_blind = seat.waits_for_blind = seat.in_rotation = False
    for visit in table.visits.values():
        visit.owes_blind = False
