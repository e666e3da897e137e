"""How good a hand is. In both rankings the lower number wins."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from itertools import combinations, combinations_with_replacement

from bot.poker.cards import DECK, Card, Cards, high_first, rank_of, suit_of


class Category(IntEnum):
    NO_PAIR = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


_PAIRED = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


def _classify(ranks: Sequence[int], suited: bool) -> tuple[Category, tuple[int, ...]]:
    groups = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    counts, deciders = zip(*groups, strict=True)
    if counts in _PAIRED:
        return _PAIRED[counts], deciders
    # The ace is only ever high, so A-5-4-3-2 is no straight.
    if deciders[0] - deciders[-1] == 4:
        return Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, deciders
    return Category.FLUSH if suited else Category.NO_PAIR, deciders


def classify(cards: Sequence[Card]) -> tuple[Category, tuple[int, ...]]:
    """A five-card hand's category, and its ranks in the order in which they decide."""
    return _classify([rank_of(c) for c in cards], len({suit_of(c) for c in cards}) == 1)


def _number_the_hands() -> dict[int, int]:
    """Map a hand's base-5 count of each rank, negated for one suit, to its place."""
    hands = []
    for ranks in combinations_with_replacement(range(13), 5):
        key, distinct = sum(5**rank for rank in ranks), len(set(ranks))
        if distinct > 1:
            hands.append((_classify(ranks, suited=False), key))
        if distinct == 5:
            hands.append((_classify(ranks, suited=True), -key))
    return {key: place for place, (_, key) in enumerate(sorted(hands), start=1)}


_PLACES = _number_the_hands()
_KEYS = [5 ** rank_of(card) for card in DECK]


def deuce_to_seven(cards: Sequence[Card]) -> int:
    """From 1 for 7-5-4-3-2 to 7,462 for a royal flush."""
    a, b, c, d, e = cards
    key = _KEYS[a] + _KEYS[b] + _KEYS[c] + _KEYS[d] + _KEYS[e]
    return _PLACES[-key if a & 3 == b & 3 == c & 3 == d & 3 == e & 3 else key]


def best_badugi(cards: Sequence[Card]) -> Cards:
    """The best set of up to four cards with no rank or suit twice, highest first."""
    ordered = high_first(cards)
    for size in (4, 3, 2, 1):
        sets = [
            chosen
            for chosen in combinations(ordered, size)
            if len({c & 3 for c in chosen}) == size == len({c >> 2 for c in chosen})
        ]
        if sets:
            return min(sets, key=lambda chosen: [c >> 2 for c in chosen])
    return ()


def badugi(cards: Sequence[Card]) -> int:
    """More cards beat fewer; then the lower high card wins, and aces are high."""
    best = best_badugi(cards)
    return (4 - len(best)) << 13 | sum(1 << rank_of(card) for card in best)


class Ranking(StrEnum):
    DEUCE_TO_SEVEN = "2-7"
    BADUGI = "badugi"

    def of(self, cards: Sequence[Card]) -> int:
        return deuce_to_seven(cards) if self is Ranking.DEUCE_TO_SEVEN else badugi(cards)
