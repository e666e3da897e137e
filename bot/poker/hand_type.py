"""The base class for scoring and naming hands, which five-card and badugi rankings extend."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bot.poker.cards import ACE, RANKS, Card, Cards, high_first, rank_of
from bot.poker.naming import Comparison

Scorer: TypeAlias = Callable[[Sequence[Card]], int]


@dataclass(frozen=True)
class HandType(ABC):
    """Scores and names hands. `Ranking` documents each method."""

    label: str
    rule_of_thumb: str
    aces_low: bool = False
    low_wins: bool = True

    def height(self, rank: int) -> int:
        """The rank's place in this ranking, from 0 for the lowest to 12 for the highest."""
        return (rank + self.aces_low) % len(RANKS)

    def rank_at(self, height: int) -> int:
        """The rank that is `height` places above the lowest in this ranking."""
        return (height - self.aces_low) % len(RANKS)

    def ordered(self, cards: Iterable[Card]) -> Cards:
        if not self.aces_low:
            return high_first(cards)
        return tuple(sorted(cards, key=lambda c: (c >= 0, rank_of(c) != ACE, c), reverse=True))

    def counting_cards(self, cards: Sequence[Card]) -> Cards:
        return self.ordered(cards)

    def result_name(self, cards: Cards) -> str:
        return self.short_name(cards)

    def counts_against(self, cards: Cards) -> bool:
        return False

    def warning(self, cards: Cards) -> str:
        return "ace is high" if not self.aces_low and ACE in map(rank_of, cards) else ""

    @property
    @abstractmethod
    def scores(self) -> dict[int, int]:
        """The score of each distinct hand, by a key that each subclass defines."""

    @abstractmethod
    def scorer(self) -> Scorer: ...

    @abstractmethod
    def full_name(self, cards: Cards) -> str: ...

    @abstractmethod
    def short_name(self, cards: Cards) -> str: ...

    @abstractmethod
    def why_it_wins(self, better: Cards, worse: Cards) -> Comparison: ...
