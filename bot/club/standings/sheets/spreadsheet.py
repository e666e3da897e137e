"""Reading a spreadsheet into results, or into the next question that the manager must answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain

from bot.club.standings.sheets.arithmetic import added, could_be_chance, look_like_running_totals
from bot.club.standings.sheets.cells import column_letters
from bot.club.standings.sheets.columns import ask_for_columns, outcome_of
from bot.club.standings.sheets.dates import is_night, read_date, without_numbers
from bot.club.standings.sheets.exports import read_export
from bot.club.standings.sheets.files import read_sheets
from bot.club.standings.sheets.headings import words
from bot.club.standings.sheets.layout import find_tables
from bot.club.standings.sheets.proofs import as_running_totals, proved_readings
from bot.club.standings.sheets.questions import (
    MOST_OPTIONS,
    MOST_READINGS,
    Answers,
    Question,
    Shape,
    Subject,
    TableOption,
    WhichDateOrder,
    WhichReading,
    WhichTables,
)
from bot.club.standings.sheets.reading import Reading, results_of
from bot.club.standings.sheets.results import Sheet, TableResults, add_up, standings_of
from bot.club.standings.sheets.tables import Table
from bot.club.standings.spelling import folded
from bot.errors import Malformed, quoted

NOTHING_FOUND = "I found no names and results in that file. Head one column Name and another Net."


def read_file(data: bytes, answers: Answers) -> Sheet | Question:
    tables, left_out = [], []
    sheets = read_sheets(data)
    while sheets:
        # One sheet's rows are dropped as its tables are made, since the largest fill the memory.
        name = next(iter(sheets))
        found, notes = find_tables(name, sheets.pop(name))
        found = [table for table in found if len(table.columns) > 1]
        tables += found
        left_out += notes if found else [f"sheet {name}"]
    if not tables:
        raise Malformed(NOTHING_FOUND)
    return _Spreadsheet(tables, answers).read(left_out)


def _as_running_totals(tables: list[Table], reading: Reading) -> list[Reading]:
    """The ways to read `reading`'s columns as running totals that add up in most of the tables."""
    counts = Counter(way for table in tables for way in as_running_totals(table, reading))
    return [way for way, count in counts.items() if 2 * count > len(tables)]


class _Spreadsheet:
    def __init__(self, tables: list[Table], answers: Answers) -> None:
        self._tables, self._answers = tables, answers
        self._tables_in = Counter(table.sheet for table in tables)
        self._column = column = words(answers.column or "") or answers.column
        self._export = cache(lambda table: None if answers.by_hand else read_export(table, column))
        self._proved = cache(lambda table: proved_readings(table, column))

    def read(self, left_out: list[str]) -> Sheet | Question:
        self._check_column()
        chosen = self._answers.tables or self._tables_to_add_up()
        if not chosen:
            return self._ask_for_tables()
        results: list[TableResults] = []
        shapes: dict[Shape, list[Table]] = defaultdict(list)
        for table in (self._tables[index] for index in chosen):
            if export := self._export(table):
                results.append(export)
            else:
                shapes[table.shape].append(table)
        may_be_running_totals = False
        for shape, tables in shapes.items():
            labels = tuple(map(self._label, tables)) if len(self._tables) > 1 else ()
            reading = self._reading(Subject(shape, labels, chosen), tables)
            if not isinstance(reading, Reading):
                return reading
            if shape not in self._answers.readings and _as_running_totals(tables, reading):
                may_be_running_totals = True
            results += (results_of(table, reading) for table in tables)
        unused = sorted(set(range(len(self._tables))) - set(chosen))
        left_out = [self._label(self._tables[index]) for index in unused] + left_out
        seasons = self._seasons(list({e.night: None for table in results for e in table.entries}))
        if isinstance(seasons, WhichDateOrder):
            return seasons
        sheet = add_up(results, left_out, seasons, self._answers.without)
        return replace(sheet, may_be_running_totals=may_be_running_totals)

    def _check_column(self) -> None:
        if not (column := self._column):
            return
        both_ways = (way for table in self._tables for way in (table, table.transposed) if way)
        if not any(table.figures.keys() & table.find([column]) for table in both_ways):
            table = self._tables[0]
            listed = ", ".join(quoted(table.column_label(c), 25) for c in list(table.figures)[:12])
            raise Malformed(
                f"No column of figures is headed {quoted(column)}. There are: "
                f"{listed}. Give one as the column option, or leave the option out."
            )

    def _reading(self, subject: Subject, tables: list[Table]) -> Reading | Question:
        answers = self._answers
        if subject.shape in answers.readings:
            return answers.readings[subject.shape]
        if answers.draft:
            return ask_for_columns(subject, tables, answers.draft)
        # One night that was miscounted does not undo what the other sheets prove.
        counts = Counter(chain.from_iterable(map(self._proved, tables)))
        proved = [reading for reading, count in counts.items() if 2 * count > len(tables)]
        if answers.by_hand or not 0 < len(proved) <= MOST_READINGS:
            return ask_for_columns(subject, tables, proved[0] if len(proved) == 1 else None)
        if answers.running_totals and len(proved) == 1:
            proved = _as_running_totals(tables, proved[0]) or proved
        if len(proved) == 1:
            return proved[0]
        return WhichReading(subject, tuple(outcome_of(tables, reading) for reading in proved))

    def _tables_to_add_up(self) -> tuple[int, ...]:
        """The indexes of the tables to read, or none if two tables may hold the same games."""
        tables = self._tables
        if len(tables) == 1:
            return (0,)
        if self._answers.by_hand:
            return ()
        read = {table for table in tables if self._export(table) or self._proved(table)}
        names = set(chain.from_iterable(map(self._names, read)))
        # A table of other things, such as costs, has none of the players in it.
        kept = [t for t in tables if t in read or not read or names & self._names(t)]
        summary = self._summary(kept)
        kept = [table for table in kept if table is not summary]
        if len(kept) > 1 and not self._are_different_nights(kept):
            return ()
        indexes = {table: index for index, table in enumerate(tables)}
        return tuple(indexes[table] for table in kept)

    def _names(self, table: Table) -> set[str]:
        columns = [table.columns[column] for column in table.text_columns]
        columns += [table.transposed.columns[0]] if table.transposed and not columns else []
        return {folded(cell.text) for cells in columns for cell in set(cells.values())}

    def _summary(self, tables: list[Table]) -> Table | None:
        """The table, if there is one, whose results are just the sum of the other tables'."""
        standings = {
            table: [standings_of(export.entries)]
            if (export := self._export(table))
            else list(self._proved(table).values())
            for table in tables
        }
        whole = added(pair for ways in standings.values() for way in ways[:1] for pair in way)
        # Of two tables that agree, the one that names more nights is kept.
        for table in sorted(tables, key=lambda t: (len(set(self._nights(t))), len(t.rows))):
            own = next(iter(standings[table]), frozenset())
            rest = added([*whole.items(), *((key, -figure) for key, figure in own)])
            may_be_chance = is_night(table.title or table.sheet) and could_be_chance(rest.values())
            if rest and frozenset(rest.items()) in standings[table] and not may_be_chance:
                return table
        return None

    def _are_different_nights(self, tables: list[Table]) -> bool:
        """Whether the tables hold different nights, and so can be added up.

        They must have the same layout. Also, either no date is in two of them, or their titles are
        a series such as Week 1 and Week 2.
        """
        if len({table.shape for table in tables}) > 1:
            return False
        nights = [set(self._nights(table)) for table in tables]
        if all(nights) and len(set().union(*nights)) == sum(map(len, nights)):
            return True
        labels = [t.sheet if self._tables_in[t.sheet] == 1 else t.title for t in tables]
        is_series = all(labels) and len(labels) > 2 and len(set(map(without_numbers, labels))) == 1
        # Each table may instead hold the standings so far, which must not be added up.
        by_player = defaultdict(list)
        for table in tables:
            for key, figure in next(iter(self._proved(table).values()), ()):
                by_player[key].append(figure)
        figures = [own for (_, measure), own in by_player.items() if measure == "net"]
        return (is_series or all(map(is_night, labels))) and not look_like_running_totals(figures)

    def _nights(self, table: Table) -> Iterable[str]:
        cells = table.columns[table.date_column].values() if table.date_column is not None else ()
        return filter(is_night, chain(table.headings.values(), {cell.text for cell in cells}))

    def _label(self, table: Table) -> str:
        if self._tables_in[table.sheet] == 1:
            return f"sheet {table.sheet}"
        first, last = min(table.columns), max(table.columns)
        cells = f"{column_letters(first)}{table.rows[0]} to {column_letters(last)}{table.rows[-1]}"
        return " ".join(filter(None, [table.sheet, table.title or f"cells {cells}"]))

    def _ask_for_tables(self) -> WhichTables:
        """Build the question that asks the manager which of the file's tables to import.

        If there are too many for a menu, tables whose titles differ only in numbers become one
        option.
        """
        groups: dict[object, list[int]] = defaultdict(list)
        for index, table in enumerate(self._tables):
            series = table.shape, without_numbers(self._label(table))
            groups[series if len(self._tables) > MOST_OPTIONS else index].append(index)
        options = []
        for indexes in groups.values():
            first = self._tables[indexes[0]]
            more = f" and {len(indexes) - 1:,} like it" if len(indexes) > 1 else ""
            headings = tuple(text[:30] for text in list(first.headings.values())[:4])
            options.append(TableOption(tuple(indexes), self._label(first)[:60] + more, headings))
        return WhichTables(tuple(options))

    def _seasons(self, nights: list[str]) -> dict[str, str] | WhichDateOrder:
        calendar, day_first = self._answers.calendar, self._answers.day_first
        if not calendar:
            return {}
        orders = calendar.possible_orders(nights) if day_first is None else [day_first]
        ways = [{night: calendar.season_of(night, order) for night in nights} for order in orders]
        for night in nights:
            one, other = (read_date(night, order) for order in (orders[0], orders[-1]))
            if one and other and ways[0][night] != ways[-1][night]:
                return WhichDateOrder(night[:30], one, other)
        return ways[0]
