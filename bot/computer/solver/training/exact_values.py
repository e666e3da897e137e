"""What a strategy loses in the simplified game, worked out exactly."""

import numpy as np

from bot.computer.solver.training.model import (
    Model,
    Vector,
    compiled,
    in_proportion,
    numbers_at,
    reach_after,
    values_before,
    winnings,
)
from bot.computer.solver.training.tree import DRAWING

NEGLIGIBLE = 1e-8


def loss(model: Model, strategy: Vector, counter: Vector | None = None) -> float:
    """In big blinds per 100 hands, over both seats."""
    return 100 * sum(won_against(model, strategy, player, counter) for player in range(2)) / 2


def won_against(
    model: Model, strategy: Vector, player: int, counter: Vector | None = None
) -> float:
    """In big blinds a hand, by a player who follows `counter`.

    With none, they make the best response: they know the strategy and remember the whole hand.
    """
    counter = np.empty(0, np.float32) if counter is None else counter
    values = _values(model, strategy, counter, model.nodes.size - 1, player, model.dealt)
    return float(model.dealt @ values)


@compiled
def _values(
    model: Model, strategy: Vector, counter: Vector, index: int, player: int, opponent: Vector
) -> Vector:
    node = model.nodes[index]
    if node["actions"] == 0:
        return winnings(node, player, opponent)
    is_draw = node["kind"] == DRAWING
    draws = model.draws[node["street"]]
    values = np.zeros(node["buckets"][player], np.float32)
    if node["actor"] != player:
        chances = in_proportion(numbers_at(strategy, node))
        for action, child in enumerate(node["children"][: node["actions"]]):
            reach = opponent * chances[action]
            if reach.sum() > NEGLIGIBLE:
                reach = reach_after(draws[action], reach) if is_draw else reach
                values += _values(model, strategy, counter, child, player, reach)
        return values
    chances = in_proportion(numbers_at(counter if counter.size else strategy, node))
    for action, child in enumerate(node["children"][: node["actions"]]):
        after = _values(model, strategy, counter, child, player, opponent)
        after = values_before(draws[action], after) if is_draw else after
        if counter.size:
            values += chances[action] * after
        else:
            values = np.maximum(values, after) if action else after
    return values
