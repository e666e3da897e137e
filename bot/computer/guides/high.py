"""Drawing once to a high hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb

from bot.computer.guides.guide import Draw, DrawGuide, MadeHands, Target
from bot.poker.cards import DECK, RANKS, SUITS, Cards, parse_cards, rank_of, suit_of
from bot.poker.five_card_hands import HAND_SIZE, FiveCardHands, rank_key

# The worst hand that reaches each target.
_TARGETS = {
    "jacks": "JcJd4h3s2c",
    "two pair": "3c3d2h2s4c",
    "trips": "2c2d2h4s3c",
    "straight": "5c4d3h2sAc",
    "flush": "7c5c4c3c2c",
    "full house": "2c2d2h3s3c",
}
_WORST_FAIR_HAND = "6c6d4h3s2c"
_JACK = RANKS.index("J")
# The ranks of each straight. The ace is also the rank below the deuce.
_STRAIGHTS = [{rank % len(RANKS) for rank in range(low, low + HAND_SIZE)} for low in range(-1, 9)]


@dataclass(frozen=True, eq=False)
class HighGuide(DrawGuide):
    @cached_property
    def _levels(self) -> dict[str, int]:
        return {label: self.ranking.of(parse_cards(hand)) for label, hand in _TARGETS.items()}

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        return tuple(Target(*target) for target in self._levels.items())

    @property
    def unhelpful_ranks(self) -> list[int]:
        return [RANKS.index(letter) for letter in "27384"]

    @cached_property
    def made_hands(self) -> MadeHands:
        fair = self.ranking.of(parse_cards(_WORST_FAIR_HAND))
        return MadeHands(self._levels["trips"], self._levels["jacks"], fair)

    def chance(self, level: int, draw: Draw) -> float:
        assert draw.draws_left == 1, "the chances of a high hand are counted for one draw"
        return _chances(self, draw.kept, draw.dead, draw.has_suits)[level]

    def is_made(self, level: int, cards: Cards) -> bool:
        return self.ranking.of(cards) <= level

    def could_be_best(self, level: int, kept: Cards, cards: Cards) -> bool:
        return True

    def worst_pat_score(self, draws_left: int) -> int:
        return self._levels["straight"]

    def usual_keep_count(self, cards: Cards) -> int:
        return next(self.keep_sizes(cards))[0]

    def keep_sizes(self, cards: Cards) -> Iterator[tuple[int, int]]:
        levels, matched = self._levels, _matched(cards)
        if matched:
            target = "two pair" if matched == 2 else "full house"
            yield min(matched, HAND_SIZE - 1), levels[target]
        keeps = list(combinations(cards, HAND_SIZE - 1))
        if any(map(_is_strong_draw, keeps)):
            yield HAND_SIZE - 1, levels["straight"]
        if not matched:
            high_cards = sum(rank_of(card) >= _JACK for card in cards)
            yield min(high_cards, 2) or 1, levels["jacks"]
            yield (min(high_cards, 3) if high_cards != 2 else 1), levels["jacks"]
        if any(map(_straights_reached, keeps)):
            yield HAND_SIZE - 1, levels["straight"]
        if matched in (2, 3):
            # A kicker hides the size of a pair or of three of a kind.
            yield matched + 1, levels["jacks"]

    def faults(self, kept: Cards) -> tuple[int, ...]:
        is_draw = len(kept) == HAND_SIZE - 1 and (_is_strong_draw(kept) or _straights_reached(kept))
        # Four to a straight or flush is worth breaking one pair for, but not two.
        low_cards = 0 if len(kept) == HAND_SIZE - 1 else sum(rank_of(c) < _JACK for c in kept)
        return -max(_matched(kept), 3 if is_draw else 0), low_cards

    def tie_break(self, level: int, kept: Cards, thrown: Cards) -> tuple[float, ...]:
        # Of single cards the highest is kept, and counting their draws would be slow.
        chance = self.chance(level, Draw(kept, thrown, 1, HAND_SIZE)) if len(kept) > 1 else 0
        return -chance, *sorted(-rank_of(card) for card in kept)


@lru_cache(maxsize=256)
def _chances(guide: HighGuide, kept: Cards, dead: Cards, has_suits: bool) -> dict[int, float]:
    """The chance of each target hand or better after one draw to `kept`, by the target's level.

    They are worked out together, since one count of the draws gives them all.
    """
    hands = guide.ranking.hand_type
    assert isinstance(hands, FiveCardHands)
    ways = _ways_by_score(hands, kept, dead, has_suits)
    total = sum(ways.values())
    return {
        level: sum([number for score, number in ways.items() if score <= level]) / total
        for _, level in guide.targets
    }


def _matched(cards: Cards) -> int:
    """How many of the cards share their rank with another."""
    return sum(count for count in Counter(map(rank_of, cards)).values() if count > 1)


def _straights_reached(four: Cards) -> int:
    """How many straights one more card could make."""
    ranks = set(map(rank_of, four))
    return sum(ranks <= run for run in _STRAIGHTS) if len(ranks) == len(four) else 0


def _is_strong_draw(four: Cards) -> bool:
    """Whether the cards are four to a flush, or to a straight that is open at both ends."""
    return len(set(map(suit_of, four))) == 1 or _straights_reached(four) == 2


def _ways_by_score(
    hands: FiveCardHands, kept: Cards, dead: Cards, has_suits: bool
) -> dict[int, int]:
    """How many draws to `kept` end in each score. Without suits there are no flushes."""
    count = HAND_SIZE - len(kept)
    unseen = [card for card in DECK if card not in kept and card not in dead]
    copies = Counter(map(rank_of, unseen))
    base = sum(rank_key(rank_of(card)) for card in kept)
    # By the number of cards drawn so far: each hand's key, and the ways to draw it.
    partial: list[list[tuple[int, int]]] = [[(base, 1)], *([] for _ in range(count))]
    for rank in range(len(RANKS)):
        for total in range(count, 0, -1):
            for taken in range(1, min(total, copies[rank]) + 1):
                added, choices = taken * rank_key(rank), comb(copies[rank], taken)
                partial[total] += [(key + added, n * choices) for key, n in partial[total - taken]]
    scores, ways = hands.scores, defaultdict[int, int](int)
    for key, number in partial[count]:
        ways[scores[key]] += number
    for suit in range(len(SUITS) if has_suits else 0):
        if all(suit_of(card) == suit for card in kept):
            suited = [rank_key(rank_of(card)) for card in unseen if suit_of(card) == suit]
            for drawn in map(sum, combinations(suited, count)):
                ways[scores[base + drawn]] -= 1
                ways[scores[-base - drawn]] += 1
    return ways
