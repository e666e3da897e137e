"""The chips that players held when a season ended, and what they have won since."""

from collections.abc import Mapping

from bot.store.ledger import Reason
from bot.store.sql import Sql, Transaction
from bot.store.standings.seasons import Season


async def won_after(sql: Sql, guild: int, season: int) -> dict[int, int]:
    """Each player's net chips from the sessions of the seasons after this one, by player id."""
    rows = await sql.rows(
        "SELECT player, sum(net) FROM sessions"
        " CROSS JOIN tallies ON span = 'session' AND span_id = sessions.id"
        " WHERE season > ? AND guild = ? GROUP BY player",
        season,
        guild,
    )
    return {row[0]: row[1] for row in rows}


async def moved_by_reset(sql: Sql, season: Season) -> dict[int, int]:
    """The net chips that the reset of wallets after this season gave each player, by player id."""
    rows = await sql.rows(
        "SELECT player, sum(amount) FROM transfers t"
        " CROSS JOIN accounts a ON (a.guild, kind) = (t.guild, 'wallet')"
        " CROSS JOIN entries ON (account, transfer) = (a.id, t.id)"
        " WHERE (key = ?1 OR key > ?1 || ':' AND key < ?1 || ';') AND +t.id > ?2 AND reason = ?3"
        " GROUP BY player",
        f"reset:{season.id}",
        season.last_transfer,
        Reason.SEASON_RESET,
    )
    return {row[0]: row[1] for row in rows}


async def keep_final(sql: Transaction, season: int, chips: Mapping[int, int]) -> None:
    await sql.run_many(
        "INSERT INTO final_holdings VALUES (?, ?, ?)", [(season, *one) for one in chips.items()]
    )


async def final(sql: Sql, season: int) -> dict[int, int]:
    rows = await sql.rows("SELECT player, chips FROM final_holdings WHERE season = ?", season)
    return {row[0]: row[1] for row in rows}
