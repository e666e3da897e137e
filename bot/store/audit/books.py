"""Checks that the ledger, games and standings agree, whether or not the bot is running.

Every check sees the database as it was at one moment.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.progress import progress
from bot.store import bank
from bot.store.audit import daily, ledger, standings, tables, tournaments
from bot.store.reports import report_on
from bot.store.sql import Sql

MAX_PROBLEMS = 100
# Unpacking a hand costs more than all the other checks on it together.
RECENT_HANDS = 10_000


class Holding(NamedTuple):
    guild: int
    user: int | None  # None once forgotten
    name: str
    wallet: int
    in_play: int  # at tables, pots included, and staked in tournaments that have not paid out
    net: int  # won at tables, plus prizes, less the entries of tournaments that have paid out


@dataclass(frozen=True, slots=True)
class Audit:
    hands: int
    players: list[Holding]
    problems: list[str]

    @property
    def ok(self) -> bool:
        return not self.problems

    def summary(self) -> str:
        if not self.ok:
            return "The audit failed. Nothing was changed."
        figures = {
            "Servers": len({player.guild for player in self.players}),
            "Players": len(self.players),
            "Finished hands": self.hands,
            "Chips in wallets": sum(player.wallet for player in self.players),
            "Chips in play": sum(player.in_play for player in self.players),
        }
        return "\n".join(["The books balance.", *(f"  {k}: {n:,}" for k, n in figures.items())])


async def audit(path: Path, every_hand: bool = False) -> Audit:
    """Check that the chips add up throughout the database, and return what was found.

    Only the latest hands' records are unpacked and checked, unless `every_hand`.
    """
    async with report_on(path) as sql:
        hands = await sql.value("SELECT count(*) FROM hands")
        problems = [p async for p in _problems(sql, hands if every_hand else RECENT_HANDS)]
        with progress("Adding up each player's chips"):
            return Audit(hands, await _holdings(sql), problems[:MAX_PROBLEMS])


async def _problems(sql: Sql, records: int) -> AsyncIterator[str]:
    with progress("Checking the ledger") as show:
        for statement in ledger.PREPARATIONS:
            await sql.rows(statement)
        checks = ledger.CHECKS + daily.CHECKS
        for done, (wording, query) in enumerate(checks):
            show(done, len(checks))
            for row in await sql.rows(f"{query} LIMIT {MAX_PROBLEMS}"):
                yield wording.format(*row)
    with progress("Checking tables and hands") as show:
        for found in (
            tables.open_tables(sql),
            tournaments.problems(sql),
            tables.finished_hands(sql, records, show),
        ):
            async for problem in found:
                yield problem
    with progress("Checking the standings"):
        for problem in await standings.problems(sql):
            yield problem
        async for problem in standings.matchups_and_snows(sql, records):
            yield problem


async def _holdings(sql: Sql) -> list[Holding]:
    rows = await sql.rows(
        f"""
        SELECT p.guild, p.user, p.name,
            coalesce(sum(a.balance) FILTER (WHERE a.kind = 'wallet'), 0),
            coalesce(sum(a.balance) FILTER (WHERE a.kind = 'seat'), 0) + coalesce(s.chips, 0),
            coalesce(w.chips, 0) + coalesce(s.chips, 0) + coalesce((
                SELECT sum(e.amount) FROM accounts mine
                CROSS JOIN entries e ON e.account = mine.id
                CROSS JOIN transfers t ON t.id = e.transfer
                WHERE (mine.guild, mine.kind, mine.location, mine.player)
                    = (p.guild, 'wallet', 0, p.id) AND t.reason IN {bank.TOURNAMENT_REASONS}
            ), 0)
        FROM players p
        LEFT JOIN accounts a ON a.player = p.id
        LEFT JOIN winnings w ON w.player = p.id
        LEFT JOIN ({bank.stakes_query("1")}) s ON s.player = p.id
        GROUP BY p.id ORDER BY p.guild, p.id
        """
    )
    return [Holding(*row) for row in rows]
