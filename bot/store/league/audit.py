"""Checks the running totals against the stored results and adjustments."""

from collections import defaultdict

from bot.store.league import tallies
from bot.store.league.sittings import OF_TABLE
from bot.store.sql import Sql

_STORED = f"""
WITH played AS (
    SELECT player, table_id, game, count(*) AS hands, sum(net) AS net
    FROM results CROSS JOIN hands ON id = hand WHERE chips = 'wallet' GROUP BY 1, 2, 3
)
SELECT sittings.guild, iif(counts, season, NULL), sittings.id, player, game, played.hands, net, 0
FROM played CROSS JOIN tables ON tables.id = table_id CROSS JOIN sittings ON {OF_TABLE}
UNION ALL
SELECT guild, season, sitting, player, iif(kind = 'tournament', kind, 'adjustment'), 0, net, points
FROM adjustments
"""
_WORDS = {"all": "all time in server", "season": "the season with id", "sitting": "sitting"}


async def problems(sql: Sql) -> list[str]:
    """A sentence for each total that differs from a recount. Give it a snapshot."""
    recount: dict[tuple[str, int, int, str], tuple[int, ...]] = defaultdict(lambda: (0, 0, 0))
    for guild, season, sitting, player, game, *gained in await sql.rows(_STORED):
        for kind, span_id in tallies.spans(guild, season, sitting):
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


def _in_words(totals: tuple[int, ...] | None) -> str:
    return "{:,} hands, {:+,} chips and {:,} points".format(*totals) if totals else "nothing"
