"""Each server's daily deals, and its players' attempts at them."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.store.saved import Row
from bot.store.sql import Sql, Transaction

# The tables of a server's daily deals whose day is not over, and whose hands are still secret.
SECRET_TABLES = (
    "SELECT table_id FROM dailies CROSS JOIN attempts ON daily = id"
    " WHERE guild = ?1 AND closed_at IS NULL"
)
# Finished attempts come first, since folding every deal unseen can cost less than playing them.
PLACE = "rank() OVER (PARTITION BY daily ORDER BY streak > 0 DESC, net - forfeit DESC)"


@dataclass(slots=True)
class Daily:
    id: int
    guild: int
    day: date
    seed: str
    is_over: bool = False

    @classmethod
    def of(cls, row: Row) -> "Daily":
        day = date.fromisoformat(row["day"])
        return cls(row["id"], row["guild"], day, row["seed"], row["closed_at"] is not None)

    @property
    def is_active(self) -> bool:
        return not self.is_over


class Attempt(NamedTuple):
    player: int
    table: int
    share_in: int | None  # the channel in which its result is shared
    is_shared: bool
    result: int
    streak: int  # 0 unless it was played to its end
    is_over: bool

    @property
    def is_finished(self) -> bool:
        """Whether the player played every deal. An attempt given up is over, but not finished."""
        return self.streak > 0


class Placing(NamedTuple):
    place: int
    player: int
    result: int
    is_finished: bool


async def add(sql: Transaction, guild: int, day: date, seed: str) -> Daily:
    daily_id = await sql.value(
        "INSERT INTO dailies (guild, day, seed) VALUES (?, ?, ?) RETURNING id",
        *(guild, day.isoformat(), seed),
    )
    return Daily(daily_id, guild, day, seed)


async def _first(sql: Sql, condition: str, *values: object) -> Daily | None:
    row = await sql.row(f"SELECT * FROM dailies WHERE {condition} LIMIT 1", *values)
    return Daily.of(dict(row)) if row else None


async def by_id(sql: Sql, daily: int) -> Daily | None:
    return await _first(sql, "id = ?", daily)


async def on_day(sql: Sql, guild: int, day: date) -> Daily | None:
    return await _first(sql, "guild = ? AND day = ?", guild, day.isoformat())


async def before(sql: Sql, guild: int, day: date) -> Daily | None:
    return await _first(sql, "guild = ? AND day < ? ORDER BY day DESC", guild, day.isoformat())


async def after(sql: Sql, guild: int, day: date) -> Daily | None:
    return await _first(sql, "guild = ? AND day > ? ORDER BY day", guild, day.isoformat())


async def _attempts(sql: Sql, condition: str, *values: object) -> list[Attempt]:
    rows = await sql.rows(
        "SELECT player, table_id, share_in, is_shared, net - forfeit, streak, closed_at IS NOT NULL"
        f" FROM attempts CROSS JOIN tables ON tables.id = table_id WHERE {condition}",
        *values,
    )
    return [Attempt(*row) for row in rows]


async def attempts_at(sql: Sql, daily: int) -> list[Attempt]:
    return await _attempts(sql, "daily = ?", daily)


async def placings(sql: Sql, daily: int) -> list[Placing]:
    """The place of each player whose attempt at this day's deals is over, best first."""
    rows = await sql.rows(
        f"SELECT {PLACE} AS place, player, net - forfeit, streak > 0"
        " FROM attempts CROSS JOIN tables ON tables.id = table_id"
        " WHERE daily = ? AND closed_at IS NOT NULL ORDER BY place, player",
        daily,
    )
    return [Placing(*row) for row in rows]


async def attempt_of(sql: Sql, daily: int, player: int) -> Attempt | None:
    return next(iter(await _attempts(sql, "daily = ? AND player = ?", daily, player)), None)


async def add_attempt(sql: Transaction, daily: int, player: int, table: int) -> None:
    await sql.run(
        "INSERT INTO attempts (daily, player, table_id) VALUES (?, ?, ?)", daily, player, table
    )


async def set_share_in(sql: Transaction, table: int, channel: int) -> None:
    query = "UPDATE attempts SET share_in = ? WHERE table_id = ? AND NOT is_shared"
    await sql.run(query, channel, table)


async def mark_shared(sql: Transaction, table: int) -> None:
    await sql.run("UPDATE attempts SET is_shared = 1 WHERE table_id = ?", table)


async def clear_shares_in(sql: Transaction, channel: int) -> None:
    await sql.run("UPDATE attempts SET share_in = NULL, is_shared = 0 WHERE share_in = ?", channel)


async def add_net(sql: Transaction, table: int, net: int) -> int:
    """Add `net` chips to the result of the attempt at this table, and return the new total."""
    query = "UPDATE attempts SET net = net + ? WHERE table_id = ? RETURNING net"
    return int(await sql.value(query, net, table))


async def end_attempt(sql: Transaction, table: int, forfeit: int, streak: int) -> None:
    query = "UPDATE attempts SET forfeit = ?, streak = ? WHERE table_id = ?"
    await sql.run(query, forfeit, streak, table)


async def streaks(sql: Sql, guild: int, day: date) -> dict[int, int]:
    """For each player, how many days in a row up to `day` they have finished the daily deals.

    A streak that reached the day before still counts, since the player can still play on `day`.
    """
    rows = await sql.rows(
        "SELECT player, max(streak) FROM dailies CROSS JOIN attempts ON daily = id"
        " WHERE guild = ?1 AND day IN (?2, date(?2, '-1 day')) AND streak GROUP BY player",
        *(guild, day.isoformat()),
    )
    return {row[0]: row[1] for row in rows}


async def secret_tables(sql: Sql, guild: int) -> set[int]:
    return {table for (table,) in await sql.rows(SECRET_TABLES, guild)}


async def open_daily_attempted_by(sql: Sql, player: int) -> int | None:
    query = "SELECT id FROM dailies CROSS JOIN attempts ON daily = id WHERE closed_at IS NULL"
    found: int | None = await sql.value(f"{query} AND player = ?", player)
    return found
