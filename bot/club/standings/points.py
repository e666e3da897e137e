"""Tournament points, for a tournament played here or for imported finishing places."""

from collections.abc import Iterable

WINNERS_BONUS = 2


def points_for(finish: int, finishes: Iterable[int]) -> int:
    """The points for finishing in place `finish`, where `finishes` holds every entrant's place.

    A player gets one for playing, one for each player who finished lower, and a bonus for winning.
    """
    outlasted = sum(other > finish for other in finishes)
    return 1 + outlasted + (WINNERS_BONUS if finish == 1 else 0)
