"""The sources of randomness for a table's cards, and for its computer players' decisions."""

import hmac
from collections.abc import Sequence
from functools import partial
from random import Random

from bot.club.tables.state import Table
from bot.poker.cards import DECK, Card
from bot.poker.deck import Deck
from bot.poker.hand import Hand
from bot.poker.moves import Move
from bot.poker.setup import Setup


class RandomDealer:
    """Picks each card at random at the moment that it is dealt or drawn."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def deal(self, setup: Setup) -> Hand:
        return Hand.deal(setup, self._rng.sample)

    def play(self, hand: Hand, move: Move) -> None:
        hand.play(move, self._rng.sample)

    def rng_for_computer(self, hand: Hand) -> Random:
        return self._rng


class SeededDealer:
    """Deals one heads-up hand the same way each time, from a secret seed.

    Each position has half of the deck, so one player's draws never change the other's.
    """

    def __init__(self, seed: str, number: int) -> None:
        self._key = bytes.fromhex(seed)
        self._number = number
        order = sorted(DECK, key=lambda card: self._digest(f"card {card}"))
        self.sequences = order[0::2], order[1::2]

    def _digest(self, subject: str) -> bytes:
        return hmac.digest(self._key, f"deal {self._number} {subject}".encode(), "sha256")

    def deal(self, setup: Setup) -> Hand:
        dealt = [tuple(cards[: setup.rules.game.hand_size]) for cards in self.sequences]
        return Hand.start(setup, dealt, Deck(sorted(set(DECK).difference(*dealt))))

    def play(self, hand: Hand, move: Move) -> None:
        assert hand.actor is not None
        cards = self.sequences[hand.actor]
        # Burns come from the far end, which no draw reaches.
        hand.play(move, partial(_next_of, cards), burn=partial(_next_of, cards[::-1]))

    def rng_for_computer(self, hand: Hand) -> Random:
        return Random(self._digest(f"move {len(hand.log)}"))


def _next_of(sequence: Sequence[Card], stub: Sequence[Card], count: int) -> list[Card]:
    return [card for card in sequence if card in stub][:count]


def dealer_of(table: Table, rng: Random) -> RandomDealer | SeededDealer:
    return SeededDealer(table.seed, table.hands_dealt) if table.seed else RandomDealer(rng)
