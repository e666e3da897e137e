"""The bluffs that are allowed for in an opponent's range, however strongly they have played.

A bettor who bluffs in proportion to the pot odds makes calling and folding equally good, so the
share of bluffs is a multiple of those odds. A bluff is a hand of any cards.
"""

from collections.abc import Collection
from functools import cache

from bot.computer.rule_of_thumb.model import HandModel, Wins
from bot.computer.rule_of_thumb.spot import Spot, against_all

# These are the multiples, by how the bettor has drawn. Higher ones win more from bluffers, and pay
# off honest players more.
BEFORE_THE_FIRST_DRAW = 1.5
NEVER_DREW = 2.5  # few hands are dealt pat
NOW_PAT = 1.3
# This one goes by how many times they have drawn. Their range already includes their missed draws.
STILL_DRAWING = {1: 1.1, 2: 0.8, 3: 0.6}
MOST_BLUFFS = 0.8
WHILE_DRAWS_REMAIN = 0.5  # a drawing hand must call again before it beats a bluff
# The share of bluffs is multiplied by this for each player beyond two, except in a raising war.
EACH_FURTHER_OPPONENT = 0.7
# Several great hands at once are rare, so in a raising war wild players are taken to be this many
# times as common.
WILDER_IN_A_RAISING_WAR = 200


@cache
def wins_against_any_cards(model: HandModel) -> Wins:
    return model.beats @ model.keeping((), 1)


def wins_allowing_for_bluffs(spot: Spot, bettors: Collection[int], pot_odds: float) -> Wins:
    """For each grade of final hand, its chance of beating the players in the pot, who may bluff.

    The possible bluffers are `bettors`, anyone who has stood pat at every draw so far, and everyone
    once a multiway round has had three bets or raises. The higher `pot_odds` are, the more often
    they are taken to bluff.
    """
    is_war, ranges = spot.is_raising_war, spot.ranges
    wilder = WILDER_IN_A_RAISING_WAR if is_war else 1
    each = {player: ranges[player].wins_against_if_wilder(wilder) for player in spot.contenders}
    bluffers = [p for p in each if p in bettors or is_war or set(ranges[p].drawn) == {0}]
    as_played = against_all(each.values())
    if not bluffers:
        return as_played
    multiple = min(_multiple(ranges[player].drawn, spot.view.draws_left) for player in bluffers)
    bluffs = min(multiple * pot_odds, MOST_BLUFFS)
    if not is_war:
        # Paying off a big bet costs far more, so there the size of the table counts too.
        players = len(each) + 1 if spot.is_limit else len(ranges)
        bluffs *= EACH_FURTHER_OPPONENT ** (players - 2)
    if_bluffing = each | dict.fromkeys(bluffers, wins_against_any_cards(spot.model))
    return (1 - bluffs) * as_played + bluffs * against_all(if_bluffing.values())


def _multiple(drawn: tuple[int, ...], draws_left: int) -> float:
    if not any(drawn):
        return NEVER_DREW if drawn else BEFORE_THE_FIRST_DRAW
    multiple = STILL_DRAWING[sum(map(bool, drawn))] if drawn[-1] else NOW_PAT
    return multiple * WHILE_DRAWS_REMAIN if draws_left else multiple
