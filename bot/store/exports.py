"""One server's results and ledger as rows to export, read in batches to limit the memory used."""

from collections.abc import AsyncIterator, Sequence
from itertools import count
from typing import Any

from bot.store.daily import PLACE, SECRET_TABLES
from bot.store.ledger import Reason
from bot.store.sql import Sql
from bot.store.standings.sessions import Stake

_BATCH = 5_000

Batches = AsyncIterator[Sequence[Sequence[Any]]]


async def servers(sql: Sql) -> list[int]:
    return [row[0] for row in await sql.rows("SELECT DISTINCT guild FROM players ORDER BY 1")]


async def _batches(sql: Sql, query: str, *values: object) -> Batches:
    await sql.rows("DROP TABLE IF EXISTS temp.exported")
    await sql.rows(f"CREATE TEMP TABLE exported AS {query}", *values)
    for done in count(0, _BATCH):
        rows = await sql.rows("SELECT * FROM exported WHERE rowid > ? LIMIT ?", done, _BATCH)
        if not rows:
            return
        yield rows


def results(sql: Sql, guild: int) -> Batches:
    """Each player's result in each hand, except those of today's daily deals.

    The columns are time, table, hand number, game, kind of chips, player and net.
    """
    return _batches(
        sql,
        "SELECT h.ended_at, h.table_id, h.id, h.game, h.chips, r.player, r.net FROM players p"
        " CROSS JOIN results r ON r.player = p.id CROSS JOIN hands h ON h.id = r.hand"
        f" WHERE p.guild = ?1 AND h.table_id NOT IN ({SECRET_TABLES}) ORDER BY r.hand, r.player",
        guild,
    )


async def tournament_stakes(
    sql: Sql, guild: int, tournament: int, players: list[int]
) -> dict[int, Stake]:
    """What each of these players paid into the prize pool, less any refund, and won from it."""
    found = dict.fromkeys(players, Stake())
    for player, reason, amount in await sql.rows(
        "SELECT wallet.player, reason, own.amount FROM accounts pool"
        " CROSS JOIN entries pooled ON pooled.account = pool.id"
        " CROSS JOIN transfers t ON t.id = pooled.transfer"
        " CROSS JOIN accounts wallet ON (wallet.guild, wallet.kind, wallet.location)"
        "  = (?1, 'wallet', 0) AND wallet.player IN (SELECT value FROM json_each(?3))"
        " CROSS JOIN entries own ON (own.account, own.transfer) = (wallet.id, t.id)"
        " WHERE (pool.guild, pool.kind, pool.location) = (?1, 'pool', ?2) ORDER BY t.id",
        *(guild, tournament, str(players)),
    ):
        buy_ins, bought, won = found[player]
        if reason == Reason.PRIZE:
            found[player] = Stake(buy_ins, bought, won + amount)
        else:
            # Someone who left the lobby with a full refund has made no buy-in.
            paid = bought - amount
            found[player] = Stake(buy_ins + (reason == Reason.ENTRY) if paid else 0, paid, won)
    return found


def daily_results(sql: Sql, guild: int) -> Batches:
    """Each ended attempt at the daily deals: its day, table, player, result, streak and place."""
    return _batches(
        sql,
        f"SELECT day, table_id, player, net - forfeit, streak, {PLACE} FROM dailies d"
        " CROSS JOIN attempts ON daily = d.id CROSS JOIN tables t ON t.id = table_id"
        " WHERE d.guild = ? AND t.closed_at IS NOT NULL ORDER BY day, table_id",
        guild,
    )


def ledger(sql: Sql, guild: int) -> Batches:
    """Each entry in the ledger.

    The columns are time, transfer, reason, account kind, location, player, amount, note and
    manager.
    """
    return _batches(
        sql,
        "SELECT t.made_at, t.id, t.reason, a.kind, a.location, a.player, e.amount, t.note,"
        " t.made_by FROM accounts a CROSS JOIN entries e ON e.account = a.id"
        " CROSS JOIN transfers t ON t.id = e.transfer WHERE a.guild = ? ORDER BY t.id, e.amount",
        guild,
    )
