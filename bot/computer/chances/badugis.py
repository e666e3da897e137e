"""The chance of making a four-card badugi no higher than a given rank.

The first draw is counted exactly. Later draws keep the largest badugi that is low enough, and throw
the rest. For them two things are averaged instead of followed card by card: which cards were added
to the badugi, and which of the cards that do not fit it were thrown.

A position here is not a seat: it says which cards of each rank that is low enough are held, and
which are still to come. Ranks differ only in that way, and suits likewise, so positions that are
alike in that way are counted once. A set of suits is a bit mask.
"""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import permutations
from math import comb
from typing import NamedTuple, TypeAlias

from bot.poker.badugi_hands import BADUGI_SIZE
from bot.poker.cards import DECK, Cards, rank_of, suit_of
from bot.poker.ranking import Ranking

# After a draw, at most this many of the possible positions are followed further.
_MOST_POSITIONS = 8
_ALL_SUITS = (1 << BADUGI_SIZE) - 1
_SUIT_BITS = [1 << suit for suit in range(BADUGI_SIZE)]
_SUIT_RENAMINGS = [
    [sum(new for old, new in enumerate(order) if suits >> old & 1) for suits in range(16)]
    for order in permutations(_SUIT_BITS)
]


class _Rank(NamedTuple):
    """The suits in which one rank is held, and those in which it can still come."""

    held: int
    unseen: int
    fitting: int = 0  # those of the unseen that would add to the badugi held


# The caches below hold tens of thousands of ranks, of which only a few hundred differ.
_shared_rank = cache(_Rank)
_Ranks: TypeAlias = tuple[_Rank, ...]
# Every set of suits that some badugi among the cards has.
_SuitSets: TypeAlias = frozenset[int]


@lru_cache(maxsize=1 << 12)
def _standardised(ranks: _Ranks) -> _Ranks:
    """Reorder the ranks and rename the suits, so that equivalent sets of cards compare equal."""
    # A rank with every suit unseen reads the same under any names, so it is set aside.
    seen = [rank for rank in ranks if rank.unseen != _ALL_SUITS]
    best = max(
        sorted([(name[held], name[unseen]) for held, unseen, _ in seen], reverse=True)
        for name in _SUIT_RENAMINGS
    )
    best = sorted(best + [(0, _ALL_SUITS)] * (len(ranks) - len(seen)), reverse=True)
    free = _ALL_SUITS
    for held, _ in best:
        free &= ~held
    return tuple([_shared_rank(held, left, 0 if held else left & free) for held, left in best])


def _outs(ranks: _Ranks) -> int:
    """How many unseen cards would add to the badugi that is held."""
    return sum([rank.fitting.bit_count() for rank in ranks])


@cache
def _offered(sets: _SuitSets, suits: int) -> _SuitSets:
    """The sets of suits that a badugi can have, once a new rank is held in each of `suits`.

    `sets` are the sets of suits that it could have without that rank.
    """
    return sets.union([chosen | bit for chosen in sets for bit in _SUIT_BITS if bit & suits])


@lru_cache(maxsize=1 << 11)
def _draws_of(sets: _SuitSets, rank: _Rank, most: int) -> list[tuple[_SuitSets, int, int, int]]:
    """Each result of drawing from one to `most` cards of this rank.

    A result is the sets of suits that a badugi can then have, the number of cards drawn, how many
    of them would add to the badugi held, and the number of ways to draw it. `sets` are the sets of
    suits that a badugi could have without this rank.
    """
    results = Counter(
        (_offered(sets, drawn | rank.held), drawn.bit_count(), (drawn & rank.fitting).bit_count())
        for drawn in range(1, _ALL_SUITS + 1)
        if not drawn & ~rank.unseen and drawn.bit_count() <= most
    )
    return [(*result, ways) for result, ways in results.items()]


@lru_cache(maxsize=1 << 9)
def _ways(ranks: _Ranks, most: int) -> dict[tuple[_SuitSets, int, int], int]:
    """Count the ways to draw up to `most` of the unseen cards of these ranks.

    A key is the sets of suits that a badugi can then have, the number of cards drawn, and how many
    of them would add to the badugi held.
    """
    if not ranks:
        return {(frozenset([0]), 0, 0): 1}
    before, rank = _ways(ranks[:-1], most), ranks[-1]
    after = defaultdict(int, {} if rank.held else before)
    for (sets, cards, fitting), ways in before.items():
        if rank.held:
            after[_offered(sets, rank.held), cards, fitting] += ways
        if cards < most:
            for grown, more, more_fitting, choices in _draws_of(sets, rank, most - cards):
                after[grown, cards + more, fitting + more_fitting] += ways * choices
    return after


@cache
def _largest(sets: _SuitSets) -> int:
    return max(suits.bit_count() for suits in sets)


@lru_cache(maxsize=1 << 11)
def _ways_by_size(ranks: _Ranks, most: int) -> dict[tuple[int, int, int], int]:
    """The counts of `_ways`, keyed by the largest badugi's size instead of by its suits."""
    totals: dict[tuple[int, int, int], int] = defaultdict(int)
    for (sets, cards, fitting), ways in _ways(ranks, most).items():
        totals[_largest(sets), cards, fitting] += ways
    return totals


def _size_chances(ranks: _Ranks, count: int, unseen: int, thrown: int) -> list[float]:
    """The chance of each size of badugi after drawing `count` cards.

    `thrown` of the `unseen` cards were drawn and thrown earlier, and none of those would have added
    to the badugi.
    """
    too_high = unseen - sum([rank.unseen.bit_count() for rank in ranks])
    unfitting = unseen - _outs(ranks)
    left = max(0, unfitting - thrown)
    deals = comb(unseen - unfitting + left, count)
    still_there = [comb(left, n) / (comb(unfitting, n) or 1) for n in range(count + 1)]
    chances = [0.0] * (BADUGI_SIZE + 1)
    for (size, cards, fitting), ways in _ways_by_size(ranks, count).items():
        chances[size] += ways * comb(too_high, count - cards) * still_there[count - fitting] / deals
    return chances


@lru_cache(maxsize=1 << 10)
def _with_more_held(ranks: _Ranks, added: int) -> Counter[_Ranks]:
    """Each state that the ranks can be in after the badugi held gains `added` cards.

    Each state has a weight in proportion to its chance. If there are many, a sample is returned.
    """
    if not added:
        return Counter([ranks])
    grown: Counter[_Ranks] = Counter()
    for before, ways in _with_more_held(ranks, added - 1).items():
        for rank, alike in Counter(before).items():
            index = before.index(rank)
            for bit in (bit for bit in _SUIT_BITS if bit & rank.fitting):
                taken = _shared_rank(bit, rank.unseen - bit)
                after = (*before[:index], taken, *before[index + 1 :])
                grown[_standardised(after)] += ways * alike
    if len(grown) <= _MOST_POSITIONS:
        return grown
    # An even sample from the fewest outs to the most has nearly the same average.
    every = [ranks for ranks in sorted(grown, key=_outs) for _ in range(grown[ranks])]
    step = len(every) / _MOST_POSITIONS
    return Counter(every[int(step * (index + 0.5))] for index in range(_MOST_POSITIONS))


class _Draws(NamedTuple):
    left: int
    hand_size: int
    max_draw: int


@lru_cache(maxsize=1 << 12)
def _chance(
    kept: _Ranks, badugi: _Ranks, count: int, unseen: int, thrown: int, draws: _Draws
) -> float:
    """The chance of a four-card badugi, drawing `count` cards now to `kept`.

    `badugi` describes the same cards as `kept`, but with only their largest badugi held. `thrown`
    of the `unseen` cards were drawn and thrown earlier.
    """
    *smaller, chance = _size_chances(kept, count, unseen, thrown)
    if draws.left == 1:
        return chance
    held = sum(bool(rank.held) for rank in badugi)
    later = draws._replace(left=draws.left - 1)
    for size, size_chance in enumerate(smaller):
        if size_chance and (positions := _with_more_held(badugi, size - held)):
            added, next_count = size - held, min(draws.hand_size - size, draws.max_draw)
            total = sum(
                ways
                * _chance(ranks, ranks, next_count, unseen - added, thrown + count - added, later)
                for ranks, ways in positions.items()
            )
            chance += size_chance * total / positions.total()
    return chance


def chance_of_badugi(
    ranking: Ranking, top: int, kept: Cards, dead: Cards, draws: int, hand_size: int, max_draw: int
) -> float:
    """The chance of making a four-card badugi in `draws` draws, the first of them to `kept`.

    Its highest card may be at most `top` ranks above the lowest rank. `dead` cards cannot be drawn.
    """
    height = ranking.hand_type.height

    def suits(cards: Cards, level: int) -> int:
        return sum(1 << suit_of(card) for card in cards if height(rank_of(card)) == level)

    def holding(cards: Cards) -> _Ranks:
        ranks = (_shared_rank(suits(cards, h), _ALL_SUITS - suits(seen, h)) for h in range(top + 1))
        return _standardised(tuple(ranks))

    seen = kept + dead
    badugi = ranking.counting_cards([card for card in kept if height(rank_of(card)) <= top])
    if len(badugi) == BADUGI_SIZE:
        return 1.0
    count, unseen = hand_size - len(kept), len(DECK) - len(seen)
    return _chance(
        holding(kept), holding(badugi), count, unseen, 0, _Draws(draws, hand_size, max_draw)
    )
