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
    """Record that data was erased from `players`, so that `scrub` will overwrite old copies."""
    await meta.save(sql, _OWED, "pages")


def owe_on(connection: sqlite3.Connection) -> None:
    """Record that the next `scrub` has erased data to overwrite, using a blocking connection."""
    connection.execute("INSERT OR REPLACE INTO meta VALUES (?, 'pages')", [_OWED])


def rewrite_table(connection: sqlite3.Connection, table: str) -> None:
    """Overwrite every page of an SQL table, to remove old copies of its rows from the file.

    `secure_delete` wipes a deleted row, but not the copies left by moving rows between pages. This
    works within a transaction, and costs far less than a VACUUM.
    """
    connection.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
    connection.execute(f"DELETE FROM {table}")
    connection.execute(f"INSERT INTO {table} SELECT * FROM kept")
    connection.execute("DROP TABLE kept")


def scrub(path: Path) -> bool:
    """Overwrite any old copies of erased data in the database and its write-ahead log.

    Call it only while nothing else writes. Return False if it must be tried again later.
    """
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
