"""Checks of a sheet that need no headings: chips add up to zero, and a total equals its parts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

Key = TypeVar("Key")

ZERO = Decimal()
# The share of all that is won and lost by which figures may fail to add up. It leaves room for
# rounding and a miscounted stack.
_TOLERANCE = Decimal("0.01")
_ROUNDING = Decimal("0.001")
# Sheets of results are far commoner than running totals, so a sheet with few figures needs stronger
# evidence to count as running totals.
_FEW_FIGURES, _ODDS_FROM_FEW_FIGURES = 8, Decimal(3)


def total(figures: Iterable[Decimal]) -> Decimal:
    return sum(figures, ZERO)


def added(figures: Iterable[tuple[Key, Decimal]]) -> dict[Key, Decimal]:
    """Add up the numbers that share each key, and return the sums by key.

    Sums of zero are left out, so that two such dictionaries can be compared.
    """
    sums: dict[Key, Decimal] = defaultdict(Decimal)
    for key, figure in figures:
        sums[key] += figure
    return {key: figure for key, figure in sums.items() if figure}


def balance(figures: Sequence[Decimal], sums: Iterable[Decimal] | None = None) -> bool:
    """Whether the figures add up to zero, within 1% of all that is won and lost.

    `sums` are subtotals of the figures, such as one for each night. If they are given, all of them
    must be about zero instead. Figures that are all zero do not count as balanced.
    """
    moved = total(map(abs, figures))
    excess = abs(total(figures)) if sums is None else total(map(abs, sums))
    return moved > 0 and excess <= moved * _TOLERANCE


def could_be_chance(figures: Iterable[Decimal]) -> bool:
    """Whether the figures have too few distinct values for a match with a sum to prove anything."""
    return len({abs(figure) for figure in figures if figure}) < 3


def repeats(line: Mapping[Key, Decimal], sums: Mapping[Key, Decimal]) -> bool:
    """Whether the numbers in `line` equal `sums`, key by key, or are one multiple of them.

    An average is such a multiple, and so are chips converted to money.
    """
    if line == sums or line.keys() != sums.keys() or could_be_chance(line.values()):
        return line == sums
    size = total(map(abs, line.values()))
    ratio = size / total(map(abs, sums.values()))
    return total(abs(line[key] - ratio * sums[key]) for key in line) <= size * _ROUNDING


def look_like_running_totals(players: Sequence[Sequence[Decimal]]) -> bool:
    """Whether each player's figures are likelier to be running totals than nightly results.

    `players` holds each player's figures in order. Either interpretation implies a result for every
    night, and the one that implies smaller results is likelier. The odds are the ratio of the
    results' sizes, multiplied in once for each independent figure.
    """
    as_results = total(abs(figure) for figures in players for figure in figures)
    as_running_totals = total(
        abs(after - before) for figures in players for before, after in pairwise([ZERO, *figures])
    )
    if not as_running_totals:
        return False
    # A night's last figure follows from its others, so it is no evidence.
    count = sum(map(len, players)) - max(map(len, players))
    odds = _ODDS_FROM_FEW_FIGURES if count < _FEW_FIGURES else Decimal(1)
    return count * (as_results / as_running_totals).ln() > odds.ln()
