"""Asking a manager which columns of a sheet hold the names, and which to add or subtract."""

from dataclasses import replace

from bot.club.standings.sheets.headings import Heading
from bot.club.standings.sheets.names import ACROSS, players_of, ways_to_name
from bot.club.standings.sheets.questions import (
    MOST_OPTIONS,
    ColumnOption,
    Outcome,
    Subject,
    WhichColumns,
)
from bot.club.standings.sheets.reading import Reading, listed, results_of
from bot.club.standings.sheets.results import add_up
from bot.club.standings.sheets.tables import Table
from bot.errors import Malformed

_ROWS_SHOWN, _CELLS_SHOWN, _EXAMPLES, _LONGEST_TEXT = 3, 9, 3, 80


def outcome_of(tables: list[Table], reading: Reading) -> Outcome:
    sheet = add_up([results_of(table, reading) for table in tables])
    return Outcome(reading, sheet.read_as, sheet.results, sheet.left_out)


def ask_for_columns(subject: Subject, tables: list[Table], draft: Reading | None) -> WhichColumns:
    """Build the question that asks a manager which columns hold the names and the results.

    `draft` is the columns that they have chosen so far. The question previews the results of those.
    """
    table = tables[0]
    reading = draft or _from_headings(table)
    names = _name_options(table)
    reading = replace(reading, names=_offered(reading.names, names))
    players = players_of(table, reading.names)
    figures = _figure_options(players.table, players.name_columns)
    # Choosing other columns of names can change which columns of figures are offered.
    added, taken_off = _offered(reading.added, figures), _offered(reading.taken_off, figures)
    outcome = Outcome(replace(reading, added=added, taken_off=taken_off), "", (), ())
    if reading.names and (added or taken_off):
        try:
            outcome = outcome_of(tables, outcome.reading)
        except Malformed as refusal:
            outcome = outcome._replace(problem=str(refusal))
    return WhichColumns(subject, _first_rows(table), names, figures, outcome)


def _offered(keys: tuple[str, ...], options: tuple[ColumnOption, ...]) -> tuple[str, ...]:
    return tuple(option.key for option in options if option.key in keys)


def _from_headings(table: Table) -> Reading:
    """A first guess at which columns to use, from the headings that the import recognises."""
    ways = ways_to_name(table)
    names = ways[0] if len(ways) == 1 else ()
    table = players_of(table, names).table

    def headed(*headings: Heading) -> tuple[str, ...]:
        return tuple(key for key, own in table.groups.items() if table.meaning(own[0]) in headings)

    if (added := headed(Heading.CASH_OUT)) and (taken_off := headed(Heading.BUY_IN)):
        return Reading(names, added, taken_off)
    return Reading(names, headed(Heading.NET, Heading.PROFIT)[:1])


def _option(table: Table, key: str, columns: list[int]) -> ColumnOption:
    label = listed(table, columns) if len(columns) > 1 else table.column_label(columns[0])
    examples = (cell.text[:_LONGEST_TEXT] for cell in table.sample(columns[0])[:_EXAMPLES])
    return ColumnOption(key, label[:_LONGEST_TEXT], tuple(examples) if len(columns) == 1 else ())


def _name_options(table: Table) -> tuple[ColumnOption, ...]:
    """The menu options for the column of players' names.

    Columns of numbers come last. They are offered because some players go by a number.
    """
    columns = [*table.text_columns, *(c for c in table.columns if c not in table.series_columns)]
    options = {table.key(c): _option(table, table.key(c), [c]) for c in columns}
    if table.transposed:
        across = _option(table.transposed, ACROSS, [0])._replace(label="The headings")
        options = {ACROSS: across} | options
    return tuple(options.values())[:MOST_OPTIONS]


def _figure_options(table: Table, names: tuple[int, ...]) -> tuple[ColumnOption, ...]:
    """The menu options for the columns of results, leaving out the columns in `names`.

    A series of columns, such as one for each night, is one option. Its single columns follow as far
    as the menu has room.
    """
    groups = {key: columns for key, columns in table.groups.items() if columns[0] not in names}
    for columns in [own for own in groups.values() if len(own) > 1]:
        groups = groups | {table.key(c): [c] for c in columns[::-1] if table.key(c) not in groups}
    return tuple(_option(table, *group) for group in list(groups.items())[:MOST_OPTIONS])


def _first_rows(table: Table) -> tuple[tuple[str, ...], ...]:
    columns = list(table.columns)[:_CELLS_SHOWN]
    lines = [list(map(table.heading, columns))] if table.headings else []
    lines += ([table.text(c, row) for c in columns] for row in table.rows[:_ROWS_SHOWN])
    return tuple(tuple(text[:_LONGEST_TEXT] for text in line) for line in lines)
