"""Finding the tables of a sheet, each with its heading, among titles and notes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from bot.club.standings.sheets.cells import Cell, Row, column_letters
from bot.club.standings.sheets.headings import RESULT_ROLES, Role, is_date, role_of
from bot.errors import Malformed

_ROWS_SAMPLED = 100


@dataclass(frozen=True)
class Table:
    sheet: str
    heading: Row | None
    rows: list[Row]
    transposed: bool = False  # its columns are the file's rows, by their numbers

    @cached_property
    def columns(self) -> dict[int, dict[int, Cell]]:
        """Each column's cells, by row number."""
        found: dict[int, dict[int, Cell]] = defaultdict(dict)
        for row in self.rows:
            for column, cell in row.cells.items():
                found[column][row.number] = cell
        return dict(sorted(found.items()))

    @cached_property
    def figures(self) -> dict[int, dict[int, Decimal]]:
        """The same for figures, in the columns that have any."""
        found = {
            column: {row: cell.figure for row, cell in cells.items() if cell.figure is not None}
            for column, cells in self.columns.items()
        }
        return {column: figures for column, figures in found.items() if figures}

    @cached_property
    def roles(self) -> dict[int, Role | None]:
        return {column: role_of(self.title(column)) for column in self.columns}

    def title(self, column: int) -> str:
        return self.heading.text(column) if self.heading else ""

    def column_label(self, column: int) -> str:
        where = f"row {column}" if self.transposed else f"column {column_letters(column)}"
        return self.title(column) or where

    def row_label(self, row: Row) -> str:
        return f"column {column_letters(row.number)}" if self.transposed else f"row {row.number}"

    def sample(self, column: int) -> list[Cell]:
        return list(self.columns[column].values())[:_ROWS_SAMPLED]

    def holds_text(self, column: int) -> bool:
        cells = self.sample(column)
        return sum(cell.is_text for cell in cells) > sum(cell.figure is not None for cell in cells)

    def holds_dates(self, column: int) -> bool:
        cells = self.sample(column)
        dates = sum(cell.is_text and is_date(cell.text) for cell in cells)
        return self.roles[column] is Role.OCCASION or 2 * dates > len(cells)

    def numbers_the_rows(self, column: int) -> bool:
        """A first column of 1, 2, 3 and so on."""
        figures = list(self.figures.get(column, {}).values())
        if column != min(self.columns) or is_date(self.title(column)):
            return False
        return len(figures) > 1 and figures == list(range(1, len(figures) + 1))


def find_tables(sheet: str, rows: list[Row]) -> list[Table]:
    tables = [
        table for stacked in _one_below_another(sheet, rows) for table in _side_by_side(stacked)
    ]
    tables = [
        table for table in tables if table.figures and len(table.columns) + bool(table.heading) > 1
    ]
    # One line with a figure above the first heading is a title, such as "Season, 2026".
    if len(tables) > 1 and not tables[0].heading and len(tables[0].rows) == 1:
        del tables[0]
    for table in tables:
        _check_widths(table)
    return tables


def _one_below_another(sheet: str, rows: list[Row]) -> Iterator[Table]:
    heading: Row | None = None
    body: list[Row] = []
    for above, row, below in zip([None, *rows], rows, [*rows[1:], None], strict=False):
        is_apart = not above or above.number < row.number - 1 or len(above.cells) == 1
        if heading and row.cells == heading.cells:
            continue
        if _is_heading(row, below, heading, body, is_apart):
            if body:
                yield Table(sheet, heading, body)
            heading, body = row, []
        elif body or (row.figures and heading) or (len(row.cells) > 1 and (heading or row.figures)):
            body.append(row)
    if body:
        yield Table(sheet, heading, body)


def _is_heading(
    row: Row, below: Row | None, heading: Row | None, body: list[Row], is_apart: bool
) -> bool:
    """Whether this row begins a table, given the heading and the rows of the one so far."""
    if row.figures:
        return (is_apart or not (heading or body)) and _heads_with_numbers(row, below, heading)
    texts = [i for i, cell in row.cells.items() if cell.is_text and not cell.is_error]
    over_figures = below and below.figures.keys() & texts
    if not texts or (
        len(row.cells) == 1 and not (below and over_figures and min(below.cells) < texts[0])
    ):
        return False
    is_known = any(role_of(row.text(i)) in {Role.NAME, *RESULT_ROLES} for i in texts)
    # Otherwise it may be a player whose results are words, who must not be lost.
    if body:
        return bool(over_figures) and (is_known or is_apart)
    if not heading:
        return True
    return is_known or (
        not _has_names(heading)
        and len(texts) > 1
        and (bool(over_figures) or len(texts) >= len(heading.cells))
    )


def _heads_with_numbers(row: Row, below: Row | None, heading: Row | None) -> bool:
    """Nights may be headed 1, 2, 3, or by dates such as 3.1."""
    if not below or not below.figures or len(row.cells) + 1 < len(below.cells):
        return False
    figures = list(row.figures.values())
    counts_up = len(figures) > 1 and all(b - a == 1 for a, b in pairwise(figures))
    return _has_names(row) or (counts_up and not heading)


def _has_names(heading: Row) -> bool:
    return any(role_of(cell.text) is Role.NAME for cell in heading.cells.values())


def _side_by_side(table: Table) -> Iterator[Table]:
    """A table begins where the first heading recurs, or after a gap if it has its own names."""
    first, *others = table.columns
    named = [column for column, role in table.roles.items() if role is Role.NAME]
    starts = [
        column
        for column in others
        if (table.title(column) and table.title(column) == table.title(first))
        or (column - 1 not in table.columns and named and named[0] < column <= named[-1])
    ]
    if not table.heading or not starts:
        yield table
        return
    bounds = list(pairwise([first, *starts, others[-1] + 1]))
    part_of = {column: start for start, end in bounds for column in range(start, end)}
    parts: dict[int, dict[Row, dict[int, Cell]]] = defaultdict(dict)
    for row in [table.heading, *table.rows]:
        for column in filter(part_of.__contains__, row.cells):
            parts[part_of[column]].setdefault(row, {})[column] = row.cells[column]
    for start, _ in bounds:
        rows = {row: replace(row, cells=cells) for row, cells in parts[start].items()}
        heading = rows.pop(table.heading, None)
        yield Table(table.sheet, heading, list(rows.values()))


def _check_widths(table: Table) -> None:
    for row in table.rows:
        if table.heading and max(row.figures, default=0) >= table.heading.width:
            raise Malformed(
                f"Row {row.number} has a number in a column with no heading. "
                "Give that column a heading, or if a comma has split a number, remove the comma."
            )
