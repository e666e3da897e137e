"""Giving the seat of a player who is sitting out, or has no chips, to someone who is waiting."""

from bot.club.core.change import Change
from bot.club.tables.announcements import SeatGivenUp, SeatWanted
from bot.club.tables.rotation import ready_seats
from bot.club.tables.state import Seat, Table

WARNING_SECONDS = 5 * 60
MINUTES_KEPT = 10


def note_wanted(table: Table, now: float) -> None:
    """Start the countdown to losing an unused seat, at one seat for each player who is waiting.

    A seat is unused if its player is sitting out or has no chips. A pause resets the countdowns.
    """
    ready = ready_seats(table)
    unused = [s for s in table.seats if s not in ready and not (s.leaving or s.kicked)]
    unused.sort(key=lambda seat: seat.wanted_since or now)
    soon_free = sum(seat.leaving or seat.kicked for seat in table.seats)
    wanted = [] if table.is_stopped else unused[: max(0, len(table.waiting) - soon_free)]
    for seat in table.seats:
        if seat in wanted:
            seat.wanted_since = seat.wanted_since or now
        else:
            seat.wanted_since = seat.given_up_at = None


def _due_at(seat: Seat) -> float | None:
    return seat.given_up_at or (seat.wanted_since and seat.wanted_since + WARNING_SECONDS)


def due_at(table: Table) -> float | None:
    return min(filter(None, map(_due_at, table.seats)), default=None)


async def advance(change: Change, table: Table) -> None:
    """Warn each player whose unused seat someone is waiting for, or remove them if time is up."""
    for seat in table.seats:
        if (due := _due_at(seat)) is None or due > change.now:
            continue
        if seat.given_up_at:
            seat.leaving = True
            await change.announce(table.guild, table.channel, SeatGivenUp(seat.player))
        else:
            # Counted from the warning, so that time for which the bot was down costs no seat.
            seat.given_up_at = change.now + 60 * MINUTES_KEPT - WARNING_SECONDS
            await change.announce(table.guild, table.channel, SeatWanted(table.id, seat.player))
