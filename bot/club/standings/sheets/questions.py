"""The questions that a manager is asked about an imported file, and their answers so far.

These are plain data, which the cogs put into words.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, TypeAlias

from bot.club.standings.sheets.dates import Calendar
from bot.club.standings.sheets.reading import Reading
from bot.club.standings.sheets.results import Result

MOST_OPTIONS = 25  # in one of Discord's menus
MOST_READINGS = 5  # buttons in a row

Shape: TypeAlias = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Answers:
    column: str | None = None  # the heading of the results, from the command
    calendar: Calendar | None = None  # without a calendar, dates make no difference
    tables: tuple[int, ...] | None = None
    readings: Mapping[Shape, Reading] = field(default_factory=dict)
    by_hand: bool = False  # whether to ask even where a reading is proved
    draft: Reading | None = None  # the columns that the manager has chosen so far
    running_totals: bool = False  # whether to read figures so wherever that is proved too
    day_first: bool | None = None
    without: tuple[str, ...] = ()  # names to leave out


class TableOption(NamedTuple):
    indexes: tuple[int, ...]
    label: str
    headings: tuple[str, ...]


class WhichTables(NamedTuple):
    options: tuple[TableOption, ...]


class Subject(NamedTuple):
    """The tables of a spreadsheet that a question is about, which all have the same layout."""

    shape: Shape
    sheets: tuple[str, ...]  # the tables' labels, if the file has more than one table
    chosen: tuple[int, ...]  # the indexes of all the tables that are being read


class Outcome(NamedTuple):
    """The players' results from one way of reading a sheet, to preview for the manager."""

    reading: Reading
    read_as: str
    results: tuple[Result, ...]
    left_out: tuple[str, ...]
    problem: str = ""  # why there are no results


class WhichReading(NamedTuple):
    subject: Subject
    outcomes: tuple[Outcome, ...]


class ColumnOption(NamedTuple):
    key: str
    label: str
    examples: tuple[str, ...]


class WhichColumns(NamedTuple):
    subject: Subject
    first_rows: tuple[tuple[str, ...], ...]
    names: tuple[ColumnOption, ...]
    figures: tuple[ColumnOption, ...]
    outcome: Outcome


class WhichDateOrder(NamedTuple):
    example: str
    day_first: date
    month_first: date


Question: TypeAlias = WhichTables | WhichReading | WhichColumns | WhichDateOrder
