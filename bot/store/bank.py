"""What the ledger says about players: the chips that they hold, and how they came by them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.store import ledger
from bot.store.ledger import Reason
from bot.store.players import Player
from bot.store.sql import Sql

TOURNAMENT_REASONS = f"('{Reason.ENTRY}', '{Reason.PRIZE}', '{Reason.REFUND}')"


def stakes_query(pools: str) -> str:
    """A query for the `chips` that each `player` has paid into tournaments yet to pay a prize.

    `pools` is an SQL condition on the account `pool`, which chooses the prize pools to count.
    """
    return f"""
        SELECT payer.player, -sum(paid.amount) AS chips FROM accounts pool
        CROSS JOIN entries pooled ON pooled.account = pool.id
        CROSS JOIN accounts payer ON (payer.guild, payer.kind) = (pool.guild, 'wallet')
        CROSS JOIN entries paid ON paid.account = payer.id AND paid.transfer = pooled.transfer
        WHERE pool.kind = 'pool' AND pool.balance > 0 AND {pools} AND NOT EXISTS (
            SELECT 1 FROM entries e JOIN transfers t ON t.id = e.transfer
            WHERE e.account = pool.id AND t.reason = '{Reason.PRIZE}'
        )
        GROUP BY payer.player
    """


class Holdings(NamedTuple):
    wallet: int
    tables: dict[int, int]  # by table id, with any chips in the pot
    staked: int  # in tournaments that have not paid out

    @property
    def in_play(self) -> int:
        return sum(self.tables.values()) + self.staked

    @property
    def total(self) -> int:
        return self.wallet + self.in_play


async def holdings(sql: Sql, player: Player) -> Holdings:
    found = await _holdings(sql, player.guild, "player = ?2", player.id)
    return found.get(player.id, Holdings(0, {}, 0))


async def all_holdings(sql: Sql, guild: int) -> dict[int, Holdings]:
    """The chips that each of the server's players holds, by player id.

    Those who asked to be forgotten are left out.
    """
    remembered = "+player IN (SELECT id FROM players WHERE guild = ?1 AND user IS NOT NULL)"
    return await _holdings(sql, guild, remembered)


async def _holdings(sql: Sql, guild: int, whose: str, *values: object) -> dict[int, Holdings]:
    # This is one statement, so that chips that move meanwhile are not counted twice.
    rows = await sql.rows(
        f"""
        SELECT * FROM (
            SELECT player, kind, location, balance FROM accounts
            WHERE guild = ?1 AND kind = 'wallet' AND location = 0
            UNION ALL SELECT player, kind, location, balance FROM accounts
            WHERE guild = ?1 AND kind = 'seat' AND balance AND location IN (
                SELECT id FROM tables INDEXED BY open_tables WHERE closed_at IS NULL AND guild = ?1
            )
            UNION ALL SELECT player, 'pool', 0, chips FROM ({stakes_query("pool.guild = ?1")})
        ) WHERE {whose}
        """,
        guild,
        *values,
    )
    held: dict[int, dict[str, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    for player, kind, location, chips in rows:
        held[player][kind][location] = chips
    return {
        player: Holdings(own["wallet"].get(0, 0), own["seat"], own["pool"].get(0, 0))
        for player, own in held.items()
    }


class Line(NamedTuple):
    """One line of a wallet's statement: a transfer into or out of the wallet."""

    made_at: int
    amount: int
    reason: str
    note: str
    made_by: int | None
    channel: int | None  # of the table on the other side
    balance: int  # the wallet's balance after the change


async def statement(sql: Sql, player: Player, skip: int, count: int) -> list[Line]:
    """Up to `count` transfers into or out of the player's wallet, newest first, after `skip`."""
    rows = await sql.rows(
        """
        SELECT made_at, amount, reason, note, made_by, (
            -- A table's transfers have keys such as table:12:3.
            SELECT channel FROM tables WHERE key GLOB 'table:*' AND id = CAST(substr(key, 7) AS INT)
        ), after
        FROM (
            SELECT transfer, amount,
                balance + amount - sum(amount) OVER (ORDER BY transfer DESC) AS after
            FROM (
                SELECT transfer, amount, balance FROM accounts JOIN entries ON account = id
                WHERE (guild, kind, player, location) = (?, ?, ?, ?) ORDER BY transfer DESC LIMIT ?
            )
        ) JOIN transfers ON id = transfer ORDER BY transfer DESC LIMIT ? OFFSET ?
        """,
        player.guild,
        *ledger.wallet(player.id),
        skip + count,
        count,
        skip,
    )
    return [Line(*row) for row in rows]


async def last_transfer(sql: Sql) -> int:
    """The latest transfer's id. Ids give the order of transfers, whatever the system clock was."""
    return int(await sql.value("SELECT max(id) FROM transfers") or 0)


async def has_transfer_this_second(sql: Sql, guild: int, now: float) -> bool:
    """Whether the ledger's latest transfer is this server's, made in the same second as `now`."""
    query = "SELECT (guild, made_at) = (?, ?) FROM transfers ORDER BY id DESC LIMIT 1"
    return bool(await sql.value(query, guild, int(now)))


async def received_after(
    sql: Sql, guild: int, transfer: int, reasons: Sequence[Reason], player: int | None = None
) -> dict[int, int]:
    """Each wallet's net gain, by player id, from transfers after the one with the id `transfer`.

    Only transfers for these `reasons` count and, if `player` is given, only that player's.
    """
    rows = await sql.rows(
        "SELECT player, sum(amount) FROM accounts a"
        " CROSS JOIN entries ON account = a.id AND transfer > ?2"
        " CROSS JOIN transfers t ON t.id = transfer WHERE a.guild = ?1 AND kind = 'wallet'"
        " AND player = coalesce(?4, player) AND reason IN (SELECT value FROM json_each(?3))"
        " GROUP BY player",
        guild,
        transfer,
        json.dumps(reasons),
        player,
    )
    return {row[0]: row[1] for row in rows}


async def last_refill(sql: Sql, player: Player) -> int | None:
    """The Unix time at which the player's wallet was last refilled, or None if it never was."""
    made_at: int | None = await sql.value(
        "SELECT made_at FROM transfers WHERE key > ? AND key < ? ORDER BY +id DESC LIMIT 1",
        f"refill:{player.id}:",
        f"refill:{player.id};",
    )
    return made_at


async def any_refill_since(sql: Sql, guild: int, moment: int) -> bool:
    return bool(
        await sql.value(
            "SELECT 1 FROM players p CROSS JOIN transfers"
            " ON key > 'refill:' || p.id || ':' AND key < 'refill:' || p.id || ';'"
            " WHERE p.guild = ? AND made_at >= ? LIMIT 1",
            *(guild, moment),
        )
    )


def refill_key(player: Player, now: float) -> str:
    return f"refill:{player.id}:{int(now)}"
