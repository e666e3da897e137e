"""Estimates how hands develop in Badugi and in high games, from example hands.

Hands of similar strength form a grade, and every hand of a grade is taken to draw as that grade's
example does, with real cards. Kept cards are a bit mask of the deck. Draws with too many outcomes
to list are sampled.
"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import combinations
from math import comb

from bot.computer.draws import best_discard, natural_draws, without
from bot.computer.guides.guide import DrawGuide
from bot.computer.rule_of_thumb.model import Distribution, Holding, RankingModel
from bot.poker.cards import DECK, Cards, card_of, parse_cards, rank_of, suit_of
from bot.poker.games import Rules
from bot.poker.ranking import Ranking

# For each ranking, the worst hand of each grade, best first.
EXAMPLES = {
    Ranking.ACE_LOW_BADUGI: (
        "5c4d3h2s 6c5d4h3s 7c5d4h3s 7c6d5h4s 8c6d4h2s 8c7d6h5s 9c7d4h2s 9c8d7h6s Tc7d4h2s "
        "Tc9d8h7s Jc7d4h2s JcTd9h8s Qc7d4h2s QcJdTh9s Kc7d4h2s KcQdJhTs "
        "3c2dAhKh 4c3d2hKh 5c4d3hKh 6c4d2hKh 6c5d4hKh 7c4d2hKh 7c6d5hKh 8c5d2hKh 8c7d6hKh "
        "9c4d2hKh 9c8d3hKh Tc4d2hKh Tc9d3hKh Jc4d2hKh JcTd3hKh Qc4d2hKh QcJd3hKh Kc4d2hKh "
        "KcQd3hKh 3c2dQdKd 5c3dQdKd 8c4dQdKd Jc5dQdKd KcQdKdQc"
    ),
    Ranking.HIGH: (
        "2c2d2h3s3c 7c5c4c3c2c 5c4d3h2sAc JcJdJh4s2c 7c7d7h4s2c 2c2d2h8s3c "
        "AcAd2h2s7c KcKd2h2s7c QcQd2h2s7c JcJd2h2s7c 9c9d2h2s7c 6c6d2h2s9c 3c3d2h2s4c "
        "AcAdQh7s2c AcAd4h3s2c KcKd4h3s2c QcQd4h3s2c JcJd4h3s2c TcTd4h3s2c 9c9d4h3s2c 8c8d4h3s2c "
        "7c7d4h3s2c 6c6d4h3s2c 5c5d4h3s2c 4c4d8h3s2c 3c3d8h4s2c 2c2d5h4s3c "
        "AcKd7h3s2c Ac9d7h3s2c Kc9d7h3s2c Qc9d7h3s2c 7c5d4h3s2c"
    ),
}
_SAMPLES = 1_500
_DEALS = 10_000  # enough to include the rare hands that opponents raise with


@cache
def _sampled_draws(count: int, samples: int) -> list[Cards]:
    """Random draws of `count` cards.

    They are the same for every hand, so that two ways to draw are compared on equal cards.
    """
    rng = random.Random(count)
    return [tuple(rng.sample(DECK, count)) for _ in range(samples)]


def _mask_of(cards: Cards) -> int:
    """The cards as a bit mask of the deck.

    Suits are renamed in order of appearance, so that like hands are worked out once.
    """
    suits = list(dict.fromkeys(map(suit_of, cards)))
    return sum(1 << card_of(rank_of(card), suits.index(suit_of(card))) for card in cards)


class ExampleModel(RankingModel):
    def __init__(self, guide: DrawGuide) -> None:
        self._examples = list(map(parse_cards, EXAMPLES[guide.ranking].split()))
        super().__init__(guide, list(map(guide.ranking.of, self._examples[:-1])))
        self._usual_draws = [len(cards) - guide.usual_keep_count(cards) for cards in self._examples]
        self._kept = cache(self._kept_by_example)
        # A last draw ends as any other does, so the two share their samples.
        self._outcomes = lru_cache(maxsize=128)(self._sampled_outcomes)

    @cached_property
    def holdings(self) -> list[Holding]:
        return [Holding(0, grade) for grade in range(self.grades)]

    def usual_draw(self, holding: Holding) -> int:
        return self._usual_draws[holding.grade]

    def kept(self, holding: Holding, drawn: int) -> int:
        return self._kept(holding.grade, drawn)

    def _kept_by_example(self, grade: int, drawn: int) -> int:
        best_first = self.game.ordered(self._examples[grade])
        return _mask_of(without(best_first, best_discard(best_first, drawn, Rules(self.game.key))))

    def outcomes(self, kept: int, is_last_draw: bool) -> Mapping[Holding, float]:
        return self._outcomes(kept)

    def _sampled_outcomes(self, kept: int) -> Mapping[Holding, float]:
        held = tuple(card for card in DECK if kept >> card & 1)
        count, score = self.game.hand_size - len(held), self.guide.ranking.of
        draws = (
            combinations(DECK, count)
            if comb(len(DECK), count) <= _SAMPLES
            else _sampled_draws(count, _SAMPLES if held else _DEALS)
        )
        possible = filter(set(held).isdisjoint, draws)
        grades = Counter(map(self.grade_of_score, (score(held + drawn) for drawn in possible)))
        total = grades.total()
        return {self.holdings[grade]: ways / total for grade, ways in grades.items()}

    def keeps(self, cards: Cards, draws_left: int, rules: Rules) -> Iterator[Cards]:
        return (without(cards, thrown) for thrown in natural_draws(cards, rules))

    def keeping(self, kept: Cards, draws_left: int) -> Distribution:
        if len(kept) == self.game.hand_size:
            return self.distribution_standing(kept)
        return self.distribution_drawing_to(_mask_of(kept), draws_left)
