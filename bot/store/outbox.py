"""What we owe Discord, and which of its messages are ours to keep up to date."""

import json
from typing import Any, NamedTuple

from bot.store.sql import Sql, Transaction


class Notice(NamedTuple):
    id: int
    guild: int
    channel: int
    kind: str
    facts: dict[str, Any]  # ids and numbers, never names, so that a person can be forgotten
    made_at: float


class Posted(NamedTuple):
    channel: int
    message: int


async def add_notice(
    sql: Transaction, guild: int, channel: int, kind: str, facts: dict[str, Any], now: float
) -> Notice:
    written = json.dumps(facts)
    notice_id = await sql.value(
        "INSERT INTO notices (guild, channel, kind, facts, made_at)"
        " VALUES (?, ?, ?, ?, ?) RETURNING id",
        *(guild, channel, kind, written, now),
    )
    return Notice(notice_id, guild, channel, kind, json.loads(written), now)


async def notices(sql: Sql) -> list[Notice]:
    rows = await sql.rows(
        "SELECT id, guild, channel, kind, facts, made_at FROM notices ORDER BY id"
    )
    return [Notice(*row)._replace(facts=json.loads(row["facts"])) for row in rows]


async def drop_notice(sql: Transaction, notice_id: int) -> None:
    await sql.run("DELETE FROM notices WHERE id = ?", notice_id)


async def posted_messages(sql: Sql) -> dict[str, Posted]:
    rows = await sql.rows("SELECT key, channel, message FROM messages")
    return {key: Posted(channel, message) for key, channel, message in rows}


async def save_message(sql: Transaction, key: str, posted: Posted | None) -> None:
    if posted is None:
        await sql.run("DELETE FROM messages WHERE key = ?", key)
    else:
        await sql.run("INSERT OR REPLACE INTO messages VALUES (?, ?, ?)", key, *posted)
