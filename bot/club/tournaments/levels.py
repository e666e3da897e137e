"""The list of rising stakes for tournaments. A step is a position in that list, from 1.

Levels that last a number of minutes use every step. Levels that last a number of hands may skip
one.
"""

from dataclasses import replace
from itertools import count

from bot.club.tables.options import Blinds, TableOptions
from bot.club.tournaments.terms import Terms
from bot.poker.games import Betting

# Big blinds, repeated at each power of ten.
BIG_BLINDS = (20, 30, 40, 60, 100, 150)
# A limit pot stays small, so its blinds run this far ahead of pot-limit's and no-limit's.
_LIMIT_STEPS_AHEAD = 2


def _big_blind(step: int, betting: Betting) -> int:
    ahead = _LIMIT_STEPS_AHEAD if betting is Betting.LIMIT else 0
    power, index = divmod(step - 1 + ahead, len(BIG_BLINDS))
    return BIG_BLINDS[index] * int(10**power)


def _blinds(step: int, betting: Betting) -> Blinds:
    big = _big_blind(step, betting)
    return Blinds(big // 2, big)


def _bettings(terms: Terms) -> set[Betting]:
    return {variant.betting for variant in terms.table.variants}


def top_step(terms: Terms, chips: int) -> int:
    """The highest step of the stakes at which two big blinds are no more than `chips`.

    `chips` is all the chips in the tournament. Two big blinds are a limit game's big bet.
    """
    bettings = _bettings(terms)
    return next(s for s in count(1) if any(2 * _big_blind(s + 1, b) > chips for b in bettings))


def highest_step_after(terms: Terms, step: int) -> int:
    """The highest step of the stakes that can follow `step` without more than doubling a blind."""
    can_skip = all(_big_blind(step + 2, b) <= 2 * _big_blind(step, b) for b in _bettings(terms))
    return step + 2 if can_skip else step + 1


def options_at(terms: Terms, step: int, heads_up: bool = False) -> TableOptions:
    """A tournament table's options with the blinds and ante of this step of the stakes.

    Steps count from 1. `heads_up` says that only two players are left in the tournament.
    """
    chosen = terms.table
    bettings = _bettings(terms)
    has_limit, has_big_bet = Betting.LIMIT in bettings, bettings != {Betting.LIMIT}
    big_bet, limit = _blinds(step, Betting.NO_LIMIT), _blinds(step, Betting.LIMIT)
    lowest = big_bet if has_big_bet else limit
    return replace(
        chosen,
        blinds=limit if has_limit else big_bet,
        big_bet_blinds=big_bet if has_limit and has_big_bet else None,
        # An ante keeps its proportion to the big blind.
        ante=chosen.ante and max(1, chosen.ante * lowest.big // chosen.blinds.big),
        house=replace(
            chosen.house,
            uncapped_heads_up=chosen.house.uncapped_heads_up and heads_up,
            kill=False,
            wheel_bonus=False,
        ),
        practice=False,
        chosen_buy_in=terms.starting_stack,
        max_rebuys=None,
    )
