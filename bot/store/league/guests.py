"""Players who are only a name from a spreadsheet, and everyone whom a name might mean."""

import json
from typing import NamedTuple

from bot.store.sql import Sql, Transaction


class Known(NamedTuple):
    id: int
    user: int | None  # None for a guest
    name: str
    username: str


async def roster(sql: Sql, guild: int) -> list[Known]:
    """Members and guests, but nobody who has been forgotten."""
    rows = await sql.rows(
        "SELECT id, user, name, username FROM players"
        " WHERE guild = ? AND (user IS NOT NULL OR id IN guests)",
        guild,
    )
    return [Known(*row) for row in rows]


async def of_server(sql: Sql, guild: int) -> list[Known]:
    return [known for known in await roster(sql, guild) if known.user is None]


async def add(sql: Transaction, guild: int, names: list[str]) -> dict[str, int]:
    rows = await sql.rows(
        "INSERT INTO players (guild, name, username)"
        " SELECT ?, value, value FROM json_each(?) RETURNING name, id",
        *(guild, json.dumps(names)),
    )
    await sql.run_many("INSERT INTO guests VALUES (?)", [(row["id"],) for row in rows])
    return {row["name"]: row["id"] for row in rows}


async def erase_name(sql: Transaction, guest: int, instead: str) -> None:
    await sql.run("DELETE FROM guests WHERE player = ?", guest)
    await sql.run("UPDATE players SET name = ?1, username = ?1 WHERE id = ?2", instead, guest)
