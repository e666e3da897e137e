"""The SQL with which a `Collection` loads and saves its items.

Each SQL table that it is used on has the columns `id`, `closed_at`, `version` and `state`.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

from bot.store.sql import Sql, Transaction

Row: TypeAlias = Mapping[str, Any]


async def all_open(sql: Sql, table: str) -> list[Row]:
    return [dict(row) for row in await sql.rows(f"SELECT * FROM {table} WHERE closed_at IS NULL")]


async def find(sql: Sql, table: str, row_id: int) -> Row | None:
    row = await sql.row(f"SELECT * FROM {table} WHERE id = ? AND state IS NOT NULL", row_id)
    return None if row is None else dict(row)


async def save(
    sql: Transaction,
    table: str,
    row_id: int,
    version: int,
    state: str | None,
    closed_at: int | None,
) -> None:
    await sql.run(
        f"UPDATE {table} SET version = ?, state = ?, closed_at = ? WHERE id = ?",
        *(version, state, closed_at, row_id),
    )


async def keep_unreadable(sql: Transaction, table: str, row: Row, now: float) -> None:
    await sql.run(
        "INSERT OR IGNORE INTO unreadable_rows VALUES (?, ?, ?, coalesce(?, ''), ?)",
        *(table, row["id"], row["version"], row["state"], int(now)),
    )
