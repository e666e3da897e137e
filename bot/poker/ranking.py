"""How good a hand is. In both rankings the lower number wins."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from itertools import combinations

from bot.poker.cards import DECK, RANKS, Card, Cards, high_first, rank_of, suit_of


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


def _is_straight(high_to_low: Sequence[int]) -> bool:
    # The ace is only ever high, so A-5-4-3-2 is no straight.
    return high_to_low[0] - high_to_low[-1] == 4


def classify(cards: Sequence[Card]) -> tuple[Category, tuple[int, ...]]:
    """A five-card hand's category, and its ranks in the order in which they decide."""
    groups = sorted(((n, rank) for rank, n in Counter(map(rank_of, cards)).items()), reverse=True)
    counts, deciders = zip(*groups, strict=True)
    if counts in _PAIRED:
        return _PAIRED[counts], deciders
    suited = len(set(map(suit_of, cards))) == 1
    if _is_straight(deciders):
        return Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, deciders
    return Category.FLUSH if suited else Category.NO_PAIR, deciders


def _keys_best_first() -> list[int]:
    """Every distinct hand, as its count of each rank in base 5, negated if all of one suit."""
    weights = {5**rank: rank for rank in reversed(range(len(RANKS)))}
    lowest_first = [list(combinations(weights, size))[::-1] for size in range(6)]
    keys: dict[Category, list[int]] = {category: [] for category in Category}
    for counts, category in _PAIRED.items():
        most, sets = counts[0], counts.count(counts[0])
        for main in lowest_first[sets]:
            base, used = most * sum(main), set(main)
            keys[category] += [
                base + counts[-1] * sum(rest)
                for rest in lowest_first[len(counts) - sets]
                if used.isdisjoint(rest)
            ]
    for hand in lowest_first[5]:
        straight = _is_straight((weights[hand[0]], weights[hand[-1]]))
        keys[Category.STRAIGHT if straight else Category.NO_PAIR].append(sum(hand))
        keys[Category.STRAIGHT_FLUSH if straight else Category.FLUSH].append(-sum(hand))
    return [key for category in Category for key in keys[category]]


_PLACES = {key: place for place, key in enumerate(_keys_best_first(), start=1)}
_KEYS = [5 ** rank_of(card) for card in DECK]
# A badugi is one number: how many cards it lacks, then a bit for each rank, then for each suit.
_BADUGI_BITS = [16 << rank_of(card) | 1 << suit_of(card) for card in DECK]
_ONE_LACKING = 1 << 17


def deuce_to_seven(cards: Sequence[Card]) -> int:
    """From 1 for 7-5-4-3-2 to 7,462 for a royal flush."""
    a, b, c, d, e = cards
    key = _KEYS[a] + _KEYS[b] + _KEYS[c] + _KEYS[d] + _KEYS[e]
    return _PLACES[-key if a & 3 == b & 3 == c & 3 == d & 3 == e & 3 else key]


def badugi(cards: Sequence[Card]) -> int:
    """More cards beat fewer; then the lower high card wins, and aces are high."""
    sets = [4 * _ONE_LACKING]
    for card in cards:
        bits = _BADUGI_BITS[card]
        sets += [chosen + bits - _ONE_LACKING for chosen in sets if not chosen & bits]
    return min(sets) >> 4


def best_badugi(cards: Sequence[Card]) -> Cards:
    """The best set of up to four cards with no rank or suit twice, highest first."""
    score = badugi(cards)
    size = 4 - (score << 4) // _ONE_LACKING
    return next(c for c in combinations(high_first(cards), size) if badugi(c) == score)


class Ranking(StrEnum):
    DEUCE_TO_SEVEN = "2-7"
    BADUGI = "badugi"

    def of(self, cards: Sequence[Card]) -> int:
        return deuce_to_seven(cards) if self is Ranking.DEUCE_TO_SEVEN else badugi(cards)
