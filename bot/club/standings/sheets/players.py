"""Which player and which night each row of a sheet's table is for, and which rows are totals."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from bot.club.standings.sheets.arithmetic import added
from bot.club.standings.sheets.dates import is_night
from bot.club.standings.sheets.headings import Heading, is_total
from bot.club.standings.sheets.tables import Table
from bot.club.standings.spelling import folded

_KEPT_AS_TEXT = re.compile(r"^'(?=[-=+@])|^=\"(.*)\"$")


class Totals(NamedTuple):
    """The names, in normalised form, of the rows that hold totals and not a player's results."""

    certain: frozenset[str]
    possible: frozenset[str]  # each equals the sum of the others, but that may be chance
    agree: bool  # whether one of the certain totals is the sum of the players' rows


@dataclass(frozen=True, eq=False)
class Players:
    """A sheet's table together with the columns that name the player on each row."""

    table: Table
    name_columns: tuple[int, ...]
    _totals: dict[tuple[int, ...], Totals] = field(default_factory=dict)

    @cached_property
    def names(self) -> dict[int, str]:
        """The player's name on each row, by row number.

        Quoting that a spreadsheet adds to keep a name as text, such as a leading apostrophe, is
        removed.
        """
        table, names, tidied = self.table, {}, {}
        for row in table.rows:
            parts = tuple(table.text(column, row) for column in self.name_columns)
            if parts not in tidied:
                tidied[parts] = " ".join(_KEPT_AS_TEXT.sub(r"\1", part) for part in parts).strip()
            names[row] = tidied[parts]
        return names

    @cached_property
    def keys(self) -> dict[int, str]:
        """The normalised name on each row, which is the same on all of one player's rows.

        It is empty for a row with no name.
        """
        keys = {name: folded(name) for name in set(self.names.values())}
        return {row: keys[name] for row, name in self.names.items()}

    @cached_property
    def has_repeats(self) -> bool:
        named = list(filter(None, self.keys.values()))
        return len(set(named)) < len(named)

    @cached_property
    def nights(self) -> dict[int, str]:
        """The date or label of the night that each row is for, by row number.

        A row with no date takes the one above, since a date is often only on its night's first row.
        """
        table, column = self.table, self.table.date_column
        if column is None:
            return {}
        dates = {cell.text for cell in table.columns[column].values()}
        # If each player has one row, the date may be when they joined or last played.
        if not (self.has_repeats or len(dates) == 1 or table.meaning(column) is Heading.DATE):
            return {}
        nights, night = {}, ""
        for row in table.rows:
            nights[row] = night = table.text(column, row) or night
        return nights

    @cached_property
    def undated_totals(self) -> set[int]:
        """The numbers of rows that hold players' totals, with a word such as `Season` as date."""
        labels = {text for text in set(self.nights.values()) if text and not is_night(text)}
        rows = {row for row, night in self.nights.items() if night in labels}
        for figures in self.table.figures.values() if rows else ():
            theirs = added((self.keys[r], figure) for r, figure in figures.items() if r in rows)
            others = added((self.keys[r], figure) for r, figure in figures.items() if r not in rows)
            if theirs and theirs == others:
                return rows
        return {row for row in rows if is_total(self.nights[row])}

    @cached_property
    def called_total(self) -> set[int]:
        """The numbers of the rows that are labelled as totals, in the name or the date column.

        These are totals whichever columns are read as results.
        """
        totals = set(filter(is_total, set(self.keys.values())))
        return {row for row, key in self.keys.items() if key in totals} | self.undated_totals

    @cached_property
    def below_last_gap(self) -> frozenset[str]:
        """The normalised names that appear only below the table's last empty row."""
        gap = max((b for a, b in pairwise(self.table.rows) if b - a > 1), default=None)
        above = {key for row, key in self.keys.items() if gap is None or row < gap}
        return frozenset(self.keys.values()) - above

    def totals(self, columns: list[int]) -> Totals:
        if tuple(columns) not in self._totals:
            self._totals[tuple(columns)] = self._find_totals(columns)
        return self._totals[tuple(columns)]

    def _find_totals(self, columns: list[int]) -> Totals:
        lines: dict[str, list[tuple[int, Decimal]]] = defaultdict(list)
        last_rows: dict[str, int] = {}
        for column in columns:
            for row, figure in self.table.figures.get(column, {}).items():
                if row not in self.undated_totals:
                    lines[key := self.keys[row]].append((column, figure))
                    last_rows[key] = max(row, last_rows.get(key, 0))
        certain = set(filter(is_total, lines)) | self._running_totals(lines)
        names = sorted(lines.keys() - certain, key=last_rows.__getitem__)
        whole = added(chain.from_iterable(lines[name] for name in names))
        agree = any(added(lines[name]) == whole for name in certain)
        # Try the last two names (subtotals, then a total), the last, the first, and no name.
        for tried in (names[-2:], names[-1:], names[:1], [""] * ("" in names)):
            others = len(names) - len(tried)
            share = {column: figure / (len(tried) + 1) for column, figure in whole.items()}
            if not tried or others < 2 or any(added(lines[name]) != share for name in tried):
                continue
            name, is_last = tried[0], tried == names[-1:]
            if not whole and not (name == "" or is_last):
                continue
            if not whole and not self._is_zero_total(last_rows[name], lines[name]):
                continue
            # A single figure may equal the others by chance, unless it is below several.
            if name and len(whole) == 1 and not (is_last and others > 2 and len(lines[name]) == 1):
                return Totals(frozenset(certain), frozenset(tried), agree)
            return Totals(frozenset({*certain, *tried}), frozenset(), True)
        return Totals(frozenset(certain), frozenset(), agree)

    def _is_zero_total(self, row: int, line: list[tuple[int, Decimal]]) -> bool:
        """Whether the table's last row is a total of zero, and not a player who broke even.

        `line` holds the row's columns and numbers. Either way, the row changes nobody's result. It
        is taken for a player's row if it is a single zero, is not set apart from the rows above,
        and its column's heading is recognised, names a night or is missing.
        """
        table, (column, _) = self.table, line[0]
        rows, heading = table.rows[: table.rows.index(row) + 1], table.heading(column)
        is_apart = len(rows) > 2 and rows[-1] - rows[-2] > rows[-2] - rows[-3]
        is_plain = not heading or is_night(heading) or table.meaning(column)
        is_a_players = len(line) == 1 and self.keys[row] and is_plain and not is_apart
        return not is_a_players and not any(figure for _, figure in line)

    def _running_totals(self, lines: dict[str, list[tuple[int, Decimal]]]) -> set[str]:
        """The names whose figures are the running totals of another name's figures.

        `lines` holds each name's columns and figures. The result is empty unless at least half of
        all the names are running totals.
        """
        if not self.table.is_transposed:
            return set()
        figures = {name: [figure for _, figure in line] for name, line in lines.items()}
        # Lines are matched by their first and last figures, since hashing every figure of a large
        # sheet is slow.
        ends = {(own[0], sum(own)): own for own in figures.values()}
        found = {
            name
            for name, own in figures.items()
            if (other := ends.get((own[0], own[-1]), own)) != own and list(accumulate(other)) == own
        }
        return found if 2 * len(found) >= len(lines) > 2 else set()
