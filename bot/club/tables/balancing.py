"""Moving players between a night's or a tournament's tables, to keep those few and equally full."""

from enum import StrEnum
from math import ceil

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.tables import hosting, seating
from bot.club.tables.announcements import MovedAway, Seated
from bot.club.tables.rotation import steps
from bot.club.tables.state import Closing, Event, Seat, Table


class WhyNoThreads(StrEnum):
    """Why the bot cannot make a Discord thread to hold another table."""

    CHANNEL_TYPE = "channel type"
    CANNOT_CREATE = "cannot create"
    CANNOT_SEND = "cannot send"
    CANNOT_CREATE_OR_SEND = "cannot create or send"
    REFUSED = "refused"
    KEEP_BEING_DELETED = "keep being deleted"


def all_tables_of(state: SavedState, event: Event) -> list[Table]:
    """The tables of a night, a tournament or a day's deals, including those that are closing.

    Draft one before changing it.
    """
    return [table for table in state.all(Table) if table.event == event]


def tables_of(state: SavedState, event: Event) -> list[Table]:
    """The tables of a night or a tournament that are not closing, oldest first.

    Draft one before changing it.
    """
    staying = (table for table in all_tables_of(state, event) if not table.closing)
    return sorted(staying, key=lambda table: table.id)


def tables_needed(players: int, seats: int) -> int:
    return max(1, ceil(players / seats))


def emptiest(change: Change, event: Event, lone_player_first: bool = False) -> Table | None:
    """A draft of the night's or tournament's table with fewest players, or None if all are full.

    With `lone_player_first`, a table with one player is preferred to an empty one.
    """
    with_room = [table for table in tables_of(change, event) if table.free_seats]
    lone = [table for table in with_room if lone_player_first and _size(table) == 1]
    return change.draft(Table, min(lone or with_room, key=_size).id) if with_room else None


async def announce_seats(change: Change, table: Table, players: list[int], moved: bool) -> None:
    await change.announce(table.guild, table.channel, Seated(table.id, players, moved))


async def balance(change: Change, event: Event) -> None:
    """Close spare tables and even out the rest, moving only players who are between hands."""
    moved: dict[int, int] = {}
    while len(tables := tables_of(change, event)) > 1:
        sizes = [_size(table) for table in tables]
        idle = [table for table in reversed(tables) if not table.deal]
        smallest = next((table for table in idle if _size(table) == min(sizes)), None)
        largest = next((table for table in idle if _size(table) == max(sizes)), None)
        if tables_needed(sum(sizes), tables[0].options.seats) < len(tables):
            if not smallest:
                break
            source = change.draft(Table, smallest.id)
            hosting.close(source, Closing.EVENT)
            movers = _since_big_blind(source)
        elif largest and max(sizes) - min(sizes) > 1:
            source = change.draft(Table, largest.id)
            movers = _since_big_blind(source)[-1:]
        else:
            break
        gone_to = []
        for hands, seat in movers:
            others = tables_of(change, event)
            fewest = min(map(_size, others))
            _, target_id, number = min(
                (abs(_hands_until_big_blind(table, free) - (fewest - hands)), table.id, free)
                for table in others
                for free in table.free_seats
                if _size(table) == fewest
            )
            target = change.draft(Table, target_id)
            await seating.move(change, seat.player, source, target, number)
            moved[seat.player] = target.id
            gone_to.append((seat.player, target.channel))
        if gone_to:
            await change.announce(source.guild, source.channel, MovedAway(gone_to))
    for table_id in dict.fromkeys(moved.values()):
        arrivals = [player for player, target_id in moved.items() if target_id == table_id]
        await announce_seats(change, change.draft(Table, table_id), arrivals, moved=True)


def next_big_blind_seat(table: Table) -> int:
    """The free seat that the big blind reaches first."""
    return min(table.free_seats, key=lambda number: _distance(table, number))


def _size(table: Table) -> int:
    return len(table.seats)


def _distance(table: Table, number: int) -> int:
    """How many seats clockwise this seat is from the latest big blind."""
    return steps(table.positions.big_blind if table.positions else -1, number)


def _since_big_blind(table: Table) -> list[tuple[int, Seat]]:
    """A pair for each occupied seat: the hands since it paid the big blind, and the seat.

    The seat that paid most recently is first.
    """
    seats = sorted(table.seats, key=lambda seat: -_distance(table, seat.number))
    payer_has_gone = bool(table.positions and table.positions.big_blind in table.free_seats)
    return list(enumerate(seats, payer_has_gone))


def _hands_until_big_blind(table: Table, number: int) -> int:
    return sum(_distance(table, seat.number) < _distance(table, number) for seat in table.seats)
