"""What the coach and the computer players need to know about drawing under one ranking."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.poker.cards import RANKS, Card, Cards, rank_of
from bot.poker.games import Game
from bot.poker.ranking import Ranking


class Target(NamedTuple):
    """A hand to draw to: this one or better."""

    label: str
    level: int  # in lowball the height of the top card, and otherwise the worst score


class Draw(NamedTuple):
    kept: Cards
    dead: Cards  # thrown now or earlier
    draws_left: int  # this one included
    max_draw: int
    has_suits: bool = True


class MadeHands(NamedTuple):
    """The worst score that a beginner would call great, good and fair."""

    great: int
    good: int
    fair: int


@dataclass(frozen=True, eq=False)
class DrawGuide(ABC):
    ranking: Ranking
    game: Game

    def height(self, card: Card) -> int:
        return self.ranking.hand_type.height(rank_of(card))

    def height_of(self, letter: str) -> int:
        return self.ranking.hand_type.height(RANKS.index(letter))

    def up_to(self, cards: Cards, top: int) -> Cards:
        """The cards whose height is at most `top`."""
        return tuple([card for card in cards if self.height(card) <= top])

    @property
    def unhelpful_ranks(self) -> list[int]:
        """The ranks that a typed `x` may stand for, in order of preference."""
        return [RANKS.index(letter) for letter in ("KQJ" if self.ranking.aces_low else "KQA")]

    def baseline_keep_count(self, cards: Cards) -> int:
        """How many cards the baseline players keep."""
        is_pat = self.ranking.of(cards) <= self.worst_pat_score(self.game.draws)
        return len(cards) if is_pat else self.usual_keep_count(cards)

    @property
    @abstractmethod
    def targets(self) -> tuple[Target, ...]:
        """The hands that the odds are given for, in the order shown."""

    @property
    @abstractmethod
    def made_hands(self) -> MadeHands: ...

    @abstractmethod
    def chance(self, level: int, draw: Draw) -> float:
        """The chance of ending with this target or better."""

    @abstractmethod
    def is_made(self, level: int, cards: Cards) -> bool:
        """Whether the cards already make this target or better."""

    @abstractmethod
    def could_be_best(self, level: int, kept: Cards, cards: Cards) -> bool:
        """Whether keeping `kept` might be the best draw to this target.

        If not, the time to count its chance can be saved.
        """

    @abstractmethod
    def worst_pat_score(self, draws_left: int) -> int:
        """The worst score on which a player usually stands pat."""

    @abstractmethod
    def usual_keep_count(self, cards: Cards) -> int:
        """How many cards a player usually keeps if they do not stand pat."""

    @abstractmethod
    def keep_sizes(self, cards: Cards) -> Iterator[tuple[int, int]]:
        """Numbers of cards to keep, likeliest first, each with the level that it draws to."""

    @abstractmethod
    def faults(self, kept: Cards) -> tuple[int, ...]:
        """A sort key for what is plainly wrong with keeping these cards, worst fault first."""

    @abstractmethod
    def tie_break(self, level: int, kept: Cards, thrown: Cards) -> tuple[float, ...]:
        """A sort key for keeps of one size that have equal faults. The lowest is best."""
