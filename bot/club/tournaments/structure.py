"""When a level ends, and how levels of hands are fitted to the length that the host chose.

The stakes climb the steps in `levels.py` so as to reach, at the planned end, a step at which a
game cannot go on for long. Each level is planned as it begins, from how long hands have taken.
A quick table gets more hands at each step. A slow one skips steps, though the stakes never more
than double, and if that is not enough it gets levels that are shorter than an orbit.
"""

from collections.abc import Mapping
from math import log10, sqrt
from statistics import geometric_mean

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.tables.balancing import tables_of
from bot.club.tables.state import Table
from bot.club.tournaments import level_clock
from bot.club.tournaments.announcements import LevelUp
from bot.club.tournaments.hand_for_hand import tables_in_a_hand
from bot.club.tournaments.levels import BIG_BLINDS, highest_step_after
from bot.club.tournaments.state import LevelPlan, Tournament
from bot.club.tournaments.terms import Terms
from bot.poker.games import Betting

LEAST_HANDS, MAX_HANDS = 2, 40
# What follows was fitted by simulation; `tests/benchmarks/tournaments.py` checks it.
_FIRST_GUESS_HAND_SECONDS = {Betting.LIMIT: 120, Betting.POT_LIMIT: 60, Betting.NO_LIMIT: 60}
# How many big blinds all the chips should come to at the planned end, divided by the square root of
# the number of hands that fit. The big blinds are those of `BIG_BLINDS`.
_FINAL_DEPTH = {Betting.LIMIT: 5.3, Betting.POT_LIMIT: 1.2, Betting.NO_LIMIT: 1.1}
# Above 1 the stakes rise slowly at first, so that a loose game does not end far too soon.
_CURVE = 1.5


def plan_first_level(tournament: Tournament) -> None:
    if not tournament.terms.minutes:
        orbit = min(len(tournament.entries), tournament.terms.table.seats)
        guess = _for_the_games(tournament, _FIRST_GUESS_HAND_SECONDS)
        tournament.plan = _plan(tournament, 1, orbit, guess)


def hands_left(state: SavedState, tournament: Tournament) -> int | None:
    """The hands left in the level at the table that is furthest behind.

    This is None if levels go by minutes, or if no table can deal.
    """
    if (plan := tournament.plan) is None:
        return None
    left = (
        max(plan.hands, len(table.seats) if plan.lasts_an_orbit else 0)
        - tournament.hands_in_level[table.id]
        for table in _playing(state, tournament)
    )
    return max(left, default=None)


async def raise_level_if_due(change: Change, tournament: Tournament) -> None:
    step_before = tournament.step
    if plan := tournament.plan:
        if (left := hands_left(change, tournament)) is None or left > 0:
            return
        playing = _playing(change, tournament)
        hands = min(tournament.hands_in_level[table.id] for table in playing)
        # A few hands are a small sample, so the earlier estimate keeps a third of the weight.
        hand_seconds = (plan.hand_seconds + 2 * (tournament.played - plan.began) / hands) / 3
        orbit = max(len(table.seats) for table in playing)
        tournament.plan = _plan(tournament, tournament.next_step, orbit, max(1, hand_seconds))
        # A hand in play keeps the old stakes, and so does not count.
        in_play = tables_in_a_hand(change, tournament)
        tournament.hands_in_level = {t: -1 if t in in_play else 0 for t in tournament.tables}
    elif level_clock.seconds_left_in_level(tournament) > 0:
        return
    has_risen = (tournament.step if plan else tournament.next_step) > step_before
    tournament.level += 1
    if not has_risen:
        tournament.levels_without_rise += 1
        return
    for table in tables_of(change, tournament.event):
        level_up = LevelUp(tournament.id, tournament.level)
        await change.announce(tournament.guild, table.channel, level_up)


def _playing(state: SavedState, tournament: Tournament) -> list[Table]:
    return [table for table in tables_of(state, tournament.event) if len(table.seats) > 1]


def _for_the_games(tournament: Tournament, by_betting: Mapping[Betting, float]) -> float:
    """The geometric mean, over the tournament's games, of the value for each one's betting."""
    return geometric_mean(by_betting[v.betting] for v in tournament.terms.table.variants)


def steps_to_final(tournament: Tournament, hand_seconds: float) -> float:
    """By how many steps the stakes must rise for the tournament to end at its planned length.

    `hand_seconds` is how long a hand is expected to take.
    """
    hands = tournament.terms.playing_seconds / hand_seconds
    final_big_blind = tournament.chips / (_for_the_games(tournament, _FINAL_DEPTH) * sqrt(hands))
    return max(1, len(BIG_BLINDS) * log10(final_big_blind / BIG_BLINDS[0]))


def fewest_levels(terms: Terms, step: int, steps_to_climb: float) -> int:
    """The fewest blind levels, counting the one at `step`, before the final stakes are reached.

    The final stakes are `steps_to_climb` steps above the first step.
    """
    levels = 1
    while (step := highest_step_after(terms, step)) < 1 + steps_to_climb:
        levels += 1
    return levels


def _plan(tournament: Tournament, step: int, orbit: int, hand_seconds: float) -> LevelPlan:
    terms, now = tournament.terms, tournament.played
    end, steps_to_climb = terms.playing_seconds, steps_to_final(tournament, hand_seconds)
    most_hands = round((end - now) / hand_seconds / fewest_levels(terms, step, steps_to_climb))
    if most_hands < orbit:
        hands, next_step = max(most_hands, LEAST_HANDS), highest_step_after(terms, step)
        return LevelPlan(step, next_step, hands, now, hand_seconds, lasts_an_orbit=False)
    next_step_due = end * (step / steps_to_climb) ** (1 / _CURVE)
    hands = min(max(round((next_step_due - now) / hand_seconds), LEAST_HANDS), MAX_HANDS)
    # The next level gets the step that is due half an orbit into it.
    then = now + (max(hands, orbit) + orbit / 2) * hand_seconds
    due_then = 1 + round(steps_to_climb * (then / end) ** _CURVE)
    return LevelPlan(step, max(step + 1, due_then), hands, now, hand_seconds)
