"""Open tables' saved states, and a row for every table there has been."""

from typing import NamedTuple

from bot.store.sql import Sql, Transaction


class SavedTable(NamedTuple):
    id: int
    guild: int
    channel: int
    state: str


async def add(
    sql: Transaction,
    guild: int,
    channel: int,
    chips: str,
    event: tuple[str, int] | None,
    now: float,
) -> int:
    table_id: int = await sql.value(
        "INSERT INTO tables (guild, channel, chips, event_kind, event_id, opened_at)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        *(guild, channel, chips, *(event or (None, None)), int(now)),
    )
    return table_id


async def open_in(sql: Sql, channel: int) -> int | None:
    table_id: int | None = await sql.value(
        "SELECT id FROM tables WHERE channel = ? AND closed_at IS NULL", channel
    )
    return table_id


async def save(sql: Transaction, table_id: int, state: str) -> None:
    await sql.run("UPDATE tables SET state = ? WHERE id = ?", state, table_id)


async def close(sql: Transaction, table_id: int, now: float) -> None:
    await sql.run("UPDATE tables SET state = NULL, closed_at = ? WHERE id = ?", int(now), table_id)


async def all_open(sql: Sql) -> list[SavedTable]:
    rows = await sql.rows("SELECT id, guild, channel, state FROM tables WHERE closed_at IS NULL")
    return [SavedTable(*row) for row in rows]
