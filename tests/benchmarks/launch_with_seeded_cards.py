"""Runs the `tripledraw` command of any release, with the same cards for the same moves.

It is run by its path, since another release's checkout does not have it.
"""

import runpy
from random import Random

from bot.club.tables import dealers


def seeded_dealer(table, _rng):
    moves = len(table.deal.hand.log) if table.deal else 0
    return dealers.RandomDealer(Random(f"{table.id} {table.hands_dealt} {moves}"))


if __name__ == "__main__":
    dealers.dealer_of = seeded_dealer
    runpy.run_module("bot.cli", run_name="__main__")
