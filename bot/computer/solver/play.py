"""The solver's moves in a real hand."""

from collections import defaultdict

from bot.computer.choices import legal_in
from bot.computer.draws import without
from bot.computer.solver.following import Following
from bot.computer.solver.lines import real_bets
from bot.computer.solver.strategy import Strategy
from bot.poker.moves import Move, throw
from bot.poker.view import View

# A smaller chance than this comes only from a line that the player's cards would not have taken.
LEAST_CHANCE = 0.001


def solver_moves(following: Following) -> dict[Move, float]:
    """The chance of each move that the solver makes here, the likeliest first."""
    view, strategy = following.view, following.strategy
    bucket = strategy.buckets.of(view.cards, len(view.swaps))
    moves: defaultdict[Move, float] = defaultdict(float)
    for line in following.lines:
        if view.drawing:
            for count, chance in enumerate(strategy.chances(line.node)[:, bucket].tolist()):
                if chance:
                    moves[_draw(view, strategy, count)] += line.weight * chance
            continue
        for move, after in real_bets(strategy, line, view, following.player):
            chance = 1.0  # on a line that has no decision here
            for node, action in after.steps[len(line.steps) :]:
                chance = float(strategy.chances(node)[action, bucket])
            moves[move] += after.weight * chance
    likely = [move for move in moves if moves[move] >= LEAST_CHANCE]
    total = sum(moves[move] for move in likely)
    return {move: moves[move] / total for move in sorted(likely, key=lambda move: -moves[move])}


def _draw(view: View, strategy: Strategy, count: int) -> Move:
    """The real discard for the tree's action of drawing `count` cards."""
    most = legal_in(view).max_draw
    meant = strategy.game.counts_meant(count, strategy.game.most_drawn[view.street - 1])
    allowed = range(min(meant[0], most), min(meant[-1], most) + 1)
    return throw(without(view.cards, strategy.buckets.best_keep(view.cards, view.street, allowed)))
