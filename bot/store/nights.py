"""The saved states of schedules and of their nights."""

from typing import Literal, TypeAlias

from bot.store.sql import Sql, Transaction

Kind: TypeAlias = Literal["schedules", "nights"]


async def add(sql: Transaction, kind: Kind, guild: int) -> int:
    row_id: int = await sql.value(f"INSERT INTO {kind} (guild) VALUES (?) RETURNING id", guild)
    return row_id


async def save(sql: Transaction, kind: Kind, row_id: int, live: bool, state: str) -> None:
    await sql.run(f"UPDATE {kind} SET live = ?, state = ? WHERE id = ?", live, state, row_id)


async def find(sql: Sql, kind: Kind, row_id: int) -> str:
    state: str = await sql.value(f"SELECT state FROM {kind} WHERE id = ?", row_id)
    return state


async def all_live(sql: Sql, kind: Kind) -> dict[int, str]:
    return {row[0]: row[1] for row in await sql.rows(f"SELECT id, state FROM {kind} WHERE live")}
