"""A table of a sheet: its columns, their headings, and which of them belong together."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice

from bot.club.standings.sheets.cells import Cell, column_letters
from bot.club.standings.sheets.dates import NUMBERED, YEAR, is_date, is_night, without_numbers
from bot.club.standings.sheets.headings import Heading, meaning, words

# The keys of the columns that are headed by nights, and of those that are headed by years.
NIGHTS, YEARS = "<nights>", "<years>"
_CELLS_SAMPLED = 100


@dataclass(frozen=True, eq=False)
class Table:
    """One block of rows and columns in a spreadsheet, with its headings.

    Columns are referred to by keys that are made from their headings, so that one choice of columns
    fits other sheets too.
    """

    sheet: str
    title: str  # the line above the headings
    headings: dict[int, str]
    # Each column's cells by row number; empty columns are absent.
    columns: dict[int, dict[int, Cell]]
    is_transposed: bool = False  # its columns are the file's rows, and its rows the file's columns
    left_out: tuple[str, ...] = ()  # the file's columns that transposing has dropped

    @cached_property
    def rows(self) -> list[int]:
        return sorted({row for cells in self.columns.values() for row in cells})

    @cached_property
    def figures(self) -> dict[int, dict[int, Decimal]]:
        """The figures by row number, for each column that has any.

        A column of errors such as #REF! is here too, so that it is refused and not left out.
        """
        return {
            column: {row: cell.figure for row, cell in cells.items() if cell.figure is not None}
            for column, cells in self.columns.items()
            if any(cell.figure is not None or cell.is_error for cell in cells.values())
        }

    def heading(self, column: int) -> str:
        return self.headings.get(column, "")

    def meaning(self, column: int) -> Heading | None:
        return meaning(self.heading(column))

    def text(self, column: int, row: int) -> str:
        cell = self.columns.get(column, {}).get(row)
        return cell.text if cell else ""

    def sample(self, column: int) -> list[Cell]:
        return list(islice(self.columns[column].values(), _CELLS_SAMPLED))

    def column_label(self, column: int) -> str:
        where = f"row {column}" if self.is_transposed else f"column {column_letters(column)}"
        return self.heading(column) or where

    def row_label(self, row: int) -> str:
        return f"column {column_letters(row)}" if self.is_transposed else f"row {row}"

    def key(self, column: int) -> str:
        return words(self.heading(column)) or self.heading(column)[:100] or f"<{column}>"

    @cached_property
    def groups(self) -> dict[str, list[int]]:
        """The indexes of the columns of numbers, grouped under a key made from their heading.

        Headings that differ only in numbers, such as Week 1 and Week 2, share a key.
        """
        series: dict[str, list[int]] = defaultdict(list)
        for column in sorted(self.figures.keys() - {self.date_column}):
            series[self._series(column)].append(column)
        return dict(series)

    @cached_property
    def series_columns(self) -> set[int]:
        """The columns that each stand for one night."""
        groups = self.groups.items()
        return {c for key, own in groups if len(own) > 1 or key in (NIGHTS, YEARS) for c in own}

    def _series(self, column: int) -> str:
        heading = self.heading(column)
        if is_night(heading):
            return YEARS if YEAR.fullmatch(heading) else NIGHTS
        return without_numbers(heading) or self.key(column)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        return {self.key(column): [column] for column in reversed(self.columns)} | self.groups

    def find(self, keys: Iterable[str]) -> list[int]:
        """The columns that these keys name, from left to right."""
        return sorted({column for key in keys for column in self._by_key.get(key, ())})

    @cached_property
    def date_column(self) -> int | None:
        """The index of the column that says which night each row is from, if there is one.

        A column of full dates is preferred to one of labels such as `Week 3`.
        """
        dated = {c: self.sample(c)[0].text for c in self.columns if self._holds_nights(c)}
        whole = {c for c, text in dated.items() if is_date(text)}
        return max(
            dated, key=lambda c: (c in whole, len(dated[c]) > 3, len(self.columns[c])), default=None
        )

    def _holds_nights(self, column: int) -> bool:
        cells, heading = self.sample(column), self.heading(column)
        # 9.1. is a date, though it can be read as a figure.
        texts = [cell.text for cell in cells if cell.is_text or cell.text.count(".") > 1]
        texts = [text for text in texts if not words(text).isdigit()]
        if 2 * sum(map(is_night, texts)) > len(cells) or meaning(heading) is Heading.DATE:
            return True
        is_numbered = words(heading) in NUMBERED.split("|")
        return is_numbered and all(cell.text.isdigit() for cell in cells[:2])

    @cached_property
    def text_columns(self) -> list[int]:
        """The columns that could hold names."""
        return [
            column
            for column in self.columns
            if column != self.date_column
            and sum(c.is_text - (c.figure is not None) for c in self.sample(column)) > 0
        ]

    @cached_property
    def label_column(self) -> int | None:
        """The column that labels each row, as with its date, when players' names are headings."""
        first = min(self.columns)
        figures = list(self.figures.get(first, {}).values())
        counts_up = len(figures) > 1 and all(n == figures[0] + i for i, n in enumerate(figures))
        if self.date_column is None and counts_up and len(self.figures) > 2:
            return first
        return next(iter(self.text_columns), None) if self.date_column is None else self.date_column

    @cached_property
    def transposed(self) -> "Table | None":
        """The table with rows and columns swapped, so that its headings are names in column 0.

        This is None if the headings could not be players' names.
        """
        label = self.label_column
        across = [c for c in self.figures if c != label and not self._holds_nights(c)]
        # A player can be called May, but a sheet of months has no other headings.
        names = [c for c in across if self.heading(c) and not is_night(self.heading(c))]
        if len(across) < 2 or 2 * len(names) < len(across):
            return None
        columns: dict[int, dict[int, Cell]] = {0: {}, **{row: {} for row in self.rows}}
        for column in across:
            columns[0][column] = Cell(self.heading(column))
            for row, cell in self.columns[column].items():
                columns[row][column] = cell
        headings = {0: "Name"}
        for row in self.rows if label is not None else ():
            headings[row] = self.text(label or 0, row) or self.text(min(self.columns), row)
        filled = {column: cells for column, cells in columns.items() if cells}
        dropped = sorted(self.columns.keys() - {*across, label})
        left_out = tuple(map(self.column_label, dropped))
        return Table(self.sheet, self.title, headings, filled, True, left_out)

    @cached_property
    def shape(self) -> tuple[str, ...]:
        """A key that is the same for tables that differ only in their nights and their players."""
        columns = self.headings.keys() or self.columns.keys()
        if not self.text_columns and self.transposed:
            return "<across>", *sorted(self.transposed.groups)
        return tuple(Counter(map(self._series, sorted(columns))))
