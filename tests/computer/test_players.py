import os
import random
import subprocess
import sys

import pytest

from bot.computer.match import play_hand
from bot.computer.players import PLAYERS
from bot.poker.games import GAMES, Betting, HouseRules, Rules
from bot.poker.ranking import Ranking
from bot.poker.setup import seat_players
from bot.poker.showdown import settle


def odd_setup(rng, game, betting):
    house = HouseRules(
        rng.choice([3, 4, 6]),
        rng.random() < 0.3,
        rng.random() < 0.5,
        rng.choice([3, 4, 5]),
        rng.random() < 0.3,
    )
    rules = Rules(
        game, betting, rng.choice([0, 5]), 10, rng.choice([0, 2]), rng.random() < 0.5, house
    )
    stacks = [rng.choice([1, 7, 25, 120, 1000]) for _ in range(rng.randint(2, 7))]
    return seat_players(rules, stacks, rng.random() < 0.2, [0] if rng.random() < 0.2 else [])


@pytest.mark.parametrize("betting", Betting)
@pytest.mark.parametrize("game", GAMES)
def test_every_player_moves_legally_under_every_house_rule(game, betting):
    rng = random.Random(f"{game} {betting}")
    for _ in range(25 if GAMES[game].main_ranking is Ranking.DEUCE_TO_SEVEN else 8):
        setup = odd_setup(rng, game, betting)
        players = rng.choices([*PLAYERS.values()], k=len(setup.stacks))
        assert sum(settle(play_hand(setup, players, rng)).stacks) == sum(setup.stacks)


def test_equal_generators_deal_equal_cards_whoever_plays():
    setup = seat_players(Rules(), [1000] * 3)
    deals = {play_hand(setup, [player] * 3, random.Random(1)).dealt for player in PLAYERS.values()}
    assert len(deals) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="The threads are counted in /proc")
def test_numpy_starts_no_threads_of_its_own():
    script = "import os, bot.computer.players; print(len(os.listdir('/proc/self/task')))"
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"1\n"
