"""Many deals of one hand played to the showdown at once, with numpy.

An array of hands has a row for each card of the hand and a column for each deal.
"""

from functools import cache
from itertools import chain, permutations
from math import perm
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.computer.draws import guides_for
from bot.computer.guides.badugi import BadugiGuide
from bot.computer.guides.low import LowGuide
from bot.poker.badugi_hands import BadugiHands
from bot.poker.cards import DECK, RANKS, SUITS, Cards, rank_of, suit_of
from bot.poker.five_card_hands import rank_key
from bot.poker.games import Game
from bot.poker.ranking import Ranking

Numbers: TypeAlias = NDArray[np.int32]

# A set of cards is a number. Its low bits are the suits, and its high bits the ranks' heights.
_SUIT_BITS = (1 << len(SUITS)) - 1
_NO_SET = (1 << len(RANKS) + len(SUITS)) - 1
# Every subset of every hand is held at once, so more deals than this take megabytes.
_DEALS_AT_ONCE = 2_500


class _Choice(NamedTuple):
    """The lookup tables with which `_best_subsets` picks the best subset of a hand's cards."""

    bits: Numbers  # by card; `_NO_SET` for a card that is never picked
    unique: int  # the bits that no two picked cards may share
    order: Numbers  # by set of cards; the lowest is best


@cache
def shuffles(cards: int, deals: int) -> NDArray[np.uint8]:
    """A column for each deal, with the numbers from 0 to `cards` - 1 in shuffled order.

    The orders are the same each time, so that a question always gets the same answer.
    """
    in_order = np.tile(np.arange(cards, dtype=np.uint8), (deals, 1))
    return np.ascontiguousarray(np.random.default_rng(0).permuted(in_order, axis=1).T)


@cache
def every_order(cards: int, taken: int) -> NDArray[np.uint8]:
    """Every way to take `taken` of `cards` indexes in order, each as a column."""
    orders = np.fromiter(chain.from_iterable(permutations(range(cards), taken)), np.uint8)
    return orders.reshape(perm(cards, taken), taken).T


def _choice(
    ranking: Ranking, top: int, most: int, suits_differ: bool, likes_suits: bool
) -> _Choice:
    """The rule for picking up to `most` cards of different ranks, none higher than `top`.

    With `suits_differ`, their suits must differ too. More cards are better. Next come more suits,
    if `likes_suits`, and then lower cards.
    """
    heights = [ranking.hand_type.height(rank_of(card)) for card in DECK]
    bits = [
        1 << height + len(SUITS) | 1 << suit_of(card) if height <= top else _NO_SET
        for card, height in enumerate(heights)
    ]
    unique = _NO_SET if suits_differ else _NO_SET - _SUIT_BITS
    return _Choice(np.array(bits, dtype=np.int32), unique, _order_of_sets(most, likes_suits))


@cache
def _order_of_sets(most: int, likes_suits: bool) -> Numbers:
    sets = np.arange(_NO_SET + 1, dtype=np.int32)
    ranks = sets >> len(SUITS)
    size = np.bitwise_count(ranks).astype(np.int32)
    missing = np.where(size <= most, most - size, most + 1)
    if likes_suits:
        missing = missing * (len(SUITS) + 1) + np.bitwise_count(~sets & _SUIT_BITS)
    return np.asarray(missing << len(RANKS) | ranks)


def _best_subsets(hands: Numbers, choice: _Choice) -> tuple[Numbers, Numbers]:
    """Pick the best subset of each deal's hand, by the rule `choice`.

    The first array has each subset's value in `choice.order`. The second has a bit mask of the rows
    of `hands` that are in it.
    """
    size = len(hands)
    sets = np.zeros((1 << size, hands.shape[1]), dtype=np.int32)
    for row, bits in enumerate(choice.bits[hands]):
        before = sets[: 1 << row]
        clashes = before & (bits & choice.unique) != 0
        sets[1 << row : 2 << row] = before | bits | clashes * np.int32(_NO_SET)
    rows = np.arange(1 << size, dtype=np.int32)[:, None]
    best = (choice.order.take(sets) << size | rows).min(axis=0)
    return best >> size, best & (1 << size) - 1


@cache
def _best_badugi(ranking: Ranking) -> _Choice:
    """The way to pick a hand's best badugi. Its `order` is the key of `BadugiHands.scores`."""
    return _choice(ranking, len(RANKS), len(SUITS), suits_differ=True, likes_suits=False)


@cache
def _usual_keep(game: Game) -> _Choice:
    """The way to pick the cards that a player usually keeps at a draw."""
    guide = guides_for(game)[0]
    assert isinstance(guide, LowGuide | BadugiGuide), "only lowball has a second draw"
    is_badugi = isinstance(guide, BadugiGuide)
    return _choice(guide.ranking, guide.usual, game.hand_size - 1, is_badugi, game.is_split)


@cache
def _score_table(ranking: Ranking) -> tuple[NDArray[np.int64], Numbers]:
    """The sorted keys of the ranking's `HandType.scores`, and the score for each key."""
    scores = ranking.hand_type.scores
    keys = sorted(scores)
    return np.array(keys, dtype=np.int64), np.array([scores[key] for key in keys], dtype=np.int32)


_RANK_KEYS = np.array([rank_key(rank_of(card)) for card in DECK], dtype=np.int64)


def scores_of(hands: Numbers, ranking: Ranking, has_suits: bool = True) -> Numbers:
    """Each hand's score, as `ranking.of` gives it. Flushes are ignored unless `has_suits`."""
    if isinstance(ranking.hand_type, BadugiHands):
        keys = _best_subsets(hands, _best_badugi(ranking))[0].astype(np.int64)
    else:
        keys, suits = _RANK_KEYS[hands].sum(axis=0), hands % len(SUITS)
        keys = np.where((suits == suits[0]).all(axis=0) & has_suits, -keys, keys)
    known, scores = _score_table(ranking)
    return scores[np.searchsorted(known, keys)]


def final_scores(
    game: Game, kept: Cards, stub: NDArray[np.uint8], draws: int, has_suits: bool
) -> list[Numbers]:
    """Each deal's score at the showdown, in an array for each of the game's rankings.

    The player draws to `kept`, and makes the usual choice at each later draw. `stub` holds the
    cards to come, with a column for each deal. It has a hand's worth of rows for each draw, though
    the last draw needs only those that it takes.
    """
    batches = [
        _play_out(game, kept, stub[:, first : first + _DEALS_AT_ONCE], draws, has_suits)
        for first in range(0, stub.shape[1], _DEALS_AT_ONCE)
    ]
    return [np.concatenate(scores) for scores in zip(*batches, strict=True)]


def _play_out(
    game: Game, kept: Cards, stub: NDArray[np.uint8], draws: int, has_suits: bool
) -> list[Numbers]:
    size, deals, guide = game.hand_size, stub.shape[1], guides_for(game)[0]
    held = np.repeat(np.array(kept, dtype=np.int32)[:, None], deals, axis=1)
    hands = np.concatenate([held, stub[: size - len(kept)]])
    # A hand that stands pat at once does so to the end.
    for draw in range(1, draws if len(kept) < size else 0):
        is_drawing = scores_of(hands, guide.ranking, has_suits) > guide.worst_pat_score(
            draws - draw
        )
        drawing = hands[:, is_drawing]
        new_cards = stub[draw * size : (draw + 1) * size, is_drawing]
        rows_kept = _best_subsets(drawing, _usual_keep(game))[1]
        is_kept = rows_kept >> np.arange(size, dtype=np.int32)[:, None] & 1
        hands[:, is_drawing] = np.where(is_kept, drawing, new_cards)
    return [scores_of(hands, ranking, has_suits) for ranking in game.rankings]
