"""Estimates how hands develop in a split game, by following the low and the badugi together.

Badugis are grouped into grades by their size and their top rank. A high card would spoil the low
half, so until the last draw only the low cards count toward the badugi.
"""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.linalg import matrix_power

from bot.computer.rule_of_thumb.lows import LowModel
from bot.computer.rule_of_thumb.model import (
    Array,
    ByHolding,
    Distribution,
    HandModel,
    Wins,
    grade_beats,
)
from bot.poker.badugi_hands import BADUGI_SIZE
from bot.poker.cards import RANKS, SUITS, Cards, rank_of
from bot.poker.five_card_hands import HAND_SIZE
from bot.poker.games import Game, Rules

_LOW_RANKS = 7  # up to an eight, or up to a seven with aces low
# Roughly how often a card that adds nothing to the low pairs a given low card.
_PAIRS_A_CARD = 0.1
_GRADES = [
    (size, top)
    for size in range(BADUGI_SIZE, -1, -1)
    for top in range(size - 1, len(RANKS) if size else 0)
]
_SIZES = np.array([size for size, _ in _GRADES])
_UNCHANGED = np.eye(len(_GRADES), dtype=np.float32)
_COUNTS = range(HAND_SIZE + 1)


@cache
def _one_more_card(ranks: int, can_pair: bool) -> Array:
    """A matrix of the chances that one more card turns each grade of badugi into each other.

    The card is of one of the lowest `ranks` ranks. Unless `can_pair`, it repeats no rank of the
    badugi.
    """
    step = np.zeros_like(_UNCHANGED)
    for grade, (size, top) in enumerate(_GRADES):
        each_card = 1 / (len(SUITS) * ranks - size * (1 if can_pair else len(SUITS)))
        for rank in range(ranks):
            # Below the top card, it is not known which ranks the badugi holds.
            is_new = 1 - (size - 1) / top if rank < top else rank > top
            if is_new and size < BADUGI_SIZE:
                longer = _GRADES.index((size + 1, max(top, rank)))
                step[grade, longer] += each_card * is_new * (len(SUITS) - size)
            if is_new and rank < top:
                lower = _GRADES.index((size, max(rank, (size - 1) * top // size, size - 1)))
                step[grade, lower] += each_card * is_new
    changed: Array = step + np.diag(1 - step.sum(axis=1))
    return changed


@cache
def _drawing(drawn: int, caught: int | None) -> Array:
    """A matrix of the chances that drawing `drawn` cards turns each grade of badugi into each.

    `caught` is how many new low ranks came, or None at the last draw.
    """
    count = HAND_SIZE - drawn
    kept = [
        _GRADES.index((size, top) if size <= count else (count, top - 1 if count else -1))
        for size, top in _GRADES
    ]
    if caught is None:
        return matrix_power(_one_more_card(len(RANKS), True), drawn)[kept]
    low = _one_more_card(_LOW_RANKS, False)
    # Pairing a low card that the badugi leaves out gives that rank another try at a suit.
    left_out = np.maximum(0, count + caught - _SIZES).astype(np.float32)[:, np.newaxis]
    blank = _UNCHANGED + _PAIRS_A_CARD * left_out * (low - _UNCHANGED)
    step: Array = matrix_power(low, caught) @ matrix_power(blank, drawn - caught)
    return step[kept]


class SplitModel(HandModel):
    """A `HandModel` for a game whose pot is split between a low and a badugi.

    Its figures by holding have a row for each holding of the low, and a column for each grade of
    badugi.
    """

    def __init__(self, game: Game, low: LowModel) -> None:
        self.game, self._low = game, low
        self.beats = np.zeros((low.grades + len(_GRADES),) * 2, np.float32)
        self.beats[: low.grades, : low.grades] = 2 * low.beats
        self.beats[low.grades :, low.grades :] = 2 * grade_beats(len(_GRADES))
        self._low_cards = np.array([holding.draws_to.bit_count() for holding in low.holdings])
        self._usual_keeps = HAND_SIZE - low.usual_draws.astype(int)
        self._badugi_outlook = cache(self._final_badugis)
        self._badugi_grade = lru_cache(maxsize=1024)(self._grade_of_badugi)

    @cached_property
    def dealt(self) -> ByHolding:
        return self._with_new_badugis(np.outer(self._low.dealt, _UNCHANGED[-1]), HAND_SIZE)

    @property
    def usual_draws(self) -> ByHolding:
        return self._low.usual_draws[:, np.newaxis]

    def _halves(self, wins: Wins) -> tuple[Wins, Wins]:
        return wins[: self._low.grades] / 2, wins[self._low.grades :] / 2

    def shares_standing(self, wins: Wins) -> ByHolding:
        low, badugi = self._halves(wins)
        return self._low.shares_standing(low)[:, np.newaxis] + badugi

    def shares_drawing(self, wins: Wins, draws_left: int) -> ByHolding:
        low, badugi = self._halves(wins)
        by_count = self._badugi_outlook(draws_left) @ badugi
        lows = self._low.shares_drawing(low, draws_left)
        shares: ByHolding = lows[:, np.newaxis] + by_count[self._usual_keeps]
        return shares

    def final(self, chances: ByHolding, draws_left: int) -> Distribution:
        counts = np.where(self._low.stands_pat(draws_left), HAND_SIZE, self._usual_keeps)
        by_count = np.equal.outer(_COUNTS, counts) @ chances
        badugi = by_count.ravel() @ self._badugi_outlook(draws_left).reshape(-1, len(_GRADES))
        low = self._low.final(chances @ np.ones(len(_GRADES), np.float32), draws_left)
        return np.concatenate([low, badugi]) / 2

    def after_draw(self, chances: ByHolding, drawn: int, is_last_draw: bool) -> ByHolding:
        lows = self._low.after_draw(chances, drawn, is_last_draw)
        return lows @ _drawing(drawn, None) if is_last_draw else self._with_new_badugis(lows, drawn)

    def _caught(self, drawn: int) -> Array:
        """For each holding of the low, how many low ranks it gained by drawing `drawn` cards."""
        caught: Array = np.maximum(0, self._low_cards - (HAND_SIZE - drawn))
        return caught

    def _with_new_badugis(self, lows: ByHolding, drawn: int) -> ByHolding:
        after, caught_by_each = np.empty_like(lows), self._caught(drawn)
        for caught in range(drawn + 1):
            rows = caught_by_each == caught
            after[rows] = lows[rows] @ _drawing(drawn, caught)
        return after

    def _final_badugis(self, draws_left: int) -> Array:
        """By the number of cards kept, the chances that each grade of badugi ends as each."""
        return np.array([self._final_badugi(HAND_SIZE - count, draws_left) for count in _COUNTS])

    def _final_badugi(self, drawn: int, draws_left: int) -> Array:
        if not drawn or not draws_left:
            return _UNCHANGED
        if draws_left == 1:
            return _drawing(drawn, None)
        count, later = HAND_SIZE - drawn, self._badugi_outlook(draws_left - 1)
        lows, final = self._low.drawing_to((1 << count) - 1, False), np.zeros_like(_UNCHANGED)
        for caught in range(drawn + 1):
            chance = lows[self._caught(drawn) == caught].sum()
            # A player keeps no more than one card that the badugi leaves out.
            keeps = np.minimum(count + caught, _SIZES + 1)
            final += chance * _drawing(drawn, caught) @ later[keeps, range(len(_GRADES))]
        return final

    def keeps(self, cards: Cards, draws_left: int, rules: Rules) -> Iterator[Cards]:
        yield from self._low.keeps(cards, draws_left, rules)
        # Before the last draw, the low would be valued as if any high cards were thrown later.
        usable = cards if draws_left == 1 else self._low.guide.up_to(cards, _LOW_RANKS - 1)
        badugi = self.game.rankings[1].counting_cards(usable)
        if len(cards) - len(badugi) <= rules.max_draw:
            yield self.game.ordered(badugi)

    def keeping(self, kept: Cards, draws_left: int) -> Distribution:
        grade = self._badugi_grade(kept)
        if draws_left > 1 and _GRADES[grade][0] < BADUGI_SIZE:
            grade = self._badugi_grade(self._low.guide.up_to(kept, _LOW_RANKS - 1))
        badugi = self._badugi_outlook(draws_left)[len(kept), grade]
        return np.concatenate([self._low.keeping(kept, draws_left), badugi]) / 2

    def _grade_of_badugi(self, cards: Cards) -> int:
        ranking = self.game.rankings[1]
        badugi = ranking.counting_cards(cards)
        top = ranking.hand_type.height(rank_of(badugi[0])) if badugi else -1
        return _GRADES.index((len(badugi), top))
