"""Writes the file that `Strategy` reads."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.solver.buckets import Vector
from bot.computer.solver.games import SolvedGame
from bot.computer.solver.strategy import (
    MOST_ACTIONS,
    NODES_IN_A_BLOCK,
    ROUND_END,
    ROW,
    VALUE_STEPS_IN_A_POT,
    Node,
    file_of,
)
from bot.computer.solver.training.cfr import Solution
from bot.computer.solver.training.model import Model
from bot.computer.solver.training.tree import Tree

# Where a player's own play brings a bucket less often than this, its chances are saved more
# coarsely the rarer it is, which halves the file.
FINEST_FROM = 2e-3


class Packed(NamedTuple):
    """The trained game tree for one stack size, in the form in which it is saved."""

    stack: float
    rows: NDArray[np.void]
    numbers: list[bytes]  # by node


def pack(game: SolvedGame, tree: Tree, model: Model, solution: Solution) -> Packed:
    (strategy, values), numbers = solution, [b""] * len(tree.nodes)
    for index in np.flatnonzero(model.nodes["kind"] < ROUND_END).tolist():
        totals = _running_totals(model.by_action(strategy, index), game.parts)
        numbers[index] = totals[:-1].astype(np.uint8).tobytes()
    for index in np.flatnonzero(model.nodes["kind"] == ROUND_END).tolist():
        step = sum(tree.nodes[index].paid) / VALUE_STEPS_IN_A_POT
        steps = np.diff(np.rint(model.by_player(values, index) / step), prepend=0)
        numbers[index] = steps.astype(np.int16).tobytes()
    big_blind = game.rules.big_blind
    rows = [_row(node, n, len(numbers[n]), big_blind) for n, node in enumerate(tree.nodes)]
    return Packed(tree.stack, np.array(rows, ROW), numbers)


def _running_totals(played: Vector, parts: int) -> Vector:
    """Each bucket's cumulative chances over a node's actions, as whole numbers out of `parts`.

    The totals are rounded, and not the chances, so that a bucket's chances still add up to one.
    """
    totals = (played + np.finfo(np.float32).tiny).cumsum(axis=0)
    step = 2 ** np.rint(np.log2(np.sqrt(FINEST_FROM / totals[-1]).clip(1, parts)))
    return np.asarray(np.rint(totals / totals[-1] * parts / step) * step)


def _row(node: Node, number: int, length: int, big_blind: int) -> tuple[object, ...]:
    def chips(amounts: Sequence[float]) -> list[int]:
        return [round(amount * big_blind) for amount in amounts]

    def padded(numbers: list[int]) -> list[int]:
        return numbers + [0] * (MOST_ACTIONS - len(numbers))

    return (
        *node[:3],
        len(node.children),
        *chips([node.stack]),
        chips(node.paid),
        padded(chips(node.raises_to)),
        padded([number - child for child in node.children]),
        length,
    )


def save(
    game: SolvedGame, buckets: Mapping[str, NDArray[Any]], trees: Sequence[Packed], folder: Path
) -> Path:
    rows = np.concatenate([tree.rows for tree in trees])
    numbers = [each for tree in trees for each in tree.numbers]
    arrays: dict[str, Any] = {
        **buckets,
        "stacks": np.array([tree.stack for tree in trees]),
        "roots": np.cumsum([len(tree.rows) for tree in trees]) - 1,
    }
    for block, start in enumerate(range(0, len(rows), NODES_IN_A_BLOCK)):
        nodes = slice(start, start + NODES_IN_A_BLOCK)
        # Saved column by column, the rows compress to half the size.
        as_bytes = rows[nodes].view(np.uint8).reshape(-1, ROW.itemsize)
        arrays[f"rows{block}"] = np.asfortranarray(as_bytes)
        arrays[f"numbers{block}"] = np.frombuffer(b"".join(numbers[nodes]), np.uint8)
    np.savez_compressed(path := file_of(game, folder), **arrays)
    return path
