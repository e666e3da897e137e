"""Reading a spreadsheet's dates and labels such as `Week 3`, and finding the season of each."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from bot.club.standings.sheets.headings import words

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = (
    r"\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|(nov|dec)(ember)?)\b"
)
_WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]* )?"
NUMBERED = "week|wk|night|game|session|round|day|season|year"  # such as Week 3
_NIGHT = re.compile(
    rf"(({NUMBERED}) ?)?\d+|{_WEEKDAY}\d+( [\dtz]+)+"
    rf"|{_WEEKDAY}(\d\w* (of )?)?{_MONTH}( \d\w*)*|{_WEEKDAY}\d\d? [^\W\d]+( \d+)?"
    r"|(\d+[年月日] ?)+"
)
YEAR = re.compile(r"(?<!\d)(?:19[7-9]|20\d)\d(?!\d)")


def is_night(text: str) -> bool:
    """Whether this is a date, a month, a year or a numbered night such as `Week 3`."""
    return bool(_NIGHT.fullmatch(words(text)))


def without_numbers(text: str) -> str:
    """The text with each number and month as 0, so that `Runde 1` and `Runde 2` are the same."""
    return re.sub(rf"\d+|{_MONTH}", "0", words(text))


def read_date(text: str, day_first: bool) -> date | None:
    """The date in the text, or None unless it has a year and a month.

    `day_first` says whether 1/9/26 is 1 September.
    """
    parts: Sequence[str | int] = ()
    month = re.search(_MONTH, text.casefold())
    if re.fullmatch(r"[34][0-9]{4}", text):  # as a spreadsheet stores it
        return date(1899, 12, 30) + timedelta(int(text))
    if found := re.search(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)", text):
        parts = found.groups()
    elif found := re.search(r"(?<!\d)(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)", text):
        first, mark, second, year = found.groups()
        parts = (year, second, first) if day_first or mark == "." else (year, first, second)
    elif month and (numbers := re.findall(r"(?<![\d:])\d+(?![\d:])", text)):
        number = _MONTHS.split().index(month[0][:3]) + 1
        if len(numbers) > 1:
            parts = numbers[1], number, numbers[0]
        elif YEAR.search(text):
            parts = numbers[0], number, 1
    with suppress(ValueError, OverflowError):
        in_year, in_month, day = map(int, parts)
        return date(in_year + 2000 if in_year < 100 else in_year, in_month, day)
    return None


def is_date(text: str) -> bool:
    return any(read_date(text, day_first) for day_first in (True, False))


def is_later(night: str, other: str) -> bool:
    """Whether the two labels leave no doubt that `night` came after `other`."""
    if without_numbers(night) != without_numbers(other):
        return False
    dates = [(read_date(night, order), read_date(other, order)) for order in (True, False)]
    if comparisons := [one > two for one, two in dates if one and two]:
        return all(comparisons)
    ones, twos = (re.findall(r"\d{1,9}", text) for text in (night, other))
    is_numbered = len(ones) == len(twos) == 1 and not re.search(
        r"^\d+\W+\w|" + _MONTH, words(night)
    )
    return is_numbered and int(ones[0]) > int(twos[0])


@dataclass(frozen=True, slots=True)
class Calendar:
    """The start dates and names of a server's seasons, for sorting imported results by date.

    The names are those that the command's `season` option takes.
    """

    today: date
    # The first day and the name of each season that was played with the bot, oldest first.
    starts: tuple[tuple[date, str], ...]
    usual: str  # the season for results with no date
    usual_years: tuple[int, ...] = ()  # the years in the name of `usual`, if it is a past season

    def season_of(self, night: str, day_first: bool) -> str:
        """The name of the season that a night belongs to.

        A night from before the first season belongs to a past season that is named after its year.
        """
        day = read_date(night, day_first) or read_date(night, not day_first)
        year = day.year if day else int(next(iter(YEAR.findall(night)), 0))
        if year in self.usual_years or not YEAR.fullmatch(str(year)) or year > self.today.year:
            return self.usual
        if day and (begun := bisect_right(self.starts, day, key=lambda start: start[0])):
            return self.starts[begun - 1][1]
        return str(year) if day or year < self.today.year else self.starts[-1][1]

    def possible_orders(self, nights: Sequence[str]) -> list[bool]:
        """Whether the labels' dates may be day first (True), month first (False), or both.

        An order is possible if no other makes more of the labels real dates that are not in the
        future.
        """
        counts = {
            order: sum((read_date(night, order) or date.max) <= self.today for night in nights)
            for order in (True, False)
        }
        return [order for order in counts if counts[order] == max(counts.values())]
