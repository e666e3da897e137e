"""The two checks that hold in any language: chips add up to zero, and a total equals its parts."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypeAlias

Figures: TypeAlias = Mapping[int, Decimal]  # one row by column, or one column by row

# Of all that is won and lost: room for rounding and a miscounted stack.
_TOLERANCE = Decimal("0.01")
# Results are by far the commoner kind of sheet.
_ODDS_TO_SUSPECT_BALANCES = Decimal(3)
_ZERO = Decimal()


def total(figures: Iterable[Decimal]) -> Decimal:
    return sum(figures, _ZERO)


def adds_up_to_zero(figures: Iterable[Decimal]) -> bool:
    return each_adds_up_to_zero([list(figures)])


def each_adds_up_to_zero(groups: Iterable[Iterable[Decimal]]) -> bool:
    """Zeros alone prove nothing."""
    listed = [list(group) for group in groups]
    moved = total(total(map(abs, group)) for group in listed)
    return moved > 0 and total(abs(total(group)) for group in listed) <= moved * _TOLERANCE


def added(lines: Iterable[Figures]) -> dict[int, Decimal]:
    """The sums by key, with zeros left out so that two results can be compared."""
    sums: dict[int, Decimal] = {}
    for line in lines:
        _add(sums, line)
    return sums


def _add(sums: dict[int, Decimal], line: Figures) -> None:
    for key, figure in line.items():
        if result := sums.get(key, _ZERO) + figure:
            sums[key] = result
        else:
            sums.pop(key, None)


def possible_totals(lines: Sequence[Figures]) -> list[list[int]]:
    """Each way to take some lines for totals: after their parts, before them, or among them."""
    stripped = ({key: figure for key, figure in line.items() if figure} for line in lines)
    numbered = [(index, line) for index, line in enumerate(stripped) if line]
    half = {key: figure / 2 for key, figure in added(lines).items()}
    among = [index for index, line in numbered if line == half and len(numbered) > 2]
    ways = _totals_of_earlier(numbered), _totals_of_earlier(numbered[::-1]), among
    return [way for way in ways if way]


def _totals_of_earlier(lines: list[tuple[int, dict[int, Decimal]]]) -> list[int]:
    """The lines that equal the sum of two or more before them: all, or those since a total."""
    found: list[int] = []
    whole: dict[int, Decimal] = {}
    recent: dict[int, Decimal] = {}
    count = recent_count = 0
    for index, line in lines:
        if (count > 1 and line == whole) or (recent_count > 1 and line == recent):
            found.append(index)
            recent, recent_count = {}, 0
            continue
        _add(whole, line)
        if found:
            _add(recent, line)
            recent_count += 1
        count += 1
    return found


def could_be_chance(line: Figures) -> bool:
    """With so few different figures, a line may equal the sum of others without being a total."""
    return len({abs(figure) for figure in line.values() if figure}) < 3


def look_like_running_balances(players: Sequence[Sequence[Decimal]]) -> bool:
    """Whether the figures are clearly likelier to be balances than results.

    Each reading implies a result for every night, and the one with smaller results is likelier:
    by the ratio of their sizes, once for each figure.
    """
    as_results = total(abs(figure) for figures in players for figure in figures)
    as_balances = total(
        abs(after - before) for figures in players for before, after in pairwise([_ZERO, *figures])
    )
    if not as_balances:
        return False
    # A night's last figure follows from its others, so it is no evidence.
    count = sum(map(len, players)) - max(map(len, players))
    return count * (as_results / as_balances).ln() > _ODDS_TO_SUSPECT_BALANCES.ln()
