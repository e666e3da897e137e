"""Seasons, and each server's rules for them."""

from dataclasses import astuple, dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.store.formats import Format
from bot.store.sql import Sql, Transaction


class Length(StrEnum):
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"
    NIGHTS = "nights"
    BY_HAND = "by-hand"


class Counting(StrEnum):
    EVERY_TABLE = "every-table"
    MARKED = "marked"  # game nights, and what a manager marks


@dataclass(frozen=True, slots=True)
class SeasonRules:
    length: Length = Length.QUARTERLY
    nights: int = 10  # in a season whose length is a number of nights
    counting: Counting = Counting.EVERY_TABLE
    reset_wallets: bool = False


class Dates(NamedTuple):
    began_at: int
    dated_at: int
    due_on: date | None


@dataclass(slots=True)
class Season:
    id: int
    guild: int
    number: int  # 0 or less for a past season that an import made
    began_at: int
    due_on: date | None = None  # the first day after it, in whatever zone the server has by then
    ended_at: int | None = None
    finalized_at: int | None = None  # when its last session ended, and its podium was announced
    channel: int | None = None  # for its podium, if nothing was played and no manager ended it
    chosen_channel: int | None = None  # where a manager ended it
    name: str | None = None  # of a past season that an import made
    dated_at: int = 0  # when `due_on` was worked out
    later_dates: Dates | None = None  # those that it had before the system clock went back
    resets_to: int | None = None  # the starting chips when it ended, if wallets then reset
    last_transfer: int = 0  # the latest transfer when it ended; a reset spares later ones
    # By player: chips that its reset has yet to take, because they were in play.
    owed: dict[int, int] = field(default_factory=dict)

    @property
    def is_active(self) -> bool:
        return self.finalized_at is None or bool(self.owed)

    @property
    def label(self) -> str:
        """The season's name if it has one, or else its number, to go after the word "Season"."""
        return self.name or str(self.number)


SEASON = Format(Season)


async def rules(sql: Sql, guild: int) -> SeasonRules:
    row = await sql.row("SELECT * FROM season_rules WHERE guild = ?", guild)
    if row is None:
        return SeasonRules()
    _, length, nights, counting, reset_wallets = row
    return SeasonRules(Length(length), nights, Counting(counting), bool(reset_wallets))


async def save_rules(sql: Transaction, guild: int, chosen: SeasonRules) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO season_rules VALUES (?, ?, ?, ?, ?)", guild, *astuple(chosen)
    )


async def _where(sql: Sql, condition: str, *values: object) -> list[Season]:
    query = f"SELECT state, version FROM seasons WHERE {condition} ORDER BY number"
    return [SEASON.read(*row) for row in await sql.rows(query, *values)]


async def by_id(sql: Sql, season: int) -> Season:
    return (await _where(sql, "id = ?", season))[0]


async def of_server(sql: Sql, guild: int) -> list[Season]:
    """The server's seasons, oldest first.

    A past season that an import made is left out once all of its results have been undone.
    """
    has_results = "EXISTS (SELECT 1 FROM tallies WHERE span = 'season' AND span_id = id)"
    found = await _where(sql, f"guild = ? AND (number > 0 OR {has_results})", guild)
    return sorted(found, key=lambda season: (max(0, season.number), season.began_at, season.id))


async def possibly_won(sql: Sql, guild: int, player: int) -> list[Season]:
    """The seasons that the player may have won, for the caller to check.

    The player has results in each, and nobody has won more, apart from players who may be hidden or
    unranked. The query stops at the first player who has won more, which is far quicker than
    ranking every season.
    """
    of_season = "FROM tallies WHERE span = 'season' AND span_id = seasons.id"
    own_net = f"(SELECT sum(net) {of_season} AND player = ?2)"
    may_have_no_place = (
        "SELECT player FROM edits WHERE guild = ?1 AND kind = 'hiding'"
        " UNION SELECT id FROM players WHERE guild = ?1 AND unranked_season IS NOT NULL"
    )
    return await _where(
        sql,
        f"guild = ?1 AND {own_net} IS NOT NULL AND NOT EXISTS (SELECT 1 {of_season} GROUP BY player"
        f" HAVING sum(net) > {own_net} AND player NOT IN ({may_have_no_place}))",
        *(guild, player),
    )


async def add(sql: Transaction, guild: int, number: int) -> int:
    query = "INSERT INTO seasons (guild, number) VALUES (?, ?) RETURNING id"
    return int(await sql.value(query, guild, number))


async def latest_number(sql: Sql, guild: int) -> int:
    return int(await sql.value("SELECT max(number) FROM seasons WHERE guild = ?", guild))


async def earliest_number(sql: Sql, guild: int) -> int:
    return int(await sql.value("SELECT min(number) FROM seasons WHERE guild = ?", guild))


async def merge(sql: Transaction, season: int, into: int) -> None:
    """Delete a season, and move its sessions, results and edits into the earlier season `into`.

    The chips recorded at the end of `into` are deleted too, since that season is being reopened.
    """
    for table in ("sessions", "adjustments", "edits"):
        await sql.run(f"UPDATE {table} SET season = ? WHERE season = ?", into, season)
    for table in ("players", "forgotten"):
        query = f"UPDATE {table} SET unranked_season = ? WHERE unranked_season = ?"
        await sql.run(query, into, season)
    await sql.run("DELETE FROM final_holdings WHERE season = ?", into)
    await sql.run("DELETE FROM seasons WHERE id = ?", season)
