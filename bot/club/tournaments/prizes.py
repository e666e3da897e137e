"""Who places where, and what each place is paid."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import NamedTuple

from bot.club.tournaments.state import Ending, Entry, Exit, Tournament

# Each paid place's percentage of the pool, by the least number of players that it is for.
SHARES = {
    0: (100,),
    4: (65, 35),
    7: (50, 30, 20),
    14: (45, 27, 17, 11),
    21: (40, 25, 16, 11, 8),
    29: (37, 23, 15, 11, 8, 6),
}


class Placing(NamedTuple):
    player: int
    finish: int  # players who tie all have the best of the places that they share
    prize: int


def payouts(players: int, pool: int, chosen: Sequence[float] | None = None) -> list[int]:
    """The prize in chips for each paid place, first place first.

    `chosen` is the host's percentages, if any. What rounding leaves over goes to the winner. With
    more paid places than players, the pool is shared in the proportions of the places that are
    filled.
    """
    shares = chosen or SHARES[max(least for least in SHARES if least <= players)]
    hundredths = [round(100 * share) for share in shares[: max(1, players)]]
    others = [pool * share // sum(hundredths) for share in hundredths[1:]]
    return [pool - sum(others), *others]


def prizes_of(tournament: Tournament) -> list[int]:
    return payouts(len(tournament.entries), tournament.pool, tournament.terms.payouts)


def deal_by_chips(tournament: Tournament) -> dict[int, int]:
    """The chips that each remaining player gets if they agree to divide the prizes now.

    The chip leader is first. Each gets the prize that they are already sure of, and a share of the
    rest in proportion to their stack, up to the first prize. Odd chips go to the larger stacks.
    """
    left = sorted(tournament.remaining, key=lambda entry: -entry.stack)
    prizes = (prizes_of(tournament) + [0] * len(left))[: len(left)]
    sure = prizes[-1]
    rest = sum(prizes) - sure * len(left)
    chips = sum(entry.stack for entry in left)
    paid = {}
    for entry in left:
        share = min(ceil(Fraction(rest * entry.stack, chips)), prizes[0] - sure)
        paid[entry.player] = sure + share
        rest -= share
        chips -= entry.stack
    return paid


def _standing(entry: Entry) -> tuple[bool, Exit]:
    return entry.out is None, entry.out or Exit(0, entry.stack)


def placings(tournament: Tournament) -> list[Placing]:
    """Every player's place and prize, best first. Those still playing are in order of chips."""
    prizes = prizes_of(tournament)
    placed: list[Placing] = []
    for _, group in groupby(sorted(tournament.entries, key=_standing, reverse=True), _standing):
        tied, above = list(group), len(placed)
        each, odd_chips = divmod(sum(prizes[above : above + len(tied)]), len(tied))
        for index, entry in enumerate(tied):
            placed.append(Placing(entry.player, above + 1, each + 1 if index < odd_chips else each))
    agreed = deal_by_chips(tournament) if tournament.ending is Ending.DEAL else {}
    return [placing._replace(prize=agreed.get(placing.player, placing.prize)) for placing in placed]
