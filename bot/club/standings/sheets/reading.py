"""One way to interpret the columns of a sheet's table, and the results that it gives."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum, auto
from functools import lru_cache

from bot.club.standings.points import points_for
from bot.club.standings.sheets.arithmetic import ZERO
from bot.club.standings.sheets.cells import TWO_READINGS
from bot.club.standings.sheets.dates import YEAR, is_date, is_night
from bot.club.standings.sheets.headings import Heading, is_total
from bot.club.standings.sheets.limits import MAX_NAMES
from bot.club.standings.sheets.names import players_of
from bot.club.standings.sheets.players import Players
from bot.club.standings.sheets.results import Entry, TableResults
from bot.club.standings.sheets.tables import Table
from bot.errors import Malformed, quoted


class Kind(StrEnum):
    CHIPS = auto()
    LAST_TOTAL = auto()  # running totals, with the oldest first
    FIRST_TOTAL = auto()
    POINTS = auto()
    PLACES = auto()


_READ_AS = {
    Kind.CHIPS: "chips in",
    Kind.LAST_TOTAL: "running totals: each player's last figure in",
    Kind.FIRST_TOTAL: "running totals: each player's first figure in",
    Kind.POINTS: "points in",
    Kind.PLACES: "finishing places in",
}


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a sheet's table: which columns hold names, and which to add or subtract.

    Columns are given by their keys. An added column that is headed Points counts as points.
    """

    names: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    taken_off: tuple[str, ...] = ()
    kind: Kind = Kind.CHIPS
    # Columns that count rebuys. Each rebuy costs the `taken_off` amount once more.
    rebuys: tuple[str, ...] = ()
    without: frozenset[str] = frozenset()  # the keys of names that are not players


def columns_of(players: Players, reading: Reading) -> list[int]:
    return players.table.find(reading.added + reading.taken_off)


def _players_rows(players: Players, reading: Reading) -> set[int]:
    # Third place is first plus second, so places are never added up to find a total.
    if reading.kind is Kind.PLACES:
        totals = frozenset(filter(is_total, set(players.keys.values())))
    else:
        totals = players.totals(columns_of(players, reading)).certain
    skipped = totals | reading.without | {""}
    return {row for row, key in players.keys.items() if key not in skipped} - players.undated_totals


# The search for a proof asks for the same entries several times, and there can be 100,000.
@lru_cache(maxsize=2)
def entries_of(players: Players, reading: Reading) -> Sequence[Entry]:
    """A result for each player and night, in the order of the file."""
    if reading.kind is Kind.PLACES:
        return _points_for_places(players, reading)
    if reading.kind in (Kind.LAST_TOTAL, Kind.FIRST_TOTAL):
        totals = entries_of(players, replace(reading, kind=Kind.CHIPS))
        return _changes(players, totals if reading.kind is Kind.LAST_TOTAL else totals[::-1])
    table, rows = players.table, _players_rows(players, reading)
    taken_off = set(table.find(reading.taken_off))
    rebuys = {r: n for c in table.find(reading.rebuys) for r, n in table.figures.get(c, {}).items()}
    found: dict[tuple[int, int | None], Entry] = {}
    for column in columns_of(players, reading):
        figures = table.figures.get(column, {})
        # Costs are written with a minus sign or without one.
        sign = -1 if column in taken_off and max(figures.values(), default=0) > 0 else 1
        are_points = reading.kind is Kind.POINTS or table.meaning(column) is Heading.POINTS
        heading = table.heading(column) if column in table.series_columns else ""
        for row, figure in figures.items():
            if row not in rows:
                continue
            if column in taken_off:
                figure *= sign * (1 + rebuys.get(row, 0))
            net, points = (ZERO, figure) if are_points else (figure, ZERO)
            if had := found.get(place := (row, column if heading else None)):
                net, points = net + had.net, points + had.points
            night = players.nights.get(row) or heading
            found[place] = Entry(players.names[row], night, net, points)
    return list(found.values())


def _changes(players: Players, running_totals: Sequence[Entry]) -> list[Entry]:
    keys = {players.names[row]: key for row, key in players.keys.items()}
    latest: dict[str, Decimal] = defaultdict(Decimal)
    changes = []
    for name, night, net, points, _ in running_totals:
        changes.append(Entry(name, night, net - latest[keys[name]], points))
        latest[keys[name]] = net
    return changes


def _points_for_places(players: Players, reading: Reading) -> list[Entry]:
    """Read the columns as finishing places, and return the tournament points that each earns.

    A place of 0 is for someone who was absent. A tournament is one column, or the rows of a column
    that have one date.
    """
    table, rows = players.table, _players_rows(players, reading)
    tournaments: dict[tuple[int, str], dict[str, tuple[int, int]]] = defaultdict(dict)
    for column in table.find(reading.added):
        for row, place in table.figures.get(column, {}).items():
            if not place or row not in rows:
                continue
            if place < 0 or place % 1:
                raise _cell_error(table, row, column, "is not a finishing place.")
            finishes = tournaments[column, players.nights.get(row) or table.heading(column)]
            if players.keys[row] in finishes:
                remedy = "Add a column headed Date that tells the tournaments apart."
                raise _cell_error(table, row, column, f"is a second place for one player. {remedy}")
            finishes[players.keys[row]] = row, int(place)
    entries: list[Entry] = []
    for (_, night), finishes in tournaments.items():
        places = [place for _, place in finishes.values()]
        # Two who tie for third also fill fourth. Entrants whom the sheet leaves out fill the rest.
        filled = {place + n for place, tied in Counter(places).items() for n in range(tied)}
        places += set(range(1, min(max(places), MAX_NAMES))) - filled
        entries += (
            Entry(players.names[row], night, ZERO, Decimal(points_for(finish, places)))
            for row, finish in finishes.values()
        )
    return entries


def results_of(table: Table, reading: Reading) -> TableResults:
    """Check every cell that the reading uses, and return its entries and what it leaves out."""
    players = players_of(table, reading.names)
    table, rows = players.table, _players_rows(players, reading)
    used = table.find(reading.added + reading.taken_off + reading.rebuys)
    words = check_figures(table, used, rows)
    counted = rows & {row for column in used for row in table.figures.get(column, ())}
    explained = {*used, *players.name_columns, table.date_column if players.nights else None}
    left_out = [table.column_label(column) for column in table.columns if column not in explained]
    left_out += table.left_out
    playing = {players.keys[row] for row in counted} | {""}
    left_out += (
        table.row_label(row) if players.keys[row] in playing else players.names[row]
        for row in table.rows
        if row not in counted
    )
    entries = _dated_by_sheet(table, entries_of(players, reading))
    return TableResults(entries, _describe(players, reading), left_out + words)


def _dated_by_sheet(table: Table, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Date the entries by the table's title or the sheet's name, if that is a night or a year."""
    when = next(filter(is_night, (table.title, table.sheet)), "")
    if not when:
        return entries
    nights = {"": when}
    if year := YEAR.search(when):
        is_whole = is_date(when)
        undated = {entry.night for entry in entries if entry.night and not YEAR.search(entry.night)}
        nights |= {night: when if is_whole else f"{night} {year[0]}" for night in undated}
    return [entry._replace(night=nights.get(entry.night, entry.night)) for entry in entries]


def check_figures(table: Table, columns: list[int], rows: set[int]) -> list[str]:
    """Refuse any cell that was meant as a figure and is not one.

    Return a note for each cell that has a word, such as "away", in place of a figure.
    """
    words = []
    for column in columns:
        for row, cell in table.columns[column].items():
            if row not in rows:
                continue
            if cell.has_two_readings:
                raise _cell_error(table, row, column, TWO_READINGS)
            if cell.is_text and (cell.is_error or any(map(str.isdigit, cell.text))):
                raise _cell_error(table, row, column, "is not a figure. Correct it, or empty it.")
            if cell.is_text:
                words.append(f"{quoted(cell.text, 20)} in place of a figure")
    return words


def _cell_error(table: Table, row: int, column: int, fault: str) -> Malformed:
    sheet = f" of {quoted(table.sheet, 30)}" if table.sheet else ""
    number = column if table.is_transposed else row
    return Malformed(f"Row {number}{sheet}: {quoted(table.text(column, row), 30)} {fault}")


def listed(table: Table, columns: list[int]) -> str:
    labels = [quoted(table.column_label(column), 30) for column in columns]
    if len(labels) > 2:
        noun = "rows" if table.is_transposed else "columns"
        return f"{labels[0]} to {labels[-1]} ({len(labels):,} {noun})"
    return " and ".join(labels)


def _describe(players: Players, reading: Reading) -> str:
    """A description of the reading for the manager, such as: chips in "Cash-out" less "Buy-in"."""
    table, names = players.table, list(players.name_columns)
    points = [c for c in table.find(reading.added) if table.meaning(c) is Heading.POINTS]
    added = [column for column in table.find(reading.added) if column not in points]
    sums, costs = listed(table, added), listed(table, table.find(reading.taken_off))
    if reading.rebuys:
        costs += f" for the buy-in and each of {listed(table, table.find(reading.rebuys))}"
    if costs:
        sums = f"{sums} less {costs}" if added else f"{costs}, where above 0 is a loss"
    elif len(added) > 1 and reading.kind is Kind.CHIPS:
        sums += ", added up"
    parts = [f"{_READ_AS[reading.kind]} {sums}"] if sums else []
    parts += [f"points in {listed(table, points)}"] if points else []
    if len(names) > 1 or (table.headings and table.meaning(names[0]) is not Heading.NAME):
        return f"{' and '.join(parts)}, with names in {listed(table, names)}"
    return " and ".join(parts)
