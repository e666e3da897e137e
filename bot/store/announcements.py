"""Announcements that have been saved, but that Discord has not yet accepted."""

from typing import NamedTuple

from bot.store.sql import Sql, Transaction


class Unsent(NamedTuple):
    id: int
    guild: int
    channel: int
    kind: str
    version: int
    state: str
    made_at: float


_COLUMNS = ", ".join(Unsent._fields)


async def add(
    sql: Transaction, guild: int, channel: int, kind: str, version: int, state: str, now: float
) -> Unsent:
    (row,) = await sql.rows(
        f"INSERT INTO announcements ({_COLUMNS}) VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        f" RETURNING {_COLUMNS}",
        *(guild, channel, kind, version, state, now),
    )
    return Unsent(*row)


async def unsent(sql: Sql) -> list[Unsent]:
    rows = await sql.rows(f"SELECT {_COLUMNS} FROM announcements ORDER BY id")
    return [Unsent(*row) for row in rows]


async def drop(sql: Transaction, announcement_id: int) -> None:
    await sql.run("DELETE FROM announcements WHERE id = ?", announcement_id)
