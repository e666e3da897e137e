"""Finding the tables of a sheet, each with its headings, among titles and notes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from bot.club.standings.sheets.cells import Cell, Row
from bot.club.standings.sheets.headings import Heading, meaning
from bot.club.standings.sheets.tables import Table
from bot.errors import Malformed

_MOST_TITLES = 6


def find_tables(sheet: str, rows: list[Row]) -> tuple[list[Table], list[str]]:
    """The sheet's tables, and the first cell's text from each row that is in no table."""
    tables: list[Table] = []
    starts = _heading_rows(rows)
    notes: list[Row] = []
    for start, end in pairwise([0, *starts, len(rows)]):
        heading = rows[start] if start in starts and start < end else None
        body = rows[start + bool(heading) : end]
        filled = [index for index, row in enumerate(body) if len(row.cells) > 1 or row.figures]
        is_title = not heading and starts and sum(bool(row.figures) for row in body) < 2
        if is_title or not any(row.figures for row in body):
            notes += rows[start:end]
            continue
        notes += body[: filled[0]] + body[filled[-1] + 1 :]
        above = rows[start - 1] if start else None
        title = _first_text(above) if above and len(above.cells) == 1 else ""
        tables += _side_by_side(_table(sheet, title, heading, body[filled[0] : filled[-1] + 1]))
    return tables, list(map(_first_text, notes))


def _first_text(row: Row) -> str:
    return row.cells[min(row.cells)].text


def _heading_rows(rows: list[Row]) -> dict[int, None]:
    """The indexes, in order, of the rows that begin a table."""
    found: dict[int, None] = {}
    for has_results, run in groupby(range(len(rows)), lambda i: _has_results(rows, i)):
        indexes = list(run)
        index = indexes[-1] + 1
        if has_results or index == len(rows):
            continue
        below = rows[index].figures.keys()
        fits = {
            i: (_has_name(rows[i]), sum(not rows[i].cells[c].is_blank for c in below & cells), i)
            for i in indexes
            if len(cells := rows[i].cells.keys()) > 1 or min(cells) > min(rows[index].cells)
        }
        has_name, over_figures, best = max(fits.values(), default=(False, 0, 0))
        is_repeat = bool(found) and rows[best].cells == rows[next(reversed(found))].cells
        if not indexes[0]:
            begins = has_name or over_figures > 0
        elif is_repeat:
            begins = len(rows[best - 1].cells) == 1
        else:
            # A row of words may be a player's whose results are words, such as "away".
            begins = over_figures > 0 and (has_name or _is_apart(rows, best))
        if begins:
            found[best] = None
    return found


def _has_results(rows: list[Row], index: int) -> bool:
    """Whether the row at `index` holds results: numbers that are not headings such as 1, 2, 3."""
    row, figures = rows[index], rows[index].figures
    if not figures:
        return any(cell.is_error for cell in row.cells.values())
    if index >= min(len(rows) - 1, _MOST_TITLES):
        return True
    counts_up = {b - a for a, b in pairwise(figures.values())} in ({1}, {-1})
    is_headed = any(figures.keys() <= above.cells.keys() for above in rows[:index])
    return is_headed or not (counts_up or _has_name(row))


def _has_name(row: Row) -> bool:
    texts = (cell.text for cell in row.cells.values() if cell.is_text)
    return len(row.cells) > 1 and any(meaning(text) is Heading.NAME for text in texts)


def _is_apart(rows: list[Row], index: int) -> bool:
    """Whether an empty row or a title is just above this row."""
    above = rows[index - 1]
    return above.number < rows[index].number - 1 or len(above.cells) == 1


def _table(sheet: str, title: str, heading: Row | None, body: list[Row]) -> Table:
    columns: dict[int, dict[int, Cell]] = defaultdict(dict)
    for row in body:
        if heading and row.cells == heading.cells:
            continue
        if heading and max(row.figures, default=0) >= heading.width:
            raise Malformed(
                f"Row {row.number} has a number in a column with no heading. "
                "Give that column a heading, or if a comma has split a number, remove the comma."
            )
        for column, cell in row.cells.items():
            columns[column][row.number] = cell
    headings = {column: cell.text for column, cell in heading.cells.items()} if heading else {}
    return Table(sheet, title, headings, dict(sorted(columns.items())))


def _side_by_side(table: Table) -> Iterator[Table]:
    """Split a table at each empty column that is followed by names and figures of their own."""
    used = table.columns.keys() | table.headings.keys()
    runs = [
        [c for _, c in run] for _, run in groupby(enumerate(sorted(used)), lambda p: p[1] - p[0])
    ]
    full = {c for c in table.text_columns if len(table.columns[c]) > 1}
    parts: list[list[int]] = []
    for run in runs:
        is_whole = full.intersection(run) and table.figures.keys() & run
        if parts and not (is_whole and table.figures.keys() & parts[-1]):
            parts[-1] += run
        else:
            parts.append(run)
    for part in parts:
        headings = {c: table.headings[c] for c in part if c in table.headings}
        columns = {c: table.columns[c] for c in part if c in table.columns}
        yield Table(table.sheet, table.title, headings, columns) if len(parts) > 1 else table
