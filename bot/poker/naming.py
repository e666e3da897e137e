"""What players call a hand, and why it beats another."""

from collections.abc import Iterable

from bot.poker.cards import RANKS, Cards, high_first, rank_label, rank_of
from bot.poker.ranking import Category, Ranking, best_badugi, classify

_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_ACE = RANKS.index("A")
_SIZES = {1: "one", 2: "two", 3: "three"}


def _dashed(ranks: Iterable[int]) -> str:
    return "-".join(map(rank_label, ranks))


def _plain(category: Category) -> str:
    return category.name.lower().replace("_", " ")


def _badugi_ranks(cards: Cards) -> list[int]:
    return [rank_of(card) for card in best_badugi(cards)]


def full_name(cards: Cards, ranking: Ranking = Ranking.DEUCE_TO_SEVEN) -> str:
    """Such as "8-6-5-3-2, eight-six low" or "6-3-2, three-card badugi"."""
    if ranking is Ranking.BADUGI:
        used = _badugi_ranks(cards)
        kind = _WORDS[used[0]] if len(used) == 4 else f"{_SIZES[len(used)]}-card"
        return f"{_dashed(used)}, {kind} badugi"
    category, ranks = classify(cards)
    if category is Category.NO_PAIR:
        name = f"{_WORDS[ranks[0]]}-{_WORDS[ranks[1]]} low"
    elif category is Category.PAIR:
        name = f"pair of {_WORDS[ranks[0]]}s".replace("sixs", "sixes")
    else:
        name = _plain(category)
    return f"{_dashed(map(rank_of, high_first(cards)))}, {name}"


def short_name(cards: Cards, ranking: Ranking = Ranking.DEUCE_TO_SEVEN) -> str:
    """Such as "8-6 low", "pair of 7s" or "7-5 badugi"."""
    if ranking is Ranking.BADUGI:
        used = _badugi_ranks(cards)
        if len(used) == 4:
            return f"{_dashed(used[:2])} badugi"
        return f"{len(used)}-card {rank_label(used[0])}"
    category, ranks = classify(cards)
    if category is Category.NO_PAIR:
        return f"{_dashed(ranks[:2])} low"
    if category is Category.PAIR:
        label = rank_label(ranks[0])
        return f"pair of {label if label.isdigit() else _WORDS[ranks[0]]}s"
    return _plain(category)


def warning(cards: Cards) -> str:
    """What a beginner would misread in this 2-7 hand, if anything."""
    category, ranks = classify(cards)
    if category in (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH):
        return f"{_plain(category)}: counts against you"
    return "ace is high" if _ACE in ranks else ""


def _to_first_difference(better: Iterable[int], worse: Iterable[int]) -> str:
    ours, theirs = list(better), list(worse)
    same = next(i for i, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b)
    length = max(2, same + 1)
    return f"{_dashed(ours[:length])} beats {_dashed(theirs[:length])}"


def why_it_wins(better: Cards, worse: Cards, ranking: Ranking) -> str:
    """Such as "8-6 beats 8-7", for two hands that do not tie."""
    if ranking is Ranking.BADUGI:
        ours, theirs = _badugi_ranks(better), _badugi_ranks(worse)
        if len(ours) == len(theirs) > 1:
            return _to_first_difference(ours, theirs)
    else:
        (category, our_ranks), (other, their_ranks) = classify(better), classify(worse)
        if category is other is Category.NO_PAIR:
            return _to_first_difference(our_ranks, their_ranks)
    winner, loser = short_name(better, ranking), short_name(worse, ranking)
    return f"the lower {winner} wins" if winner == loser else f"{winner} beats {loser}"
