"""The database file: one writer behind a lock, and a read-only connection for reports."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.errors import UserError
from bot.store import scrubbing
from bot.store.checks import check_current
from bot.store.migrate import migrate
from bot.store.sql import Reader, Sql, Transaction
from bot.store.writing import connect_to_write

log = logging.getLogger(__name__)

# This is short, since every other move queues behind one that waits for another program.
BUSY_SECONDS = 0.5
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "another program has locked the bot's database",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_IOERR: "the bot's disk could not be written, and may be full",
    sqlite3.SQLITE_READONLY: "the bot's database is read-only",
    sqlite3.SQLITE_CANTOPEN: "the bot cannot open its database",
    sqlite3.SQLITE_CORRUPT: "the bot's database is damaged",
}
_SETTINGS = """
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = 16000000;  -- the log grows during a backup, and should shrink again
"""


class TemporaryStorageError(UserError):
    """The change was not saved, for a reason that can clear by itself."""


class CannotSave(TemporaryStorageError):
    """SQLite could not write the change, such as because the disk is full."""


def _open_writer(path: Path) -> sqlite3.Connection:
    migrate(path)
    connection = connect_to_write(path, BUSY_SECONDS)
    connection.executescript(_SETTINGS)
    connection.row_factory = sqlite3.Row
    return connection


async def _open_reader(path: Path) -> aiosqlite.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    connection = await aiosqlite.connect(
        address, uri=True, isolation_level=None, timeout=BUSY_SECONDS
    )
    connection.row_factory = sqlite3.Row
    return connection


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Sql]:
    """Open a connection that sees the database at one moment, for a long or exact report."""
    await asyncio.to_thread(check_current, path)
    connection = await _open_reader(path)
    try:
        await connection.execute("BEGIN")
        yield Reader(connection)
    finally:
        # A cancelled report must not hold up a bot that is stopping.
        await connection.interrupt()
        await connection.close()


class Database:
    def __init__(self, path: Path, writer: sqlite3.Connection, reader: aiosqlite.Connection):
        self.path = path
        self.reader = Reader(reader)
        self._reader, self._writer = reader, writer
        self._thread = ThreadPoolExecutor(1, "writing")
        self._lock = asyncio.Lock()
        self.trouble: str | None = None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        return cls(path, await asyncio.to_thread(_open_writer, path), await _open_reader(path))

    async def close(self) -> None:
        async with self._lock:
            await self._reader.close()
            self._thread.shutdown()
            await asyncio.to_thread(self._writer.close)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Open a transaction, after any that is already open. Never open one inside another."""
        async with self._lock:
            transaction = Transaction(self._writer, self._thread)
            changes = self._writer.total_changes
            try:
                yield transaction
                await transaction.commit()
            except BaseException as error:
                await transaction.roll_back()
                if cause := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                    self._note_trouble(cause)
                    raise CannotSave(
                        f"That was not saved, because {cause}. Nothing has changed: "
                        "try again shortly, and tell whoever runs the bot."
                    ) from error
                raise
            if self.trouble and self._writer.total_changes > changes:
                self._note_trouble(None)

    def writes_paused(self) -> AbstractAsyncContextManager[object]:
        """Hold back every transaction, so that another connection can write."""
        return self._lock

    async def scrub(self) -> bool:
        """Overwrite the copies of erased data that SQLite leaves in the database's files.

        Return False if that could not be finished, and must be tried again.
        """
        # Before SQLite 3.51.3, a checkpoint that races a commit can damage the database.
        async with self.writes_paused():
            return await asyncio.to_thread(scrubbing.scrub, self.path)

    def _note_trouble(self, cause: str | None) -> None:
        """Log why saving fails, once for each cause. None means that saving works again."""
        if cause != self.trouble:
            self.trouble = cause
            log.warning(f"Moves are refused, because {cause}." if cause else "Saving works again.")
            # Until saving works again, moves are refused at once, so that no queue builds up.
            milliseconds = 0 if cause else int(BUSY_SECONDS * 1000)
            self._thread.submit(self._writer.execute, f"PRAGMA busy_timeout = {milliseconds}")
