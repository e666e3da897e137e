"""Pausing a ring table. A hand can be paused once, and only for a few minutes."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables.announcements import PauseRanOut
from bot.club.tables.state import Table

MINUTES_IN_A_HAND = 5


def pause(table: Table, now: float) -> None:
    """Pause now, or after the hand if this hand has already been paused once."""
    if table.paused:
        raise Refusal("The table is already paused.")
    if not table.deal:
        table.paused = True
    elif table.paused_hand == table.hands_dealt:
        table.pauses_next = True
    else:
        table.paused, table.paused_hand = True, table.hands_dealt
        table.pause_ends_at = now + 60 * MINUTES_IN_A_HAND


def resume(table: Table) -> None:
    if not (table.paused or table.pauses_next):
        raise Refusal("The table is not paused.")
    table.paused, table.pauses_next, table.pause_ends_at = False, False, None


def between_hands(table: Table) -> None:
    """Begin any pause that was waiting for the hand to end."""
    table.paused = table.paused or table.pauses_next
    table.pauses_next, table.pause_ends_at = False, None


def due_at(table: Table) -> float | None:
    return table.pause_ends_at if table.paused and table.deal else None


async def run_out(change: Change, table: Table) -> None:
    """End a pause in mid-hand whose time is up. The table pauses again once the hand ends."""
    table.paused, table.pauses_next, table.pause_ends_at = False, True, None
    await change.announce(table.guild, table.channel, PauseRanOut())
