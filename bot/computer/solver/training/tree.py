"""Every spot of a heads-up hand and the moves between them, found by playing the real rules."""

from collections.abc import Hashable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from bot.computer.choices import legal_in, raise_by
from bot.computer.solver.games import SolvedGame
from bot.computer.solver.spots import Spot, bet_faced, spot_of
from bot.computer.solver.strategy import CALLS, FOLDS
from bot.poker.deck import first_cards
from bot.poker.hand import Hand
from bot.poker.moves import FOLD, Move, raise_to, throw
from bot.poker.setup import seat_players
from bot.poker.view import View, view_of

BETTING, DRAWING, FOLDED, SHOWDOWN = range(4)
MOST_ACTIONS = 7
NODE = np.dtype(
    [
        ("kind", np.int64),
        ("actor", np.int64),  # or who folded
        ("street", np.int64),
        ("stake", np.float32),  # what the loser pays, in big blinds
        ("buckets", np.int64, 2),  # how many each player's hand can be in
        ("actions", np.int64),
        ("children", np.int64, MOST_ACTIONS),
        ("start", np.int64),  # of its numbers, one for each action and bucket, in a flat array
    ]
)
# A bet of more than this share of the stack is too like all-in to be worth training.
NEARLY_ALL_IN = 0.6
# All-in is saved as so many times its size, so that it stays all-in with a somewhat deeper stack.
STILL_ALL_IN = 2


@dataclass(frozen=True)
class Decision:
    """A node at which a player chooses."""

    node: int
    spot: Spot
    bet_faced: float
    actions: tuple[float, ...]  # as in `Strategy.actions`


@dataclass
class Tree:
    """Hands that reach the same spot share a node. Children come first, and the root last."""

    buckets: Sequence[int]  # how many there are in each betting round
    rows: list[tuple[object, ...]] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    size: int = 0  # of a flat array

    def add(
        self, kind: int, actor: int, street: int, stake: float = 0, children: Sequence[int] = ()
    ) -> int:
        padded = [*children, *[0] * (MOST_ACTIONS - len(children))]
        # A player who has yet to draw still has a bucket of the round before.
        buckets = [self.buckets[street - (kind == DRAWING and p >= actor)] for p in range(2)]
        self.rows.append((kind, actor, street, stake, buckets, len(children), padded, self.size))
        self.size += len(children) * buckets[actor]
        return len(self.rows) - 1

    def nodes(self) -> NDArray[np.void]:
        return np.array(self.rows, NODE)


def build_tree(game: SolvedGame, stack: int, buckets: Sequence[int]) -> Tree:
    tree, big_blind = Tree(buckets), game.rules.big_blind
    known: dict[Hashable, int] = {}

    def visit(hand: Hand) -> int:
        if hand.actor is None:
            kind, folder = (SHOWDOWN, 0) if len(hand.live) == 2 else (FOLDED, 1 - hand.live[0])
            end = (kind, folder, hand.street, min(hand.paid) / big_blind)
            if end not in known:
                known[end] = tree.add(*end)
            return known[end]
        view = view_of(hand, hand.actor)
        key = spot_of(view, game), bet_faced(view)
        if key not in known:
            moves = _draws(view, game) if view.drawing else _bets(view, game, key[0].raises)
            children = [visit(after(hand, move)) for move in moves]
            kind = DRAWING if view.drawing else BETTING
            known[key] = tree.add(kind, hand.actor, view.street, 0, children)
            tree.decisions.append(Decision(known[key], *key, tuple(moves.values())))
        return known[key]

    def after(hand: Hand, move: Move) -> Hand:
        # The setup and what the log holds never change, so the copy can share them.
        copy = deepcopy(hand, {id(part): part for part in (hand.setup, *hand.log, *hand.swaps)})
        copy.play(move, first_cards)
        return copy

    visit(Hand.deal(seat_players(game.rules, [stack * big_blind] * 2), first_cards))
    return tree


def _draws(view: View, game: SolvedGame) -> dict[Move, float]:
    counts = range(game.most_drawn[view.street - 1] + 1)
    return {throw(view.cards[:count]): count for count in counts}


def _bets(view: View, game: SolvedGame, raises: int) -> dict[Move, float]:
    legal = legal_in(view)
    moves: dict[Move, float] = {FOLD: FOLDS} if legal.call else {}
    moves[legal.check_or_call] = CALLS
    if legal.min_to:
        sizes = game.sizes[view.street] if game.sizes else ()
        shares = sizes[raises] if raises < len(sizes) else ()
        wanted = [raise_by(view, share).to for share in shares]
        smaller = {to for to in wanted if to <= NEARLY_ALL_IN * legal.max_to}
        for to in (*sorted(smaller), legal.max_to):
            share = (to - view.price) / (view.pot + legal.call)
            moves[raise_to(to)] = share if to in smaller else share * STILL_ALL_IN
    return moves
