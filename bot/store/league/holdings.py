"""The chips that players hold, in their wallets and in play."""

from collections import Counter
from collections.abc import Mapping

from bot.store.sql import Sql, Transaction


async def wallets(sql: Sql, guild: int) -> dict[int, int]:
    """Of everyone who has not asked to be forgotten."""
    rows = await sql.rows(
        "SELECT player, balance FROM accounts JOIN players ON players.id = player"
        " WHERE accounts.guild = ? AND kind = 'wallet' AND place = 0 AND user IS NOT NULL",
        guild,
    )
    return {row[0]: row[1] for row in rows}


async def in_play(sql: Sql, guild: int) -> Counter[int]:
    """Stacks at open tables, and entries in tournaments that have not paid out."""
    rows = await sql.rows(
        "SELECT player, balance FROM accounts WHERE guild = ?1 AND kind = 'seat' AND place IN"
        " (SELECT id FROM tables INDEXED BY open_tables WHERE closed_at IS NULL AND guild = ?1)"
        " UNION ALL SELECT wallet.player, -paid.amount FROM accounts AS pool"
        " CROSS JOIN entries AS pooled ON pooled.account = pool.id"
        " CROSS JOIN accounts AS wallet ON wallet.guild = ?1 AND wallet.kind = 'wallet'"
        " CROSS JOIN entries AS paid ON paid.account = wallet.id"
        "  AND paid.transfer = pooled.transfer"
        " WHERE pool.guild = ?1 AND pool.kind = 'pool' AND pool.balance > 0",
        guild,
    )
    chips: Counter[int] = Counter()
    for player, amount in rows:
        chips[player] += amount
    return chips


async def held(sql: Sql, guild: int) -> dict[int, int]:
    playing = await in_play(sql, guild)
    return {p: chips + playing[p] for p, chips in (await wallets(sql, guild)).items()}


async def won_after(sql: Sql, guild: int, season: int) -> dict[int, int]:
    """Each player's net at the sittings of later seasons."""
    rows = await sql.rows(
        "SELECT player, sum(net) FROM sittings"
        " CROSS JOIN tallies ON span = 'sitting' AND span_id = sittings.id"
        " WHERE season > ? AND guild = ? GROUP BY player",
        *(season, guild),
    )
    return {row[0]: row[1] for row in rows}


async def keep_final(sql: Transaction, season: int, chips: Mapping[int, int]) -> None:
    await sql.run_many(
        "INSERT INTO final_holdings VALUES (?, ?, ?)", [(season, *one) for one in chips.items()]
    )


async def final(sql: Sql, season: int) -> dict[int, int]:
    rows = await sql.rows("SELECT player, chips FROM final_holdings WHERE season = ?", season)
    return {row[0]: row[1] for row in rows}
