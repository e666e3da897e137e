"""Drawing to a badugi, as the whole hand or as half of a split pot."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.computer.chances.badugis import chance_of_badugi
from bot.computer.guides.guide import Draw, DrawGuide, MadeHands, Target
from bot.poker.badugi_hands import BADUGI_SIZE
from bot.poker.cards import RANKS, Cards, card_of, rank_label

_HIGHEST_RANK = len(RANKS) - 1


@dataclass(frozen=True, eq=False)
class BadugiGuide(DrawGuide):
    @cached_property
    def usual(self) -> int:
        """The top card of the badugi that players usually draw to, as ranks above the lowest."""
        return self.height_of("8")

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        named = [Target(f"{rank_label(RANKS.index(r))} badugi", self.height_of(r)) for r in "68T"]
        return (*named, Target("any badugi", _HIGHEST_RANK))

    @cached_property
    def _worst_badugis(self) -> dict[int, int]:
        """The score of the worst badugi with each top card."""
        rank_at, suits = self.ranking.hand_type.rank_at, range(BADUGI_SIZE)
        return {
            top: self.ranking.of([card_of(rank_at(top - suit), suit) for suit in suits])
            for top in range(BADUGI_SIZE - 1, len(RANKS))
        }

    @cached_property
    def made_hands(self) -> MadeHands:
        return MadeHands(
            *(self._worst_badugis[top] for top in (self.usual, self.height_of("J"), _HIGHEST_RANK))
        )

    def chance(self, level: int, draw: Draw) -> float:
        kept, dead, draws_left, max_draw, _ = draw
        hand_size = self.game.hand_size
        return chance_of_badugi(self.ranking, level, kept, dead, draws_left, hand_size, max_draw)

    def _size_up_to(self, cards: Cards, top: int) -> int:
        """The size of the largest badugi among the cards that are no higher than `top`."""
        return len(self.ranking.counting_cards(self.up_to(cards, top)))

    def is_made(self, level: int, cards: Cards) -> bool:
        return self._size_up_to(cards, level) == BADUGI_SIZE

    def could_be_best(self, level: int, kept: Cards, cards: Cards) -> bool:
        is_low = self.up_to(kept, level) == kept
        return is_low and self._size_up_to(kept, level) == self._size_up_to(cards, level)

    def highest_pat_rank(self, draws_left: int) -> int:
        """The highest top card on which a player usually stands pat, as ranks above the lowest."""
        return _HIGHEST_RANK if draws_left == 1 else self.height_of("J")

    def worst_pat_score(self, draws_left: int) -> int:
        return self._worst_badugis[self.highest_pat_rank(draws_left)]

    def usual_keep_count(self, cards: Cards) -> int:
        return min(self._size_up_to(cards, self.usual), self.game.hand_size - 1)

    def keep_sizes(self, cards: Cards) -> Iterator[tuple[int, int]]:
        for top in (self.usual, _HIGHEST_RANK, *(target.level for target in self.targets)):
            if (size := self._size_up_to(cards, top)) < self.game.hand_size:
                yield size, top

    def faults(self, kept: Cards) -> tuple[int, ...]:
        return (-len(self.ranking.counting_cards(kept)),)

    def tie_break(self, level: int, kept: Cards, thrown: Cards) -> tuple[float, ...]:
        return self.ranking.of(kept), *sorted(map(self.height, kept), reverse=True)
