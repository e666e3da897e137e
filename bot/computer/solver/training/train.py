"""Trains each stack of a game, and saves the strategy."""

from pathlib import Path

from bot.computer.solver.buckets import Buckets
from bot.computer.solver.games import SolvedGame
from bot.computer.solver.training.buckets import make_buckets
from bot.computer.solver.training.cfr import Schedule, solve
from bot.computer.solver.training.model import make_model
from bot.computer.solver.training.saving import pack, save
from bot.computer.solver.training.tree import build_tree

# With one draw a tree is small enough for a pass to try everything, which is far more accurate.
EVERY_ACTION = Schedule(periods=400, passes=1, exploration=1.0)
SHORT_STACK = Schedule(periods=150, passes=5)
DEEPEST_STACK = {
    "triple-draw": Schedule(periods=400, passes=24),
    "a5-triple-draw": Schedule(periods=200, passes=10),
    "badugi": Schedule(periods=200, passes=12),
    "double-draw": Schedule(periods=200, passes=8),
}


def schedule_for(game: SolvedGame, stack: float) -> Schedule:
    if game.rules.game.draws == 1:
        return EVERY_ACTION
    return DEEPEST_STACK[game.name] if stack == max(game.stacks) else SHORT_STACK


def train(game: SolvedGame, seed: int, folder: Path) -> None:
    arrays, packed = make_buckets(game), []
    buckets = Buckets(game, arrays)
    for stack in game.stacks:
        print(f"Training {game.name} with {stack} big blinds", flush=True)
        tree = build_tree(game, stack)
        model = make_model(tree, buckets.dealt, buckets.draws)
        packed.append(pack(game, tree, model, solve(model, schedule_for(game, stack), seed)))
    path = save(game, arrays, packed, folder)
    print(f"Saved {path}, {path.stat().st_size / 1e6:.1f} MB", flush=True)
