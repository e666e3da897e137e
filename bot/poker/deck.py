"""The cards that no player holds. They have no order: each is chosen when it is served."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.poker.cards import Card, Cards

# A function that chooses a given number of the cards, as `Random.sample` does.
Sample: TypeAlias = Callable[[Sequence[Card], int], list[Card]]


def first_cards(cards: Sequence[Card], count: int) -> list[Card]:
    """Take the first `count` cards, in place of a random `Sample`.

    It is for a hand that is played only to follow the turns and chips, where any cards will do.
    """
    return list(cards[:count])


@dataclass(slots=True)
class Deck:
    stub: list[Card]
    muck: list[Card] = field(default_factory=list)
    burned: list[Card] = field(default_factory=list)

    def burn(self, sample: Sample) -> None:
        self.burned += self._take(1, sample)

    def exchange(self, thrown: Cards, sample: Sample) -> Cards:
        """Return the cards that replace those thrown, reshuffling the muck if the stub runs out.

        The thrown cards join the muck last, so they cannot come straight back.
        """
        served = self._take(len(thrown), sample)
        if lacking := len(thrown) - len(served):
            self.stub, self.muck = self.muck, []
            served += self._take(lacking, sample)
        self.muck += thrown
        return tuple(served)

    def _take(self, most: int, sample: Sample) -> list[Card]:
        count = min(most, len(self.stub))
        taken = sample(self.stub, count) if count else []
        for card in taken:
            self.stub.remove(card)
        return taken
