"""A schedule's dates as a host sees them: those to be played, and those that are skipped.

A date is known by its `day` in the recurrence, wherever it has been moved to. It has a `Night` once
it is next, near or moved, a `Skip` while it is skipped, and otherwise nothing is saved for it.
"""

from collections.abc import Mapping
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from bot.club.core.collection import SavedState
from bot.club.core.errors import Refusal
from bot.club.nights.parsing.dates import date_of, parse_day, spelled
from bot.club.nights.parsing.times import DAWN, PartOfDay
from bot.club.nights.recurrence import local
from bot.club.nights.state import Answer, Night, Schedule, Stage, nights_of

MAX_CHANGED_DATES = 60
_DATES_COMPARED = 60  # over a year of a weekly night


class NightDate(NamedTuple):
    starts_at: float
    day: date
    answers: Mapping[int, Answer]
    is_skipped: bool = False


class Overlap(NamedTuple):
    starts_at: float
    other: Schedule
    other_starts_at: float


def nights_ahead(state: SavedState, schedule: Schedule) -> list[Night]:
    return [night for night in nights_of(state, schedule) if night.is_ahead]


def is_next(state: SavedState, schedule: Schedule, starts_at: float) -> bool:
    """Whether the night that begins at `starts_at` is the schedule's next one.

    It is if every earlier night is over, or has been played and has no players left.
    """
    earlier = (night for night in nights_of(state, schedule) if night.starts_at < starts_at)
    return all(night.played and night.empty_since for night in earlier)


def coming(state: SavedState, schedule: Schedule, most: int = 3) -> list[NightDate]:
    """Up to `most` of the schedule's next dates that are not skipped, soonest first."""
    found = [NightDate(n.starts_at, n.day, n.answers) for n in nights_ahead(state, schedule)]
    usual = islice(schedule.dates(), most)
    found += [NightDate(schedule.recurrence.moment(day), day, {}) for day in usual]
    return sorted(found)[:most]


def skipped(schedule: Schedule, now: float) -> list[NightDate]:
    """The skipped dates that can still be brought back, soonest first."""
    found = (
        NightDate(skip.moved_to or schedule.recurrence.moment(day), day, skip.answers, True)
        for day, skip in schedule.skipped.items()
    )
    return sorted(each for each in found if each.starts_at > now)


def moved(state: SavedState, schedule: Schedule) -> list[Night]:
    ahead = nights_ahead(state, schedule)
    return [night for night in ahead if night.starts_at != schedule.recurrence.moment(night.day)]


def next_day(state: SavedState, schedule: Schedule) -> date | None:
    """The earliest day of the recurrence that is still to be played."""
    days = [night.day for night in nights_ahead(state, schedule)]
    return min([*days, *islice(schedule.dates(), 1)], default=None)


def date_on(state: SavedState, schedule: Schedule, day: date, now: float) -> NightDate | None:
    """The start and the answers of the night on `day`, even if it has been moved or skipped.

    `day` is its original date in the recurrence. This is None if no such night is still to come.
    """
    for night in nights_ahead(state, schedule):
        if night.day == day:
            return NightDate(night.starts_at, day, night.answers)
    if next(schedule.dates(day), None) == day:
        return NightDate(schedule.recurrence.moment(day), day, {})
    return next((each for each in skipped(schedule, now) if each.day == day), None)


def find(
    state: SavedState, schedule: Schedule, typed: str | None, typed_at: float, skipped_first: bool
) -> date:
    """The original date, in the recurrence, of the night that a host means by a typed date.

    With nothing typed, it is the next night's. A night that has been moved is found by its new
    date, and failing that by its original one. With `skipped_first`, a skipped night is preferred
    to one that will be played.
    """
    zone = schedule.recurrence.zone
    played = coming(state, schedule, MAX_CHANGED_DATES + 3)
    off = skipped(schedule, typed_at)
    if typed is None:
        if not played + off:
            raise Refusal("That night has no date still to come.")
        return (played + off)[0].day
    today = local(typed_at, zone).date()
    day = parse_day(typed, today, "date")
    named = date_of(day, today, "date")
    for each in off + played if skipped_first else played + off:
        start = local(each.starts_at, zone)
        is_night_before = day.part is PartOfDay.NIGHT and start.time() < DAWN
        if named == start.date() or (is_night_before and named == start.date() - timedelta(1)):
            return each.day
    if date_on(state, schedule, named, typed_at):
        return named
    dates = [spelled(local(each.starts_at, zone).date()) for each in played[:3]]
    raise Refusal(
        f"No night is still to come on {spelled(named)}."
        + (f" Next: {', '.join(dates)}." if dates else "")
    )


def refuse_two_at_once(state: SavedState, schedule: Schedule) -> None:
    for night in moved(state, schedule):
        start = local(night.starts_at, night.zone)
        starts = [other.starts_at for other in nights_ahead(state, schedule)]
        starts += map(schedule.recurrence.moment, islice(schedule.dates(start.date()), 1))
        if starts.count(night.starts_at) > 1:
            raise Refusal(
                f"That puts two of its dates on {spelled(start.date())} at {start:%H:%M}. "
                "Move or skip one of them first."
            )


def _spans(state: SavedState, schedule: Schedule) -> list[tuple[float, float]]:
    """The start and the likely end of each night that is open or to come."""
    spans = [night.span for night in nights_of(state, schedule) if night.stage is Stage.OPEN]
    dates = coming(state, schedule, _DATES_COMPARED)
    return spans + [schedule.plan.span_from(each.starts_at) for each in dates]


def first_overlap(state: SavedState, schedule: Schedule, day: date | None = None) -> Overlap | None:
    """The first of the schedule's nights that overlaps another night in its channel.

    With a `day`, only that day's night is compared.
    """
    if day is None:
        own = _spans(state, schedule)
    else:
        own = [night.span for night in nights_of(state, schedule) if night.day == day]
    overlaps = (
        Overlap(start, other, other_start)
        for other in state.all(Schedule)
        if other.plan.channel == schedule.plan.channel
        for other_start, other_end in _spans(state, other)
        for start, end in own
        if start < other_end and other_start < end
        if (other.id, other_start) != (schedule.id, start)
    )
    return min(overlaps, key=lambda overlap: overlap.starts_at, default=None)
