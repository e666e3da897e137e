"""Estimates how five-card low hands develop over the draws, from their ranks alone.

A set of ranks is a bit mask with the game's lowest rank in bit 0, so an A-5 seven is treated as a
2-7 eight. Kept cards are such a mask, with the number of them that repeat a rank in the bits above
it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import combinations
from math import comb

from bot.computer.draws import best_discard, without
from bot.computer.guides.low import LowGuide
from bot.computer.rule_of_thumb.model import Distribution, Holding, RankingModel
from bot.poker.cards import DECK, RANKS, Cards, parse_cards, suit_of
from bot.poker.five_card_hands import HAND_SIZE
from bot.poker.games import Rules

# Lows with one top card, and the pairs, are divided into several grades. These are the worst hands
# of those grades, with ranks as in 2-7.
_WORST = ("75432", "76432", "86432", "86543", "87532", "96543", "97654", "T7654", "33AKQ", "66AKQ")
_PAIR_GRADES = 3
_A_FLUSH = parse_cards("7c5c4c3c2c")
_NINE, _JACK = map(RANKS.index, "9J")


def _mask_of(heights: Iterable[int]) -> int:
    return sum({1 << height for height in heights})


def _heights_in(mask: int) -> tuple[int, ...]:
    return tuple([height for height in range(len(RANKS)) if mask >> height & 1])


@cache
def _lowest(mask: int, count: int) -> int:
    """The lowest `count` ranks of the mask, filled out with nines and above if it has too few."""
    spare = [height for height in range(_NINE, len(RANKS)) if not mask >> height & 1]
    return _mask_of([*_heights_in(mask), *spare][:count])


def _ways_to_catch(ranks: int, blanks: int, count: int) -> int:
    """How many draws of `count` cards hold each of `ranks` ranks, and otherwise only blanks."""
    return sum(
        (-1) ** missed * comb(ranks, missed) * comb(blanks + 4 * (ranks - missed), count)
        for missed in range(ranks + 1)
    )


class LowModel(RankingModel):
    def __init__(self, guide: LowGuide) -> None:
        scores = [guide.score_of_heights(tuple(map(RANKS.index, hand))) for hand in _WORST]
        # A grade ends with the worst low of each top card, which in A-5 is five in a row.
        lows = [guide.worst_low(top) for top in range(guide.targets[0].level, len(RANKS))]
        super().__init__(guide, sorted({*scores, *lows}))
        self._worst_playable = self.grade_of_score(guide.worst_low(_JACK))
        self._heights = list(map(guide.height, DECK))
        self._low_ranks = _mask_of(range(guide.usual + 1))
        self._grade_of_ranks = cache(
            lambda mask: self.grade_of_score(guide.score_of_heights(_heights_in(mask)))
        )
        self._flushes_count = guide.ranking.counts_against(_A_FLUSH)

    @cached_property
    def holdings(self) -> list[Holding]:
        final = [Holding(0, grade) for grade in range(self.grades)]
        return list(dict.fromkeys([*self.outcomes(0, False), *final]))

    def usual_draw(self, holding: Holding) -> int:
        return max(1, HAND_SIZE - holding.draws_to.bit_count())

    def kept(self, holding: Holding, drawn: int) -> int:
        return _lowest(holding.draws_to, HAND_SIZE - drawn)

    def outcomes(self, kept: int, is_last_draw: bool) -> Mapping[Holding, float]:
        repeats, kept = divmod(kept, 1 << len(RANKS))
        low_ranks = 0 if is_last_draw else self._low_ranks
        junk = self.grades - 1
        held = kept.bit_count() + repeats
        count, unseen = HAND_SIZE - held, len(DECK) - held
        missing = [1 << height for height in _heights_in(~kept)]
        wanted = [bit for bit in missing if bit & low_ranks]
        paired = {
            kept & low_ranks | sum(caught): _ways_to_catch(size, unseen - 4 * len(wanted), count)
            for size in range(count + 1)
            for caught in combinations(wanted, size)
        }
        ways: dict[tuple[int, int], float] = defaultdict(float)
        suitings = 4**count
        for caught in () if repeats else combinations(missing, count):
            ranks = kept | sum(caught)
            grade = self._grade_of_ranks(ranks)
            # While a draw remains, it does not matter how bad a bad hand is.
            is_junk = not is_last_draw and grade > self._worst_playable
            ways[ranks & low_ranks, junk if is_junk else grade] += suitings
            paired[ranks & low_ranks] -= suitings
        grades = range(self.grades - (_PAIR_GRADES if is_last_draw else 1), self.grades)
        for ranks, paired_ways in paired.items():
            for grade in grades:
                ways[ranks, grade] += paired_ways / len(grades)
        total = comb(unseen, count)
        return {Holding(*key): way / total for key, way in ways.items() if way}

    def keeps(self, cards: Cards, draws_left: int, rules: Rules) -> Iterator[Cards]:
        heights = self._heights
        usual = min(len({heights[c] for c in cards if heights[c] < _NINE}), HAND_SIZE - 1)
        fewest = max(usual - 1, HAND_SIZE - rules.max_draw)
        if fewest > usual:
            yield without(cards, best_discard(cards, rules.max_draw, rules))
        low = [card for card in cards if heights[card] <= (_JACK if draws_left == 1 else _NINE)]
        for size in range(fewest, HAND_SIZE):
            for kept in combinations(low, size):
                if len({heights[card] for card in kept}) == size:
                    yield kept

    def keeping(self, kept: Cards, draws_left: int) -> Distribution:
        if len(kept) == HAND_SIZE:
            return self.distribution_standing(kept)
        ranks = _mask_of([self._heights[card] for card in kept])
        repeats = len(kept) - ranks.bit_count()
        chances = self.distribution_drawing_to(repeats << len(RANKS) | ranks, draws_left)
        if not self._flushes_count or len(set(map(suit_of, kept))) != 1:
            return chances
        flush = 0.25 ** (HAND_SIZE - len(kept)) / draws_left
        with_flushes: Distribution = (1 - flush) * chances + flush * self.certain[-1]
        return with_flushes
