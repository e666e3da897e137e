"""Shuffles that deal what a test asks for."""

from random import Random

from bot.poker.cards import DECK, parse_cards


class StackedRandom(Random):
    """Seeded, except that the next deals can be arranged."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self._arranged = []

    def stack(self, *hands, then=""):
        """Deal these hands, from the button's left; `then` tops the stub, burns included."""
        held = [parse_cards(hand) for hand in hands]
        top = [card for round_ in zip(*held, strict=True) for card in round_]
        top += parse_cards(then)
        self._arranged.append(top + [card for card in DECK if card not in top])

    def shuffle(self, cards):
        if self._arranged and len(cards) == len(DECK):
            cards[:] = self._arranged.pop(0)
        else:
            super().shuffle(cards)
