"""A game tree as the flat arrays that compiled code reads, and the arithmetic on those arrays."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from bot.computer.solver.buckets import Vector
from bot.computer.solver.strategy import DRAWING, ROUND_END
from bot.computer.solver.training.tree import Tree

Function = TypeVar("Function", bound=Callable[..., object])

_FIELDS = [
    ("kind", np.int64),
    ("actor", np.int64),
    ("street", np.int64),
    ("actions", np.int64),
    ("stake", np.float32),  # what the loser pays, at the end of a hand
    ("buckets", np.int64, 2),  # how many each player's hand can be in
    ("first_child", np.int64),
    ("start", np.int64),  # of its numbers by action and bucket, in a flat array
    ("vectors", np.int64, 2),  # where each player's numbers by bucket start, in another
]


def compiled(function: Function) -> Function:
    """Compile a function with numba.

    The function cannot make arrays. Reference counting is turned off, because with it the code
    takes half as long again.
    """
    options: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
    return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """Compile a function into its callers, since a call would cost more than its work."""
    return cast(Function, numba.njit(inline="always")(function))


class Model(NamedTuple):
    nodes: NDArray[np.void]
    children: NDArray[np.int64]  # of each node in turn
    dealt: Vector
    draws: Vector  # by street less one, cards drawn, bucket before and bucket after
    draws_back: Vector  # the same, by bucket after and bucket before
    flat_size: int
    vectors_size: int

    def by_action(self, flat: Vector, index: int) -> Vector:
        """A node's part of a strategy, by action and bucket."""
        node = self.nodes[index]
        shape = node["actions"], node["buckets"][node["actor"]]
        return flat[node["start"] :][: shape[0] * shape[1]].reshape(shape)

    def by_player(self, vectors: Vector, index: int) -> Vector:
        """A node's part of `vectors`, by player and bucket. Both must have equally many buckets."""
        node = self.nodes[index]
        return vectors[node["vectors"][0] :][: node["buckets"].sum()].reshape(2, -1)


def make_model(tree: Tree, dealt: Vector, draws: Sequence[Vector]) -> Model:
    rows = [(*node[:3], len(node.children), node.paid[0], 0, 0, 0, 0) for node in tree.nodes]
    nodes = np.array(rows, np.dtype(_FIELDS, align=True))
    actions, kinds = nodes["actions"], nodes["kind"]
    for player in range(2):
        is_to_draw = (kinds == ROUND_END) | (kinds == DRAWING) & (nodes["actor"] <= player)
        has_drawn_last = (nodes["street"] == len(draws)) & ~is_to_draw
        nodes["buckets"][:, player] = np.where(has_drawn_last, draws[-1].shape[2], len(dealt))
    sizes = actions * nodes["buckets"][np.arange(len(nodes)), nodes["actor"]] * (kinds != ROUND_END)
    nodes["first_child"], nodes["start"] = actions.cumsum() - actions, sizes.cumsum() - sizes
    nodes["vectors"] = nodes["buckets"].cumsum().reshape(-1, 2) - nodes["buckets"]
    children = np.array([child for node in tree.nodes for child in node.children])
    return Model(nodes, children, dealt, *padded_draws(draws), sizes.sum(), nodes["buckets"].sum())


def padded_draws(draws: Sequence[Vector]) -> tuple[Vector, Vector]:
    """A model's `draws` and `draws_back`: these matrices, padded with zeros to one shape."""
    buckets = draws[0].shape[1]
    padded = np.zeros((len(draws), max(map(len, draws)), buckets, buckets), np.float32)
    for number, draw in enumerate(draws):
        padded[number, : len(draw), :, : draw.shape[2]] = draw
    return padded, padded.transpose(0, 1, 3, 2).copy()


@inlined
def vector_at(vectors: Vector, node: np.void, player: int) -> Vector:
    """The slice of `vectors` that holds one player's figure for each bucket at this node."""
    start = node["vectors"][player]
    return vectors[start : start + node["buckets"][player]]


@inlined
def row_at(flat: Vector, node: np.void, action: int) -> Vector:
    """The slice of `flat` that holds one action's figure for each bucket at this node."""
    buckets = node["buckets"][node["actor"]]
    start = node["start"] + action * buckets
    return flat[start : start + buckets]


@inlined
def add_scaled(totals: Vector, added: Vector, scale: np.float32) -> None:
    """Do `totals += scale * added`, where `added` may be longer than `totals`."""
    for bucket in range(totals.size):
        totals[bucket] += scale * added[bucket]


@inlined
def multiply(vector: Vector, matrix: Vector, product: Vector) -> None:
    """Do `product[:] = vector @ matrix`, where the matrix may have been padded."""
    product[:] = 0
    # Four rows at a time are about twice as quick. The numbers of buckets divide by four.
    for row in range(0, vector.size, 4):
        a, b, c, d = vector[row], vector[row + 1], vector[row + 2], vector[row + 3]
        one, two, three, four = matrix[row], matrix[row + 1], matrix[row + 2], matrix[row + 3]
        for at in range(product.size):
            product[at] += a * one[at] + b * two[at] + c * three[at] + d * four[at]


@inlined
def showdown_values(opponent: Vector, total: np.float32, stake: np.float32, values: Vector) -> None:
    """Fill `values` with what each bucket wins at a showdown, where the loser pays `stake`.

    `opponent` is the opponent's range, which adds up to `total`.
    """
    margin = total
    for bucket in range(values.size):
        chance = opponent[bucket]
        values[bucket] = stake * (margin - chance)
        margin -= chance + chance
