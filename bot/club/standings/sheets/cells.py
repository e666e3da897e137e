"""The non-empty cells of a spreadsheet, each with its text and any number that it holds."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from bot.club.standings.sheets.figures import Readings, read_figure
from bot.club.standings.sheets.limits import MAX_CELLS, MAX_COLUMNS
from bot.errors import Malformed

_UNSEEN = re.compile("[\\x00-\\x08\\x0e-\\x1b\\x7f\\u200b\\ufeff]")
_ERROR = re.compile(r"#[A-Z/0]+[!?]|##|=[A-Z(]")

TWO_READINGS = "can be read two ways. Write it without a thousands separator, or with two decimals."


class Cell(NamedTuple):
    text: str
    figure: Decimal | None = None
    is_blank: bool = False  # such as "-" or "n/a"
    has_two_readings: bool = False

    @property
    def is_text(self) -> bool:
        return self.figure is None and not self.is_blank

    @property
    def is_error(self) -> bool:
        """Whether the cell holds an error such as #REF!, or a formula that was never computed."""
        return self.is_text and bool(_ERROR.match(self.text))


class Row(NamedTuple):
    number: int  # from 1, as a spreadsheet shows it
    cells: dict[int, Cell]  # by column, from 0; empty ones are absent
    width: int  # how many cells it has, the empty ones included

    @property
    def figures(self) -> dict[int, Decimal]:
        return {i: cell.figure for i, cell in self.cells.items() if cell.figure is not None}


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def tidy(text: str) -> str:
    return " ".join(_UNSEEN.sub("", text).split())


def check_cell_count(filled: int) -> None:
    if filled > MAX_CELLS:
        raise Malformed(f"That file has too many filled cells: the most is {MAX_CELLS:,}.")


def read_rows(lines: Iterable[Sequence[str]], points_may_group: bool = False) -> list[Row]:
    """Parse the text of a sheet's cells into rows, leaving out the empty rows.

    `points_may_group` says that a point may separate thousands, as in 1.240.
    """
    found, filled = [], 0
    for number, line in enumerate(lines, 1):
        if texts := {i: text for i, raw in enumerate(line) if raw and (text := tidy(raw))}:
            if max(texts) >= MAX_COLUMNS:
                raise Malformed(f"That file has too many columns: the most is {MAX_COLUMNS:,}.")
            check_cell_count(filled := filled + len(texts))
            found.append((number, texts, len(line)))
    distinct = {text for _, texts, _ in found for text in texts.values()}
    readings = {text: read_figure(text) for text in distinct}
    # The decimal mark is the one under which more of the sheet can be read. This count is above 0
    # for the point, and below 0 for the comma.
    lead = sum((r.with_comma is None) - (r.with_point is None) for r in readings.values())
    cells = {text: _cell(text, read, lead, points_may_group) for text, read in readings.items()}
    return [
        Row(number, {i: cells[text] for i, text in texts.items()}, width)
        for number, texts, width in found
    ]


def _cell(text: str, read: Readings, point_lead: int, points_may_group: bool) -> Cell:
    point, comma, is_blank = read
    if point is None or comma is None or point == comma:
        return Cell(text, comma if point is None else point, is_blank)
    # Nobody keeps results to three decimals, so the mark is for thousands or the cell is in doubt.
    if "." in text:
        is_in_doubt = point_lead > 0 or not (point_lead or points_may_group)
    else:
        is_in_doubt = point_lead < 0
    return Cell(text, max(point, comma, key=abs), False, is_in_doubt)
