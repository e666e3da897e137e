"""A typed day and time, read together: each can settle what the other means."""

import re
from datetime import datetime, time, timedelta

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.nights.parsing.dates import Day
from bot.club.nights.parsing.times import (
    DAWN,
    StartTime,
    choose_time,
    in_digits,
    possible_times,
    twelve_hour,
    unambiguous,
)
from bot.errors import quoted

# With a weekday, people use it both for the night before and for the night after.
_TWELVE_AM = re.compile(r"(?<![0-9:.])12[0-9:. ]*a[. ]*m?\b")


def read_start(day: Day, typed_time: str, now: datetime) -> tuple[Day, time]:
    """Read a typed start time together with its day, and return the day and time meant.

    A time after midnight, as in `friday night 1am`, moves the day on by one. `now` is the local
    time when they were typed.
    """
    possible = possible_times(typed_time, day.part)
    at, is_next_day = possible[0]
    is_twelve_am = at.hour == 0 and _TWELVE_AM.search(in_digits(typed_time, "time"))
    if is_twelve_am and not (is_next_day or day.on or day.part):
        possible.insert(0, StartTime(at, is_next_day=True))
    start = choose_time(typed_time, [s for s in possible if _is_ahead(day, s, now)] or possible)
    # Just after midnight, "tonight" is still the night that began yesterday.
    is_this_night = day.is_once and day.on == now.date() and now.time() < start.at
    if not start.is_next_day or is_this_night:
        return day, start.at
    if day.nth:
        # The day after the first Friday is not always the first Saturday.
        raise _which_start(
            f"A monthly night cannot start on the day after the {day}. Which is nearest?",
            (day, time(23, 59)),
            (_days_later(day, 1), start.at),
        )
    return _days_later(day, 1), start.at


def read_new_time(
    day: Day, old: time, typed_time: str, now: datetime, next_date: Day | None = None
) -> time:
    """Read a night's new start time, when the host typed no new day.

    If the new time is across midnight from `old`, raise `Ambiguous` to ask which day is meant. The
    other day that is offered is counted from `next_date`, if that is given.
    """
    times = dict.fromkeys(StartTime(start.at) for start in possible_times(typed_time))
    ahead = [start for start in times if start.at < DAWN or _is_ahead(day, start, now)]
    at = choose_time(typed_time, ahead or [*times]).at
    if old >= time(12) and at < DAWN:
        days = 1
    elif old < DAWN and at >= time(18):
        days = -1
    else:
        return at
    other = _days_later(next_date or day, days)
    raise _which_start(f"On which day is {quoted(typed_time)}?", (other, at), (day, at))


def _is_ahead(day: Day, start: StartTime, now: datetime) -> bool:
    return day.on != now.date() or start.is_next_day or start.at > now.time()


def _days_later(day: Day, days: int) -> Day:
    return day._replace(weekday=(day.weekday + days) % 7, on=day.on and day.on + timedelta(days))


def _which_start(question: str, *starts: tuple[Day, time]) -> Ambiguous:
    readings = (
        Reading(f"{day}, {twelve_hour(at)}", {"day": str(day), "time": unambiguous(at)})
        for day, at in starts
    )
    return Ambiguous(question, readings)
