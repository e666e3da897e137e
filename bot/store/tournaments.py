"""A row for each tournament, and what each player has paid into a pool."""

from bot.store.bank import stakes_query
from bot.store.sql import Sql, Transaction


async def add(sql: Transaction, guild: int, channel: int, night: int | None, now: float) -> int:
    tournament_id: int = await sql.value(
        "INSERT INTO tournaments (guild, channel, night, opened_at)"
        " VALUES (?, ?, ?, ?) RETURNING id",
        *(guild, channel, night, int(now)),
    )
    return tournament_id


async def paid_in(sql: Sql, guild: int, tournament_id: int) -> dict[int, int]:
    """The chips that each player has paid to enter the tournament, less refunds.

    They are read from the ledger alone. The result is empty once a prize has been paid.
    """
    rows = await sql.rows(
        stakes_query("pool.guild = ? AND pool.location = ?"), guild, tournament_id
    )
    return {player: chips for player, chips in rows if chips}
