"""Whether the first-round rules draw the line in the right place, by rollouts at a full table.

A player's first decision is taken only where it is close: the hand is played, and a slightly
worse one would not be, or the other way about. The hand is then played regardless, and every
later move is `strong`'s. Figures are the big blinds that this earns over folding, with the
half-width of the 95% interval. They should be above zero just inside the line, and below it
just outside.
"""

import argparse
import copy
import random
import statistics
from collections import defaultdict

from bot.computer.choices import raise_by
from bot.computer.players import PLAYERS
from bot.computer.rule_of_thumb import margins
from bot.computer.rule_of_thumb.situation import Situation
from bot.poker.games import GAMES, Rules
from bot.poker.hand import Hand
from bot.poker.moves import CALL
from bot.poker.setup import seat_players
from bot.poker.showdown import settle
from bot.poker.view import view_of

STACK, SEATS = 1000, 6
CLOSE_RANK, CLOSE_SHARE = 0.15, 0.06
SPOTS = ("first in", "raised", "raised, blind")
SIDES = ("inside", "outside")


def close_decision(view):
    """The kind of spot, the side of the line and the move that plays the hand, or else None."""
    situation = Situation(view)
    spot = situation.spot
    if spot.own_range.has_acted:
        return None
    if spot.is_first_in:
        kind, move = SPOTS[0], raise_by(view, margins.BET_SHARE)
        margin = margins.raise_margin(spot, situation, margins.BET_SHARE) / CLOSE_RANK
    elif spot.raisers:
        kind, move = SPOTS[2 if view.bets[view.me] else 1], CALL
        rules = margins.price_margin, margins.defence_margin
        margin = max(rule(spot, situation) for rule in rules) / CLOSE_SHARE
    else:
        return None
    return (kind, SIDES[int(margin < 0)], move) if abs(margin) < 1 else None


def earned_by(move, hand, rng):
    me, before, hand = hand.actor, hand.stacks[hand.actor], copy.deepcopy(hand)
    hand.play(move, rng.sample)
    while not hand.is_over and me in hand.live:
        hand.play(PLAYERS["strong"](view_of(hand, hand.actor), rng), rng.sample)
    after = (settle(hand) if hand.is_over else hand).stacks[me]
    return (after - before) / hand.setup.rules.big_blind


def rollouts(game, count, rng):
    setup = seat_players(Rules(game.key, game.betting), [STACK] * SEATS)
    results = {(kind, side): [] for kind in SPOTS for side in SIDES}
    while min(map(len, results.values())) < count:
        hand = Hand.deal(setup, rng.sample)
        while not hand.is_over and not hand.street:
            view = view_of(hand, hand.actor)
            if (close := close_decision(view)) and len(results[close[:2]]) < count:
                results[close[:2]].append(earned_by(close[2], hand, rng))
            hand.play(PLAYERS["strong"](view, rng), rng.sample)
    return results


def report(name, results):
    cells = (
        f"{statistics.mean(each):+.2f} ± {1.96 * statistics.stdev(each) / len(each) ** 0.5:.2f}"
        for each in results.values()
    )
    print(f"{name:15}", *(f"{cell:22}" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="unseen")
    parser.add_argument("--games", nargs="+", type=GAMES.__getitem__, default=[*GAMES.values()])
    parser.add_argument("--rollouts", type=int, default=200, help="for each figure")
    options, pooled = parser.parse_args(), defaultdict(list)
    print(f"{'game':15}", *(f"{f'{kind}, {side}':22}" for kind in SPOTS for side in SIDES))
    for game in options.games:
        results = rollouts(game, options.rollouts, random.Random(f"{options.seed} {game.key}"))
        report(game.key, results)
        for cell, each in results.items():
            pooled[cell] += each
    report("all", pooled)


if __name__ == "__main__":
    main()
