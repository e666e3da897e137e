"""Checks each tournament's prize pool against its buy-ins, and its stacks against the chips issued.

Tournament chips are not in the ledger, so its checks do not cover them.
"""

import json
from collections.abc import AsyncIterator, Iterator
from typing import Any

from bot.store import ledger, tournaments
from bot.store.sql import Sql

# Each player's result in the standings is their prize less their entries, as the ledger has them.
_RESULTS_AGAINST_LEDGER = """
WITH pooled AS MATERIALIZED (
    SELECT t.id AS tournament, e.transfer FROM tournaments t
    CROSS JOIN accounts pool ON (pool.guild, pool.kind, pool.location) = (t.guild, 'pool', t.id)
    CROSS JOIN entries e ON e.account = pool.id WHERE t.closed_at IS NOT NULL
)
SELECT tournament, player FROM (
    SELECT t.id AS tournament, a.player, a.net AS chips FROM adjustments a
    JOIN sessions s ON s.id = a.session JOIN tournaments t ON t.id = s.ref
    WHERE a.kind = 'tournament'
    UNION ALL
    SELECT tournament, wallet.player, -e.amount FROM accounts wallet
    CROSS JOIN entries e ON e.account = wallet.id
    CROSS JOIN pooled ON pooled.transfer = e.transfer WHERE wallet.kind = 'wallet'
) GROUP BY tournament, player HAVING sum(chips) != 0
"""


async def problems(sql: Sql) -> AsyncIterator[str]:
    for tournament, chips in await sql.rows(
        "SELECT location, balance FROM accounts WHERE kind = 'pool' AND balance != 0"
        " AND location NOT IN (SELECT id FROM tournaments WHERE closed_at IS NULL)"
    ):
        yield f"Tournament {tournament} is not under way, but its pool holds {chips} chips."
    for tournament, player in await sql.rows(_RESULTS_AGAINST_LEDGER):
        yield f"Tournament {tournament}: player {player}'s result is not what the ledger paid."
    for tournament, guild, saved in await sql.rows(
        "SELECT id, guild, state FROM tournaments WHERE closed_at IS NULL"
    ):
        pool = await ledger.balance(sql, guild, ledger.pool(tournament))
        paid_in = await tournaments.paid_in(sql, guild, tournament)
        tables = await sql.rows(
            "SELECT state FROM tables"
            " WHERE event_kind = 'tournament' AND event_id = ? AND closed_at IS NULL",
            tournament,
        )
        try:
            state = json.loads(saved)
            for problem in _under_way(state, pool, paid_in, [json.loads(t) for (t,) in tables]):
                yield f"Tournament {tournament}: {problem}."
        except (ValueError, TypeError, LookupError):
            yield f"Tournament {tournament}: its saved state cannot be read."


def _under_way(state: Any, pool: int, paid_in: dict[int, int], tables: list[Any]) -> Iterator[str]:
    stacks = {entry["player"]: entry["stack"] for entry in state["entries"]}
    buy_ins = {entry["player"]: 1 + entry["reentries"] for entry in state["entries"]}
    price = state["terms"]["buy_in"]
    most = 1 + state["terms"]["reentries"]
    if pool != (paid := price * sum(buy_ins.values())):
        yield f"its pool holds {pool} chips, but its entries come to {paid}"
    for player, count in buy_ins.items():
        if (chips := paid_in.get(player, 0)) != price * count:
            yield f"player {player} has paid {chips} chips, but their entries cost {price * count}"
        if count > most:
            yield f"player {player} has entered {count} times, and the limit is {most}"
    for seat in (seat for table in tables for seat in table["seats"]):
        if seat["stack"] != stacks.get(seat["player"]):
            yield f"player {seat['player']}'s stack at their table is not the tournament's count"
    # A tournament table's buy-in is the starting stack.
    for starting_stack in {table["options"]["chosen_buy_in"] for table in tables}:
        if (held := sum(stacks.values())) != (issued := starting_stack * sum(buy_ins.values())):
            yield f"its players hold {held} tournament chips, but were given {issued}"
