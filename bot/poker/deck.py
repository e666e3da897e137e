"""The cards that no player holds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.poker.cards import Card, Cards

Shuffle: TypeAlias = Callable[[list[Card]], None]


@dataclass(slots=True)
class Deck:
    stub: list[Card]  # dealt from the front
    muck: list[Card] = field(default_factory=list)
    burned: list[Card] = field(default_factory=list)

    def burn(self) -> None:
        if self.stub:
            self.burned.append(self.stub.pop(0))

    def exchange(self, thrown: Cards, shuffle: Shuffle) -> Cards:
        """Serve a draw. What is thrown joins the muck last, so it cannot come straight back."""
        count = len(thrown)
        if count > len(self.stub):
            shuffle(self.muck)
            self.stub += self.muck
            self.muck = []
        served = tuple(self.stub[:count])
        del self.stub[:count]
        self.muck += thrown
        return served
