"""The words that every ranking uses for ranks and for comparing hands."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.poker.cards import rank_label

RANK_WORDS = (
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king", "ace",
)  # fmt: skip
RANK_PLURALS = (
    "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens",
    "jacks", "queens", "kings", "aces",
)  # fmt: skip


def dashed(ranks: Iterable[int]) -> str:
    return "-".join(map(rank_label, ranks))


def short_word(rank: int) -> str:
    """A rank as it is written in a hand's short name, such as "7" or "king"."""
    label = rank_label(rank)
    return label if label.isdigit() else RANK_WORDS[rank]


def short_plural(rank: int) -> str:
    return f"{short_word(rank)}s"


class Comparison(NamedTuple):
    winner: str
    verb: str
    loser: str


def first_difference(better: Sequence[int], worse: Sequence[int]) -> Comparison:
    """Compare two hands as far as the first rank that differs, as in "8-6-4 beats 8-6-5"."""
    same = next(i for i, (a, b) in enumerate(zip(better, worse, strict=True)) if a != b)
    length = max(2, same + 1)
    return Comparison(dashed(better[:length]), "beats", dashed(worse[:length]))
