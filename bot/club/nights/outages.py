"""Stopping an open night's timers during an outage, and while it waits for players afterwards."""

from bot.club.core.change import Change
from bot.club.core.outages import Outage
from bot.club.nights.state import Night, night_at
from bot.club.tables import rotation
from bot.club.tables.balancing import all_tables_of
from bot.club.tables.state import Table


def postpone(night: Night, outage: Outage) -> None:
    _put_off_deadlines(night, outage.seconds)
    night.roll_call_since = night.roll_call_since and night.roll_call_since + outage.seconds


def _put_off_deadlines(night: Night, seconds: float) -> None:
    night.paused_seconds += seconds
    night.paused_at = night.paused_at and night.paused_at + seconds
    night.empty_since = night.empty_since and night.empty_since + seconds
    night.first_deal_at = night.first_deal_at and night.first_deal_at + seconds
    if night.wait_for_players_until:
        night.wait_for_players_until += seconds


def follow_roll_calls(change: Change) -> None:
    """Stop or restart nights' timers as their tables begin or end a roll call.

    A roll call is a table's wait for its players after a long outage. A night's timers stop while
    one of its tables is in a roll call and no other is playing.
    """
    for table in change.drafted(Table):
        night = night_at(change, table)
        if night and _is_waiting(change, night) != bool(night.roll_call_since):
            night = change.draft(Night, night.id)
            _put_off_deadlines(night, change.now - night.timers_time(change.now))
            night.roll_call_since = None if night.roll_call_since else change.now


def _is_waiting(change: Change, night: Night) -> bool:
    tables = all_tables_of(change, night.event)
    others = [table for table in tables if not table.roll_call]
    return len(others) < len(tables) and not any(t.deal or rotation.can_deal(t) for t in others)
