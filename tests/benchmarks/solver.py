"""How well the solver plays heads-up, how well it judges moves, and how fast it does both.

`audit` finds what it loses to the exact best response, at stacks and bet sizes drawn at random.
`match` plays duplicate deals against the `strong` of `--baseline`, and `outside` against the
program that `--command` starts. `costs` checks its judgement of `easy`'s moves against rollouts.
`speed` times decisions and judgements, and measures memory.
"""

import argparse
import math
import random
import resource
import shlex
import statistics
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import numpy as np

from bot.computer.match import duplicate_result, play_hand
from bot.computer.outside import OutsidePlayer
from bot.computer.players import PLAYERS
from bot.computer.solver.following import Following
from bot.computer.solver.games import SOLVED_GAMES
from bot.computer.solver.judgement import COST_WORTH_A_MARK, judge
from bot.computer.solver.lines import real_bets, root_for
from bot.computer.solver.strategy import strategy_for
from bot.poker.games import Betting
from bot.poker.hand import Hand
from bot.poker.record import Record
from bot.poker.setup import seat_players
from bot.poker.turns import turns_of
from bot.poker.view import view_of
from tests.benchmarks.computer import report
from tests.benchmarks.releases import add_baseline_option, python_of

STACK = 100
MOST_LOST, MOST_LOST_WITH_TRAINED_SIZES = 50, 25
CHEAP, COSTLY = 0.1, 0.5  # in big blinds
MOST_CHEAP_MARKS, MOST_MISSED = 1 / 10, 1 / 20
THRESHOLDS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4)
DECISION_BAR_MS, JUDGEMENT_BAR_MS = 5, 100
NIGHT, NIGHT_BAR_SECONDS = 300, 2


def between(rng, least, most):
    """At random, with every ratio as likely."""
    return math.exp(rng.uniform(math.log(least), math.log(most)))


def audit(games, options):
    from tests.benchmarks.best_response import loss

    passed = True
    for game in games:
        rng, is_limit = random.Random(options.seed), game.rules.betting is Betting.LIMIT
        # At limit, a hand cannot use more than the deepest trained stack.
        least, most = (2, max(game.stacks)) if is_limit else (10, 300)
        drawn = [round(between(rng, least, most), 1) for _ in range(options.draws)]
        for stack in options.stacks or [STACK, *drawn]:
            lost = loss(strategy_for(game), stack)
            passed &= lost <= (MOST_LOST if is_limit else MOST_LOST_WITH_TRAINED_SIZES)
            print(f"{game.name}, {stack} big blinds: loses {lost:.1f}", flush=True)
            if not is_limit:
                # A share of nothing stands for the least bet. All-in is always tried.
                shares = (0, *sorted(round(between(rng, 0.2, 6), 2) for _ in range(4)))
                lost = loss(strategy_for(game), stack, [(shares, shares, shares[1::2])] * 2)
                passed &= lost <= MOST_LOST
                print(f"  with bets of the least and {shares[1:]} pots: {lost:.1f}", flush=True)
    return passed


def outside(games, options):
    passed = True
    with closing(OutsidePlayer(options.command)) as opponent:
        for game in games:
            setup = seat_players(game.rules, [STACK * game.rules.big_blind] * 2)
            results = [
                100 * duplicate_result(setup, PLAYERS["strong"], opponent, f"{options.seed} {deal}")
                for deal in range(options.hands // 2)
            ]
            mean = statistics.mean(results)
            error = 1.96 * statistics.stdev(results) / len(results) ** 0.5
            print(f"{game.name}, {options.hands:,} hands: {mean:+.1f} ± {error:.1f}", flush=True)
            passed &= mean + error >= 0
    return passed


def match(games, options):
    program = Path(__file__).with_name("release_player.py")
    options.command = shlex.join([str(python_of(options.baseline.resolve())), str(program)])
    return outside(games, options)


def turns_against_strong(game, player, count, rng, stack=lambda: STACK):
    """The first so many decisions of a player who changes seat at each hand."""
    turns, seat = [], 0
    while len(turns) < count:
        setup = seat_players(game.rules, [round(stack() * game.rules.big_blind) for _ in range(2)])
        players = [player, PLAYERS["strong"]][:: 1 - 2 * seat]
        turns += turns_of(Record.of(play_hand(setup, players, rng)), seat)
        seat = 1 - seat
    return turns[:count]


def trained_bets(view):
    following = Following(view, strategy_for(SOLVED_GAMES[view.rules.game_key]))
    [line] = following.lines
    return [option.move for option in real_bets(following.strategy, line, view, following.player)]


def easy_with_trained_sizes(view, rng):
    move = PLAYERS["easy"](view, rng)
    return min(trained_bets(view), key=lambda bet: abs(bet.to - move.to)) if move.to else move


def costs(games, options):
    from tests.benchmarks.rollouts import Rollouts

    rng, found, chances = random.Random(options.seed), [], defaultdict(list)
    generator = np.random.default_rng(rng.getrandbits(32))
    for game in games:
        strategy = strategy_for(game)
        rollouts = Rollouts(strategy, root_for(strategy, STACK))
        for view, move, _ in turns_against_strong(
            game, easy_with_trained_sizes, options.turns, rng
        ):
            judgement = judge(view, move)
            if view.drawing:
                cheapest = {len(each.cards): each for each in reversed(judgement.costs)}
                rivals = [*judgement.moves, *(cheapest[count] for count in range(4))]
            else:
                rivals = trained_bets(view)
            values, share = rollouts.values(view, {move, *rivals}, options.deals, generator)
            found.append((judgement.costs[move], max(values.values()) - values[move]))
            chances[min(int(10 * judgement.chance_to_win), 9)].append(
                (judgement.chance_to_win, share)
            )
        said, real = np.array(found[-options.turns :]).T
        print(f"{game.name}: costs are out by {abs(said - real).mean():.3f} on average", flush=True)
    said, real = np.array(found).T
    for threshold in THRESHOLDS:
        marked, costly = said >= threshold, real > COSTLY
        cheap, missed = (marked & (real < CHEAP)).sum(), (costly & ~marked).sum()
        print(
            f"from {threshold}: {cheap} of {marked.sum()} marks are on cheap moves, "
            f"and {missed} of {costly.sum()} costly moves are missed"
        )
        if threshold == COST_WORTH_A_MARK:
            passed = cheap <= MOST_CHEAP_MARKS * marked.sum()
            passed &= missed <= MOST_MISSED * costly.sum()
    for _, pairs in sorted(chances.items()):
        said, real = np.mean(pairs, axis=0)
        print(f"a chance to win of {said:.1%} wins {real:.1%}, over {len(pairs)} decisions")
    return passed


def processor_time(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def speed(games, options):
    """With uneven stacks, and half of the bets at random, so that few nodes are met twice."""
    rng, passed = random.Random(options.seed), True
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def erratic(view, rng):
        return PLAYERS[rng.choice(["easy", "easy", "random"])](view, rng)

    for game in games:
        hand = Hand.deal(seat_players(game.rules, [STACK * game.rules.big_blind] * 2), rng.sample)
        first = processor_time(judge, view_of(hand, hand.actor))
        turns = turns_against_strong(
            game, erratic, options.turns, rng, lambda: between(rng, 5, 300)
        )
        decisions = [processor_time(PLAYERS["strong"], turn.view, rng) for turn in turns]
        judgements = [processor_time(judge, turn.view, turn.move) for turn in turns]
        night = NIGHT * statistics.mean(judgements)
        print(f"{game.name}: first use {first * 1e3:.0f} ms, {NIGHT} judgements {night:.2f} s")
        passed &= report("  a decision", decisions, DECISION_BAR_MS)
        passed &= (
            report("  a judgement", judgements, JUDGEMENT_BAR_MS) and night <= NIGHT_BAR_SECONDS
        )
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"the peak of memory grew by {grown / 1024:.0f} MB")
    return passed


def main():
    parts = {part.__name__: part for part in (audit, match, outside, costs, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    add_baseline_option(parser)
    parser.add_argument("--command", help="starts the outside program")
    parser.add_argument("--games", nargs="+", choices=SOLVED_GAMES, default=[*SOLVED_GAMES])
    parser.add_argument("--draws", type=int, default=4, help="how many stacks the audit draws")
    parser.add_argument("--stacks", nargs="+", type=float, help="audit these instead")
    parser.add_argument("--hands", type=int, default=20_000, help="in a match")
    parser.add_argument("--turns", type=int, default=300, help="judged in each game")
    parser.add_argument("--deals", type=int, default=10000, help="of the opponent's, for rollouts")
    parser.add_argument("--seed", default="unseen")
    options = parser.parse_args()
    return not parts[options.part]([SOLVED_GAMES[name] for name in options.games], options)


if __name__ == "__main__":
    sys.exit(main())
