"""Days and dates as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from dateutil import rrule

from bot.club.core.ambiguity import Ambiguous, Reading
from bot.club.nights.parsing.times import PARTS_OF_DAY, PartOfDay, tidied
from bot.errors import Malformed, quoted

YEARS_AHEAD = 5
LAST = -1

# Not the calendar module's, which follow the machine's language.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}
_NTHS = {word: nth for nth, word in ORDINALS.items()} | {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_DAYS_FROM_NOW = {"today": 0, "tomorrow": 1, "tmrw": 1, "day after tomorrow": 2}
_FILLER = {"on", "at", "in", "every", "each", "the", "of", "month", "this", "coming"}
_DAY_OF_MONTH = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)")


class Day(NamedTuple):
    weekday: int  # Monday is 0
    nth: int | None = None  # of the month
    on: date | None = None
    part: PartOfDay | None = None
    is_once: bool = False  # as in `tonight` or `this friday`
    is_every_other: bool = False

    def __str__(self) -> str:
        """The day, in words that can be read only one way."""
        if self.on:
            return spelled(self.on)
        weekday = WEEKDAYS[self.weekday]
        if self.nth:
            return f"{ORDINALS[self.nth]} {weekday}"
        return f"every other {weekday}" if self.is_every_other else weekday

    @classmethod
    def of(cls, on: date) -> "Day":
        return cls(on.weekday(), on=on)


def _named(word: str, names: tuple[str, ...], least: int) -> int | None:
    """The index of the first name that begins with `word`, or None.

    A word of fewer than `least` letters matches no name.
    """
    starts = (index for index, name in enumerate(names) if name.lower().startswith(word))
    return next(starts, None) if len(word) >= least else None


def _weekday(word: str) -> int | None:
    found = _named(word, WEEKDAYS, 2)
    return _named(word.removesuffix("s"), WEEKDAYS, 3) if found is None else found


def parse_day(text: str, today: date, option: str = "day") -> Day:
    """Read a day such as `fri`, `last friday`, `tomorrow night` or a date.

    `option` names the command option that held the text. If the text is ambiguous, the answers that
    are offered fill in that option.
    """
    typed = re.findall(r"[^\s,./&-]+", tidied(text, "day"))
    part = next((PARTS_OF_DAY[word] for word in typed if word in PARTS_OF_DAY), None)
    words = [word for word in typed if word not in _FILLER and word not in PARTS_OF_DAY]
    if not words and part and {"this", "tonight", "tonite"}.intersection(typed):
        words = ["today"]
    days, is_sure = _possible_days(text, words, today)
    if days[-1].nth == 2 and typed[0] == "every" and "month" not in typed:
        days.append(Day(days[-1].weekday, is_every_other=True))
    if len(days) > 1 or not is_sure:
        raise _which_day(text, days, part, option)
    return days[0]._replace(part=part, is_once=days[0].is_once or typed[0] == "this")


def _which_day(text: str, days: list[Day], part: PartOfDay | None, option: str) -> Ambiguous:
    labels = (f"The {day} of each month" if day.nth else _capitalized(str(day)) for day in days)
    answers = ({option: f"{day} {part or ''}"} for day in days)
    return Ambiguous(f"Which day is {quoted(text)}?", map(Reading, labels, answers))


def _capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


def _possible_days(text: str, words: list[str], today: date) -> tuple[list[Day], bool]:
    """The days that the words can mean, and whether those days fit the words exactly.

    If they do not, they are only the nearest guesses, which the user must confirm.
    """
    weekdays = [day for day in map(_weekday, words) if day is not None]
    others = [word for word in words if _weekday(word) is None]
    if len(weekdays) > 1:
        raise Malformed("A night has one day of the week. Schedule a second night for another.")
    if not weekdays:
        is_once = " ".join(others) in _DAYS_FROM_NOW
        return [Day.of(on)._replace(is_once=is_once) for on in _dates(text, others, today)], True
    (weekday,) = weekdays
    if others in ([], ["other"]):
        return [Day(weekday, is_every_other=bool(others))], True
    if others in (["next"], ["next", "week"]):
        soon = next_weekday(today + timedelta(1), weekday)
        return [Day.of(soon), Day.of(soon + timedelta(7))], True
    if others == ["fifth"] or (others == ["5th"] and words[0] == "5th"):
        return [Day(weekday, LAST)], False
    if len(others) == 1 and others[0] in _NTHS:
        monthly = Day(weekday, _NTHS[others[0]])
        # "Friday the 2nd" can also be a date.
        dates = _dates(text, others, today) if _DAY_OF_MONTH.fullmatch(words[-1]) else []
        return [*(Day.of(on) for on in dates if on.weekday() == weekday), monthly], not dates
    dates = _dates(text, others, today)
    if agreeing := [Day.of(on) for on in dates if on.weekday() == weekday]:
        return agreeing, True
    if alone := _DAY_OF_MONTH.fullmatch(" ".join(others)):
        both = rrule.rrule(rrule.MONTHLY, today, bymonthday=int(alone[1]), byweekday=weekday)
        return [Day.of(on) for on in (*dates, both[0].date())], False
    nearest = [next_weekday(max(today, on - timedelta(3)), weekday) for on in dates]
    return [Day.of(on) for on in sorted({*dates, *nearest})], False


def date_of(day: Day, today: date, option: str, near: date | None = None) -> date:
    """The calendar date that a typed day means.

    A weekday alone means the next such day, or the one nearest to `near` if that is given. A day
    such as `first friday` raises `Ambiguous`, whose answers fill in the command option `option`.
    """
    if day.nth:
        weekday = rrule.weekday(day.weekday, day.nth)
        coming = rrule.rrule(rrule.MONTHLY, today, byweekday=weekday, count=2)
        raise _which_day(str(day), [Day.of(each.date()) for each in coming], day.part, option)
    earliest = max(today, near - timedelta(3)) if near else today
    return day.on or next_weekday(earliest, day.weekday)


def parse_date(text: str, today: date, option: str = "date") -> date:
    return date_of(parse_day(text, today, option), today, option)


def _dates(text: str, words: list[str], today: date) -> list[date]:
    typed = " ".join(words)
    if typed in _DAYS_FROM_NOW:
        return [today + timedelta(_DAYS_FROM_NOW[typed])]
    if (alone := _DAY_OF_MONTH.fullmatch(typed)) and 1 <= int(alone[1]) <= 31:
        return [rrule.rrule(rrule.MONTHLY, today, bymonthday=int(alone[1]))[0].date()]
    parts = re.findall(r"[0-9]+|[^0-9 ]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", typed))
    numbers = [int(part) for part in parts if "0" <= part[0] <= "9"]
    months = [month + 1 for part in parts if (month := _named(part, MONTHS, 3)) is not None]
    if len(months) > 1 or len(numbers) + len(months) != len(parts) or not 2 <= len(parts) <= 3:
        raise Malformed(
            f"I can't read {quoted(text)} as a day. Try `fri`, `tomorrow`, `6 March` or `{today}`."
        )
    year = None
    year_first = numbers[0] > 999
    if len(parts) == 3:
        year = numbers.pop(0 if year_first else -1)
        year += 2000 if year < 100 else 0
        if abs(year - today.year) > YEARS_AHEAD:
            raise Malformed(f"{quoted(text)} is more than {YEARS_AHEAD} years from now.")
    if months:
        readings = [(months[0], numbers[0])]
    elif year_first:
        readings = [(numbers[0], numbers[1])]
    else:
        readings = [(numbers[0], numbers[1]), (numbers[1], numbers[0])]
    dates = sorted(
        {found for month, day in readings if (found := _date_or_next(year, month, day, today))}
    )
    if not dates:
        raise Malformed(f"There is no such date as {quoted(text)}.")
    return dates


def _date_or_next(year: int | None, month: int, day: int, today: date) -> date | None:
    for candidate in [year] if year else range(today.year, today.year + YEARS_AHEAD):
        with suppress(ValueError, OverflowError):
            if (found := date(candidate, month, day)) >= today or year:
                return found
    return None


def next_weekday(earliest: date, weekday: int) -> date:
    return earliest + timedelta((weekday - earliest.weekday()) % 7)


def spelled(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"
