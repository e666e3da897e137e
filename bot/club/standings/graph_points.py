"""Running winnings over a period, and stacks over a tournament, for graphs."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from bot.club.standings.leaderboard import Period
from bot.store.sql import Sql
from bot.store.standings import net_changes, sessions
from bot.store.standings.net_changes import NetChange
from bot.store.standings.sessions import Session
from bot.store.standings.tallies import Tally

# Past this many hands for one player, a graph steps by session, or shows the end of one session.
MOST_HANDS = 1_000
_MOST_SESSION_STEPS = 400


class GraphPoints(NamedTuple):
    points: dict[int, tuple[int, ...]]  # for each player, at the same steps
    first_at: int = 0
    last_at: int = 0


async def graph_points(
    sql: Sql, period: Period, totals: Mapping[int, Tally], game: str | None = None
) -> GraphPoints:
    """Each player's running net winnings over the period, ending at their net in `totals`."""
    span = period.span
    if period.session or all(tally.hands <= MOST_HANDS for tally in totals.values()):
        taken = {p: await net_changes.by_hand(sql, p, span, game, MOST_HANDS + 1) for p in totals}
        left_out = max((t[-1].id for t in taken.values() if len(t) > MOST_HANDS), default=0)
        taken = {p: [step for step in t if step.id > left_out] for p, t in taken.items()}
    else:
        season = period.season_id
        every = 1 + await sessions.id_range(sql, period.guild, season) // _MOST_SESSION_STEPS
        taken = {p: await net_changes.by_session(sql, p, span, game, every) for p in totals}
        began = {s.id: s.at for s in sorted((s for t in taken.values() for s in t), reverse=True)}
        taken = {p: [step._replace(at=began[step.id]) for step in t] for p, t in taken.items()}
    for player in totals:
        taken[player] += await net_changes.adjusted(sql, player, span, game)
    return _lined_up(taken, totals)


def _lined_up(taken: Mapping[int, list[NetChange]], totals: Mapping[int, Tally]) -> GraphPoints:
    """Turn each player's wins and losses into running totals that end at their net in `totals`.

    Every player gets a point at the same moments, so that the graph's lines share one axis.
    """
    moments = sorted({(step.at, step.id) for own in taken.values() for step in own})
    if not moments:
        return GraphPoints({})
    points = {}
    for player, own in taken.items():
        gains = dict.fromkeys(moments, 0)
        for step in own:
            gains[step.at, step.id] += step.net
        start = totals[player].net - sum(gains.values())
        points[player] = tuple(accumulate(gains.values(), initial=start))
    return GraphPoints(points, moments[0][0], moments[-1][0])


async def tournament_stacks(
    sql: Sql, session: Session, players: Iterable[int], starting_stack: int
) -> dict[int, tuple[int, ...]]:
    """Each player's stack at the start, and after each hand that any of them was dealt into."""
    nets = {
        player: {step.id: step.net for step in await net_changes.in_session(sql, player, session)}
        for player in players
    }
    hands = sorted({hand for own in nets.values() for hand in own})
    if not hands:
        return {}
    stacks = {}
    for player, own in nets.items():
        line = [starting_stack]
        for hand in hands:
            # Whoever is dealt in after losing all their chips has re-entered.
            line.append((line[-1] or starting_stack) + own[hand] if hand in own else line[-1])
        stacks[player] = tuple(line)
    return stacks
