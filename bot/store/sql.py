"""A connection's few uses, each a single trip to its thread."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import aiosqlite


class Sql:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, query: str, *values: object) -> list[aiosqlite.Row]:
        return list(await self._connection.execute_fetchall(query, values))

    async def row(self, query: str, *values: object) -> aiosqlite.Row | None:
        return next(iter(await self.rows(query, *values)), None)

    async def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = await self.row(query, *values)
        return None if row is None else row[0]


class Transaction(Sql):
    """Begins only when it must. Most moves are one UPDATE, which SQLite commits by itself.

    That makes one trip to the connection's thread instead of three, while other moves wait.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self.on_commit: list[Callable[[], object]] = []
        self._has_begun = False
        self._first: tuple[str, Sequence[object]] | None = None  # a statement that has yet to run

    async def rows(self, query: str, *values: object) -> list[aiosqlite.Row]:
        await self._begin()
        return await super().rows(query, *values)

    async def run(self, statement: str, *values: object) -> None:
        """An error in a transaction's first statement is raised by its next, or by its commit."""
        if self._has_begun or self._first:
            await self.rows(statement, *values)
        else:
            self._first = statement, values

    async def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        await self._begin()
        await self._connection.executemany(statement, list(rows))

    async def commit(self) -> None:
        if self._has_begun:
            await self._connection.commit()
        else:
            await self._run_first()

    async def roll_back(self) -> None:
        if self._has_begun:
            await self._connection.rollback()

    async def _begin(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            await self._connection.execute_fetchall("BEGIN IMMEDIATE")
            await self._run_first()

    async def _run_first(self) -> None:
        if self._first:
            await self._connection.execute_fetchall(*self._first)
