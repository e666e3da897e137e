"""What the coach and the computer players need to know about drawing under one ranking."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.poker.cards import RANKS, Card, Cards, rank_of
from bot.poker.games import Game
from bot.poker.ranking import Ranking


class Target(NamedTuple):
    """A hand to draw to, such as an eight low. Any better hand also reaches it."""

    label: str
    level: int  # in lowball the height of the top card, and otherwise the worst score


class Draw(NamedTuple):
    kept: Cards
    dead: Cards  # thrown now or earlier
    draws_left: int  # this one included
    max_draw: int
    has_suits: bool = True


class MadeHands(NamedTuple):
    """The scores of the worst hands that a beginner would call great, good and fair."""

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
        """The cards that are at most `top` ranks above this ranking's lowest rank."""
        return tuple([card for card in cards if self.height(card) <= top])

    @property
    def unhelpful_ranks(self) -> list[int]:
        """The ranks that an `x` may stand for in a typed hand such as `7432x`, preferred first."""
        return [RANKS.index(letter) for letter in ("KQJ" if self.ranking.aces_low else "KQA")]

    def baseline_keep_count(self, cards: Cards) -> int:
        """How many of these cards the computer players `caller` and `raiser` keep at a draw."""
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
        """The chance that the draw ends with the target hand that has this `level`, or better."""

    @abstractmethod
    def is_made(self, level: int, cards: Cards) -> bool:
        """Whether the cards already make the target hand that has this `level`, or better."""

    @abstractmethod
    def could_be_best(self, level: int, kept: Cards, cards: Cards) -> bool:
        """Whether keeping `kept` from `cards` might be the best draw to the target at `level`.

        If not, the time to count its chance can be saved.
        """

    @abstractmethod
    def worst_pat_score(self, draws_left: int) -> int:
        """The score of the worst hand on which a player usually stands pat."""

    @abstractmethod
    def usual_keep_count(self, cards: Cards) -> int:
        """How many cards a player usually keeps if they do not stand pat."""

    @abstractmethod
    def keep_sizes(self, cards: Cards) -> Iterator[tuple[int, int]]:
        """Each number of cards to keep, likeliest first, with the `Target.level` it draws to."""

    @abstractmethod
    def faults(self, kept: Cards) -> tuple[int, ...]:
        """A sort key for the plain faults in keeping these cards, such as a pair in lowball.

        The most serious kind of fault comes first in the key, and the lowest key is best.
        """

    @abstractmethod
    def tie_break(self, level: int, kept: Cards, thrown: Cards) -> tuple[float, ...]:
        """A sort key for equally large sets of kept cards with equal `faults`. Lowest is best."""
