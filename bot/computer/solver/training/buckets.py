"""Groups the hands of any game into buckets, knowing nothing of it but how its hands rank.

A keep is a set of cards kept at a draw. Every keep is valued as if there were no betting, and hands
whose choices are worth much the same share a bucket. Hands and keeps that differ only by swapping
suits are counted as one.
"""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.computer.solver.buckets import keys_of, showdown_shares
from bot.computer.solver.games import SolvedGame
from bot.poker.cards import DECK

Floats: TypeAlias = NDArray[Any]
Indexes: TypeAlias = NDArray[np.intp]

# Good hands win bigger pots, so a hand's chance of winning is raised to each of these powers.
EXPONENTS = (1, 3, 9)
KEEPING_EXPONENT = 3  # the one that decides which cards are kept
# A choice that is worth less than this share of the hand's best one does not tell hands apart.
WORTH_CONSIDERING = 0.6
PAT_WEIGHT = 2  # a made hand's exact strength matters more than that of a draw
SHOWDOWN_BUCKETS = 48


class _Sets(NamedTuple):
    """All the sets of cards of one size that differ by more than suits, sorted by `keys_of`."""

    keys: NDArray[np.int64]
    cards: Indexes
    # For each set of one card fewer, the sets that it becomes with each card left in the deck.
    from_smaller: Indexes


@cache
def sets_of(size: int) -> _Sets:
    if not size:
        return _Sets(np.zeros(1, np.int64), np.zeros((1, 0), np.intp), np.zeros((0, 0), np.intp))
    smaller = sets_of(size - 1).cards
    which, added = np.nonzero((smaller[:, :, np.newaxis] != DECK).all(axis=1))
    grown = np.column_stack([smaller[which], added])
    keys, first, found = np.unique(keys_of(grown), return_index=True, return_inverse=True)
    return _Sets(keys, grown[first], found.reshape(len(smaller), -1))


class _Keeps:
    """Every set of cards that can be kept at a draw, and which of them each hand contains.

    The sets are numbered from the smallest.
    """

    def __init__(self, size: int) -> None:
        self.size, self.hands = size, sets_of(size)
        self.keys = np.concatenate([sets_of(n).keys for n in range(size)])
        self.starts = np.cumsum([0, *(len(sets_of(n).keys) for n in range(size))])
        self.choices: list[list[Indexes]] = [[] for _ in range(size + 1)]  # by the cards drawn
        for bits in range(2**size - 1):
            kept = [place for place in range(size) if bits >> place & 1]
            found = sets_of(len(kept)).keys.searchsorted(keys_of(self.hands.cards[:, kept]))
            self.choices[size - len(kept)].append(self.starts[len(kept)] + found)

    def averages(self, of_hands: Floats) -> Floats:
        """For each set of kept cards, the mean of `of_hands` over the hands that it can become."""
        by_size = [of_hands]
        for size in range(self.size, 0, -1):
            larger = sets_of(size).from_smaller.T
            total = np.zeros((larger.shape[1], *of_hands.shape[1:]))
            for sets in larger:
                total += by_size[0][sets]
            by_size.insert(0, total / len(larger))
        return np.concatenate(by_size[:-1])

    def hands_after(self, keeps: Indexes, chances: Floats) -> Floats:
        """The chance of each hand after a draw, if each set in `keeps` is kept with its chance."""
        of_keeps = np.bincount(keeps, chances, len(self.keys))
        held: Floats = np.zeros(1)
        for size in range(self.size):
            larger = sets_of(size + 1).from_smaller
            each = (held + of_keeps[self.starts[size] : self.starts[size + 1]]) / larger.shape[1]
            held = np.bincount(larger.ravel(), each.repeat(larger.shape[1]))
        return held

    def best(self, worth: Floats, counts: range) -> Indexes:
        """For each hand, the index of the best cards to keep when drawing a number in `counts`.

        `worth` has the value of each set of kept cards.
        """
        keeps = np.array([each for count in counts for each in self.choices[count]])
        return np.asarray(keeps[worth[keeps].argmax(axis=0), np.arange(keeps.shape[1])])


class _Draw(NamedTuple):
    """The best cards for each hand to keep at one of a game's draws, and their values."""

    worth: Floats  # by keep
    keeps: Indexes  # by the number of cards drawn less one, and hand
    values: Floats  # by the number of cards drawn, and hand


def make_buckets(game: SolvedGame) -> dict[str, NDArray[Any]]:
    """Group the game's hands into buckets, and return the arrays that `Buckets` reads."""
    keeps, ranking = _Keeps(game.rules.game.hand_size), game.rules.game.main_ranking
    scores = np.array([ranking.of(cards) for cards in keeps.hands.cards.tolist()])
    held = [dealt := keeps.hands_after(np.zeros(1, np.intp), np.ones(1))]
    # How to draw depends on the hands to beat, which depend on how players draw.
    for _ in range(3):
        by_score: Floats = np.bincount(scores, held[-1])
        wins = showdown_shares(by_score)[scores]
        draws = _draws(game, keeps, wins**KEEPING_EXPONENT)
        held = _hands_by_round(keeps, draws, dealt)
    # The best hands play the biggest pots, so their buckets are the narrowest.
    strength = -np.cbrt(1 - wins)
    last = _clusters(strength[:, np.newaxis], np.mean(held, axis=0), SHOWDOWN_BUCKETS)
    early = _clusters(_features(game, keeps, wins), np.mean(held[:-1], axis=0), game.buckets)
    outcomes = [keeps.averages(np.eye(each.max() + 1, dtype=bool)[each]) for each in (early, last)]
    _, different, outcome_of = np.unique(
        np.hstack(outcomes).astype(np.float16), axis=0, return_index=True, return_inverse=True
    )
    order = keeps.keys.argsort()
    arrays = {
        # The steps between keys pack far smaller than the keys do.
        "hand_steps": np.diff(keeps.hands.keys, prepend=0),
        "keep_steps": np.diff(keeps.keys[order], prepend=0),
        "of_hand": np.array([early, last], np.uint8),
        "worth": np.array([draw.worth[order] for draw in draws], np.float32),
        "outcome_of": outcome_of[order].astype(np.uint16),
        "early_outcomes": outcomes[0][different].astype(np.float16),
        "last_outcomes": outcomes[1][different].astype(np.float16),
        "dealt": np.bincount(early, dealt).astype(np.float32),
        "typical": np.bincount(last, held[-1]).astype(np.float32),
    }
    for number, draw in enumerate(draws):
        is_last = number == len(draws) - 1
        pat = _shares(early, last if is_last else early, held[number])
        drawn = [_shares(early, kept, held[number]) for kept in draw.keeps]
        after = [each @ outcomes[is_last][: each.shape[1]] for each in drawn]
        arrays[f"draw{number}"] = np.array([pat, *after], np.float16)
    return arrays


def _draws(game: SolvedGame, keeps: _Keeps, final_values: Floats) -> list[_Draw]:
    draws: list[_Draw] = []
    values = final_values
    for most in reversed(game.most_drawn):
        worth = keeps.averages(values)
        counts = [game.counts_meant(count, most) for count in range(1, most + 1)]
        best = np.array([keeps.best(worth, each) for each in counts])
        # A hand that stands pat is valued as it is, or every hand could wait for a later draw.
        draws.insert(0, _Draw(worth, best, np.vstack([final_values, worth[best]])))
        values = draws[0].values.max(axis=0)
    return draws


def _hands_by_round(keeps: _Keeps, draws: list[_Draw], dealt: Floats) -> list[Floats]:
    """The chance of holding each hand in each betting round, for a player who draws best."""
    held = [dealt]
    for draw in draws:
        counts = draw.values.argmax(axis=0)
        kept = draw.keeps[counts - 1, np.arange(len(counts))]
        held.append(held[-1] * (counts == 0) + keeps.hands_after(kept, held[-1] * (counts > 0)))
    return held


def _features(game: SolvedGame, keeps: _Keeps, wins: Floats) -> Floats:
    """The figures by which hands are clustered, with a row for each hand.

    They are the values of standing pat and of drawing each number of cards, at each of the game's
    draws and for each of `EXPONENTS`.
    """
    features = []
    for exponent in EXPONENTS:
        for draw in _draws(game, keeps, wins**exponent):
            values = np.maximum(draw.values, WORTH_CONSIDERING * draw.values.max(axis=0))
            values[0] *= PAT_WEIGHT
            features.append(values / np.sqrt(exponent))
    return np.vstack(features).T


def _clusters(features: Floats, weights: Floats, count: int) -> Indexes:
    """Group the hands into `count` clusters by their features, and return each hand's cluster.

    The most varied cluster is cut in two, again and again, until there are enough.
    """

    def spread(members: Indexes) -> tuple[float, Indexes, Indexes]:
        centred = features[members] - np.average(features[members], 0, weights[members])
        variances, axes = np.linalg.eigh((centred.T * weights[members]) @ centred)
        is_above = centred @ axes[:, -1] > 0
        return variances[-1], members[is_above], members[~is_above]

    clusters = [spread(np.arange(len(features)))]
    while len(clusters) < count:
        clusters.sort(key=lambda cluster: cluster[0])
        clusters += map(spread, clusters.pop()[1:])
    members = [np.concatenate(cluster[1:]) for cluster in clusters]
    # The best come first.
    members.sort(key=lambda hands: -features[hands[0]].sum())
    numbers = np.empty(len(features), np.intp)
    for number, hands in enumerate(members):
        numbers[hands] = number
    return numbers


def _shares(rows: Indexes, columns: Indexes, weights: Floats) -> Floats:
    """A matrix of the weighted share of each row's hands that are in each column.

    `rows`, `columns` and `weights` each have an entry for every hand.
    """
    totals = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(totals, (rows, columns), weights)
    return np.asarray(totals / totals.sum(axis=1, keepdims=True))
