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
    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self.on_commit: list[Callable[[], object]] = []

    async def run(self, statement: str, *values: object) -> None:
        await self.rows(statement, *values)

    async def run_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        await self._connection.executemany(statement, list(rows))
