"""Drawing to a five-card low, in 2-7 or A-5."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from bot.computer.chances.lows import chance_of_low
from bot.computer.guides.guide import Draw, DrawGuide, MadeHands, Target
from bot.poker.cards import RANKS, SUITS, Cards, card_of, rank_label, suit_of
from bot.poker.five_card_hands import HAND_SIZE

# When three or four low cards make many straights, it can be better to throw one of them.
_FEWEST_WORTH_BREAKING = 3


@dataclass(frozen=True, eq=False)
class LowGuide(DrawGuide):
    target_ranks: str
    usual_rank: str  # the low that players draw to when there are several draws

    @cached_property
    def usual(self) -> int:
        """The top card of the low that players usually draw to, as ranks above the lowest."""
        # With a single draw, hands run about one rank worse.
        return self.height_of(self.usual_rank) + (self.game.draws == 1)

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        return tuple(
            Target(rank_label(RANKS.index(letter)), self.height_of(letter))
            for letter in self.target_ranks
        )

    def score_of_heights(self, heights: tuple[int, ...]) -> int:
        """The score of five cards in mixed suits, each given as its ranks above the lowest."""
        ranks = map(self.ranking.hand_type.rank_at, heights)
        return self.ranking.of([card_of(rank, i % len(SUITS)) for i, rank in enumerate(ranks)])

    @cached_property
    def _worst_lows(self) -> dict[int, int]:
        """The score of the worst low with each top card. A straight is not a low."""
        best_pair = self.score_of_heights((0, 0, 1, 2, 3))
        return {
            top: max(
                score
                for lowest in (top - 4, max(0, top - 5))
                if (score := self.score_of_heights((*range(top - 3, top + 1), lowest))) < best_pair
            )
            for top in range(self.targets[0].level, len(RANKS))
        }

    def worst_low(self, top: int) -> int:
        return self._worst_lows[top]

    @cached_property
    def made_hands(self) -> MadeHands:
        return MadeHands(*(self._worst_lows[self.usual + above] for above in (-1, 0, 2)))

    def chance(self, level: int, draw: Draw) -> float:
        kept, dead, draws_left, max_draw, has_suits = draw
        return chance_of_low(level, kept, dead, draws_left, max_draw, has_suits, self.ranking)

    def is_made(self, level: int, cards: Cards) -> bool:
        return self.ranking.of(cards) <= self._worst_lows[level]

    def _ranks_up_to(self, cards: Cards, top: int) -> int:
        """How many different ranks no higher than `top` the cards have, up to four."""
        return min(len(set(map(self.height, self.up_to(cards, top)))), HAND_SIZE - 1)

    def could_be_best(self, level: int, kept: Cards, cards: Cards) -> bool:
        most = self._ranks_up_to(cards, level)
        fewest = most - 1 if most >= _FEWEST_WORTH_BREAKING else most
        return fewest <= len(kept) == self._ranks_up_to(kept, level)

    def highest_pat_rank(self, draws_left: int) -> int:
        """The highest top card on which a player usually stands pat, as ranks above the lowest."""
        if self.game.draws == 1:
            return self.usual + 2
        return self.usual + 1 if draws_left == 1 else self.usual

    def worst_pat_score(self, draws_left: int) -> int:
        return self._worst_lows[self.highest_pat_rank(draws_left)]

    def usual_keep_count(self, cards: Cards) -> int:
        return self._ranks_up_to(cards, self.usual)

    def baseline_keep_count(self, cards: Cards) -> int:
        return len(set(map(self.height, self.up_to(cards, self.height_of(self.usual_rank)))))

    def keep_sizes(self, cards: Cards) -> Iterator[tuple[int, int]]:
        above = (0, 1, 2, -1, -2) if self.game.draws == 1 else (0, 1, -1, 2, -2, 3)
        tops = [self.usual + n for n in above if self.usual + n >= self.targets[0].level]
        for index, top in enumerate(top for top in tops if not self.is_made(top, cards)):
            size = self._ranks_up_to(cards, top)
            yield size, top
            if index == 0 and self._is_worth_breaking(cards, size, top):
                yield size - 1, top

    def _is_worth_breaking(self, cards: Cards, size: int, top: int) -> bool:
        """Whether to suggest keeping one card fewer than `size`, as well as keeping `size`.

        That is suggested if it has over half the chance of making the low in one draw, since it may
        then do better in three.
        """

        def best_chance(size: int) -> float:
            return max(
                self._last_draw_chance(top, kept, tuple(set(cards) - set(kept)))
                for kept in combinations(self.up_to(cards, top), size)
            )

        return size >= _FEWEST_WORTH_BREAKING and 2 * best_chance(size - 1) > best_chance(size)

    def _last_draw_chance(self, level: int, kept: Cards, thrown: Cards) -> float:
        return self.chance(level, Draw(kept, thrown, 1, HAND_SIZE))

    def faults(self, kept: Cards) -> tuple[int, ...]:
        heights = list(map(self.height, kept))
        return len(heights) - len(set(heights)), sum(1 << h for h in heights if h > self.usual)

    def tie_break(self, level: int, kept: Cards, thrown: Cards) -> tuple[float, ...]:
        heights = sorted(map(self.height, kept), reverse=True)
        chance = self._last_draw_chance(level, kept, thrown)
        return -chance, *heights, -len(set(map(suit_of, kept)))
