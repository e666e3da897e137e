"""Whether the coach's chance to win is what happens, at tables where every player is `strong`.

What happens is the share of the pot that the hand takes when all who have not folded yet draw
their real cards out to a showdown, by the rules of thumb and with no more betting. Decisions are
sorted into tenths by their chance, and each figure is what happened less the chance, in points.
A tenth is marked with ! if that is over the bar, and with !! if its whole 95% interval is.
"""

import argparse
import copy
import random
import statistics
import sys
from collections import defaultdict
from typing import NamedTuple

from bot.computer.coach import verdict_on
from bot.computer.players import PLAYERS
from bot.computer.rule_of_thumb.play import assess
from bot.poker.games import GAMES, Rules
from bot.poker.hand import Hand
from bot.poker.moves import Kind
from bot.poker.setup import seat_players
from bot.poker.view import view_of

STACK, BAR, FEWEST_DECISIONS = 1000, 5, 30


class Sample(NamedTuple):
    deal: int
    chance: float
    share: float


def drawn_out(hand, rng):
    """Each player's final cards. The checks and calls that it takes are hidden from them."""
    hand, played = copy.deepcopy(hand), len(hand.log)
    while not hand.is_over:
        if hand.drawing:
            view = view_of(hand, hand.actor)
            draws = [action for action in view.log[played:] if action.kind is Kind.DRAW]
            move = next(iter(assess(view._replace(log=(*view.log[:played], *draws))).moves))
        else:
            move = hand.legal().check_or_call
        hand.play(move, rng.sample)
    return hand.cards


def showdown_share(hand, cards):
    shares = []
    for ranking in hand.setup.rules.game.rankings:
        scores = [ranking.of(cards[player]) for player in hand.live]
        is_best = ranking.of(cards[hand.actor]) == min(scores)
        shares.append(is_best / scores.count(min(scores)))
    return statistics.mean(shares)


def samples_by_tenth(setup, deals, most, rng):
    """Drawing a hand out is slow, so a tenth takes no more than `most` decisions."""
    tenths = defaultdict(list)
    for deal in range(deals):
        hand, final_cards = Hand.deal(setup, rng.sample), {}
        while not hand.is_over:
            view = view_of(hand, hand.actor)
            chance = verdict_on(view).chance_to_win
            if len(tenth := tenths[min(int(10 * chance), 9)]) < most:
                stage = len(hand.swaps), len(hand.live)
                if stage not in final_cards:
                    final_cards[stage] = drawn_out(hand, rng) if view.draws_left else hand.cards
                tenth.append(Sample(deal, chance, showdown_share(hand, final_cards[stage])))
            hand.play(PLAYERS["strong"](view, rng), rng.sample)
    return tenths


def error_in_points(samples):
    """The mean and the 95% half-width, allowing for decisions that come from one deal."""
    mean, by_deal = statistics.mean(s.share - s.chance for s in samples), defaultdict(float)
    for sample in samples:
        by_deal[sample.deal] += sample.share - sample.chance - mean
    return 100 * mean, 196 * sum(error**2 for error in by_deal.values()) ** 0.5 / len(samples)


def report(name, tenths):
    """Print one row, and return whether no tenth is surely over the bar."""
    cells = []
    for samples in (tenths[tenth] for tenth in range(10)):
        if len(samples) < FEWEST_DECISIONS:
            cells.append("")
            continue
        error, width = error_in_points(samples)
        marks = "!" * ((abs(error) > BAR) + (abs(error) - width > BAR))
        cells.append(f"{error:+.0f}±{width:.0f}{marks}")
    print(f"{name:18}", *(f"{cell:8}" for cell in cells), flush=True)
    return not any("!!" in cell for cell in cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="unseen")
    parser.add_argument("--games", nargs="+", type=GAMES.__getitem__, default=[*GAMES.values()])
    parser.add_argument("--seats", nargs="+", type=int, default=[2, 6])
    parser.add_argument("--deals", type=int, default=700, help="with three draws; more with fewer")
    parser.add_argument("--most", type=int, default=600, help="decisions in each tenth")
    options, passed, pooled = parser.parse_args(), True, defaultdict(list)
    print(f"{'game and seats':18}", *(f"{f'{n}-{n + 10}%':8}" for n in range(0, 100, 10)))
    for game in options.games:
        for seats in options.seats:
            setup = seat_players(Rules(game.key, game.betting), [STACK] * seats)
            name = f"{game.key} {seats}"
            rng, deals = random.Random(f"{options.seed} {name}"), options.deals * 3 // game.draws
            tenths = samples_by_tenth(setup, deals, options.most, rng)
            passed &= report(name, tenths)
            for tenth, samples in tenths.items():
                pooled[tenth] += [sample._replace(deal=(name, sample.deal)) for sample in samples]
    report("all", pooled)
    return not passed


if __name__ == "__main__":
    sys.exit(main())
