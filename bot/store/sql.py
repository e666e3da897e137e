"""Queries and transactions, with as few trips to a connection's thread as can be, for speed."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future
from typing import Any, TypeAlias

import aiosqlite

_Statement: TypeAlias = tuple[str, Sequence[object]]


class Sql(ABC):
    @abstractmethod
    async def rows(self, query: str, *values: object) -> list[sqlite3.Row]: ...

    async def row(self, query: str, *values: object) -> sqlite3.Row | None:
        return next(iter(await self.rows(query, *values)), None)

    async def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = await self.row(query, *values)
        return None if row is None else row[0]


class Reader(Sql):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(query, values))


class Transaction(Sql):
    """A transaction that queues its statements, and runs them with its next query or its commit.

    That saves a trip to the database's thread for each statement, which matters because all other
    moves wait while a transaction is open. A statement's error is therefore raised by that later
    query or commit.
    """

    def __init__(self, connection: sqlite3.Connection, thread: Executor) -> None:
        self._connection, self._thread = connection, thread
        self.on_commit: list[Callable[[], object]] = []
        self._has_begun = False
        self._unsent: list[_Statement] = []

    async def run(self, statement: str, *values: object) -> None:
        self._unsent.append((statement, values))

    async def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._unsent += [(statement, values) for values in rows]

    async def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        self._begin()
        await self.run(query, *values)
        return await asyncio.wrap_future(self._send())

    async def commit(self) -> None:
        # Most moves are one UPDATE, which SQLite commits by itself.
        if self._has_begun or len(self._unsent) > 1:
            self._begin()
            await self.run("COMMIT")
        if not self._unsent:
            self._run_callbacks()
            return
        commit = self._send()
        try:
            await asyncio.wrap_future(commit)
        finally:
            # Even if the caller is cancelled, memory must be updated for a commit that went
            # through.
            if not commit.cancel() and commit.exception() is None:
                self._run_callbacks()

    async def roll_back(self) -> None:
        if self._has_begun:
            rollback = self._thread.submit(self._connection.rollback)
            await asyncio.shield(asyncio.wrap_future(rollback))

    def _begin(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._unsent.insert(0, ("BEGIN IMMEDIATE", ()))

    def _send(self) -> Future[list[sqlite3.Row]]:
        statements, self._unsent = self._unsent, []
        return self._thread.submit(_execute, self._connection, statements)

    def _run_callbacks(self) -> None:
        for callback in self.on_commit:
            callback()


def _execute(connection: sqlite3.Connection, statements: list[_Statement]) -> list[sqlite3.Row]:
    """Run the statements in order, and return the rows of the last."""
    for statement in statements:
        rows = connection.execute(*statement).fetchall()
    return rows
