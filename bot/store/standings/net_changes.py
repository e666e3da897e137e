"""The changes in a player's net winnings, by hand, session or adjustment, for graphs."""

from typing import NamedTuple

from bot.store.sql import Sql
from bot.store.standings.sessions import OF_TABLE, Session
from bot.store.standings.tallies import Span

# In each query ?1 is the player, ?2 and ?3 are the span, and ?4 is the game, if any.
_THEIR_SESSIONS = (
    "tallies INDEXED BY session_tallies_by_player CROSS JOIN sessions ON sessions.id = span_id"
)
_WITHIN = (
    "span = 'session' AND tallies.player = ?1 AND tallies.game = coalesce(?4, tallies.game)"
    " AND CASE ?2 WHEN 'season' THEN season = ?3 AND counts WHEN 'session' THEN span_id = ?3"
    " ELSE NOT excluded END"
)


class NetChange(NamedTuple):
    at: int
    id: int  # orders the changes made in one second
    net: int


async def _changes(sql: Sql, query: str, *values: object) -> list[NetChange]:
    return [NetChange._make(row) for row in await sql.rows(query, *values)]


async def by_session(
    sql: Sql, player: int, span: Span, game: str | None, every: int
) -> list[NetChange]:
    """The player's net chips without tournaments, summed over groups of sessions.

    A group is the sessions whose ids lie in one range of `every` ids.
    """
    return await _changes(
        sql,
        f"SELECT min(began_at), span_id / ?5, sum(net) FROM {_THEIR_SESSIONS}"
        f" WHERE {_WITHIN} AND game != 'tournament' GROUP BY 2",
        player,
        *span,
        game,
        every,
    )


async def by_hand(
    sql: Sql, player: int, span: Span, game: str | None, most: int
) -> list[NetChange]:
    """The player's net in each of their latest hands, newest first."""
    return await _changes(
        sql,
        f"SELECT hands.ended_at, hands.id, results.net FROM {_THEIR_SESSIONS}"
        " CROSS JOIN results ON results.player = ?1 AND hand BETWEEN first_hand AND last_hand"
        " CROSS JOIN hands ON hands.id = hand AND hands.game = tallies.game"
        f" CROSS JOIN tables ON tables.id = table_id AND {OF_TABLE}"
        f" WHERE {_WITHIN} ORDER BY hand DESC LIMIT ?5",
        player,
        *span,
        game,
        most,
    )


async def in_session(sql: Sql, player: int, session: Session) -> list[NetChange]:
    """The player's net in each hand of the session, tournament hands included, oldest first."""
    return await _changes(
        sql,
        "SELECT hands.ended_at, hands.id, results.net FROM sessions"
        " CROSS JOIN results ON results.player = ? AND hand BETWEEN first_hand AND last_hand"
        " CROSS JOIN hands ON hands.id = hand"
        f" CROSS JOIN tables ON tables.id = table_id AND {OF_TABLE}"
        " WHERE sessions.id = ? ORDER BY hand",
        player,
        session.id,
    )


async def adjusted(sql: Sql, player: int, span: Span, game: str | None) -> list[NetChange]:
    """The player's net chips from each tournament, imported result and manager's correction."""
    return await _changes(
        sql,
        "SELECT made_at, -1, net FROM adjustments WHERE player = ?1 AND kind = coalesce(?4, kind)"
        " AND CASE ?2 WHEN 'season' THEN season = ?3 WHEN 'session' THEN session = ?3"
        " ELSE NOT EXISTS (SELECT 1 FROM sessions WHERE id = session AND excluded) END",
        player,
        *span,
        game,
    )
