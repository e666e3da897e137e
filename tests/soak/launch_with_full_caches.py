"""Runs the bot as `launch_shifted` does, with the caches of the odds and the computers full.

They are bounded, but the soak's few hints and computers would take the whole run to fill them,
and the check of memory could not tell that from a leak.
"""

import runpy
import sys
from random import Random

from bot.computer.advice import strong
from bot.computer.match import play_hand
from bot.computer.odds import odds
from bot.poker.games import GAMES, Betting, Rules
from bot.poker.setup import seat_players

HANDS = 1000  # 4,000 more add under a tenth to their memory


def _play_with_hints(view, random):
    if view.drawing and random.random() < 0.25:
        odds(view.cards, view.draws_left, view.rules, dead=view.dead_cards)
    return strong(view, random)


def fill_caches():
    random = Random(0)
    for _ in range(HANDS):
        seats, game = random.choice([2, 2, 3]), random.choice(list(GAMES))
        # The solver's strategy for Single Draw is for no-limit.
        rules = Rules(game, Betting.NO_LIMIT if game == "single-draw" else Betting.LIMIT)
        play_hand(seat_players(rules, [500] * seats), [_play_with_hints] * seats, random)


if __name__ == "__main__":
    if not sys.argv[2:]:  # the bot itself, and not its audit
        fill_caches()
    runpy.run_module("tests.support.loopback.launch_shifted", run_name="__main__")
