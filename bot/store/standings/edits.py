"""The edits that can be undone: what managers did to the standings, and each season's end."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.sql import Sql, Transaction
from bot.store.standings.sessions import Session


class EditKind(StrEnum):
    IMPORT = "import"
    CORRECTION = "correction"
    LINK = "link"
    EXCLUSION = "exclusion"
    HIDING = "hiding"
    SEASON_END = "season end"


class Edit(NamedTuple):
    guild: int
    kind: EditKind
    made_by: int | None  # None where a rule did it
    made_at: int
    # An exclusion has the season that its session counted for, and a hiding has the running season.
    season: int | None = None
    session: int | None = None
    player: int | None = None
    guest: int | None = None
    players: int = 0  # in an import
    net: int = 0
    points: int = 0
    transfer: int | None = None  # of a correction that also changed the wallet
    undone_by: int | None = None
    undone_at: int | None = None
    id: int = 0


_UNDOABLE = """undone_at IS NULL AND CASE kind
    WHEN 'link' THEN guest IN (SELECT player FROM guests)
    WHEN 'exclusion' THEN (
        SELECT played_at IS NOT NULL OR ended_at IS NULL FROM sessions WHERE id = session
    )
    WHEN 'season end' THEN (SELECT number + 1 FROM seasons WHERE id = season)
        = (SELECT max(number) FROM seasons WHERE seasons.guild = edits.guild)
    ELSE 1 END"""


async def add(sql: Transaction, edit: Edit) -> Edit:
    columns = Edit._fields[:-1]
    marks = ", ".join("?" * len(columns))
    query = f"INSERT INTO edits ({', '.join(columns)}) VALUES ({marks}) RETURNING id"
    return edit._replace(id=await sql.value(query, *edit[:-1]))


async def _where(sql: Sql, condition: str, *values: object) -> list[Edit]:
    rows = await sql.rows(f"SELECT {', '.join(Edit._fields)} FROM edits WHERE {condition}", *values)
    return [Edit(guild, EditKind(kind), *rest) for guild, kind, *rest in rows]


async def find(sql: Sql, guild: int, edit: int) -> Edit | None:
    return next(iter(await _where(sql, "guild = ? AND id = ?", guild, edit)), None)


async def of_server(sql: Sql, guild: int) -> list[Edit]:
    return await _where(sql, "guild = ? ORDER BY id", guild)


async def undoable(sql: Sql, guild: int) -> list[Edit]:
    """The edits that can still be undone, newest first."""
    return await _where(sql, f"guild = ? AND {_UNDOABLE} ORDER BY id DESC", guild)


async def undoable_end(sql: Sql, guild: int, season: int) -> Edit | None:
    condition = f"guild = ? AND kind = 'season end' AND season = ? AND {_UNDOABLE}"
    return next(iter(await _where(sql, condition, guild, season)), None)


async def was_excluded(sql: Sql, session: Session) -> bool:
    """Whether the session was ever excluded from the standings, even if that has been undone."""
    condition = "guild = ? AND kind = 'exclusion' AND session = ?"
    return bool(await _where(sql, condition, session.guild, session.id))


async def mark_undone(sql: Transaction, edit: int, manager: int, now: float) -> None:
    query = "UPDATE edits SET undone_by = ?, undone_at = ? WHERE id = ?"
    await sql.run(query, manager, int(now), edit)


async def hidden_players(sql: Sql, guild: int, season_number: int | None = None) -> set[int]:
    """The ids of the players who are hidden from the standings.

    For a season, only those who were hidden before it ended are given.
    """
    rows = await sql.rows(
        "SELECT player FROM edits JOIN seasons ON seasons.id = season WHERE edits.guild = ?"
        " AND kind = 'hiding' AND undone_at IS NULL AND number <= coalesce(?, number)",
        guild,
        season_number,
    )
    return {row[0] for row in rows}
