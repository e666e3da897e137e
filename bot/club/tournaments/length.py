"""Whether a tournament can be expected to last as long as its host chose."""

from math import ceil
from statistics import mean

from bot.club.tables.balancing import tables_needed
from bot.club.tournaments import structure
from bot.club.tournaments.levels import options_at
from bot.club.tournaments.state import Tournament
from bot.poker.games import GAMES

_TOLERANCE = 0.2
_ROUNDED_TO_MINUTES = 5
# These three were fitted to `tests/benchmarks/tournaments.py`.
_SECONDS_A_DECISION = 6
_DECISIONS_A_DRAW = 1.2  # for each player dealt in, including the betting after the draw
_BIG_BLINDS_A_HAND = 6  # how much a stack typically rises or falls


def likely_minutes_if_not_as_chosen(tournament: Tournament) -> int | None:
    """The tournament's likely length in minutes, if that is far from what the host chose.

    The estimate is for the players who have entered so far. It is None if the levels can be fitted
    to the chosen length, if they last a fixed number of minutes, or if fewer than two have entered.
    """
    terms = tournament.terms
    if terms.minutes or len(tournament.entries) < 2:
        return None
    hand_seconds = _hand_seconds(tournament)
    steps = structure.steps_to_final(tournament, hand_seconds)
    # Once the stakes are high enough, it takes about a level to empty each table.
    tables = tables_needed(len(tournament.entries), terms.table.seats)
    fewest_hands = structure.LEAST_HANDS * (structure.fewest_levels(terms, 1, steps) + tables)
    # Short stacks end a game even if the stakes never rise.
    swings = tournament.chips / options_at(terms, 1).blinds.big / _BIG_BLINDS_A_HAND
    most_hands = min(structure.MAX_HANDS * (1 + steps), swings**2)
    chosen = terms.playing_seconds
    seconds = min(max(chosen, fewest_hands * hand_seconds), most_hands * hand_seconds)
    if abs(seconds / chosen - 1) <= _TOLERANCE:
        return None
    minutes = terms.planned_minutes * seconds / chosen
    return _ROUNDED_TO_MINUTES * ceil(minutes / _ROUNDED_TO_MINUTES)


def _hand_seconds(tournament: Tournament) -> float:
    table, field = tournament.terms.table, len(tournament.entries)
    players = ceil(field / tables_needed(field, table.seats))
    draws = mean(GAMES[variant.game].draws for variant in table.variants)
    return table.pause + _SECONDS_A_DECISION * players * (1 + _DECISIONS_A_DRAW * draws)
