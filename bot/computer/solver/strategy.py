"""A game's strategy file: a tree for each trained stack, and how each bucket of hands plays in it.

In a tree, player 0 draws first and player 1 has the button. Amounts are in big blinds.
"""

from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from bot.computer.solver.buckets import Buckets, Vector
from bot.computer.solver.games import SolvedGame

FOLDER = Path(__file__).with_name("strategies")
NODES_IN_A_BLOCK = 1024  # a block is unpacked by itself, when it is needed
VALUE_STEPS_IN_A_POT = 256
MOST_ACTIONS = 8
# Every hand is taken to make every move this often, so that each move has an answer.
MISTAKES = np.float32(1e-4)
BYTES_OF_BLOCKS_KEPT = 4_000_000  # for all games together
NODES_KEPT = 1024  # for each game

# A betting node's actions are a fold if there is a bet to call, a check or call, and then the
# raises from the smallest. A drawing node's actions are the numbers of cards, from none.
# The end of a betting round leads to the next draw: first as the hand goes on, and last as it
# would be with a player all-in, since a real stack can run out sooner than the trained one.
BETTING, DRAWING, ROUND_END, FOLDED, SHOWDOWN = range(5)


ROW = np.dtype(
    [
        ("kind", np.uint8),
        ("actor", np.uint8),
        ("street", np.uint8),
        ("actions", np.uint8),
        ("stack", np.uint16),  # amounts are saved in chips
        ("paid", np.uint16, 2),
        ("raises_to", np.uint16, MOST_ACTIONS),
        ("children", np.uint32, MOST_ACTIONS),  # each as the node's number less the child's
        ("length", np.uint16),  # of the node's chances, or at the end of a round its values
    ]
)


class Node(NamedTuple):
    kind: int
    actor: int  # or who folded
    street: int
    stack: float  # that both players began with
    paid: tuple[float, ...]  # by each player, in the whole hand
    children: tuple[int, ...] = ()
    raises_to: tuple[float, ...] = ()  # what the actor has paid after each raise

    @property
    def call(self) -> int:
        """The index, among this node's actions, of the check or call."""
        return int(self.paid[0] != self.paid[1])

    @property
    def raise_shares(self) -> list[float]:
        """What each raise adds, as a share of the pot after a call."""
        price = max(self.paid)
        return [(to - price) / (2 * price) for to in self.raises_to]


class _Block(NamedTuple):
    rows: NDArray[np.void]
    ends: NDArray[np.int64]  # of each node's numbers
    # Chances are running totals by action and bucket, without the last action. Values are by
    # player, as the steps from one bucket to the next. Both pack smaller that way.
    numbers: NDArray[np.uint8]

    def size(self) -> int:
        return sum(array.nbytes for array in self)


def file_of(game: SolvedGame, folder: Path) -> Path:
    return folder / f"{game.name}.npz"


class Strategy:
    """A game's trained trees, read from its file as they are needed.

    The nodes of all the trees are numbered together, with children before their parents.
    """

    def __init__(self, game: SolvedGame, folder: Path) -> None:
        self.game = game
        self._file = np.load(file_of(game, folder))
        self.buckets = Buckets(game, self._file)
        self.roots: dict[float, int] = dict(
            zip(self._file["stacks"].tolist(), self._file["roots"].tolist(), strict=True)
        )
        self.node = lru_cache(NODES_KEPT)(self._node)

    def _node(self, number: int) -> Node:
        block, place = divmod(number, NODES_IN_A_BLOCK)
        row = self._block(block).rows[place].item()
        kind, actor, street, actions, stack, paid, raises_to, children, _ = row
        big_blind = self.game.rules.big_blind
        return Node(
            kind,
            actor,
            street,
            stack / big_blind,
            tuple([chips / big_blind for chips in paid.tolist()]),
            tuple([number - step for step in children.tolist()[:actions]]),
            tuple([chips / big_blind for chips in raises_to.tolist() if chips]),
        )

    def chances(self, number: int) -> Vector:
        """The chance of each action at this node, by action and bucket."""
        actions = len(self.node(number).children)
        saved = self._numbers(number).reshape(actions - 1, -1)
        totals = np.zeros((actions + 1, saved.shape[1]), np.float32)
        totals[1:-1], totals[-1] = saved, self.game.parts
        return np.asarray((totals[1:] - totals[:-1]) / self.game.parts)

    def values(self, number: int) -> Vector:
        """The mean big blinds won over the whole hand, by player and bucket, from this node.

        `number` must be that of a node at the end of a betting round.
        """
        steps = self._numbers(number).view(np.int16).reshape(2, -1)
        step = sum(self.node(number).paid) / VALUE_STEPS_IN_A_POT
        return np.asarray(steps.cumsum(axis=1, dtype=np.float32) * step)

    def _numbers(self, number: int) -> NDArray[np.uint8]:
        block, place = divmod(number, NODES_IN_A_BLOCK)
        _, ends, numbers = self._block(block)
        return numbers[ends[place] : ends[place + 1]]

    @cached(LRUCache(BYTES_OF_BLOCKS_KEPT, _Block.size), lock=Lock())
    def _block(self, block: int) -> _Block:
        # The rows are saved as a table of bytes, which compresses better.
        rows = np.frombuffer(self._file[f"rows{block}"].tobytes(), ROW)
        ends = np.append(0, rows["length"].cumsum(dtype=np.int64))
        return _Block(rows, ends, self._file[f"numbers{block}"])


@cache
def strategy_for(game: SolvedGame) -> Strategy:
    return Strategy(game, FOLDER)
