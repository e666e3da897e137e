"""Paths through a trained game tree, and how real bets and draws extend them.

A path is called a line. A bet between two trained sizes is followed as both, each with a weight, so
a hand can be on several lines at once. In this file a `player` is the tree's player 0 or 1, and not
a position at the table.
"""

from bisect import bisect_left
from math import log
from typing import NamedTuple

from bot.computer.choices import check_or_call, check_or_fold, legal_in, raise_by
from bot.computer.solver.strategy import BETTING, DRAWING, ROUND_END, Strategy
from bot.poker.games import Betting
from bot.poker.moves import FOLD, Move, raise_to
from bot.poker.view import View

LEAST_WEIGHT = 0.002  # a trained size is not followed if it has no more weight than this


class Step(NamedTuple):
    node: int
    action: int


class Line(NamedTuple):
    """One path through the solver's game tree that the real hand may be taken to have followed."""

    node: int  # where it has got to
    steps: tuple[Step, ...] = ()  # the decisions on the way, which tell of the players' hands
    weight: float = 1
    # Facing a bet under the smallest trained one, only this share of the trained folds are made.
    folding: float = 1

    def taking(self, action: int, to: int, weight: float = 1, folding: float = 1) -> "Line":
        return Line(to, (*self.steps, Step(self.node, action)), self.weight * weight, folding)


class RealBet(NamedTuple):
    """The move in the real hand that corresponds to one action in the solver's game tree."""

    move: Move
    line: Line  # after it


def root_for(strategy: Strategy, stack: float) -> int:
    """Choose the game tree for a stack of this many big blinds, and return its root's index."""
    if strategy.game.rules.betting is Betting.LIMIT:
        # A tree that is all-in too soon cannot play on, and at limit no bet can make up for that.
        deep_enough = (trained for trained in strategy.roots if trained >= stack)
        return strategy.roots[min(deep_enough, default=max(strategy.roots))]
    return strategy.roots[min(strategy.roots, key=lambda trained: abs(log(trained / stack)))]


def _has_decision(strategy: Strategy, line: Line, player: int) -> bool:
    """Whether it is this player's turn to bet on the line.

    A line can be all-in, or have had its last raise, while the real hand goes on.
    """
    node = strategy.node(line.node)
    return node.kind == BETTING and node.actor == player


def real_bets(strategy: Strategy, line: Line, view: View, player: int) -> list[RealBet]:
    """Turn each action that the game tree offers at the end of the line into a legal move.

    `view` is that of the player to act in the real hand, and `player` is their number in the tree.
    """
    if not _has_decision(strategy, line, player):
        return [RealBet(check_or_call(view), line)]
    node, legal, call = strategy.node(line.node), legal_in(view), check_or_call(view)
    folds = [(0, check_or_fold(view), line.folding), (0, call, 1 - line.folding)] * node.call
    sizes = enumerate(node.raise_shares, start=node.call + 1)
    raises = [(action, raise_by(view, share), 1) for action, share in sizes]
    bets = []
    for action, move, weight in (*folds, (node.call, call, 1), *raises):
        # Where the rules turn a raise into a call, or a call into a raise, so does the line.
        made = max(action, node.call + 1) if move.to and node.raises_to else node.call
        is_all_in = (max(node.paid), *node.raises_to)[made - node.call] == node.stack
        if move == FOLD:
            made = 0
        elif is_all_in and legal.min_to and view.rules.betting is not Betting.LIMIT:
            # The line has no more betting, so the real hand must have none either.
            move = raise_to(legal.max_to)
        if weight:
            bets.append(RealBet(move, line.taking(action, node.children[made], weight)))
    return bets


def after_bet(strategy: Strategy, line: Line, share: float, player: int) -> list[Line]:
    """The lines after a bet or raise of this share of the pot, which is 0 for a check or call.

    A bet between two trained sizes gives a line for each, weighted by the pseudo-harmonic mapping
    of Ganzfried and Sandholm (2013).
    """
    if not _has_decision(strategy, line, player):
        return [line]
    node = strategy.node(line.node)
    if not (share and node.raises_to):
        return [line.taking(node.call, node.children[node.call])]
    sizes = [0, *node.raise_shares]
    above = min(bisect_left(sizes, share), len(sizes) - 1)
    smaller, larger, action = sizes[above - 1], sizes[above], node.call + above
    as_smaller = max(0, larger - share) * (1 + smaller) / ((larger - smaller) * (1 + share))
    if not smaller:
        return [line.taking(action, node.children[action], folding=1 - as_smaller)]
    weights = {action - 1: as_smaller, action: 1 - as_smaller}
    return [line.taking(a, node.children[a], w) for a, w in weights.items() if w > LEAST_WEIGHT]


def at_draw(strategy: Strategy, line: Line, is_all_in: bool) -> Line:
    """Advance the line to its next draw, by checking or calling through any betting before it.

    The game tree can have betting left where the real hand had no chips for it.
    """
    number = line.node
    while (node := strategy.node(number)).kind != DRAWING:
        number = node.children[-is_all_in if node.kind == ROUND_END else node.call]
    return line._replace(node=number, folding=1)


def after_draw(strategy: Strategy, line: Line, count: int) -> Line:
    children = strategy.node(line.node).children
    action = min(count, len(children) - 1)
    return line.taking(action, children[action])


def share_of(move: Move, view: View, other: int) -> float:
    """What a move adds to the bet, as a share of the pot, as far as the other player can call."""
    added = min(move.to, view.bets[other] + view.stacks[other]) - view.price
    return max(added, 0) / (view.pot + view.to_call)
