"""Undoes what happened to nights while the system clock was set too far ahead."""

from functools import partial

from bot.club.core.change import Change
from bot.club.core.club_core import ClubCore
from bot.club.nights import lifecycle, timeline
from bot.club.nights.announcements import NightRestored, announce
from bot.club.nights.state import (
    DAY,
    INVITE_AHEAD,
    MINUTE,
    OPENS_UP_TO_LATE,
    Night,
    Schedule,
    Stage,
    nights_of,
)
from bot.club.tables.balancing import tables_of
from bot.club.tournaments.lifecycle import HOUR
from bot.store import nights

# After a night is missed, the date is checked for this long, less and less often.
WATCH_SECONDS = 2 * DAY
SHORTEST_GAP, LONGEST_GAP = 10, 10 * MINUTE
# A monthly night has a missed date at least this recent, if the date has jumped.
_RECENT = 36 * DAY


class WrongDateCheck:
    """Runs `repair` when the bot comes online, and for a while after a night is missed.

    It waits by elapsed time, because no timer that is set for a date fires when the date goes back.
    """

    def __init__(self, club: ClubCore) -> None:
        self._club = club
        club.outages.on_online.add(lambda _: self._check_after(0, 0))
        club.collection(Night).listeners.add(self._night_changed)

    def _night_changed(self, night: Night) -> None:
        if night.stage is Stage.MISSED:
            self._check_after(SHORTEST_GAP, 0)

    def _check_after(self, seconds: float, watched_for: float) -> None:
        self._club.scheduler.after(self, seconds, partial(self._check, watched_for + seconds))

    async def _check(self, watched_for: float) -> None:
        async with self._club.change() as change:
            await repair(change)
            has_missed = await nights.missed_since(change.sql, change.now - _RECENT)
        if has_missed and watched_for < WATCH_SECONDS:
            self._check_after(min(max(SHORTEST_GAP, watched_for / 10), LONGEST_GAP), watched_for)


async def repair(change: Change) -> None:
    """Restore the nights that were missed, sent invitations or opened under a wrong system date.

    They are recognised because the time at which that happened is now in the future.
    """
    missed = await nights.missed_since(change.sql, change.now - OPENS_UP_TO_LATE)
    early = [night.id for night in change.all(Night) if _was_too_early(night, change.now)]
    affected = [await change.draft_even_if_inactive(Night, each) for each in missed + early]
    for schedule_id in dict.fromkeys(night.schedule for night in affected):
        schedule = await change.draft_even_if_inactive(Schedule, schedule_id)
        # A schedule also stops by itself, when its last date has gone by.
        if not schedule.is_cancelled and not next(schedule.dates(), None):
            schedule.is_active = True
        own = [night for night in affected if night.schedule == schedule_id]
        were_missed = [night for night in own if night.stage is Stage.MISSED]
        for night in own:
            await _restore(change, schedule, night)
        if schedule.is_active:
            _rewind(change, schedule)
            if were_missed:
                first = min(were_missed, key=lambda night: night.starts_at)
                await announce(change, first, NightRestored(first.id))


def _was_too_early(night: Night, now: float) -> bool:
    return not night.is_over and (night.opened_at or night.invited_at or 0) > now + HOUR


async def _restore(change: Change, schedule: Schedule, night: Night) -> None:
    if night.stage is Stage.OPEN:
        await _redate_open_night(change, schedule, night)
    elif not schedule.is_active:
        night.close(Stage.CALLED_OFF)
    elif night.stage is Stage.INVITED and night.starts_at - INVITE_AHEAD <= change.now:
        night.invited_at = change.now
        timeline.schedule_reminders(night, change.now)
    else:
        if night.stage is Stage.MISSED:
            # The schedule may have been edited since.
            night.plan, night.zone = schedule.plan, schedule.recurrence.zone
            night.scheduled_event = night.scheduled_event or None
        night.stage, night.invited_at = Stage.PLANNED, None
        night.revise(change.now)


async def _redate_open_night(change: Change, schedule: Schedule, night: Night) -> None:
    """Move a night that opened too early to the present, and make a new one for its real date.

    Anyone who has sat down plays on.
    """
    assert night.opened_at
    # Its deadlines went back with the date, as after any outage, so its end stays where it is.
    night.paused_seconds += night.opened_at - change.now
    night.opened_at = change.now
    if night.starts_at > change.now and schedule.is_active:
        again = await timeline.add_night(change, schedule, night.day)
        again.starts_at, again.answers = night.starts_at, {**night.answers}
        if not any(table.seats for table in tables_of(change, night.event)):
            night.stopping = True
    await lifecycle.update_tables(change, night)


def _rewind(change: Change, schedule: Schedule) -> None:
    """Have the schedule make nights again for dates that it passed while the clock was ahead."""
    if coming := next(schedule.recurrence.ahead(change.now), None):
        schedule.since = min(schedule.since, coming)
    schedule.made_early |= {night.day for night in nights_of(change, schedule)}
