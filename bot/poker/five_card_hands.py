"""Rankings of five cards by pairs, straights and flushes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import combinations

from bot.poker.cards import ACE, DECK, RANKS, Card, Cards, rank_of, suit_of
from bot.poker.hand_type import HandType, Scorer
from bot.poker.naming import (
    RANK_PLURALS,
    RANK_WORDS,
    Comparison,
    dashed,
    first_difference,
    short_plural,
    short_word,
)

HAND_SIZE = 5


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

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


_PAIRED = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}
_STRAIGHTS_AND_FLUSHES = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
_FIVE_TO_ACE = (3, 2, 1, 0, ACE)


@dataclass(frozen=True)
class FiveCardHands(HandType):
    """What low and high rankings share: the ordinary order of poker hands."""

    straights_and_flushes: bool = True

    def straight(self, high_to_low: Sequence[int]) -> Sequence[int]:
        """The straight that five different ranks make, top card first, or () if they make none."""
        is_run = self.straights_and_flushes and high_to_low[0] - high_to_low[-1] == 4
        return high_to_low if is_run else ()

    def classify(self, cards: Sequence[Card]) -> tuple[Category, tuple[int, ...]]:
        """A hand's category, and its ranks in the order in which they break a tie."""
        counts = Counter(map(rank_of, cards))
        ranks = tuple(sorted(counts, key=lambda r: (counts[r], self.height(r)), reverse=True))
        if len(ranks) < HAND_SIZE:
            return _PAIRED[tuple([counts[rank] for rank in ranks])], ranks
        is_flush = self.straights_and_flushes and len(set(map(suit_of, cards))) == 1
        if straight := tuple(self.straight(ranks)):
            return Category.STRAIGHT_FLUSH if is_flush else Category.STRAIGHT, straight
        return Category.FLUSH if is_flush else Category.NO_PAIR, ranks

    @cached_property
    def scores(self) -> dict[int, int]:
        """The score of each distinct hand, by its key.

        A key is the sum of `rank_key` over the cards, negated if they are all of one suit.
        """
        keys = self._keys_lowest_first()
        best_first = keys if self.low_wins else reversed(keys)
        scores = {key: score for score, key in enumerate(best_first, start=1)}
        return {-key: score for key, score in scores.items() if key > 0} | scores

    def _keys_lowest_first(self) -> list[int]:
        """The key of every distinct hand, from the lowest poker hand to the highest."""
        high_to_low = sorted(range(len(RANKS)), key=self.height, reverse=True)
        rank_by_key = {rank_key(rank): rank for rank in high_to_low}
        lowest_first = [list(combinations(rank_by_key, n))[::-1] for n in range(HAND_SIZE + 1)]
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
        straights = {}
        for hand in lowest_first[HAND_SIZE]:
            if straight := self.straight([rank_by_key[key] for key in hand]):
                straights[straight[0]] = sum(hand)
            else:
                keys[Category.NO_PAIR].append(sum(hand))
        if self.straights_and_flushes:
            keys[Category.STRAIGHT] = [straights[top] for top in sorted(straights)]
            keys[Category.FLUSH] = [-key for key in keys[Category.NO_PAIR]]
            keys[Category.STRAIGHT_FLUSH] = [-key for key in keys[Category.STRAIGHT]]
        return [key for category in Category for key in keys[category]]

    def scorer(self) -> Scorer:
        scores, keys = self.scores, [rank_key(rank_of(card)) for card in DECK]

        def score(cards: Sequence[Card]) -> int:
            a, b, c, d, e = cards
            key = keys[a] + keys[b] + keys[c] + keys[d] + keys[e]
            return scores[-key if a & 3 == b & 3 == c & 3 == d & 3 == e & 3 else key]

        return score

    def why_it_wins(self, better: Cards, worse: Cards) -> Comparison:
        winner, loser = self.short_name(better), self.short_name(worse)
        is_unpaired = self.classify(better)[0] is self.classify(worse)[0] is Category.NO_PAIR
        if winner != loser and not is_unpaired:
            return Comparison(winner, "beats", loser)
        return first_difference(self._deciding_ranks(better), self._deciding_ranks(worse))

    def _deciding_ranks(self, cards: Cards) -> list[int]:
        """The rank of each card, in the order in which the cards break a tie."""
        return sorted(map(rank_of, cards), key=self.classify(cards)[1].index)


@dataclass(frozen=True)
class LowHands(FiveCardHands):
    def full_name(self, cards: Cards) -> str:
        category, ranks = self.classify(cards)
        if category is Category.NO_PAIR:
            name = f"{RANK_WORDS[ranks[0]]}-{RANK_WORDS[ranks[1]]} low"
        elif category is Category.PAIR:
            name = f"pair of {RANK_PLURALS[ranks[0]]}"
        else:
            name = category.words
        return f"{dashed(map(rank_of, self.ordered(cards)))}, {name}"

    def short_name(self, cards: Cards) -> str:
        category, ranks = self.classify(cards)
        if category is Category.NO_PAIR:
            return f"{dashed(ranks[:2])} low"
        return f"pair of {short_plural(ranks[0])}" if category is Category.PAIR else category.words

    def counts_against(self, cards: Cards) -> bool:
        return self.classify(cards)[0] in _STRAIGHTS_AND_FLUSHES

    def warning(self, cards: Cards) -> str:
        if self.counts_against(cards):
            return f"{self.short_name(cards)}: counts against you"
        return super().warning(cards)


@dataclass(frozen=True)
class HighHands(FiveCardHands):
    low_wins: bool = False

    def straight(self, high_to_low: Sequence[int]) -> Sequence[int]:
        is_five_high = set(high_to_low) == set(_FIVE_TO_ACE)
        return _FIVE_TO_ACE if is_five_high else super().straight(high_to_low)

    def ordered(self, cards: Iterable[Card]) -> Cards:
        """The cards with pairs and sets first, and an ace last if it is low in a straight."""
        by_rank = super().ordered(cards)
        ranks = [rank_of(card) for card in by_rank if card >= 0]
        if sorted(ranks) == sorted(_FIVE_TO_ACE):
            return (*by_rank[1:], by_rank[0])
        return tuple(sorted(by_rank, key=lambda card: -ranks.count(rank_of(card))))

    def full_name(self, cards: Cards) -> str:
        category, ranks = self.classify(cards)
        top, tops, seconds = RANK_WORDS[ranks[0]], RANK_PLURALS[ranks[0]], RANK_PLURALS[ranks[1]]
        name = {
            Category.NO_PAIR: f"{top} high",
            Category.PAIR: f"pair of {tops}",
            Category.TWO_PAIR: f"{tops} and {seconds}",
            Category.THREE_OF_A_KIND: f"three {tops}",
            Category.FULL_HOUSE: f"{tops} full of {seconds}",
            Category.FOUR_OF_A_KIND: f"four {tops}",
        }.get(category, self.short_name(cards))
        return f"{dashed(map(rank_of, self.ordered(cards)))}, {name}"

    def short_name(self, cards: Cards) -> str:
        category, ranks = self.classify(cards)
        top, tops = short_word(ranks[0]), short_plural(ranks[0])
        return {
            Category.NO_PAIR: f"{top} high",
            Category.PAIR: f"pair of {tops}",
            Category.TWO_PAIR: f"{tops} up",
            Category.THREE_OF_A_KIND: f"three {tops}",
            Category.STRAIGHT: category.words,
            Category.FLUSH: category.words,
            Category.FULL_HOUSE: f"{tops} full",
            Category.FOUR_OF_A_KIND: f"four {tops}",
            Category.STRAIGHT_FLUSH: "royal flush" if ranks[0] == ACE else category.words,
        }[category]

    def warning(self, cards: Cards) -> str:
        return ""


def rank_key(rank: int) -> int:
    """What a card of this rank adds to a hand's key in `FiveCardHands.scores`.

    The key is a number in base 5, with a digit that counts the cards of each rank.
    """
    return int(5**rank)
