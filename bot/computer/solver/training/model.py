"""A simplified game as the flat arrays that compiled code reads, and the steps through it."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from bot.computer.solver.training.buckets import Buckets
from bot.computer.solver.training.tree import FOLDED, MOST_ACTIONS, Tree

Vector: TypeAlias = NDArray[np.float32]  # a number for each bucket, unless said otherwise
Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


class Model(NamedTuple):
    """Records hold the arrays, since compiled code pays at each call for each loose one."""

    nodes: NDArray[np.void]
    draws: NDArray[np.void]  # by street and action
    dealt: Vector
    flat_size: int


def make_model(tree: Tree, buckets: Buckets) -> Model:
    most = max(buckets.counts)
    most_outcomes = max(np.count_nonzero(d.outcomes) for draws in buckets.draws for d in draws)
    # A draw takes a bucket to a keep, and a keep to its outcomes: a bucket and its chance each.
    fields = [
        ("buckets_before", np.int64),
        ("buckets_after", np.int64),
        ("keeps", np.int64),
        ("keep_of", np.uint32, most),
        ("first_outcome", np.uint32, most + 1),
        ("outcome_bucket", np.uint32, most_outcomes),
        ("outcome_chance", np.float32, most_outcomes),
    ]
    records = np.zeros((len(buckets.counts), MOST_ACTIONS), fields)
    for street, draws in enumerate(buckets.draws, start=1):
        for action, draw in enumerate(draws):
            record = records[street, action]
            keeps, reached = np.nonzero(draw.outcomes)
            record["buckets_before"] = len(draw.keep_of)
            record["keeps"], record["buckets_after"] = draw.outcomes.shape
            record["keep_of"][: len(draw.keep_of)] = draw.keep_of
            record["first_outcome"] = np.searchsorted(keeps, np.arange(most + 1))
            record["outcome_bucket"][: len(keeps)] = reached
            record["outcome_chance"][: len(keeps)] = draw.outcomes[keeps, reached]
    return Model(tree.nodes(), records, buckets.dealt.astype(np.float32), tree.size)


@compiled
def add_scaled(totals: Vector, values: Vector, scale: np.float32) -> None:
    """As `totals += scale * values`, without making an array."""
    for index in range(values.size):
        totals[index] += scale * values[index]


@compiled
def numbers_at(flat: Vector, node: np.void) -> Vector:
    """The node's part of a flat array, by action and bucket."""
    start = node["start"]
    actions = node["actions"]
    buckets = node["buckets"][node["actor"]]
    return flat[start : start + actions * buckets].reshape((actions, buckets))


@compiled
def reach_after(draw: np.void, reach: Vector) -> Vector:
    """The chance of holding each bucket after a draw, from the chance of making it with each."""
    keep_of, first = draw["keep_of"], draw["first_outcome"]
    buckets, chances = draw["outcome_bucket"], draw["outcome_chance"]
    keeps = np.zeros(draw["keeps"], np.float32)
    for bucket in range(reach.size):
        keeps[keep_of[bucket]] += reach[bucket]
    after = np.zeros(draw["buckets_after"], np.float32)
    for keep, kept in enumerate(keeps):
        for outcome in range(first[keep], first[keep + 1]):
            after[buckets[outcome]] += kept * chances[outcome]
    return after


@compiled
def values_before(draw: np.void, values: Vector) -> Vector:
    """What a draw is worth with each bucket, from what each bucket is worth after it."""
    keep_of, first = draw["keep_of"], draw["first_outcome"]
    buckets, chances = draw["outcome_bucket"], draw["outcome_chance"]
    keeps = np.empty(draw["keeps"], np.float32)
    for keep in range(keeps.size):
        total = np.float32(0)
        for outcome in range(first[keep], first[keep + 1]):
            total += chances[outcome] * values[buckets[outcome]]
        keeps[keep] = total
    before = np.empty(draw["buckets_before"], np.float32)
    for bucket in range(before.size):
        before[bucket] = keeps[keep_of[bucket]]
    return before


@compiled
def winnings(node: np.void, player: int, opponent: Vector) -> Vector:
    """At the end of a hand: what each bucket wins, weighted by the opponent's reach."""
    total, stake, buckets = opponent.sum(), node["stake"], node["buckets"][player]
    if node["kind"] == FOLDED:
        return np.full(buckets, total * (-stake if node["actor"] == player else stake), np.float32)
    values, better = np.empty(buckets, np.float32), np.float32(0)
    for bucket in range(buckets):
        worse = total - better - opponent[bucket]
        values[bucket] = stake * (worse - better)
        better += opponent[bucket]
    return values


@compiled
def in_proportion(weights: Vector) -> Vector:
    """By action and bucket: chances in proportion to the positive weights, or else even ones."""
    actions, buckets = weights.shape
    chances = np.empty((actions, buckets), np.float32)
    totals = np.zeros(buckets, np.float32)
    for action in range(actions):
        for bucket in range(buckets):
            chances[action, bucket] = max(weights[action, bucket], np.float32(1e-20))
            totals[bucket] += chances[action, bucket]
    for action in range(actions):
        for bucket in range(buckets):
            chances[action, bucket] /= totals[bucket]
    return chances
