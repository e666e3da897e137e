"""Ranks starting hands from 0 to 1, by the share of all dealt hands that are worse."""

import random
from bisect import bisect_left
from functools import cache

import numpy as np

from bot.computer.rule_of_thumb.model import ByHolding, Wins
from bot.computer.rule_of_thumb.ranges import any_hand, model_for
from bot.poker.cards import DECK
from bot.poker.games import Game, Rules

_SAMPLED_DEALS = 600


@cache
def starting_wins(game: Game) -> Wins:
    """For each grade (a group of similar final hands), its chance of beating two random hands.

    A starting hand is ranked by the chance that it can expect once it has drawn. Two random hands
    are about as hard to beat as one that is worth playing.
    """
    return any_hand(game).wins_against ** 2


@cache
def ranks_of_holdings(game: Game) -> ByHolding:
    model = model_for(game)
    shares = model.shares(starting_wins(game), game.draws)
    _, places = np.unique(shares.ravel(), return_inverse=True)
    dealt = np.bincount(places, model.dealt.ravel())
    ranks: ByHolding = (dealt.cumsum() - dealt / 2).astype(np.float32)[places]
    return ranks.reshape(shares.shape)


def rank_of_share(game: Game, share: float) -> float:
    """The fraction of dealt hands that win under `share` of the pot against two random hands."""
    return bisect_left(_sampled_shares(game), share) / _SAMPLED_DEALS


@cache
def _sampled_shares(game: Game) -> list[float]:
    """The share of the pot that each of a sample of dealt hands wins, lowest first.

    Each plays against two random hands. Real cards have more ways to draw than the model's
    `Holding`s have, so they are ranked against real cards.
    """
    model, rng, rules = model_for(game), random.Random(0), Rules(game.key)
    deals = (game.ordered(rng.sample(DECK, game.hand_size)) for _ in range(_SAMPLED_DEALS))
    ways = (model.ways_to_draw(cards, game.draws, rules) for cards in deals)
    return sorted(float((way.distributions @ starting_wins(game)).max()) for way in ways)
