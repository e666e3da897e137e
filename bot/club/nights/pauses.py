"""Pausing all of a night's tables. A pause does not count toward the night's length."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.nights.state import Night
from bot.club.tables import pauses
from bot.club.tables.balancing import tables_of
from bot.club.tables.state import Table


def pause(change: Change, night: Night) -> None:
    """Pause each table that has a hand in play. `update_tables` then stops the others dealing."""
    if night.is_ending:
        raise Refusal("The night is on its last hands, so it cannot be paused.")
    if night.paused_at:
        raise Refusal("The night is already paused.")
    night.paused_at = night.timers_time(change.now)
    for table in tables_of(change, night.event):
        if table.deal and not table.paused:
            pauses.pause(change.draft(Table, table.id), change.now)


def resume(change: Change, night: Night) -> None:
    if not night.paused_at:
        raise Refusal("The night is not paused.")
    night.paused_seconds += max(0, night.timers_time(change.now) - night.paused_at)
    night.paused_at = night.empty_since = None
    for table in tables_of(change, night.event):
        if table.paused or table.pauses_next:
            pauses.resume(change.draft(Table, table.id))
