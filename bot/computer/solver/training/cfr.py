"""Counterfactual regret minimisation, over all of a player's buckets at once.

A pass tries every action of one player against a sample of the other's actions. Early play is
discounted (Brown and Sandholm, 2019), and actions left out of the sample count at their running
average (Schmid and others, 2019).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bot.computer.solver.training.model import (
    Model,
    Vector,
    add_scaled,
    compiled,
    in_proportion,
    numbers_at,
    reach_after,
    values_before,
    winnings,
)
from bot.computer.solver.training.tree import DRAWING

# The opponent is taken to make every move this often with any hand, so that each has an answer.
MISTAKES = np.float32(1e-4)
AVERAGING_RATE = np.float32(0.3)
NEGATIVE_REGRET_KEPT = np.float32(0.8)
UNREACHED = np.float32(1e-9)  # so that a hand has a strategy even where it never arrives


class Schedule(NamedTuple):
    periods: int  # after each, the strategy joins the average and the past is discounted
    passes: int  # in a period, for each player
    exploration: float  # added to the chance of sampling an action; at 1, none is left out


class _Learner(NamedTuple):
    regrets: Vector  # flat, by node, action and bucket
    average_values: Vector  # by player, node and bucket
    exploration: np.float32


def solve(
    model: Model,
    schedule: Schedule,
    seed: int,
    after_period: Callable[[Vector], object] = lambda strategy: None,
    against: Vector | None = None,
) -> Vector:
    """The average strategy, flat and in proportion to its chances.

    With `against`, the opponent keeps to that strategy, and the result is a counter-strategy.
    """
    regrets, average = np.zeros((2, model.flat_size), np.float32)
    values = np.zeros((2, model.nodes.size, model.dealt.size), np.float32)
    learner = _Learner(regrets, values, np.float32(schedule.exploration))
    _seed(seed)
    for period in range(1, schedule.periods + 1):
        for player in (0, 1) * schedule.passes:
            _learn(
                model,
                learner,
                regrets if against is None else against,
                model.nodes.size - 1,
                player,
                model.dealt,
                np.float32(1),
            )
        for player in range(2):
            _add_to_average(model, regrets, average, player)
        _discount(regrets, average, period)
        after_period(average)
    return average


@compiled
def _seed(seed: int) -> None:
    np.random.seed(seed)  # compiled code has a generator of its own


@compiled
def _learn(
    model: Model,
    learner: _Learner,
    opponents_play: Vector,
    index: int,
    player: int,
    opponent: Vector,
    weight: np.float32,
) -> Vector:
    """Update the player's regrets from this node down, and return what each bucket wins here.

    `opponent` is the chance of each bucket for them, and `weight` how often they play to here.
    """
    node = model.nodes[index]
    buckets, draws = node["buckets"][player], model.draws[node["street"]]
    if node["actions"] == 0:
        return winnings(node, player, opponent)
    values = np.zeros(buckets, np.float32)
    if node["actor"] == player:
        regrets = numbers_at(learner.regrets, node)
        strategy = in_proportion(regrets)
        for action in range(node["actions"]):
            child = node["children"][action]
            after = _learn(model, learner, opponents_play, child, player, opponent, weight)
            if node["kind"] == DRAWING:
                after = values_before(draws[action], after)
            add_scaled(regrets[action], after, weight)
            for bucket in range(buckets):
                values[bucket] += strategy[action, bucket] * after[bucket]
        for action in range(node["actions"]):
            add_scaled(regrets[action], values, -weight)
        return values
    reaches = in_proportion(numbers_at(opponents_play, node))
    for action in range(node["actions"]):
        child, reach, share = node["children"][action], reaches[action], np.float32(0)
        for bucket in range(reach.size):
            reach[bucket] = (reach[bucket] + MISTAKES) * opponent[bucket]
            share += reach[bucket]
        if model.nodes[child]["actions"] == 0 and node["kind"] != DRAWING:
            add_scaled(values, winnings(model.nodes[child], player, reach), np.float32(1))
            continue
        average = learner.average_values[player, child, :buckets]
        add_scaled(values, average, share)
        chance = min(share + learner.exploration, np.float32(1))
        if np.random.random() < chance:
            for bucket in range(reach.size):
                reach[bucket] /= share
            if node["kind"] == DRAWING:
                reach = reach_after(draws[action], reach)
            scale = share / chance
            after = _learn(model, learner, opponents_play, child, player, reach, weight * scale)
            add_scaled(after, average, np.float32(-1))
            add_scaled(values, after, scale)
            add_scaled(average, after, AVERAGING_RATE)
    return values


@compiled
def _add_to_average(model: Model, regrets: Vector, average: Vector, player: int) -> None:
    """Each bucket's present strategy counts by how often the player's own play brings it there."""
    reaches = np.zeros((model.nodes.size, model.dealt.size), np.float32)
    reaches[-1] = model.dealt
    for index in range(model.nodes.size - 1, -1, -1):
        node = model.nodes[index]
        reach = reaches[index, : node["buckets"][player]]
        if node["actor"] != player:
            for child in node["children"][: node["actions"]]:
                add_scaled(reaches[child], reach, np.float32(1))
            continue
        strategy = in_proportion(numbers_at(regrets, node))
        totals = numbers_at(average, node)
        for action in range(node["actions"]):
            part = (reach + UNREACHED) * (strategy[action] + UNREACHED)
            add_scaled(totals[action], part, np.float32(1))
            if node["kind"] == DRAWING:
                part = reach_after(model.draws[node["street"], action], part)
            add_scaled(reaches[node["children"][action]], part, np.float32(1))


@compiled
def _discount(regrets: Vector, average: Vector, period: int) -> None:
    positive_kept = np.float32(period**1.5 / (period**1.5 + 1))
    average_kept = np.float32((period / (period + 1)) ** 2)
    for index in range(regrets.size):
        regrets[index] *= positive_kept if regrets[index] > 0 else NEGATIVE_REGRET_KEPT
        average[index] *= average_kept
