"""The ids of the Discord messages that the bot keeps up to date.

They are saved so that, after a restart, each is edited and not posted again.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bot.store.sql import Sql, Transaction


class Posted(NamedTuple):
    channel: int
    message: int


async def all_posted(sql: Sql) -> dict[str, Posted]:
    rows = await sql.rows("SELECT key, channel, message FROM messages")
    return {key: Posted(channel, message) for key, channel, message in rows}


async def save(sql: Transaction, where: Mapping[str, Posted | None]) -> None:
    """Save the channel and message id for each key, or delete the key if its value is None."""
    if gone := [(key,) for key, posted in where.items() if posted is None]:
        await sql.run_many("DELETE FROM messages WHERE key = ?", gone)
    if kept := [(key, *posted) for key, posted in where.items() if posted]:
        await sql.run_many("INSERT OR REPLACE INTO messages VALUES (?, ?, ?)", kept)
