"""Finding the players' names in a sheet's table: in one column, in two, or in its headings."""

from functools import lru_cache

from bot.club.standings.sheets.headings import Heading, is_total, meaning
from bot.club.standings.sheets.players import Players
from bot.club.standings.sheets.tables import Table

ACROSS = "<headings>"  # used as a column's key, to say that the names are in the headings
_MOST_NAME_COLUMNS = 4


@lru_cache(maxsize=8)
def players_of(table: Table, names: tuple[str, ...]) -> Players:
    if ACROSS in names and table.transposed:
        return Players(table.transposed, (0,))
    return Players(table, tuple(column for key in names for column in table.find([key])))


def ways_to_name(table: Table) -> list[tuple[str, ...]]:
    """Each choice of columns that may hold the names, as the keys of those columns."""
    headed = {table.meaning(column): column for column in reversed(table.columns)}
    # Where the names are in the headings, a column of text may list Buy-in and Cash-out instead.
    texts = [c for c in table.text_columns if not all(meaning(x.text) for x in table.sample(c))]
    first = headed.get(Heading.FIRST_NAME, headed.get(Heading.NAME))
    if first in texts and (last := headed.get(Heading.LAST_NAME)) in texts:
        return [(table.key(first), table.key(last))]
    plain = [column for column in texts if table.meaning(column) is Heading.NAME]
    filled = [column for column in texts if 2 * len(table.columns[column]) >= len(table.rows)]
    columns = (plain or filled)[:_MOST_NAME_COLUMNS]
    ways: list[tuple[str, ...]] = [(table.key(column),) for column in columns]
    if len(plain) == 1 and table.date_column is None and players_of(table, ways[0]).has_repeats:
        # A repeated name may be two people's, if the column beside it tells all the rows apart.
        for other in table.columns.keys() & {plain[0] - 1, plain[0] + 1}:
            both, cells = tuple(map(table.key, sorted([plain[0], other]))), table.sample(other)
            is_part = other in filled or "id" in table.key(other).split()
            if is_part and 2 * len(set(cells)) > len(cells):
                ways += [] if players_of(table, both).has_repeats else [both]
    return ways if plain or not _may_have_names_across(table) else [*ways, (ACROSS,)]


def _may_have_names_across(table: Table) -> bool:
    """Whether the table's column headings may be the players' names.

    The headings must all differ, and none may be a recognised one such as Net. Most rows must be
    for different nights.
    """
    if any(table.meaning(c) and not is_total(table.heading(c)) for c in table.figures):
        return False
    if table.label_column is not None:
        labels = {cell.text for cell in table.columns[table.label_column].values()}
        if 2 * len(labels) <= len(table.rows) and table.text_columns:
            return False
    cells = table.transposed.columns[0].values() if table.transposed else ()
    names = [cell.text for cell in cells if not is_total(cell.text)]
    return len(set(names)) == len(names) > 1
