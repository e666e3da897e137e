"""Counterfactual regret minimisation, over all of a player's buckets at once.

A pass tries every action of one player against a sample of the other's actions. Early play is
discounted (Brown and Sandholm, 2019), and actions left out of the sample count at their running
average (Schmid and others, 2019).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.solver.buckets import Vector
from bot.computer.solver.strategy import (
    DRAWING,
    FOLDED,
    MISTAKES,
    MOST_ACTIONS,
    ROUND_END,
    SHOWDOWN,
)
from bot.computer.solver.training.model import (
    Model,
    add_scaled,
    compiled,
    inlined,
    multiply,
    row_at,
    showdown_values,
    vector_at,
)

BREADTH = 5.0  # multiplies the chance that a line of the opponent's actions is sampled
AVERAGING_RATE = np.float32(0.2)
NEGATIVE_REGRET_KEPT = np.float32(0.5)
UNREACHED = np.float32(1e-7)  # so that a hand has a strategy even where it never arrives
LEAST_WEIGHT = 1e-20  # so that a product with it still fits a float32
MOST_MOVES = 64  # in one hand
ZERO, ONE, TINY = np.float32(0), np.float32(1), np.float32(1e-30)


class Schedule(NamedTuple):
    periods: int  # after each, the strategy joins the average and the past is discounted
    passes: int  # in a period, for each player
    # Added to the chance of sampling an action. At 1, none is left out.
    exploration: float = 0.03


class Solution(NamedTuple):
    strategy: Vector  # flat: how often each bucket comes to each node and takes each action
    values: Vector  # at the ends of rounds: what each bucket wins over the whole hand


class _Learner(NamedTuple):
    exploration: float
    regrets: Vector  # flat
    recent_values: Vector
    values: Vector
    values_weights: NDArray[np.float64]  # by node and player
    # Compiled code cannot make arrays, so each depth of a pass has these to work in.
    tables: Vector
    vectors: Vector


def solve(model: Model, schedule: Schedule, seed: int) -> Solution:
    regrets, average = np.zeros((2, model.flat_size), np.float32)
    recent_values, values, reaches = np.zeros((3, model.vectors_size), np.float32)
    weights = np.zeros((len(model.nodes), 2))
    tables = np.zeros((MOST_MOVES, 2, MOST_ACTIONS + 1, len(model.dealt)), np.float32)
    vectors = np.zeros((MOST_MOVES, 3, len(model.dealt)), np.float32)
    learner = _Learner(
        schedule.exploration, regrets, recent_values, values, weights, tables, vectors
    )
    _seed(seed)
    for period in range(1, schedule.periods + 1):
        for player in (0, 1) * schedule.passes:
            root = len(model.nodes) - 1
            _learn(model, learner, player, root, 0, model.dealt, 1.0, BREADTH, 1.0)
        reaches[:] = 0
        model.by_player(reaches, -1)[:] = model.dealt
        _end_period(model, learner, reaches, average, period, (period / schedule.periods) ** 2)
        weights *= (period / (period + 1)) ** 3
    return Solution(average / model.by_action(average, -1).sum(), values)


@compiled
def _seed(seed: int) -> None:
    np.random.seed(seed)  # compiled code has a generator of its own


@inlined
def _find_chances(regrets: Vector, node: np.void, chances: Vector) -> None:
    """Fill in chances by action and bucket, in proportion to the positive regrets."""
    scales = chances[-1, : node["buckets"][node["actor"]]]
    scales[:] = 0
    for action in range(node["actions"]):
        numbers, row = row_at(regrets, node, action), chances[action]
        for bucket in range(scales.size):
            row[bucket] = max(numbers[bucket], TINY)
            scales[bucket] += row[bucket]
    for bucket in range(scales.size):
        scales[bucket] = ONE / scales[bucket]
    for action in range(node["actions"]):
        row = chances[action]
        for bucket in range(scales.size):
            row[bucket] *= scales[bucket]


@compiled
def _learn(
    model: Model,
    learner: _Learner,
    player: int,
    index: int,
    depth: int,
    opponent: Vector,
    weight: float,
    wanted: float,
    sampled: float,
) -> int:
    """Update the player's regrets at the node `index` and below it.

    The node's value for each bucket is left in `learner.vectors[depth, 0]`. `opponent` is the
    opponent's range, which adds up to one, and `weight` is how much this line of play counts.
    `sampled` is the chance with which the line was sampled, which is `wanted` unless that is over
    one.
    """
    node = model.nodes[index]
    kind, draw = node["kind"], node["street"] - 1
    is_own = kind != ROUND_END and node["actor"] == player
    is_opponents = kind != ROUND_END and not is_own
    chances, of_actions = learner.tables[depth, 0], learner.tables[depth, 1]
    total = learner.vectors[depth, 0, : node["buckets"][player]]
    taken, drawn = learner.vectors[depth, 1, : opponent.size], learner.vectors[depth, 2]
    total[:] = 0
    if kind != ROUND_END:
        _find_chances(learner.regrets, node, chances)
    for action in range(node["actions"]):
        edge = node["first_child"] + action
        child, row = model.nodes[model.children[edge]], chances[action]
        values = learner.vectors[depth + 1, 0, : child["buckets"][player]]
        share, factor, after = ONE, 1.0, opponent
        if is_opponents:
            share, after = ZERO, taken
            for bucket in range(taken.size):
                taken[bucket] = opponent[bucket] * (row[bucket] + MISTAKES)
                share += taken[bucket]
            factor = min(float(share) + learner.exploration, 1.0)
        elif kind == ROUND_END and action:
            # The stacks never do run out here, but the players learn how to draw if they did.
            share, factor = ZERO, learner.exploration
        chance = min(wanted * factor / sampled, 1.0) if child["actions"] and factor < 1 else 1.0
        recent = vector_at(learner.recent_values, child, player)
        if child["kind"] == FOLDED:
            values = learner.vectors[depth + 1, 0, : total.size]
            values[:] = -child["stake"] if is_own else child["stake"]
        elif chance < 1 and np.random.random() >= chance:
            values = recent
        else:
            if is_opponents:
                scale = ONE / share
                for bucket in range(taken.size):
                    taken[bucket] *= scale
                if kind == DRAWING:
                    after = drawn[: child["buckets"][1 - player]]
                    multiply(taken, model.draws[draw, action], after)
            if child["kind"] == SHOWDOWN:
                showdown_values(after, ONE, child["stake"], values)
            else:
                counts = weight * (float(share) if is_opponents else factor)
                number, below = model.children[edge], depth + 1
                _learn(
                    model,
                    learner,
                    player,
                    number,
                    below,
                    after,
                    counts,
                    wanted * factor,
                    sampled * chance,
                )
                # The player's own actions are never left out, so they need no running average.
                scale = np.float32(1 / chance)
                for bucket in range(0 if is_own else values.size):
                    surprise = values[bucket] - recent[bucket]
                    values[bucket] = recent[bucket] + scale * surprise
                    recent[bucket] += AVERAGING_RATE * surprise
        if not is_own:
            add_scaled(total, values, share)
            continue
        own = of_actions[action, : total.size]
        if kind == DRAWING:
            multiply(values, model.draws_back[draw, action], own)
        else:
            for bucket in range(own.size):
                own[bucket] = values[bucket]
        for bucket in range(own.size):
            total[bucket] += row[bucket] * own[bucket]
    counted = np.float32(max(weight / sampled, LEAST_WEIGHT))
    if is_own:
        for action in range(node["actions"]):
            regrets, own = row_at(learner.regrets, node, action), of_actions[action]
            for bucket in range(total.size):
                regrets[bucket] += counted * (own[bucket] - total[bucket])
    elif kind == ROUND_END:
        learner.values_weights[index, player] += counted
        mean = vector_at(learner.values, node, player)
        scale = np.float32(counted / learner.values_weights[index, player])
        for bucket in range(total.size):
            mean[bucket] += scale * (total[bucket] - mean[bucket])
    return 0  # a compiled function that calls itself must return something


@compiled
def _end_period(
    model: Model, learner: _Learner, reaches: Vector, average: Vector, period: int, weight: float
) -> None:
    """Add the present strategy to the average, and discount the regrets.

    At each node, a bucket is weighted by how often the player's own moves bring it there.
    """
    positive_kept, scale = np.float32(1 / (1 + period**-1.5)), np.float32(weight)
    chances, vectors = learner.tables[0, 0], learner.vectors[0]
    for index in range(model.nodes.size - 1, -1, -1):
        node = model.nodes[index]
        actor, is_choice = node["actor"], node["kind"] < ROUND_END
        held, others = vector_at(reaches, node, actor), vector_at(reaches, node, 1 - actor)
        if is_choice:
            _find_chances(learner.regrets, node, chances)
        for action in range(node["actions"]):
            child, after = model.nodes[model.children[node["first_child"] + action]], held
            if is_choice:
                regrets, row = row_at(learner.regrets, node, action), chances[action]
                after = vectors[0, : held.size]
                for bucket in range(held.size):
                    after[bucket] = (held[bucket] + UNREACHED) * row[bucket]
                for bucket in range(held.size):
                    regret = regrets[bucket]
                    regrets[bucket] *= positive_kept if regret > 0 else NEGATIVE_REGRET_KEPT
                add_scaled(row_at(average, node, action), after, scale)
            if not child["actions"]:
                continue
            if node["kind"] == DRAWING:
                drawn = vectors[1, : child["buckets"][actor]]
                multiply(after, model.draws[node["street"] - 1, action], drawn)
                after = drawn
            add_scaled(vector_at(reaches, child, actor), after, ONE)
            add_scaled(vector_at(reaches, child, 1 - actor), others, ONE)
