"""The database file: one writer behind a lock, and a read-only connection for reports."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.errors import UserError
from bot.store import scrubbing
from bot.store.checks import check_current
from bot.store.migrate import migrate
from bot.store.sql import Sql, Transaction
from bot.store.writing import WRITER_SETTINGS

log = logging.getLogger(__name__)

# Short, since every other move queues behind one that waits for another program's lock.
BUSY_SECONDS = 0.5
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "another program has locked the bot's database",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_IOERR: "the bot's disk could not be written, and may be full",
    sqlite3.SQLITE_READONLY: "the bot's database is read-only",
    sqlite3.SQLITE_CANTOPEN: "the bot cannot open its database",
    sqlite3.SQLITE_CORRUPT: "the bot's database is damaged",
}
_SETTINGS = f"""
    {WRITER_SETTINGS}
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = 16000000;  -- the log grows during a backup, and should shrink again
"""


class TemporaryStorageError(UserError):
    """The change was not saved, for a reason that can clear by itself."""


async def _connect(path: Path, mode: str) -> aiosqlite.Connection:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    connection = await aiosqlite.connect(
        address, uri=True, isolation_level=None, timeout=BUSY_SECONDS
    )
    connection.row_factory = aiosqlite.Row
    return connection


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Sql]:
    """A connection of its own that sees one moment, for reports that are long or must add up."""
    await asyncio.to_thread(check_current, path)
    connection = await _connect(path, "ro")
    try:
        await connection.execute("BEGIN")
        yield Sql(connection)
    finally:
        # A cancelled report must not hold up a bot that is stopping.
        await connection.interrupt()
        await connection.close()


class Database:
    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection):
        self.path = path
        self.reader = Sql(reader)
        self._connections = (reader, writer)
        self._writer = writer
        self._lock = asyncio.Lock()
        self._trouble: str | None = None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(migrate, path)
        writer = await _connect(path, "rw")
        await writer.executescript(_SETTINGS)
        return cls(path, writer, await _connect(path, "ro"))

    async def close(self) -> None:
        async with self._lock:
            for connection in self._connections:
                await connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing, one at a time. Never open one inside another."""
        async with self._lock:
            transaction, changes = Transaction(self._writer), self._writer.total_changes
            try:
                yield transaction
                await self._commit(transaction)
            except BaseException as error:
                await transaction.roll_back()
                if cause := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                    await self._note_trouble(cause)
                    raise TemporaryStorageError(
                        f"That was not saved, because {cause}. Nothing has changed: "
                        "try again shortly, and tell whoever runs the bot."
                    ) from error
                raise
            if self._trouble and self._writer.total_changes > changes:
                await self._note_trouble(None)

    @asynccontextmanager
    async def writes_paused(self) -> AsyncIterator[None]:
        """Hold back every transaction, so that another connection can write."""
        async with self._lock:
            yield

    async def scrub(self) -> bool:
        """Overwrite the old copies of erased data, if any. False means: try again later."""
        # Before SQLite 3.51.3, a checkpoint that races a commit can damage the database.
        async with self.writes_paused():
            return await asyncio.to_thread(scrubbing.scrub, self.path)

    async def _note_trouble(self, cause: str | None) -> None:
        """Tell the host once, and meanwhile refuse at once, so that no queue of moves builds up."""
        if cause != self._trouble:
            self._trouble = cause
            log.warning(f"Moves are refused, because {cause}." if cause else "Saving works again.")
            wait_ms = 0 if cause else int(BUSY_SECONDS * 1000)
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {wait_ms}")

    async def _commit(self, transaction: Transaction) -> None:
        commit = asyncio.ensure_future(transaction.commit())
        try:
            await asyncio.shield(commit)
        finally:
            # A cancelled caller must not leave memory behind a commit that went through.
            if not commit.done():
                await asyncio.wait([commit])
            if commit.exception() is None:
                # Emptied, since a callback that refers to its transaction makes a cycle.
                while transaction.on_commit:
                    transaction.on_commit.pop(0)()
