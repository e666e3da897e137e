"""Results that come from no hand: tournaments, imports and corrections."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.store.sql import Sql, Transaction
from bot.store.standings import tallies
from bot.store.standings.sessions import Session
from bot.store.standings.tallies import Span, Tally


class Source(StrEnum):
    TOURNAMENT = "tournament"
    IMPORT = "import"
    CORRECTION = "correction"


class Adjustment(NamedTuple):
    guild: int
    kind: str
    season: int | None
    session: int | None
    player: int
    net: int
    points: int
    note: str
    made_by: int | None
    made_at: int
    edit: int | None = None  # of an import or a correction
    guest: int | None = None  # the linked guest under whose name it was imported
    won: bool = False  # whether the player won a tournament by being the last one left


_COLUMNS = ", ".join(Adjustment._fields)


async def add(sql: Transaction, made: Sequence[Adjustment], excluded: bool = False) -> None:
    """Store adjustments, and add them to the running totals.

    `excluded` says that their session is out of the standings.
    """
    marks = ", ".join("?" * len(Adjustment._fields))
    await sql.run_many(f"INSERT INTO adjustments ({_COLUMNS}) VALUES ({marks})", made)
    await _tally(sql, made, excluded)


async def _tally(sql: Transaction, made: Sequence[Adjustment], excluded: bool = False) -> None:
    rows = []
    for one in made:
        played = one.kind == Source.TOURNAMENT
        game = tallies.TOURNAMENT if played else tallies.ADJUSTMENT
        gain = Tally(net=one.net, points=one.points, tournaments=played)
        for span in tallies.spans(one.guild, one.season, one.session, excluded):
            rows.append((*span, one.player, game, *gain))
    await sql.run_many(tallies.ADD, rows)


async def _where(sql: Sql, condition: str, *values: object) -> list[Adjustment]:
    rows = await sql.rows(
        f"SELECT {_COLUMNS} FROM adjustments WHERE {condition} ORDER BY id", *values
    )
    return [Adjustment(*row) for row in rows]


async def reason_for(sql: Sql, edit: int) -> str:
    query = "SELECT note FROM adjustments WHERE edit = ? AND kind = 'correction'"
    return str(await sql.value(query, edit) or "")


async def count_seasons(sql: Sql, edit: int) -> int:
    return int(
        await sql.value("SELECT count(DISTINCT season) FROM adjustments WHERE edit = ?", edit)
    )


async def of_server(sql: Sql, guild: int) -> list[Adjustment]:
    return await _where(sql, "guild = ?", guild)


async def tournaments_won(sql: Sql, span: Span, player: int) -> int:
    query = (
        "SELECT count(*) FROM adjustments CROSS JOIN sessions ON sessions.id = session"
        f" WHERE player = ? AND won AND {tallies.sessions_in(span)}"
    )
    return int(await sql.value(query, player))


async def imported_at(sql: Sql, guild: int, fingerprint: str) -> int | None:
    moment: int | None = await sql.value(
        "SELECT max(made_at) FROM adjustments WHERE guild = ? AND kind = 'import' AND note = ?",
        guild,
        fingerprint,
    )
    return moment


async def latest_import(sql: Sql, guild: int) -> int:
    """The Unix time at which the server last imported results from a spreadsheet, or 0."""
    query = "SELECT made_at FROM adjustments WHERE guild = ? AND kind = 'import' ORDER BY id DESC"
    return int(await sql.value(f"{query} LIMIT 1", guild) or 0)


async def give_to_member(sql: Transaction, guest: int, member: int) -> None:
    """Move the results of a guest, who is a name from a spreadsheet, to a server's member."""
    await sql.run("UPDATE adjustments SET player = ?2, guest = ?1 WHERE player = ?1", guest, member)
    await _tally_afresh(sql, [guest, member])


async def return_to_guest(sql: Transaction, guest: int, member: int) -> None:
    """Undo `give_to_member`: move back to a guest the results imported under the guest's name."""
    query = "UPDATE adjustments SET player = ?1, guest = NULL WHERE player = ?2 AND guest = ?1"
    await sql.run(query, guest, member)
    await _tally_afresh(sql, [guest, member])


async def drop(sql: Transaction, edit: int) -> None:
    """Remove the results of the import or correction whose id in `edits` is `edit`."""
    rows = await sql.rows("DELETE FROM adjustments WHERE edit = ? RETURNING player", edit)
    await _tally_afresh(sql, list({row[0] for row in rows}))


async def follow_session(sql: Transaction, session: Session) -> None:
    """Put a tournament's results in its session's season, or in none if it does not count there."""
    await sql.run(
        "UPDATE adjustments SET season = ? WHERE guild = ? AND kind = 'tournament' AND session = ?",
        session.season if session.counts else None,
        session.guild,
        session.id,
    )


async def _tally_afresh(sql: Transaction, players: list[int]) -> None:
    """Recount these players' totals from imports and corrections."""
    await tallies.drop_adjustments(sql, players)
    among = "kind != 'tournament' AND player IN (SELECT value FROM json_each(?))"
    await _tally(sql, await _where(sql, among, str(players)))


async def clear_reasons(sql: Transaction, player: int) -> None:
    query = "UPDATE adjustments SET note = '' WHERE kind = 'correction' AND player = ?"
    await sql.run(query, player)


async def reasons(sql: Sql, guild: int) -> dict[int, str]:
    """The reason given for each correction to the server's standings, by the adjustment's id."""
    query = "SELECT id, note FROM adjustments WHERE guild = ? AND kind = 'correction'"
    return {row[0]: row[1] for row in await sql.rows(query, guild)}


async def reword(sql: Transaction, reasons: dict[int, str]) -> None:
    await sql.run_many("UPDATE adjustments SET note = ?2 WHERE id = ?1", reasons.items())
