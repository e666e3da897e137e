"""A quick estimate of how hands develop in one game, for oneself and for opponents.

Final hands of similar strength are grouped into grades, numbered from the best. Hands that are
still drawing are grouped into holdings, by what they draw to and by their grade as they stand.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.computer.guides.guide import DrawGuide
from bot.poker.cards import Cards
from bot.poker.games import Game, Rules

Array: TypeAlias = NDArray[np.floating]
Distribution: TypeAlias = Array  # the chance of ending in each grade
Wins: TypeAlias = Array  # for each grade, its chance of winning a showdown
ByHolding: TypeAlias = Array  # a figure for each holding


def grade_beats(grades: int) -> Array:
    """A matrix that compares grades of hand: 1 where the row beats the column, 0.5 for a tie."""
    return np.triu(np.ones((grades, grades), np.float32)) - np.eye(grades, dtype=np.float32) / 2


class WaysToDraw(NamedTuple):
    keeps: list[Cards]  # the first is the whole hand
    distributions: Array  # a row for each


class HandModel(ABC):
    """How the hands of one game develop from the deal to the showdown.

    In a split game, a `Distribution` lists the chances of the low's grades and then of the
    badugi's, and each half adds up to 0.5.
    """

    game: Game
    beats: Array  # multiplied by an opponent's distribution, it gives the wins against them

    def shares(self, wins: Wins, draws_left: int) -> ByHolding:
        """The share of the pot that each holding wins by the better of standing pat and drawing.

        `wins` has the chance of winning the showdown with each grade of final hand.
        """
        standing = self.shares_standing(wins)
        if not draws_left:
            return standing
        return np.maximum(standing, self.shares_drawing(wins, draws_left))

    def ways_to_draw(self, cards: Cards, draws_left: int, rules: Rules) -> WaysToDraw:
        keeps = [cards, *self.keeps(cards, draws_left, rules)] if draws_left else [cards]
        return WaysToDraw(keeps, np.array([self.keeping(kept, draws_left) for kept in keeps]))

    @property
    @abstractmethod
    def dealt(self) -> ByHolding:
        """The chance of being dealt each holding."""

    @property
    @abstractmethod
    def usual_draws(self) -> ByHolding:
        """How many cards a sensible player takes with each holding, if they do not stand pat."""

    @abstractmethod
    def shares_standing(self, wins: Wins) -> ByHolding:
        """The share of the pot that each holding wins as it stands."""

    @abstractmethod
    def shares_drawing(self, wins: Wins, draws_left: int) -> ByHolding:
        """The share of the pot that each holding wins by its usual draw."""

    @abstractmethod
    def final(self, chances: ByHolding, draws_left: int) -> Distribution:
        """The chance of each grade of final hand, for a player who makes the usual draws.

        `chances` has the chance that they have each holding now.
        """

    @abstractmethod
    def after_draw(self, chances: ByHolding, drawn: int, is_last_draw: bool) -> ByHolding:
        """The chance of each holding after taking `drawn` cards, given the `chances` before."""

    @abstractmethod
    def keeps(self, cards: Cards, draws_left: int, rules: Rules) -> Iterator[Cards]:
        """The sets of cards to keep that are worth comparing with standing pat."""

    @abstractmethod
    def keeping(self, kept: Cards, draws_left: int) -> Distribution:
        """The chance of each grade of final hand, after drawing to `kept`.

        If `kept` is a whole hand, the player stands pat.
        """


class Holding(NamedTuple):
    """A group of similar hands: those that draw to the same cards, and are now equally strong."""

    draws_to: int  # encoded by each model
    grade: int


class RankingModel(HandModel):
    """A `HandModel` for a game whose pot is not split.

    Kept cards are a bit mask, which each subclass encodes in its own way.
    """

    def __init__(self, guide: DrawGuide, worst_scores: list[int]) -> None:
        """Divide hands into grades of strength, each of which ends at one of `worst_scores`.

        One more grade holds all the hands that are worse still.
        """
        self.guide, self.game, self._worst_scores = guide, guide.game, worst_scores
        self.grades = len(worst_scores) + 1
        self.beats = grade_beats(self.grades)
        self.certain = np.eye(self.grades, dtype=np.float32)
        self.drawing_to = lru_cache(maxsize=512)(self._drawing_to)
        self.distribution_drawing_to = lru_cache(maxsize=1024)(self._distribution_drawing_to)
        self._if_drawing = cache(self._distributions_if_drawing)
        self._as_usual = cache(self._distributions_as_usual)
        self._transitions = cache(self._keeps_and_outcomes)

    def grade_of_score(self, score: int) -> int:
        return bisect_left(self._worst_scores, score)

    def distribution_standing(self, cards: Cards) -> Distribution:
        distribution: Distribution = self.certain[self.grade_of_score(self.guide.ranking.of(cards))]
        return distribution

    @cached_property
    def _grade_of_each(self) -> NDArray[np.intp]:
        return np.array([holding.grade for holding in self.holdings])

    def stands_pat(self, draws_left: int) -> NDArray[np.bool_]:
        """For each holding, whether a sensible player usually stands pat on it."""
        worst = self.grade_of_score(self.guide.worst_pat_score(draws_left))
        return self._grade_of_each <= (worst if draws_left else self.grades)

    @property
    def dealt(self) -> ByHolding:
        return self.drawing_to(0, False)

    @cached_property
    def usual_draws(self) -> ByHolding:
        return np.array(list(map(self.usual_draw, self.holdings)), np.float32)

    def shares_standing(self, wins: Wins) -> ByHolding:
        return wins[self._grade_of_each]

    def shares_drawing(self, wins: Wins, draws_left: int) -> ByHolding:
        return self._if_drawing(draws_left) @ wins

    def final(self, chances: ByHolding, draws_left: int) -> Distribution:
        return chances @ self._as_usual(draws_left)

    def after_draw(self, chances: ByHolding, drawn: int, is_last_draw: bool) -> ByHolding:
        keeps, outcomes = self._transitions(drawn, is_last_draw)
        return outcomes @ (keeps @ chances)

    def _keeps_and_outcomes(self, drawn: int, is_last_draw: bool) -> tuple[Array, Array]:
        """Two matrices that together give the chance of each holding after taking `drawn` cards.

        The first maps each holding to the cards that it keeps, and the second maps those cards to
        the chance of each new holding.
        """
        kept = [self.kept(holding, drawn) for holding in self.holdings]
        masks = sorted(set(kept))
        outcomes = [self.drawing_to(mask, is_last_draw) for mask in masks]
        return np.equal.outer(masks, kept).astype(np.float32), np.array(outcomes).T

    def _drawing_to(self, kept: int, is_last_draw: bool) -> ByHolding:
        outcomes = self.outcomes(kept, is_last_draw)
        return np.array([outcomes.get(holding, 0) for holding in self.holdings], np.float32)

    def _distribution_drawing_to(self, kept: int, draws_left: int) -> Distribution:
        return self.final(self.drawing_to(kept, draws_left == 1), draws_left - 1)

    def _distributions_if_drawing(self, draws_left: int) -> Array:
        keeps = [self.kept(holding, self.usual_draw(holding)) for holding in self.holdings]
        return np.array([self.distribution_drawing_to(kept, draws_left) for kept in keeps])

    def _distributions_as_usual(self, draws_left: int) -> Array:
        standing = self.certain[self._grade_of_each]
        if not draws_left:
            return standing
        stands = self.stands_pat(draws_left)[:, np.newaxis]
        return np.where(stands, standing, self._if_drawing(draws_left))

    @property
    @abstractmethod
    def holdings(self) -> list[Holding]:
        """Every holding that a player can have at any time."""

    @abstractmethod
    def usual_draw(self, holding: Holding) -> int:
        """How many cards a sensible player takes with this holding, if they do not stand pat."""

    @abstractmethod
    def kept(self, holding: Holding, drawn: int) -> int:
        """The mask of what a player keeps from this holding when they take `drawn` cards."""

    @abstractmethod
    def outcomes(self, kept: int, is_last_draw: bool) -> Mapping[Holding, float]:
        """The chance of each holding after one draw to the cards in the bit mask `kept`."""
