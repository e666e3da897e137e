"""The stack that each player last took from a channel's table, whether or not it is still open."""

from typing import NamedTuple

from bot.store.sql import Sql, Transaction

# The channels that a stack counts for: the channel ?3 and, if the table ?4 is part of an event,
# that event's channel too. A night's threads therefore count as its channel.
_CHANNELS = (
    "SELECT ?3 AS channel UNION SELECT sessions.channel FROM tables"
    " JOIN sessions ON (kind, ref) = (event_kind, event_id)"
    " WHERE tables.id = ?4 AND sessions.channel IS NOT NULL"
)


class Funds(NamedTuple):
    """The chips in a player's wallet, and the stack with which they last left a channel's table."""

    wallet: int
    left_with: int = 0
    left_at: float = 0


async def funds(sql: Sql, guild: int, player: int, channel: int, table: int = 0) -> Funds:
    """The player's wallet, and the stack with which they last left a table in this channel.

    If `table` is part of a night or tournament, that one's channel counts too. This is one query,
    since the end of a hand waits for it when someone is seated from the waiting list.
    """
    (row,) = await sql.rows(
        "SELECT (SELECT balance FROM accounts"
        "  WHERE (guild, kind, location, player) = (?1, 'wallet', 0, ?2)), chips, left_at"
        " FROM (SELECT 1) LEFT JOIN last_stacks ON last_stacks.rowid = ("
        f"  SELECT max(rowid) FROM last_stacks WHERE player = ?2 AND channel IN ({_CHANNELS}))",
        *(guild, player, channel, table),
    )
    return Funds(*(value or 0 for value in row))


async def save(
    sql: Transaction, guild: int, player: int, channel: int, table: int, chips: int, now: float
) -> None:
    await sql.run(
        f"INSERT OR REPLACE INTO last_stacks SELECT ?1, ?2, channel, ?5, ?6 FROM ({_CHANNELS})",
        *(guild, player, channel, table, chips, now),
    )


async def move_dates(sql: Transaction, seconds: float) -> None:
    await sql.run("UPDATE last_stacks SET left_at = left_at + ?", seconds)


async def clear(sql: Transaction, guild: int) -> None:
    await sql.run("DELETE FROM last_stacks WHERE guild = ?", guild)
