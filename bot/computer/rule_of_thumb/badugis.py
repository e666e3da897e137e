"""The chances of each final badugi in a split game. A badugi is graded by its size and top rank."""

import random
from collections import defaultdict
from functools import cache

from bot.computer.rule_of_thumb.model import Distribution
from bot.poker.cards import DECK, RANKS, Cards, rank_of, suit_of
from bot.poker.five_card_hands import HAND_SIZE
from bot.poker.ranking import Ranking

_SAMPLES = 60
# Heights, named as in Badeucy. With aces low each is one rank lower.
_EIGHT, _NINE = map(RANKS.index, "89")
_GRADES = [(size, top) for size in (4, 3, 2, 1, 0) for top in range(size - 1, len(RANKS))]


@cache
def _distribution(size: int, top: int, drawn: int, draws_left: int) -> Distribution:
    chances = {(size, top): 1.0}
    for draws_to_come in reversed(range(draws_left)):
        # A high card would spoil the low half, so it stays only after the last draw.
        highest = _EIGHT if draws_to_come else len(RANKS) - 1
        for _ in range(drawn):
            chances = _with_one_more_card(chances, highest)
        if drawn > 1:
            drawn -= 1
    # Rounding can leave a chance just below nothing.
    return tuple(max(0.0, chances.get(grade, 0.0)) for grade in _GRADES)


def _with_one_more_card(
    chances: dict[tuple[int, int], float], highest: int
) -> dict[tuple[int, int], float]:
    after = defaultdict(float, chances)
    for (size, top), chance in chances.items():
        each_rank = chance * (4 - size) / (len(DECK) - size)
        gaps = {top: top + 1 - size} | dict.fromkeys(range(top + 1, highest + 1), 1)
        for new_top, ranks in gaps.items():
            if gained := each_rank * ranks:
                after[size + 1, new_top] += gained
                after[size, top] -= gained
    return after


def keeping(kept: Cards, draws_left: int, ranking: Ranking) -> Distribution:
    badugi = ranking.counting_cards(kept)
    top = ranking.hand_type.height(rank_of(badugi[0])) if badugi else -1
    return _distribution(len(badugi), top, HAND_SIZE - len(kept), draws_left)


@cache
def typical(drawn: int, draws_left: int) -> Distribution:
    """The distribution of an unknown player who is drawing this many, that draw included."""
    rng, count = random.Random(drawn), HAND_SIZE - drawn
    ranks = range((_EIGHT if drawn else _NINE) + 1)

    def some_low_cards() -> Cards:
        return tuple(4 * rank + rng.randrange(4) for rank in rng.sample(ranks, count))

    # Players pick their cards for suits too, so take the better of two samples.
    distributions = [
        keeping(
            max(some_low_cards(), some_low_cards(), key=_suits), draws_left, Ranking.ACE_HIGH_BADUGI
        )
        for _ in range(_SAMPLES)
    ]
    return tuple(sum(chances) / _SAMPLES for chances in zip(*distributions, strict=True))


def _suits(cards: Cards) -> int:
    return len(set(map(suit_of, cards)))
