"""Files that a program wrote, with an id for each player: Poker Now's ledger and our own export."""

from bot.club.standings.sheets.arithmetic import ZERO
from bot.club.standings.sheets.headings import is_total
from bot.club.standings.sheets.reading import check_figures
from bot.club.standings.sheets.results import Entry, TableResults
from bot.club.standings.sheets.tables import Table
from bot.errors import Malformed

_POKER_NOW = {"player nickname", "player id", "net"}
_OURS = {"player id", "username", "net"}
_OUR_LEDGER = {"transfer", "account", "player id", "amount"}


def read_export(table: Table, results: str | None) -> TableResults | None:
    """The results in a table from Poker Now's ledger or this bot's export, or else None.

    `results` is the key of a column to use in place of `net`.
    """
    column = {table.key(index): index for index in table.headings}
    if column.keys() >= _OUR_LEDGER:
        raise Malformed(
            "That is an export's ledger, which has grants and refills too. "
            "Send its standings.csv or results.csv."
        )
    if column.keys() >= _OURS:
        name = column.get("name", column["username"])
        rows, read_as = _our_rows(table, column)
    elif column.keys() >= _POKER_NOW:
        name, rows, read_as = column["player nickname"], table.rows, "a Poker Now ledger"
    else:
        return None
    if (net := column.get(results or "net")) is None:
        return None
    player_id, points = column["player id"], column.get("points", -1)
    nets, scored = table.figures.get(net, {}), table.figures.get(points, {})
    added_by_hand = [row for row in rows if not table.text(player_id, row)]
    for row in added_by_hand:
        if nets.get(row) and not any(is_total(table.text(c, row)) for c in table.columns):
            raise Malformed(f"Row {row} has no player id. Give it one, or remove the row.")
    rows = [row for row in rows if table.text(player_id, row)]
    words = check_figures(table, sorted(table.columns.keys() & {net, points}), set(rows))
    # Our export puts an apostrophe before a name that a spreadsheet would compute.
    apostrophe = "'" if "username" in column else ""
    entries = [
        Entry(
            table.text(name, row).removeprefix(apostrophe) or table.text(player_id, row),
            "" if table.date_column is None else table.text(table.date_column, row)[:10],
            nets.get(row, ZERO),
            scored.get(row, ZERO),
            table.text(player_id, row),
        )
        for row in rows
    ]
    left_out = [*map(table.row_label, added_by_hand), *words]
    return TableResults(entries, f"{read_as}, by player id", left_out)


def _our_rows(table: Table, column: dict[str, int]) -> tuple[list[int], str]:
    """The numbers of the rows to import from this bot's own export, and a description of them."""

    def rows_with(heading: str, text: str) -> list[int]:
        return [r for r in table.rows if table.text(column.get(heading, -1), r).casefold() == text]

    if "chips" in column:
        return rows_with("chips", "wallet"), "the hands for wallet chips in this bot's export"
    # The standings have each result twice: for all time, and for its season.
    if rows := rows_with("season", "all time"):
        return rows, "the all-time standings in this bot's export"
    return table.rows, "this bot's export"
