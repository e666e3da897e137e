"""What the solver loses to the best response, worked out exactly in the simplified game.

The chips are real: both players bet by the real rules at any stack, and the solver follows the hand
with the code that it plays with. The response knows the strategy and remembers the whole hand.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from bot.computer.solver.lines import (
    Line,
    after_bet,
    after_draw,
    at_draw,
    real_bets,
    root_for,
    share_of,
)
from bot.computer.solver.strategy import BETTING, DRAWING, FOLDED, SHOWDOWN
from bot.computer.solver.training.model import compiled, multiply, padded_draws, showdown_values
from bot.computer.solver.training.tree import bets_tried, first_betting
from bot.poker.moves import PAT

NEGLIGIBLE = 1e-9  # a chance that the solver plays to a node
DEEPEST, MOST_LINES = 80, 256
NO_CHANCES = -1


def loss(strategy, stack, sizes=None):
    """In big blinds per 100 hands, over both seats. `sizes` are the response's, as in a game's."""
    game = replace(strategy.game, sizes=sizes or strategy.game.sizes)
    buckets, start = strategy.buckets, first_betting(game, stack)
    draws, draws_back = padded_draws(buckets.draws)
    won = 0
    for solver in range(2):
        graph = Graph(strategy, game, solver)
        root = graph.visit(start, (Line(root_for(strategy, stack)),))
        reach = np.zeros((DEEPEST, MOST_LINES, len(buckets.dealt)), np.float32)
        values = np.zeros((DEEPEST, 3, len(buckets.dealt)), np.float32)
        reach[0, 0] = buckets.dealt
        _respond(*graph.arrays(), draws, draws_back, reach, values, solver, root, 0)
        won += float(values[0, 0] @ buckets.dealt)
    return 100 * won / 2


class Graph:
    """A node is a point of the real betting, with the lines that the solver is on there.

    An edge is a move. Each of its terms carries the solver's hands from one line to another.
    """

    def __init__(self, strategy, game, solver):
        self.strategy, self.game, self.solver = strategy, game, solver
        self.nodes, self.edges, self.terms, self.chances = [], [], [], []
        self.known, self.starts, self.size = {}, {}, 0
        self.bets = cache(lambda point: bets_tried(point.view, game, point.raises))
        self.place_of_chances = cache(self._place_of_chances)

    def arrays(self):
        node = [(name, np.int64) for name in ("kind", "actor", "street", "lines", "own", "other")]
        node += [("stake", np.float32), ("first", np.int64), ("last", np.int64)]
        term = [("source", np.int64), ("target", np.int64), ("chances", np.int64), ("weight", "f4")]
        return (
            np.array(self.nodes, np.dtype(node, align=True)),
            np.array(self.edges),
            np.array(self.terms, np.dtype(term, align=True)),
            np.concatenate(self.chances),
        )

    def visit(self, point, lines):
        hand = point.hand
        if hand.drawing:
            # What comes after depends on the pot, and not on how it was built.
            point = self.starts.setdefault((hand.street, hand.actor, point.paid), point)
            lines = tuple(at_draw(self.strategy, line, not all(hand.stacks)) for line in lines)
        if (point, lines) not in self.known:
            self.known[point, lines] = self._add(point, lines)
        return self.known[point, lines]

    def _add(self, point, lines):
        hand, edges = point.hand, []
        for action, after, ways in self._moves(point, lines):
            targets, terms = {}, []
            for source, line in ways:
                place = NO_CHANCES
                if hand.actor == self.solver and line.steps:
                    place = self.place_of_chances(line.steps[0].node)[line.steps[0].action]
                if place is not None:
                    target = targets.setdefault(Line(line.node, folding=line.folding), len(targets))
                    terms.append((source, target, place, line.weight))
            if terms:
                assert len(targets) <= MOST_LINES
                edges.append((self.visit(after, tuple(targets)), action, terms))
        first = len(self.edges)
        for child, action, terms in edges:
            self.edges.append((child, action, len(self.terms), len(self.terms) + len(terms)))
            self.terms += terms
        if hand.actor is not None:
            kind, actor = DRAWING if hand.drawing else BETTING, hand.actor
        else:
            kind, actor = (SHOWDOWN, 0) if len(hand.live) == 2 else (FOLDED, 1 - hand.live[0])
        buckets = [self._buckets(hand, player) for player in (1 - self.solver, self.solver)]
        row = kind, actor, hand.street, len(lines), *buckets, min(point.paid)
        self.nodes.append((*row, first, len(self.edges)))
        return len(self.nodes) - 1

    def _moves(self, point, lines):
        """Each move's number of cards, where it leads, and how each line goes on after it."""
        strategy, view, numbered = self.strategy, point.view, list(enumerate(lines))
        if view.actor is None:
            return
        if view.drawing:
            for count in range(self.game.most_drawn[view.street - 1] + 1):
                ways = [(n, after_draw(strategy, line, count)) for n, line in numbered]
                yield count, point.after(PAT), ways
        elif view.actor == self.solver:
            by_move = defaultdict(list)
            for n, line in numbered:
                for move, after in real_bets(strategy, line, view, view.actor):
                    by_move[move].append((n, after))
            yield from ((0, point.after(move), ways) for move, ways in by_move.items())
        else:
            for move in self.bets(point):
                share = share_of(move, view, self.solver)
                ways = [
                    (n, after)
                    for n, line in numbered
                    for after in after_bet(strategy, line, share, view.actor)
                ]
                yield 0, point.after(move), ways

    def _buckets(self, hand, player):
        made = hand.street - (hand.drawing and player >= hand.actor)
        draws = self.strategy.buckets.draws
        return draws[made - 1].shape[2] if made else draws[0].shape[1]

    def _place_of_chances(self, node):
        """For each action, where its chances are, or None if no hand takes it."""
        chances, start = self.strategy.chances(node), self.size
        self.chances.append(chances.ravel())
        self.size += chances.size
        taken = chances.any(axis=1).tolist()
        return [start + n * chances.shape[1] if used else None for n, used in enumerate(taken)]


@compiled
def _respond(nodes, edges, terms, chances, draws, draws_back, reach, values, solver, index, depth):
    """Put what each of the response's buckets wins here in `values[depth, 0]`.

    `reach[depth]` has the chance that the solver is here, by line and bucket.
    """
    node = nodes[index]
    result, spare = values[depth, 0, : node["own"]], values[depth, 1]
    if node["kind"] >= FOLDED:
        held, total = spare[: node["other"]], np.float32(0)
        held[:] = 0
        for line in range(node["lines"]):
            row = reach[depth, line]
            for bucket in range(held.size):
                held[bucket] += row[bucket]
                total += row[bucket]
        if node["kind"] == FOLDED:
            result[:] = total * (node["stake"] if node["actor"] == solver else -node["stake"])
        else:
            showdown_values(held, total, node["stake"], result)
        return 0
    is_solver, is_draw = node["actor"] == solver, node["kind"] == DRAWING
    result[:] = 0 if is_solver else -1e9
    for edge in range(node["first"], node["last"]):
        child, count = nodes[edges[edge, 0]], edges[edge, 1]
        total = np.float32(0)
        for line in range(child["lines"]):
            reach[depth + 1, line, : node["other"]] = 0
        for number in range(edges[edge, 2], edges[edge, 3]):
            term = terms[number]
            source, weight = reach[depth, term["source"]], term["weight"]
            target = reach[depth + 1, term["target"], : node["other"]]
            if term["chances"] == NO_CHANCES:
                for bucket in range(target.size):
                    target[bucket] += weight * source[bucket]
                    total += weight * source[bucket]
            else:
                row = chances[term["chances"] :]
                for bucket in range(target.size):
                    target[bucket] += weight * source[bucket] * row[bucket]
                    total += weight * source[bucket] * row[bucket]
        if is_solver and total < NEGLIGIBLE:
            continue
        if is_solver and is_draw:
            for line in range(child["lines"]):
                row, drawn = reach[depth + 1, line], spare[: child["other"]]
                multiply(row[: node["other"]], draws[node["street"] - 1, count], drawn)
                for bucket in range(drawn.size):
                    row[bucket] = drawn[bucket]
        _respond(
            nodes,
            edges,
            terms,
            chances,
            draws,
            draws_back,
            reach,
            values,
            solver,
            edges[edge, 0],
            depth + 1,
        )
        after = values[depth + 1, 0, : child["own"]]
        if is_solver:
            for bucket in range(result.size):
                result[bucket] += after[bucket]
            continue
        if is_draw:
            multiply(after, draws_back[node["street"] - 1, count], spare[: result.size])
            after = spare
        for bucket in range(result.size):
            result[bucket] = max(result[bucket], after[bucket])
    return 0
