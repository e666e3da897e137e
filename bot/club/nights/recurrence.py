"""The dates on which a game night repeats, and the timestamp of its start on each."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from dateutil import rrule

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.nights.parsing.dates import LAST, ORDINALS, WEEKDAYS, Day, next_weekday, spelled
from bot.club.servers.places import city_of
from bot.errors import Malformed


class Repeat(StrEnum):
    ONCE = "once"
    WEEKLY = "weekly"
    FORTNIGHTLY = "every two weeks"
    MONTHLY = "monthly"


def local(moment: float, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(zone))


def moment_of(day: date, at: time, zone: str) -> float:
    """The timestamp of a local day and time.

    When the clocks go back, a time that occurs twice means the first. When they go forward, a time
    that is skipped moves forward with them.
    """
    return datetime.combine(day, at, ZoneInfo(zone)).timestamp()


@dataclass(frozen=True, slots=True)
class Recurrence:
    repeat: Repeat
    first: date  # on the night's weekday
    at: time
    zone: str
    nth: int | None = None  # of the month, when monthly
    starting: date | None = field(default=None, compare=False)  # the host wants no date before it

    def dates(self, earliest: date = date.min) -> Iterator[date]:
        start = datetime.combine(self.first, time())
        if self.repeat is Repeat.MONTHLY:
            weekday = rrule.weekday(self.first.weekday(), self.nth)
            rule = rrule.rrule(rrule.MONTHLY, start, byweekday=weekday)
        else:
            weeks = 2 if self.repeat is Repeat.FORTNIGHTLY else 1
            count = 1 if self.repeat is Repeat.ONCE else None
            rule = rrule.rrule(rrule.WEEKLY, start, interval=weeks, count=count)
        return (each.date() for each in rule if each.date() >= earliest)

    def has(self, day: date) -> bool:
        return next(self.dates(day), None) == day

    def in_week_of(self, day: date) -> date:
        """The date within three days of `day` that is on the night's weekday.

        It need not be one of the recurrence's dates.
        """
        return next_weekday(day - timedelta(3), self.first.weekday())

    def in_month_of(self, day: date) -> date:
        """The date on which a monthly night falls in the month that holds `day`."""
        weekday = rrule.weekday(self.first.weekday(), self.nth)
        return rrule.rrule(rrule.MONTHLY, day.replace(day=1), byweekday=weekday)[0].date()

    def moment(self, day: date) -> float:
        return moment_of(day, self.at, self.zone)

    def ahead(self, now: float) -> Iterator[date]:
        """The dates whose start is still to come."""
        today = local(now, self.zone).date()
        return (day for day in self.dates(today) if self.moment(day) > now)

    def __str__(self) -> str:
        weekday = WEEKDAYS[self.first.weekday()]
        days = {
            Repeat.ONCE: f"Once, on {spelled(self.first)}",
            Repeat.WEEKLY: f"Every {weekday}",
            Repeat.FORTNIGHTLY: f"Every other {weekday}",
            Repeat.MONTHLY: f"The {ORDINALS[self.nth or 1]} {weekday} of each month",
        }
        clock = " UTC" if self.zone == "UTC" else f", {city_of(self.zone)} time"
        return f"{days[self.repeat]} at {self.at:%H:%M}{clock}"


def nth_of(day: date) -> int:
    """Which occurrence of its weekday in the month this date is: 1 to 4, or `LAST` for a fifth."""
    return (day.day + 6) // 7 if day.day <= 28 else LAST


def implied_repeat(day: Day) -> Repeat | None:
    if day.nth:
        return Repeat.MONTHLY
    return Repeat.FORTNIGHTLY if day.is_every_other else None


def _repeat_of(day: Day, chosen: Repeat | None) -> Repeat:
    implied = implied_repeat(day)
    if implied and chosen and implied is not chosen:
        weekday = WEEKDAYS[day.weekday]
        raise Ambiguous(
            "`day` and `repeat` disagree. How often is it?",
            [
                Reading(f"{implied.capitalize()}: {day}", {"repeat": implied}),
                Reading(f"{chosen.capitalize()}: {weekday}", {"day": weekday}),
            ],
        )
    return chosen or implied or (Repeat.ONCE if day.is_once else Repeat.WEEKLY)


def recur(
    day: Day, at: time, zone: str, repeat: Repeat | None, starting: date | None, now: float
) -> Recurrence:
    """The recurrence that a host's choices describe, from its first date that is still to come."""
    repeat = _repeat_of(day, repeat)
    if day.on and starting and day.on != starting:
        weekday = Day(day.weekday)
        raise Ambiguous(
            "`day` and `starting` give different first dates. Which is the first?",
            [
                Reading(spelled(day.on), {"starting": None}),
                Reading(spelled(next_weekday(starting, day.weekday)), {"day": str(weekday)}),
            ],
        )
    given = day.on or starting
    earliest = given or local(now, zone).date()
    first = next_weekday(earliest, day.weekday)
    nth = day.nth
    if not given and moment_of(first, at, zone) <= now:
        first += timedelta(7)
    if repeat is Repeat.MONTHLY and not nth:
        if not given:
            days = [str(Day(day.weekday, each)) for each in ORDINALS]
            raise Ambiguous(
                f"Which {WEEKDAYS[day.weekday]} of the month?",
                (Reading(f"The {each}", {"day": each}) for each in days),
            )
        nth = nth_of(first)
    recurrence = Recurrence(repeat, first, at, zone, nth, given)
    if coming := next(recurrence.ahead(now), None):
        return replace(recurrence, first=coming)
    raise Malformed(f"{spelled(first)} at {at:%H:%M} has already passed there.")
