"""Deleting every row of one server.

A row is a server's if its `guild` column says so, or if it refers to such a row. That is read from
the schema, so a new table needs no code here.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store import checks, scrubbing
from bot.store.sql import Sql
from bot.store.writing import connect_to_write

# Buttons and nonces name tables and tournaments, and SQLite would give out a deleted highest id
# again. An empty closed row keeps it taken.
_PLACEHOLDERS = {
    "tables": "(id, guild, channel, chips, opened_at, closed_at) VALUES (?, 0, 0, '', 0, 0)",
    "tournaments": "(id, guild, channel, opened_at, closed_at) VALUES (?, 0, 0, 0, 0)",
}
_CHANNELS = """
    SELECT channel FROM tables WHERE guild = :guild
    UNION SELECT channel FROM tournaments WHERE guild = :guild
    UNION SELECT json_extract(state, '$.plan.channel') FROM nights
        WHERE guild = :guild AND json_valid(state)
"""


class Stored(NamedTuple):
    players: int
    hands: int
    in_play: int  # open tournaments, and tables apart from solo ones


async def servers(sql: Sql) -> list[int]:
    """Every server of which anything is stored."""
    rows = await sql.rows(
        "SELECT id FROM servers UNION SELECT guild FROM players"
        " UNION SELECT guild FROM seasons UNION SELECT guild FROM season_rules"
    )
    return [guild for (guild,) in rows if guild]


async def stored(sql: Sql, guild: int) -> Stored:
    (row,) = await sql.rows(
        "SELECT (SELECT count(*) FROM players WHERE guild = ?1),"
        " (SELECT count(*) FROM hands WHERE guild = ?1),"
        " (SELECT count(*) FROM tables WHERE guild = ?1 AND closed_at IS NULL AND channel)"
        " + (SELECT count(*) FROM tournaments WHERE guild = ?1 AND closed_at IS NULL)",
        guild,
    )
    return Stored(*row)


def delete(path: Path, guild: int) -> None:
    """Delete the server's rows in one transaction. Call it while nothing else writes.

    Call `scrubbing.scrub` afterwards, to overwrite the copies of them that SQLite leaves.
    """
    # This connection does not enforce foreign keys, which would read `entries` once per transfer.
    with checks.explained(path), closing(connect_to_write(path, 1)) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        highest = {
            table: connection.execute(f"SELECT max(id) FROM {table}").fetchone()[0]
            for table in _PLACEHOLDERS
        }
        # No transfer crosses servers, so the other ledgers stay whole. The append-only triggers
        # are back before the commit, so no other connection ever sees them missing.
        triggers = connection.execute(
            "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'"
        ).fetchall()
        for name, _ in triggers:
            connection.execute(f"DROP TRIGGER {name}")
        for table, condition in conditions(connection).items():
            connection.execute(f"DELETE FROM {table} WHERE {condition}", {"guild": guild})
        for _, definition in triggers:
            connection.execute(definition)
        for table, row in _PLACEHOLDERS.items():
            if highest[table]:
                connection.execute(f"INSERT OR IGNORE INTO {table} {row}", [highest[table]])
        scrubbing.owe_on(connection)


def conditions(connection: sqlite3.Connection) -> dict[str, str]:
    """For each SQL table, the condition that picks the rows of the server `:guild`.

    The tables are in an order in which it is safe to delete those rows.
    """
    columns = connection.execute(
        "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table'"
    ).fetchall()
    direct = {table: "guild = :guild" for table, column in columns if column == "guild"}
    direct["servers"] = "id = :guild"
    indirect = {
        table: f"{column} IN (SELECT id FROM {parent} WHERE {direct[parent]})"
        for table, column, parent in connection.execute(
            'SELECT t.name, k."from", k."table"'
            " FROM sqlite_schema t, pragma_foreign_key_list(t.name) k, pragma_table_info(t.name) c"
            ' WHERE c.name = k."from" AND (c."notnull" OR c.pk)'
        )
        if table not in direct and parent in direct
    }
    indirect["messages"] = f"channel IN ({_CHANNELS})"
    indirect["unreadable_rows"] = " OR ".join(
        f"(source = '{table}' AND id IN (SELECT id FROM {table} WHERE {direct[table]}))"
        for table, column in columns
        if column == "state" and table in direct and (table, "id") in columns
    )
    return indirect | direct
