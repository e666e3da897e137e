"""The rules of thumb for betting. Each gives a margin, which is positive if a hand passes it.

A rule is applied to the player's own cards to choose a move. It is also applied to every hand that
an opponent might hold, to learn from the opponent's moves. A margin is a share of the pot, or of
all starting hands.
"""

from typing import Protocol, TypeVar

import numpy as np

from bot.computer.rule_of_thumb.bluffs import wins_against_any_cards, wins_allowing_for_bluffs
from bot.computer.rule_of_thumb.model import Array, Wins
from bot.computer.rule_of_thumb.spot import Spot, against_all

BET_SHARE = 0.5  # of the pot, whatever the hand, so that the size gives nothing away
# The share of starting hands worth a raise, by how many players are still to act. The first
# figure is for a pot in which all the others have limped.
OPENS = (0.35, 0.8, 0.45, 0.33, 0.26, 0.21, 0.18)
EACH_FURTHER_LIMPER, EACH_RAISE = 0.8, 0.5  # each multiplies such a share
BUTTON_OPENS = OPENS[2]
PLAYABLE = 0.8  # the share of starting hands that are ever played while more betting is to come
# How far above an even share of the pot a hand must be, if called, to raise.
EDGE_TO_RAISE = 0.1
EDGE_TO_RERAISE_FIRST_ROUND = 0.04
EDGE_TO_RAISE_BIG = 0.08  # more for each raise so far, where a reraise can take the whole stack
FOLD_EQUITY = 0.05  # a bet needs this much less while draws remain, as opponents may fold
# A caller wants this much over the pot odds against a range, since a bet comes from its top.
RESPECT_FOR_A_BET = 0.1
SUSPECTED_BLUFFS = 0.25  # as a share of that range
# Later bets favour the hands that end up best, so a draw's win chances are raised to this power.
WIN_CHANCE_EXPONENT = 1.3
# A caller expects a bet in each later round, but pays only this part of the last one, since a
# hand that has missed can fold.
PART_OF_THE_LAST_BET = 0.4
COST_OF_A_PLAYER_BEHIND = 0.01  # who has yet to act, and may raise
COST_OF_DRAWING_FIRST = 0.02
POT_ODDS_AT_A_DRAW = 0.1  # no bet is faced, but the draw allows for some bluffs
# A bet's size allows a player to fold some of their range, and they fold this part of that. It is
# under 1 because, while draws remain, a hand's equity against its own range understates its place
# in that range.
SHARE_OF_ALLOWED_FOLDS = 0.75
HOPELESS = 0.18  # a hand with less than this share gives up little by bluffing
MOST_BLUFFING = 0.5  # the most often that a hopeless hand bluffs after the last draw
DOUBT = 0.05  # the margin at which about three players in four follow a rule

Figure = TypeVar("Figure", float, Array, covariant=True)


class Hands(Protocol[Figure]):
    """The hand or hands that a rule of thumb is applied to.

    A `Situation` gives one figure, for the player's own cards. A `Spot` gives an array, with a
    figure for each kind of hand that they might have.
    """

    def share(self, wins: Wins) -> Figure: ...

    @property
    def starting_rank(self) -> Figure: ...


def how_often(margin: Array, doubt: float = DOUBT) -> Array:
    """The chance that a player makes a move, given the margin by which their hand passes its rule.

    The chance is a half at a margin of 0, and about three in four at a margin of `doubt`.
    """
    chances: Array = (1 + np.tanh(margin / (2 * doubt))) / 2
    return chances


def _lesser(first: Figure, second: Figure) -> Figure:
    lesser: Figure = np.minimum(first, second)
    return lesser


def among_best(hands: Hands[Figure], best: float) -> Figure:
    """How far a starting hand is inside the `best` share of all starting hands.

    The result is a share of all starting hands, and is negative for a hand that is outside.
    """
    return hands.starting_rank - (1 - best)


def opening_range(spot: Spot, size: float = BET_SHARE) -> float:
    """The share of starting hands with which this seat opens, by a raise of `size` pots."""
    opens, limpers = OPENS[len(spot.yet_to_act)], len(spot.opponents) - len(spot.yet_to_act)
    if limpers:
        opens = min(opens, OPENS[0]) * EACH_FURTHER_LIMPER ** (limpers - 1)
    return opens / float(max(1, size / BET_SHARE) ** 0.5)


def pot_odds_of(size: float) -> float:
    """The share of the pot that a call must win to break even, against a bet of `size` pots."""
    return size / (1 + 2 * size)


def wins_if_called(spot: Spot, size: float) -> Wins:
    """For each grade of final hand, its chance of beating those who call a bet of `size` pots."""
    honest, bluffing = spot.own_range.wins_against, wins_against_any_cards(spot.model)
    shares = spot.share((1 - SUSPECTED_BLUFFS) * honest + SUSPECTED_BLUFFS * bluffing)
    calls = how_often(shares - pot_odds_of(size) - RESPECT_FOR_A_BET)
    return against_all(spot.ranges[p].wins_against_part(calls) for p in spot.contenders)


def even_share(spot: Spot) -> float:
    return 1 / (len(spot.contenders) + 1)


def raise_margin(spot: Spot, hands: Hands[Figure], size: float) -> Figure:
    """How far a hand is above the weakest that is worth a value bet or raise of `size` pots.

    The result is a share of the pot or, before anyone has opened, a share of all starting hands.
    """
    if spot.is_unopened:
        return among_best(hands, opening_range(spot, size))
    return hands.share(wins_if_called(spot, size)) - even_share(spot) - _edge_to_raise(spot)


def _edge_to_raise(spot: Spot) -> float:
    if not spot.view.to_call:
        return -FOLD_EQUITY if spot.view.draws_left else 0
    edge = EDGE_TO_RAISE if spot.view.street else EDGE_TO_RERAISE_FIRST_ROUND
    return edge + (0 if spot.is_limit else EDGE_TO_RAISE_BIG * min(len(spot.raisers), 3))


def share_needed(spot: Spot) -> float:
    """The share of the pot that a call must win to break even, given the bets that may follow."""
    view = spot.view
    if not view.draws_left or not spot.has_betting_to_come:
        return view.pot_odds
    pot = view.pot + view.to_call
    *bets, last_bet = (
        view.setup.bet_size(street) if spot.is_limit else BET_SHARE * pot
        for street in range(view.street + 1, view.rules.game.draws + 1)
    )
    later = min(sum(bets) + PART_OF_THE_LAST_BET * last_bet, view.stacks[spot.me] - view.to_call)
    return (
        (view.to_call + later) / (pot + later * (len(spot.contenders) + 1))
        + COST_OF_A_PLAYER_BEHIND * len(spot.yet_to_act)
        + COST_OF_DRAWING_FIRST * (spot.me < max(spot.contenders))
    )


def playable_range(spot: Spot) -> float:
    """The share of starting hands that are good enough to call with here, given the pot odds."""
    # A player with no chips in the pot plays no more than the button opens, and fewer if raised.
    return PLAYABLE if spot.view.bets[spot.me] else BUTTON_OPENS * EACH_RAISE ** len(spot.raisers)


def _if_playable(spot: Spot, hands: Hands[Figure], margin: Figure) -> Figure:
    """Before the first draw, cap `margin` at how far the hand is inside `playable_range`.

    After a draw, or if no more betting can follow, `margin` is returned as it is.
    """
    if spot.view.street or not spot.has_betting_to_come:
        return margin
    return _lesser(margin, among_best(hands, playable_range(spot)))


def price_margin(spot: Spot, hands: Hands[Figure]) -> Figure:
    """The share of the pot that a hand expects, less the share that it needs to call.

    The opponents are taken to hold the hands that their play has represented.
    """
    margin = hands.share(spot.wins_against(spot.contenders)) - share_needed(spot)
    return _if_playable(spot, hands, margin)


def defence_margin(spot: Spot, hands: Hands[Figure]) -> Figure:
    """How far a hand is above the weakest that must call to keep bluffs from winning too often.

    The result is a share of the pot. The hand must beat enough bluffs, and be above the part of its
    range that can fold.
    """
    pot_odds = spot.view.pot_odds
    wins = wins_allowing_for_bluffs(spot, spot.raisers, pot_odds)
    # A bluff breaks even if everyone folds this often, and the players share the defence.
    all_fold = pot_odds / (1 - pot_odds)
    defenders = len(spot.opponents) if spot.view.street else len(spot.ranges) - 1
    may_fold = all_fold ** (1 / defenders) * SHARE_OF_ALLOWED_FOLDS
    margin = _lesser(
        hands.share(wins) - share_needed(spot), hands.share(spot.own_range.wins_against) - may_fold
    )
    return _if_playable(spot, hands, margin)


def can_bluff(spot: Spot) -> bool:
    """Whether a bluff could work: after a draw, against one opponent, with chips left to bet."""
    return len(spot.opponents) == 1 and spot.view.street > 0 and spot.has_betting_to_come


def hopeless_margin(spot: Spot, hands: Hands[Figure]) -> Figure:
    """How far a hand's share of the pot is below `HOPELESS`, under which a bluff costs little."""
    return HOPELESS - hands.share(spot.wins_against(spot.opponents))


def bluff_rate(spot: Spot, size: float) -> float:
    """How often a hand with almost no chance bluffs `size` times the pot. It is 0 facing a bet."""
    if spot.view.to_call or not can_bluff(spot):
        return 0
    if spot.own_range.is_pat and not spot.ranges[spot.opponents[0]].is_pat:
        return 1  # standing pat on such a hand was a bluff, which only a bet can complete
    if spot.view.draws_left:
        return 0
    # With bluffs in proportion to the pot odds, the opponent gains nothing by folding more.
    own = spot.own_range
    value = own.chance_of(raise_margin(spot, spot, size) > 0)
    hopeless = own.chance_of(hopeless_margin(spot, spot) > 0)
    bluffs = value * size / (1 + size)
    return round(min(bluffs / hopeless, MOST_BLUFFING), 2) if hopeless else 0


def wins_at_a_draw(spot: Spot) -> Wins:
    """For each grade of final hand, the chance of winning that is used to choose a discard.

    It allows for bluffs and, if more betting can follow, gives extra weight to the best hands.
    """
    wins = wins_allowing_for_bluffs(spot, spot.opponents, POT_ODDS_AT_A_DRAW)
    return wins**WIN_CHANCE_EXPONENT if spot.has_betting_to_come else wins
