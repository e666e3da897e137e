"""What happens to a table at a saved time: a pause or a roll call ends, or a seat is given up."""

from bot.club.core.change import Change
from bot.club.tables import pauses, unused_seats
from bot.club.tables.state import Chips, Table


def due_at(table: Table) -> float | None:
    moments = pauses.due_at(table), unused_seats.due_at(table), _roll_call_ends_at(table)
    return min((moment for moment in moments if moment is not None), default=None)


def _roll_call_ends_at(table: Table) -> float | None:
    """The timestamp at which a ring table stops waiting for its players after an outage.

    It is None at a tournament's table, where the tournament ends the wait. `advance_table` need do
    nothing at that time, since any change to the table from then on ends the wait.
    """
    is_own = table.chips is not Chips.TOURNAMENT
    return table.roll_call.ends_at if table.roll_call and is_own else None


async def advance_table(change: Change, table: Table) -> None:
    if (due := pauses.due_at(table)) is not None and due <= change.now:
        await pauses.run_out(change, table)
    await unused_seats.advance(change, table)
