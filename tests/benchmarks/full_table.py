"""What `strong` wins at a table of another release's `strong`, on duplicate deals.

Each deal is played once from every seat. Figures are big blinds per 100 hands, with the
half-width of the 95% interval.
"""

import argparse
import random
import shlex
import statistics
from contextlib import closing
from functools import cache
from pathlib import Path

from bot.computer.outside import OutsidePlayer
from bot.computer.players import PLAYERS
from bot.poker.cards import DECK
from bot.poker.games import GAMES, Rules
from bot.poker.hand import Hand
from bot.poker.setup import seat_players
from bot.poker.showdown import settle
from bot.poker.view import view_of
from tests.benchmarks.releases import python_of

STACK = 1000


def duplicate_result(setup, player, opponent, seed):
    """To lessen luck, a seat draws the same cards and makes the same random choices each time."""
    rng, seats = random.Random(seed), range(len(setup.stacks))
    choose = cache(lambda who, view: who(view, rng))
    shuffled = cache(lambda *purpose: rng.sample(DECK, len(DECK)))

    def sampler(*purpose):
        return lambda cards, count: sorted(cards, key=shuffled(*purpose).index)[:count]

    def chips_won(seat):
        hand = Hand.deal(setup, sampler("deal"))
        while not hand.is_over and seat in hand.live:
            move = choose(player if hand.actor == seat else opponent, view_of(hand, hand.actor))
            hand.play(move, sampler(hand.actor, hand.street), sampler("burn", hand.street))
        return (settle(hand) if hand.is_over else hand).stacks[seat] - setup.stacks[seat]

    return statistics.mean(map(chips_won, seats)) / setup.rules.big_blind


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a checkout of a release, after `uv sync`")
    parser.add_argument("--seed", default="unseen")
    parser.add_argument("--games", nargs="+", type=GAMES.__getitem__, default=[*GAMES.values()])
    parser.add_argument("--seats", type=int, default=6)
    parser.add_argument("--deals", type=int, default=1500)
    options = parser.parse_args()
    program = python_of(options.baseline.resolve()), Path(__file__).with_name("release_player.py")
    with closing(OutsidePlayer(shlex.join(map(str, program)))) as baseline:
        for game in options.games:
            setup = seat_players(Rules(game.key, game.betting), [STACK] * options.seats)
            results = [
                100 * duplicate_result(setup, PLAYERS["strong"], baseline, f"{options.seed} {deal}")
                for deal in range(options.deals)
            ]
            error = 1.96 * statistics.stdev(results) / options.deals**0.5
            print(f"{game.key:15} {statistics.mean(results):+6.1f} ± {error:.1f}", flush=True)


if __name__ == "__main__":
    main()
