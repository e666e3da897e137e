"""The words that standings, seasons and recaps share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, tzinfo

from bot.club.standings.leaderboard import Measure, Standing
from bot.poker.games import GAMES
from bot.store.players import Player
from bot.store.standings.tallies import ADJUSTMENT, TOURNAMENT
from cogs.common.text import counted, dotted, ordinal, plain, signed

MEASURES = {
    Measure.NET: "Net winnings",
    Measure.CHIPS: "Chips held",
    Measure.RATE: "Win rate",
    Measure.HANDS: "Hands played",
    Measure.POINTS: "Tournament points",
}
DAILY_MEASURES = {"daily": "Daily deals", "streak": "Daily streaks"}
PLAYED = {key: game.title for key, game in GAMES.items()} | {TOURNAMENT: "Tournaments"}
TALLIED = PLAYED | {ADJUSTMENT: "Imported or adjusted"}
TIE_RULE = "Equal results share a place."
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def day(moment: float, zone: tzinfo, year: bool = True) -> str:
    local = datetime.fromtimestamp(moment, zone)
    return f"{local.day} {local:%b %Y}" if year else f"{local.day} {local:%b}"


def span_of(first: float, last: float, zone: tzinfo) -> tuple[str, str]:
    """The labels under the two ends of a graph: times for a short span, and otherwise dates."""
    start, end = (datetime.fromtimestamp(moment, zone) for moment in (first, last))
    if last - first < 12 * 60 * 60:
        return f"{day(first, zone, year=False)} {start:%H:%M}", f"{end:%H:%M}"
    return day(first, zone, start.year != end.year), day(last, zone, start.year != end.year)


def figure(measure: Measure, value: int) -> str:
    """A leaderboard value as a picture shows it. A rate is given in tenths, and shown as "+1.5"."""
    if measure is Measure.RATE:
        return f"{value / 10:+,.1f}" if value else "0.0"
    return f"{value:+,}" if measure is Measure.NET and value else f"{value:,}"


def standing_line(standing: Standing, name: str, measure: Measure, is_you: bool = False) -> str:
    # A number and a full stop would make a list, which Discord numbers afresh, losing the ties.
    medal = None if standing.is_unfinished else MEDALS.get(standing.rank)
    rank = medal or f"`{ordinal(standing.rank)}`"
    value = figure(measure, standing.value).replace("-", "−")
    moved = standing.movement
    return dotted(
        f"{rank} {plain(name)}{' (you)' if is_you else ''} **{value}**",
        "unfinished" if standing.is_unfinished else None,
        counted(standing.tally.hands, "hand") if measure is Measure.RATE else None,
        f"{'▲' if moved > 0 else '▼'}{abs(moved)}" if moved else None,
    )


def standing_lines(
    standings: Iterable[Standing], people: Mapping[int, Player], measure: Measure
) -> list[str]:
    return [standing_line(one, people[one.player].name, measure) for one in standings]


def champions(names: Sequence[str]) -> str:
    if len(names) > 2:
        return f"{len(names):,} tied players"
    return " and ".join(map(plain, names)) or "nobody"


def gain(net: int, points: int) -> str:
    """A result in words, such as "+1,240" or "−50, +3 points"."""
    if not points:
        return signed(net)
    scored = f"{signed(points)} {'point' if abs(points) == 1 else 'points'}"
    return f"{signed(net)}, {scored}" if net else scored


def fitted(listing: Sequence[str], room: int, rest: str) -> tuple[str, bool]:
    """Join as many lines as fit in `room` characters, and say whether any were left out.

    If some were, the last line counts them, as in "…and 3 more `rest`".
    """
    if len(whole := "\n".join(listing)) <= room:
        return whole, False
    kept = whole[: max(0, room - len(rest) - 20)].split("\n")[:-1]
    return "\n".join([*kept, f"…and {len(listing) - len(kept):,} more {rest}"]), True


def as_file(listing: list[str]) -> bytes:
    """A message's lines as the contents of a text file, without their Markdown."""
    return re.sub(r"\\(.)|[*`\u200b]", r"\1", "\n".join(listing)).encode()
