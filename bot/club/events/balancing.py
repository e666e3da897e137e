"""Keeping an event's tables few and even, by moving players between hands."""

from math import ceil

from bot.club.change import Change
from bot.club.tables import hosting, seating
from bot.club.tables.rotation import steps
from bot.club.tables.state import Closing, Event, Seat, Table


def tables_of(change: Change, event: Event) -> list[Table]:
    """The event's tables that are staying open, oldest first, only to be read."""
    staying = (t for t in change.open_tables() if t.event == event and not t.closing)
    return sorted(staying, key=lambda table: table.id)


def tables_needed(players: int, seats: int) -> int:
    return max(1, ceil(players / seats))


def emptiest(change: Change, event: Event) -> Table | None:
    """A draft of the table where a latecomer belongs, or None when all are full."""
    with_room = [table for table in tables_of(change, event) if table.free_seats]
    return change.table(min(with_room, key=_size).id) if with_room else None


async def announce_seats(change: Change, table: Table, players: list[int], moved: bool) -> None:
    """Mention players at their new table, which also adds them to its thread."""
    await change.announce(
        table.guild, table.channel, "seated", table=table.id, players=players, moved=moved
    )


async def balance(change: Change, event: Event, spare: int = 0) -> dict[int, int]:
    """Break and even out tables as far as hands in play allow; give each mover's new table.

    A table is broken only if that leaves `spare` seats free at the others.
    """
    moved: dict[int, int] = {}
    while len(tables := tables_of(change, event)) > 1:
        sizes = [_size(table) for table in tables]
        idle = [table for table in reversed(tables) if not table.deal]
        smallest = next((table for table in idle if _size(table) == min(sizes)), None)
        largest = next((table for table in idle if _size(table) == max(sizes)), None)
        if tables_needed(sum(sizes) + spare, tables[0].options.seats) < len(tables):
            if not smallest:
                break
            source = change.table(smallest.id)
            hosting.close(source, Closing.EVENT)
            movers = _by_big_blind(source)
        elif largest and max(sizes) - min(sizes) > 1:
            source = change.table(largest.id)
            movers = _by_big_blind(source)[:1]
        else:
            break
        for hands_to_go, seat in enumerate(movers):
            target = emptiest(change, event)
            assert target, "a table is broken only when the others have room"
            number = _seat_due_in(target, hands_to_go)
            new = await seating.move(change, seat.player, source, target, number)
            new.leaving, new.benched, new.kicked = seat.leaving, seat.benched, seat.kicked
            moved[seat.player] = target.id
    for table_id in dict.fromkeys(moved.values()):
        arrivals = [player for player, target_id in moved.items() if target_id == table_id]
        await announce_seats(change, change.table(table_id), arrivals, moved=True)
    return moved


def next_big_blind_seat(table: Table) -> int:
    """The free seat that the big blind reaches first."""
    return _seat_due_in(table, 0)


def _size(table: Table) -> int:
    return len(table.seats)


def _distance(table: Table, number: int) -> int:
    """How far the big blind has to go to reach this seat."""
    return steps(table.positions.big_blind if table.positions else -1, number)


def _by_big_blind(table: Table) -> list[Seat]:
    return sorted(table.seats, key=lambda seat: _distance(table, seat.number))


def _seat_due_in(table: Table, hands: int) -> int:
    """The free seat whose big blind comes nearest to this many hands from now."""

    def mismatch(number: int) -> tuple[int, int]:
        distance = _distance(table, number)
        ahead = sum(_distance(table, seat.number) < distance for seat in table.seats)
        return abs(ahead - hands), distance

    return min(table.free_seats, key=mismatch)
