"""Which bucket a hand is in, which cards it keeps, and where a draw leads.

A bucket is a group of similar hands that the solver plays alike. Each player's cards are treated as
coming from a deck of their own, less the cards that they keep. So a bucket is all that matters
about a hand, and the solver can work on all hands at once.
"""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
from cachetools import cached
from numpy.typing import ArrayLike, NDArray

from bot.computer.solver.games import SolvedGame
from bot.poker.cards import DECK, RANKS, SUITS, Cards, rank_of, suit_of

Vector: TypeAlias = NDArray[np.float32]  # a number for each bucket, unless said otherwise

# For each card and suit: the bit of the card's rank, if the card is of that suit.
_BITS = np.array([[(suit_of(c) == s) << rank_of(c) for s in range(len(SUITS))] for c in DECK])
_PLACES = 1 << len(RANKS) * np.arange(len(SUITS))


def keys_of(cards: ArrayLike) -> NDArray[np.int64]:
    """A number for each set of cards, which is the same for sets that differ by swapping suits."""
    return np.asarray(np.sort(_BITS[np.asarray(cards, np.intp)].sum(axis=-2)) @ _PLACES)


def showdown_shares(opponent: Vector) -> Vector:
    """Each bucket's share of the pot against a range, after the last draw. Lower buckets win."""
    return np.asarray(opponent.sum() - opponent.cumsum() + opponent / 2)


class Buckets:
    """A game's hands, grouped into buckets of similar hands that the solver plays alike.

    There is one set of buckets for before the last draw, and another for after it.
    """

    def __init__(self, game: SolvedGame, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._hand_size = game.rules.game.hand_size
        self._last_street = len(game.most_drawn)
        self.hands, self.keeps = _sorted_keys(self._hand_size, arrays)
        self.of_hand = arrays["of_hand"]  # before and after the last draw
        self.worth = arrays["worth"]  # by draw and keep
        self._outcome_of = arrays["outcome_of"]  # by keep: its row of the outcomes
        last = arrays["last_outcomes"]
        # A game with one draw never needs its early outcomes, which take megabytes.
        self._outcomes = arrays["early_outcomes"] if self._last_street > 1 else last, last
        self.dealt: Vector = arrays["dealt"]
        self.typical: Vector = arrays["typical"]  # the hands at a showdown if nobody ever bets
        # For each draw, by the number of cards, the bucket before and the bucket after: a chance.
        self.draws = [_adding_to_one(arrays[f"draw{n}"]) for n in range(self._last_street)]

    def of(self, cards: Cards, draws_made: int) -> int:
        place = self.hands.searchsorted(keys_of(cards))
        return int(self.of_hand[int(draws_made == self._last_street), place])

    def best_keep(self, cards: Cards, street: int, counts: range) -> Cards:
        """The best cards to keep, ignoring the betting, if the number drawn is in `counts`."""
        if not any(counts):
            return cards
        by_size = [list(combinations(cards, len(cards) - count)) for count in counts]
        keys = np.concatenate([keys_of(keeps) for keeps in by_size])
        best = self.worth[street - 1, self.keeps.searchsorted(keys)].argmax()
        return [kept for keeps in by_size for kept in keeps][int(best)]

    def outcomes(self, kept: Cards, street: int) -> Vector:
        """The chance of each bucket after keeping these cards at this draw."""
        outcomes = self._outcomes[street == self._last_street]
        if len(kept) == self._hand_size:
            return np.eye(1, outcomes.shape[1], self.of(kept, street), np.float32).ravel()
        return _adding_to_one(outcomes[self._outcome_of[self.keeps.searchsorted(keys_of(kept))]])

    def best_values(self, at_showdown: Vector, draws_made: int) -> Vector:
        """Each bucket's expected value if it makes the best draws, and there is no more betting.

        `at_showdown` has the value of each bucket after the last draw, and the result is in its
        unit.
        """
        values = at_showdown
        for draw in reversed(self.draws[draws_made:]):
            values = (draw @ values).max(axis=0)
        return values

    def drawn_out(self, held: Vector, draws_made: int, against: Vector) -> Vector:
        """The chance of each bucket at the showdown, for a player whose range is now `held`.

        They make the draws that do best against `against`, the opponent's range at the showdown.
        """
        wins = showdown_shares(against)
        for made, draw in enumerate(self.draws[draws_made:], start=draws_made + 1):
            counts = (draw @ self.best_values(wins, made)).argmax(axis=0)
            held = held @ draw[counts, np.arange(len(counts))]
        return held


@cached({}, key=lambda hand_size, _: hand_size)
def _sorted_keys(
    hand_size: int, arrays: Mapping[str, NDArray[Any]]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The keys of all hands and of all keeps, which games with the same size of hand share."""
    return arrays["hand_steps"].cumsum(), arrays["keep_steps"].cumsum()


def _adding_to_one(saved: NDArray[np.float16]) -> Vector:
    """The saved chances, scaled to add up to one again after their rounding."""
    chances = saved.astype(np.float32)
    return np.asarray(chances / chances.sum(axis=-1, keepdims=True))
