"""Each player's running totals: for all time, for each season and for each session."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.store.sql import Sql, Transaction
from bot.store.standings.sessions import Session

# Results that come from no hand are tallied as if these were games.
TOURNAMENT = "tournament"
ADJUSTMENT = "adjustment"


class Span(NamedTuple):
    """What a running total covers: all time in a server, one season or one session."""

    kind: str
    id: int


def all_time(guild: int) -> Span:
    return Span("all", guild)


def of_season(season: int) -> Span:
    return Span("season", season)


def of_session(session: int) -> Span:
    return Span("session", session)


def spans(
    guild: int, season: int | None, session: int | None = None, excluded: bool = False
) -> list[Span]:
    """The running totals that a result is added to: all time, and its season and session if any.

    A result from a session that is `excluded` from the standings counts only for that session.
    """
    if session and excluded:
        return [of_session(session)]
    found = [all_time(guild)]
    if season:
        found.append(of_season(season))
    if session:
        found.append(of_session(session))
    return found


def spans_of(session: Session) -> list[Span]:
    season = session.season if session.counts else None
    return spans(session.guild, season, session.id, session.excluded)


def sessions_in(span: Span) -> str:
    """The SQL condition that a row of `sessions` counts for the span."""
    return {
        "all": f"sessions.guild = {span.id:d} AND NOT sessions.excluded",
        "season": f"sessions.season = {span.id:d} AND sessions.counts",
        "session": f"sessions.id = {span.id:d}",
    }[span.kind]


class Tally(NamedTuple):
    hands: int = 0
    net: int = 0
    milli_blinds: int = 0  # the net in thousandths of each hand's big blind
    entered: int = 0
    showdowns: int = 0
    showdowns_won: int = 0
    draws: int = 0
    pats: int = 0
    wheels: int = 0
    tournaments: int = 0
    points: int = 0
    biggest_pot: int = 0


_ADDED = Tally._fields[:-1]
_TOTALS = ", ".join(f"sum({column})" for column in _ADDED) + ", max(biggest_pot)"
_MERGE = (
    " ON CONFLICT (span, span_id, player, game) DO UPDATE SET "
    + "".join(f"{column} = {column} + excluded.{column}, " for column in _ADDED)
    + "biggest_pot = max(biggest_pot, excluded.biggest_pot)"
)
ADD = f"INSERT INTO tallies VALUES (?, ?, ?, ?{', ?' * len(Tally._fields)}){_MERGE}"


def total(parts: Iterable[Tally]) -> Tally:
    *added, pots = zip(*parts, strict=True)
    return Tally._make([*map(sum, added), max(pots)])


async def add(
    sql: Transaction, into: Iterable[Span], game: str, gains: Mapping[int, Tally]
) -> None:
    await sql.run_many(
        ADD, [(*span, player, game, *gain) for span in into for player, gain in gains.items()]
    )


async def by_player(sql: Sql, span: Span, game: str | None = None) -> dict[int, Tally]:
    rows = await sql.rows(
        f"SELECT player, {_TOTALS} FROM tallies"
        " WHERE span = ? AND span_id = ? AND game = coalesce(?, game) GROUP BY player",
        *span,
        game,
    )
    return {row[0]: Tally(*row[1:]) for row in rows}


async def by_game(sql: Sql, span: Span, player: int) -> dict[str, Tally]:
    rows = await sql.rows(
        "SELECT * FROM tallies WHERE span = ? AND span_id = ? AND player = ?", *span, player
    )
    return {row["game"]: Tally(*row[4:]) for row in rows}


async def session_nets(sql: Sql, span: Span, player: int, game: str | None) -> list[int]:
    """The player's net at each finished session, oldest first.

    A tournament in which their net was 0 is left out, since a free tournament is neither a win nor
    a loss.
    """
    rows = await sql.rows(
        "SELECT sum(net) FROM tallies INDEXED BY session_tallies_by_player"
        " CROSS JOIN sessions ON sessions.id = span_id"
        " WHERE span = 'session' AND player = ? AND game = coalesce(?, game)"
        f" AND (net OR game != ?) AND {sessions_in(span)} AND ended_at IS NOT NULL"
        " GROUP BY span_id ORDER BY span_id",
        *(player, game, TOURNAMENT),
    )
    return [net for (net,) in rows]


async def merge(sql: Transaction, span: Span, into: Span) -> None:
    await sql.run(
        f"INSERT INTO tallies SELECT ?, ?, player, game, {', '.join(Tally._fields)}"
        f" FROM tallies WHERE span = ? AND span_id = ?{_MERGE}",
        *into,
        *span,
    )
    await sql.run("DELETE FROM tallies WHERE span = ? AND span_id = ?", *span)


async def recount_players_of(sql: Transaction, session: Session) -> None:
    """Recount the season and all-time totals of this session's players.

    They are added up from the totals of sessions, so no hand is read.
    """
    players = str(list(await by_player(sql, of_session(session.id))))
    theirs = "player IN (SELECT value FROM json_each(?3))"
    for span, within in (
        (all_time(session.guild), "NOT sessions.excluded"),
        (of_season(session.season), "season = ?2 AND counts"),
    ):
        await sql.run(
            f"DELETE FROM tallies WHERE span = ?1 AND span_id = ?2 AND {theirs} AND game != ?4",
            *span,
            players,
            ADJUSTMENT,
        )
        await sql.run(
            f"INSERT INTO tallies SELECT ?1, ?2, player, game, {_TOTALS}"
            " FROM tallies INDEXED BY session_tallies_by_player"
            f" WHERE span = 'session' AND {theirs}"
            f" AND (SELECT {within} FROM sessions WHERE id = span_id) GROUP BY player, game",
            *span,
            players,
        )


async def any_in(sql: Sql, span: Span) -> bool:
    query = "SELECT 1 FROM tallies WHERE span = ? AND span_id = ? LIMIT 1"
    return bool(await sql.value(query, *span))


async def drop_adjustments(sql: Transaction, players: list[int]) -> None:
    await sql.run(
        "DELETE FROM tallies WHERE (span, span_id, player, game) IN ("
        " SELECT span, span_id, players.id, ?2 FROM json_each(?1)"
        " JOIN players ON players.id = value JOIN ("
        "  SELECT 'season' AS span, id AS span_id, guild FROM seasons"
        "  UNION SELECT 'all', guild, guild FROM seasons) USING (guild))",
        str(players),
        ADJUSTMENT,
    )
