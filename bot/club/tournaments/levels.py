"""The steps by which the stakes rise. Levels of minutes take every one; those of hands may skip."""

from dataclasses import replace

from bot.club.tables.options import Blinds, TableOptions
from bot.club.tournaments.terms import MAX_ENTRIES, Terms
from bot.poker.games import Betting

# Big blinds, repeated at each power of ten.
BIG_BLINDS = (20, 30, 40, 60, 100, 150)
# A limit pot stays small, so its blinds run this far ahead of pot-limit's and no-limit's.
_LIMIT_STEPS_AHEAD = 2


def _blinds(steps_up: int, terms: Terms) -> Blinds:
    """The blinds stop rising once the small blind is every chip there could be."""
    big = 0
    for step in range(steps_up + 1):
        if big >= 2 * MAX_ENTRIES * (1 + terms.reentries) * terms.starting_stack:
            break
        power, index = divmod(step, len(BIG_BLINDS))
        big = BIG_BLINDS[index] * 10**power
    return Blinds(big // 2, big)


def options_at(terms: Terms, step: int, heads_up: bool = False) -> TableOptions:
    """A table's options at a step, counting from 1; `heads_up` is for the last two players."""
    chosen = terms.table
    has_limit = any(variant.betting is Betting.LIMIT for variant in chosen.variants)
    has_big_bet = any(variant.betting is not Betting.LIMIT for variant in chosen.variants)
    big_bet, limit = _blinds(step - 1, terms), _blinds(step - 1 + _LIMIT_STEPS_AHEAD, terms)
    lowest = big_bet if has_big_bet else limit
    return replace(
        chosen,
        blinds=limit if has_limit else big_bet,
        big_bet_blinds=big_bet if has_limit and has_big_bet else None,
        # An ante keeps its proportion to the big blind.
        ante=chosen.ante and max(1, chosen.ante * lowest.big // chosen.blinds.big),
        house=replace(chosen.house, uncapped_heads_up=chosen.house.uncapped_heads_up and heads_up),
        practice=False,
        chosen_buy_in=terms.starting_stack,
        max_rebuys=None,
    )
