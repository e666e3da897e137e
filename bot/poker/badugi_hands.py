"""Rankings by the best badugi: up to four cards with no rank or suit twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from bot.poker.cards import DECK, RANKS, SUITS, Card, Cards, labels, rank_label, rank_of, suit_of
from bot.poker.hand_type import HandType, Scorer
from bot.poker.naming import Comparison, dashed, first_difference

BADUGI_SIZE = len(SUITS)
_SIZE_WORDS = {1: "one", 2: "two", 3: "three", 4: "four"}
# A badugi is one number: how many cards it lacks, then a bit for each rank, then for each suit.
_ONE_LACKING = 1 << len(RANKS) + len(SUITS)


@dataclass(frozen=True)
class BadugiHands(HandType):
    """Ranks hands by their best badugi: more cards beat fewer, then the lower top card wins."""

    @cached_property
    def _bits(self) -> list[int]:
        """A mask for each card of the deck: a low bit for its suit and a high bit for its rank."""
        return [1 << self.height(rank_of(card)) + len(SUITS) | 1 << suit_of(card) for card in DECK]

    def _best(self, cards: Sequence[Card]) -> int:
        """The key in `scores` of the best badugi among the cards."""
        sets, bits_of = [BADUGI_SIZE * _ONE_LACKING], self._bits
        for card in cards:
            bits = bits_of[card]
            sets += [chosen + bits - _ONE_LACKING for chosen in sets if not chosen & bits]
        return min(sets) >> len(SUITS)

    @cached_property
    def scores(self) -> dict[int, int]:
        """The score of each badugi, by its key.

        A key is the number of cards that the badugi lacks, followed by a bit for each card's rank.
        """
        rank_bits = [1 << height for height in range(len(RANKS))]
        keys = [
            (BADUGI_SIZE - size << len(RANKS)) + sum(ranks)
            for size in range(BADUGI_SIZE + 1)
            for ranks in combinations(rank_bits, size)
        ]
        return {key: score for score, key in enumerate(sorted(keys), start=1)}

    def scorer(self) -> Scorer:
        scores, best = self.scores, self._best
        return lambda cards: scores[best(cards)]

    def counting_cards(self, cards: Sequence[Card]) -> Cards:
        best = self._best(cards)
        size = BADUGI_SIZE - (best >> len(RANKS))
        return next(c for c in combinations(self.ordered(cards), size) if self._best(c) == best)

    def _ranks(self, cards: Cards) -> list[int]:
        return [rank_of(card) for card in self.counting_cards(cards)]

    def full_name(self, cards: Cards) -> str:
        ranks = self._ranks(cards)
        if len(ranks) == BADUGI_SIZE:
            return f"{dashed(ranks)} badugi"
        return f"{dashed(ranks)}, {_SIZE_WORDS[len(ranks)]}-card badugi"

    def short_name(self, cards: Cards) -> str:
        ranks = self._ranks(cards)
        if len(ranks) == BADUGI_SIZE:
            return f"{dashed(ranks[:2])} badugi"
        return f"{len(ranks)}-card {rank_label(ranks[0])}"

    def result_name(self, cards: Cards) -> str:
        # The cards shown do not make it obvious which of them count.
        return self.full_name(cards)

    def warning(self, cards: Cards) -> str:
        counting = self.counting_cards(cards)
        if len(counting) == BADUGI_SIZE:
            return super().warning(counting)
        spare = [card for card in self.ordered(cards) if card not in counting]
        return f"not counting {labels(spare)}: repeated rank or suit"

    def why_it_wins(self, better: Cards, worse: Cards) -> Comparison:
        ours, theirs = self._ranks(better), self._ranks(worse)
        if len(ours) == len(theirs):
            return first_difference(ours, theirs)
        return Comparison(f"{_SIZE_WORDS[len(ours)]} cards", "beat", _SIZE_WORDS[len(theirs)])
