"""The chance of making a low, counted over every way that the draws can fall.

Thrown cards are dead and nothing is reshuffled. Later draws aim at the target: they keep one
card of each rank that is low enough, in two suits if a pair allows; break a straight or flush at
the card that leaves the most outs; and break four in a row where that does better.

Deals that play alike are counted together. Cards above the target are all alike, and so are
spare cards of a rank that is held. Suits matter only while every card held is of one suit, since
a hand of two suits can always break a run at a middle card that leaves it two suits.
A set of ranks is a bit mask of their heights.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations
from math import comb, prod
from operator import mul
from typing import NamedTuple

from bot.poker.cards import DECK, RANKS, SUITS, Cards, rank_of, suit_of
from bot.poker.five_card_hands import HAND_SIZE, FiveCardHands
from bot.poker.ranking import Ranking

_FOUR_IN_A_ROW, _STRAIGHT = 0b1111, 0b11111
_MIXED = -1


class _LowCardsLeft(NamedTuple):
    """The low cards that can still come."""

    copies: tuple[int, ...]  # of each rank, counting the one held
    suited: int  # the ranks to be had in the suit of every card held, or _MIXED

    def without(self, rank: int) -> "_LowCardsLeft":
        copies = (*self.copies[:rank], self.copies[rank] - 1, *self.copies[rank + 1 :])
        return _LowCardsLeft(
            copies, self.suited if self.suited == _MIXED else self.suited & ~(1 << rank)
        )


@cache
def _ranks_in(ranks: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(len(RANKS)) if ranks >> rank & 1)


@lru_cache(maxsize=1 << 14)
def _grown(held: int, offered: int, count: int) -> tuple[int, ...]:
    """Every set of ranks made by adding `count` of the `offered` ranks to `held`, as bit masks."""
    bits = [1 << rank for rank in _ranks_in(offered)]
    return tuple(held + sum(caught) for caught in combinations(bits, count))


@lru_cache(maxsize=1 << 13)
def _ways(copies: tuple[int, ...], blanks: int, count: int) -> int:
    """The number of draws of `count` cards that hold some of each rank, and otherwise blanks.

    `copies` says how many cards of each rank are left. A blank is a card that does not help.
    """
    if not copies:
        return comb(blanks, count)
    takes = range(1, min(copies[0], count) + 1)
    return sum(comb(copies[0], took) * _ways(copies[1:], blanks, count - took) for took in takes)


@lru_cache(maxsize=1 << 11)
def _ways_of_each(copies: tuple[int, ...], unseen: int, count: int, new: int) -> list[int]:
    """For each choice of `new` missing ranks, the ways to draw those and no other missing rank.

    `count` cards are drawn, and `copies` says how many cards of each missing rank are left. The
    choices are in the order that `_grown` gives.
    """
    return [_ways(caught, unseen - sum(copies), count) for caught in combinations(copies, new)]


@lru_cache(maxsize=1 << 12)
def _ways_unpaired(copies: tuple[int, ...], count: int) -> int:
    return sum(map(prod, combinations(copies, count)))


@cache
def _straight_fillers(held: int, ranks: int) -> list[int]:
    """For each straight that includes the ranks held, the ranks that would complete it."""
    straights = [_STRAIGHT << low for low in range(ranks - HAND_SIZE + 1)]
    return [straight - held for straight in straights if straight & held == held]


@lru_cache(maxsize=1 << 11)
def _ways_in_any_suits(held: int, copies: tuple[int, ...], straights_count: bool) -> int:
    """The number of draws that fill the hand with no pair or straight, flushes included."""
    missing = tuple([number for rank, number in enumerate(copies) if not held >> rank & 1])
    ways = _ways_unpaired(missing, HAND_SIZE - held.bit_count())
    for filler in _straight_fillers(held, len(copies)) if straights_count else []:
        ways -= prod([copies[rank] for rank in _ranks_in(filler)])
    return ways


class _Stage(dict[int, float]):
    """The chance of making the low from each set of ranks held, at one point in the hand.

    Each chance is worked out when it is first looked up.
    """

    def __init__(
        self, target: "_Target", left: _LowCardsLeft, unseen: int, draws: int, spares: int
    ):
        self.target, self.left, self.unseen, self.draws = target, left, unseen, draws
        self.spares = spares  # seen and thrown while a single low card was held

    def __missing__(self, held: int) -> float:
        count = HAND_SIZE - held.bit_count()
        if count:
            chance = self.drawing(held, min(count, self.target.max_draw))
            if held and self.target.is_run(held, _FOUR_IN_A_ROW):
                chance = max(chance, *[self._breaking(held, r) for r in _ranks_in(held)[1:3]])
        elif self.left.suited == _MIXED and not self.target.is_run(held, _STRAIGHT):
            chance = 1.0
        else:
            chance = self._breaking(held, self.target.rank_to_break(held))
        self[held] = chance
        return chance

    def _breaking(self, held: int, rank: int) -> float:
        """The chance of making the low after throwing this rank from the ranks held.

        That is done to break a straight, a flush or four in a row.
        """
        stage = self.target.stage(self.target.without(self.left, rank), self.unseen, self.draws)
        return stage[held - (1 << rank)]

    def _next(self, suited: int, count: int, spares: int = 0) -> "_Stage":
        left = _LowCardsLeft(self.left.copies, suited)
        return self.target.stage(left, self.unseen - count, self.draws - 1, spares)

    def drawing(self, held: int, count: int) -> float:
        """The chance of making the low by drawing `count` cards now to the ranks held."""
        deals = comb(self.unseen, count)
        if self.draws == 1:
            fills = held.bit_count() + count == HAND_SIZE
            return self.target.finishes(held, self.left) / deals if fills else 0.0
        missing = self.target.ranks - held
        copies = tuple([self.left.copies[rank] for rank in _ranks_in(missing)])
        chance_from, total = self._next(_MIXED, count).__getitem__, 0.0
        for new in range(count + 1):
            ways = _ways_of_each(copies, self.unseen, count, new)
            total += sum(map(mul, ways, map(chance_from, _grown(held, missing, new))))
        for suited in self.target.flush_suits(held, self.left):
            total += self._flush_risk(held, count, suited, chance_from)
        return total / deals

    def _flush_risk(
        self, held: int, count: int, suited: int, if_mixed: Callable[[int], float]
    ) -> float:
        """What to add to the number of draws that make the low, to allow for flushes.

        `drawing` first counts every draw as if its suits were mixed. This corrects that count for
        the draws that leave every low card in one suit.
        """
        copies, size = self.left.copies, held.bit_count()
        high = self.unseen - sum(copies) + size + self.spares
        if_suited, change = self._next(suited, count).__getitem__, 0.0
        for new in range(max(0, 2 - size), count + 1):
            hands = _grown(held, suited & ~held, new)
            loss = sum(map(if_suited, hands)) - sum(map(if_mixed, hands))
            change += comb(high, count - new) * loss
        if size > 1:
            return change
        # With one low rank, a spare card brings no second suit: the first one dealt stays.
        for rank in _ranks_in(held or suited):
            remaining = copies[rank] - 1 - self.spares
            for spares in range(min(remaining, count - 1 + size) + 1):
                ways = comb(remaining, spares) * comb(high, count - 1 + size - spares)
                stage = self._next(suited, count, self.spares + spares)
                loss = stage[1 << rank] - if_mixed(1 << rank)
                change += ways * loss / (1 if held else spares + 1)
        return change


class _Target:
    """The low that is being drawn to, with the cached counts that all its `_Stage`s share."""

    def __init__(
        self,
        copies: tuple[int, ...],
        by_suit: tuple[int, ...],
        straights_count: bool,
        max_draw: int,
    ) -> None:
        self.straights_count = straights_count
        self.copies, self.by_suit, self.max_draw = copies, by_suit, max_draw
        self.ranks = (1 << len(copies)) - 1
        self._stages: dict[tuple[_LowCardsLeft, int, int, int], _Stage] = {}
        self.finishes = cache(self._finishes)
        self.rank_to_break = cache(self._rank_to_break)
        self.without = cache(_LowCardsLeft.without)

    def stage(self, left: _LowCardsLeft, unseen: int, draws: int, spares: int = 0) -> _Stage:
        key = (left, unseen, draws, spares if draws > 1 else 0)
        if key not in self._stages:
            self._stages[key] = _Stage(self, *key)
        return self._stages[key]

    def is_run(self, ranks: int, run: int) -> bool:
        """Whether the ranks are consecutive and as many as the bits in the mask `run`.

        It is always False in a game where straights do not count.
        """
        return self.straights_count and ranks == run * (ranks & -ranks)

    def flush_suits(self, held: int, left: _LowCardsLeft) -> tuple[int, ...]:
        """For each suit in which a flush could still be made, the ranks that are left in it."""
        if not held:
            return self.by_suit
        return () if left.suited == _MIXED else (left.suited,)

    def _finishes(self, held: int, left: _LowCardsLeft) -> int:
        """The number of draws that fill the hand with neither a pair, a straight nor a flush."""
        count, missing = HAND_SIZE - held.bit_count(), self.ranks - held
        straights = _straight_fillers(held, len(self.copies)) if self.straights_count else []
        ways = _ways_in_any_suits(held, left.copies, self.straights_count)
        for suited in self.flush_suits(held, left):
            ways -= comb((suited & missing).bit_count(), count)
            ways += sum([suited & filler == filler for filler in straights])
        return ways

    def _rank_to_break(self, held: int) -> int:
        """The rank to throw from a straight or flush, which is the one that leaves most outs."""
        left = _LowCardsLeft(self.copies, _MIXED)
        return max(_ranks_in(held), key=lambda rank: self.finishes(held - (1 << rank), left))


@lru_cache(maxsize=1 << 10)
def _chance(
    low_cards: _LowCardsLeft,
    by_suit: tuple[int, ...],
    straights_count: bool,
    held: int,
    count: int,
    unseen: int,
    draws: int,
    max_draw: int,
) -> float:
    target = _Target(low_cards.copies, by_suit, straights_count, max_draw)
    return target.stage(low_cards, unseen, draws).drawing(held, count)


def chance_of_low(
    top: int,
    kept: Cards,
    dead: Cards,
    draws: int,
    max_draw: int = HAND_SIZE,
    suits: bool = True,
    ranking: Ranking = Ranking.DEUCE_TO_SEVEN,
) -> float:
    """The chance of making a low in `draws` draws, the first of them to `kept`.

    Its highest card may be at most `top` ranks above the lowest rank. `dead` cards cannot be drawn.
    If `suits` is False, flushes are ignored.
    """
    hands = ranking.hand_type
    assert isinstance(hands, FiveCardHands)
    copies, by_suit = [len(SUITS)] * (top + 1), [(1 << top + 1) - 1] * len(SUITS)
    for card in dead:
        if (height := hands.height(rank_of(card))) <= top:
            copies[height] -= 1
            by_suit[suit_of(card)] -= 1 << height
    held, held_suits = 0, set()
    for card in kept:
        if (height := hands.height(rank_of(card))) <= top:
            # The second card of a pair is as good as thrown.
            copies[height] -= held >> height & 1
            held |= 1 << height
            held_suits.add(suit_of(card))
    can_flush = suits and hands.straights_and_flushes
    suited = by_suit[held_suits.pop()] if can_flush and len(held_suits) == 1 else _MIXED
    return _chance(
        _LowCardsLeft(tuple(copies), suited),
        tuple(sorted(by_suit)) if can_flush and not held else (),
        hands.straights_and_flushes,
        held,
        HAND_SIZE - len(kept),
        len(DECK) - len(kept) - len(dead),
        draws,
        max_draw,
    )
