"""Overwriting the old copies of erased data that SQLite leaves in the database's files."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import meta
from bot.store.sql import Transaction
from bot.store.writing import connect_to_write

# Its value is the next step: "pages" to rewrite the players, then "log" to empty the log.
_OWED = "scrub owed"


async def owe(sql: Transaction) -> None:
    """Note that something was erased from `players`, so that `scrub` overwrites its old copies."""
    await meta.save(sql, _OWED, "pages")


def owe_on(connection: sqlite3.Connection) -> None:
    """As `owe`, on a blocking connection."""
    connection.execute("INSERT OR REPLACE INTO meta VALUES (?, 'pages')", [_OWED])


def rewrite_table(connection: sqlite3.Connection, table: str) -> None:
    """Overwrite a table's every page, within a transaction, at far less cost than a VACUUM.

    `secure_delete` wipes a deleted row, but not the copies left by moving rows between pages.
    """
    connection.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
    connection.execute(f"DELETE FROM {table}")
    connection.execute(f"INSERT INTO {table} SELECT * FROM kept")
    connection.execute("DROP TABLE kept")


def scrub(path: Path) -> bool:
    """Run the pending overwrite steps, while nothing else writes. False means try again later."""
    try:
        with closing(connect_to_write(path, timeout=1)) as connection:
            return _scrub(connection)
    except sqlite3.OperationalError:
        return False


def _scrub(connection: sqlite3.Connection) -> bool:
    owed = connection.execute("SELECT value FROM meta WHERE name = ?", [_OWED]).fetchall()
    if not owed:
        return True
    if owed == [("pages",)]:
        connection.executescript("PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE;")
        rewrite_table(connection, "players")
        connection.execute("UPDATE meta SET value = 'log' WHERE name = ?", [_OWED])
        connection.execute("COMMIT")
    # No move can be saved until this ends, so it waits only briefly for readers.
    connection.execute("PRAGMA busy_timeout = 20")
    ((busy, _, _),) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if not busy:
        connection.execute("DELETE FROM meta WHERE name = ?", [_OWED])
    return not busy
