"""Checks the standings' totals against the stored results, and those against managers' edits."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import Any

from bot.store.sql import Sql
from bot.store.standings import tallies
from bot.store.standings.recount import Recount
from bot.store.standings.sessions import OF_TABLE, TABLE_IDS

# A narrow copy of `hands` is made, since each of a hand's results would read its wide row.
_PREPARATIONS = (
    "DROP TABLE IF EXISTS temp.counted",
    "CREATE TEMP TABLE counted (id INTEGER PRIMARY KEY, table_id, game)",
    "INSERT INTO counted SELECT id, table_id, game FROM hands WHERE chips = 'wallet'",
)
# This is run for one player at a time, so that each sort fits in memory.
_PLAYED = f"""
WITH played AS (
    SELECT table_id, game, count(*) AS hands, sum(net) AS net
    FROM results CROSS JOIN counted ON id = hand WHERE player = ?1 GROUP BY 1, 2
)
SELECT sessions.guild, iif(counts, season, NULL), sessions.id, excluded,
    ?1, game, played.hands, net, 0
FROM played CROSS JOIN tables ON tables.id = table_id CROSS JOIN sessions ON {OF_TABLE}
"""
_ADJUSTED = """
SELECT guild, season, session, (SELECT excluded FROM sessions WHERE id = session),
    player, iif(kind = 'tournament', kind, 'adjustment'), 0, net, points
FROM adjustments
"""
# Each query finds the rows that disagree with the list of edits.
_EDIT_CHECKS = {
    "The results stored for edit {} are not those that it lists.": """
        SELECT e.id FROM edits e LEFT JOIN adjustments a ON a.edit = e.id
        WHERE e.kind IN ('import', 'correction') GROUP BY e.id
        HAVING CASE WHEN undone_at IS NOT NULL THEN count(a.id)
            ELSE (sum(a.net), sum(a.points)) IS NOT (e.net, e.points) END
    """,
    "Adjustment {} belongs to no import or correction.": """
        SELECT id FROM adjustments WHERE kind != 'tournament' AND edit IS NULL
    """,
    "The correction in edit {} did not move its chips in the wallet.": """
        SELECT e.id FROM edits e
        LEFT JOIN accounts a
            ON (a.guild, a.kind, a.location, a.player) = (e.guild, 'wallet', 0, e.player)
        LEFT JOIN entries n ON (n.account, n.transfer) = (a.id, e.transfer)
        WHERE e.transfer IS NOT NULL AND n.amount IS NOT e.net
    """,
    "Session {} and the list of edits disagree on whether it is excluded.": """
        SELECT id FROM sessions WHERE (excluded AND counts) OR excluded
            != (id IN (SELECT session FROM edits WHERE kind = 'exclusion' AND undone_at IS NULL))
    """,
    "Guest {} and the list of edits disagree on whom they are linked to.": """
        SELECT g.player FROM guests g
        LEFT JOIN edits e ON e.guest = g.player AND undone_at IS NULL WHERE e.player IS NOT member
    """,
}
_WRONG_WINNERS = """
SELECT DISTINCT ref FROM adjustments a CROSS JOIN sessions s ON s.id = session
CROSS JOIN tournaments t ON t.id = ref
WHERE s.kind = 'tournament' AND json_valid(state) AND won != (
    SELECT count(*) = 1 AND min(json_extract(value, '$.player')) = a.player
    FROM json_each(state, '$.entries') WHERE json_extract(value, '$.out') IS NULL
)
"""
_HANDS_OF_SESSION = f"""
SELECT id, record, version FROM hands WHERE chips = 'wallet' AND table_id IN ({TABLE_IDS})
"""
_WORDS = {"all": "all time in server", "season": "the season with id", "session": "session"}


async def problems(sql: Sql) -> list[str]:
    """A sentence for each fault in the standings' totals, or in managers' edits to the standings.

    `sql` must read from a snapshot.
    """
    found = await _wrong_totals(sql)
    for wording, query in _EDIT_CHECKS.items():
        found += [wording.format(*row) for row in await sql.rows(query)]
    for (tournament,) in await sql.rows(_WRONG_WINNERS):
        found.append(f"The standings and tournament {tournament} disagree on who won it.")
    return found


async def matchups_and_snows(sql: Sql, latest: int) -> AsyncIterator[str]:
    """A sentence for each session whose stored figures differ from a recount of its hands.

    The figures are the players' records against each other, and the pat bluffs (snows) that were
    shown. Only sessions with one of the `latest` hands, or with no hands, are recounted.
    """
    snows = defaultdict(set)
    for session, *snow in await sql.rows("SELECT session, player, hand, game FROM snows"):
        snows[session].add(tuple(snow))
    for session, kind, ref in await sql.rows(
        "SELECT id, kind, ref FROM sessions"
        " WHERE last_hand IS NULL OR last_hand > (SELECT max(id) FROM hands) - ?",
        latest,
    ):
        recount = Recount()
        for stored in await sql.rows(_HANDS_OF_SESSION, kind, ref):
            recount.step(*stored)
        rows = await sql.rows("SELECT * FROM matchups WHERE session = ?", session)
        if {row[1:4]: row[4:] for row in rows} != recount.matchups:
            yield f"Session {session}'s hands do not give its players' records against each other."
        if snows[session] != recount.snows:
            yield f"Session {session}'s hands do not give the snows that are kept for it."


async def _wrong_totals(sql: Sql) -> list[str]:
    recount: dict[tuple[str, int, int, str], tuple[int, ...]] = defaultdict(lambda: (0, 0, 0))
    async for guild, season, session, excluded, player, game, *gained in _stored(sql):
        for kind, span_id in tallies.spans(guild, season, session, excluded):
            key = kind, span_id, player, game
            recount[key] = tuple(map(sum, zip(recount[key], gained, strict=True)))
    rows = await sql.rows("SELECT span, span_id, player, game, hands, net, points FROM tallies")
    kept = {row[:4]: row[4:] for row in rows}
    return [
        f"The standings for {_WORDS[key[0]]} {key[1]} give player {key[2]} at {key[3]} "
        f"{_in_words(kept.get(key))}, but the stored results give {_in_words(recount.get(key))}."
        for key in sorted(kept.keys() | recount.keys())
        if kept.get(key) != recount.get(key)
    ]


async def _stored(sql: Sql) -> AsyncIterator[Sequence[Any]]:
    for statement in _PREPARATIONS:
        await sql.rows(statement)
    for (player,) in await sql.rows("SELECT id FROM players"):
        for row in await sql.rows(_PLAYED, player):
            yield row
    for row in await sql.rows(_ADJUSTED):
        yield row


def _in_words(totals: tuple[int, ...] | None) -> str:
    return "{:,} hands, {:+,} chips and {:,} points".format(*totals) if totals else "nothing"
