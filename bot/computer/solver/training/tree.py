"""Builds the tree of a heads-up hand, by playing the real rules."""

from collections.abc import Callable, Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from bot.computer.choices import legal_in, raise_by
from bot.computer.solver.games import SolvedGame
from bot.computer.solver.strategy import BETTING, DRAWING, FOLDED, ROUND_END, SHOWDOWN, Node
from bot.poker.deck import first_cards
from bot.poker.hand import Hand
from bot.poker.moves import FOLD, PAT, Move, raise_to
from bot.poker.setup import seat_players
from bot.poker.view import View, view_of

# A bet of more than this share of the stack is too like all-in to be worth training.
NEARLY_ALL_IN = 0.7
MOST_RAISES_REMEMBERED = 2


@dataclass
class Tree:
    """Children come before their parents, so the root is last."""

    stack: float
    nodes: list[Node] = field(default_factory=list)

    def add(
        self,
        kind: int,
        actor: int,
        street: int,
        paid: tuple[float, ...],
        children: Iterable[int] = (),
    ) -> int:
        children = tuple(children)
        paid_after = [self.nodes[child].paid[actor] for child in children]
        raises_to = tuple(to for to in paid_after if to > max(paid))
        self.nodes.append(Node(kind, actor, street, self.stack, paid, children, raises_to))
        return len(self.nodes) - 1


class Betting:
    """A point in a hand's betting. It is worked out once, and serves whatever was drawn."""

    def __init__(self, hand: Hand, raises: int = 0, raiser: int | None = None) -> None:
        self.hand, self.raises, self.raiser = hand, raises, raiser
        self.view = view_of(hand, hand.actor)
        self.paid = tuple(chips / hand.setup.rules.big_blind for chips in hand.paid)
        self.after: Callable[[Move], Betting] = cache(self._after)

    def _after(self, move: Move) -> "Betting":
        hand = self.hand
        # The setup and what the log holds never change, so the copy can share them.
        copy = deepcopy(hand, {id(part): part for part in (hand.setup, *hand.log, *hand.swaps)})
        copy.play(move, first_cards)
        if hand.drawing:
            return Betting(copy)
        if move.to:
            return Betting(copy, self.raises + 1, hand.actor)
        return Betting(copy, self.raises, self.raiser)


def first_betting(game: SolvedGame, stack: float) -> Betting:
    chips = round(stack * game.rules.big_blind)
    return Betting(Hand.deal(seat_players(game.rules, [chips] * 2), first_cards))


class _Memory(NamedTuple):
    """What the players remember besides the pot. Hands that agree in it share a node."""

    betting: Hashable
    draws: tuple[tuple[int, ...], ...]  # by player

    def after_draw(self, player: int, count: int, game: SolvedGame) -> "_Memory":
        draws = list(self.draws)
        before = draws[player][-1:] if game.remembers_two_draws or not count else ()
        draws[player] = (*before, count)
        return self._replace(draws=tuple(draws))

    def after_round(self, end: Betting) -> "_Memory":
        return self._replace(betting=(min(end.raises, MOST_RAISES_REMEMBERED), end.raiser))


def build_tree(game: SolvedGame, stack: float) -> Tree:
    tree, last_street = Tree(stack), len(game.most_drawn)
    leaf = cache(tree.add)
    bets = cache(lambda point: bets_tried(point.view, game, point.raises))
    # Only the pot tells apart the points at which a round's betting starts.
    starts: dict[Hashable, Betting] = {}

    def visit(point: Betting, memory: _Memory) -> int:
        hand = point.hand
        if len(hand.live) == 1:
            return leaf(FOLDED, 1 - hand.live[0], 0, point.paid)
        if hand.actor is None:
            return leaf(SHOWDOWN, 0, last_street, point.paid)
        if hand.drawing:
            if (hand.street, point.paid) not in starts:
                starts[hand.street, point.paid] = point.after(PAT).after(PAT)
            is_all_in = not all(hand.stacks)
            return round_end(hand.street, point.paid, memory.after_round(point), is_all_in)
        children = (visit(point.after(move), memory) for move in bets(point))
        return tree.add(BETTING, hand.actor, hand.street, point.paid, children)

    @cache
    def round_end(street: int, paid: tuple[float, ...], memory: _Memory, is_all_in: bool) -> int:
        going_on = [] if is_all_in else [draw(street, 0, paid, memory, False)]
        all_in = draw(street, 0, paid, memory._replace(betting=None), True)
        return tree.add(ROUND_END, 0, street, paid, [*going_on, all_in])

    @cache
    def draw(
        street: int, player: int, paid: tuple[float, ...], memory: _Memory, is_all_in: bool
    ) -> int:
        if player < 2:
            counts = range(game.most_drawn[street - 1] + 1)
            memories = (memory.after_draw(player, count, game) for count in counts)
            children = (draw(street, player + 1, paid, each, is_all_in) for each in memories)
            return tree.add(DRAWING, player, street, paid, children)
        if not is_all_in:
            return visit(starts[street, paid], memory)
        if street == last_street:
            return leaf(SHOWDOWN, 0, last_street, paid)
        return round_end(street + 1, paid, memory, True)

    visit(first_betting(game, stack), _Memory(None, ((), ())))
    return tree


def bets_tried(view: View, game: SolvedGame, raises: int) -> list[Move]:
    legal = legal_in(view)
    moves = [FOLD, legal.check_or_call] if legal.call else [legal.check_or_call]
    if not legal.min_to:
        return moves
    sizes = game.sizes[view.street] if game.sizes else ()
    shares = sizes[raises] if raises < len(sizes) else ()
    wanted = [raise_by(view, share).to for share in shares]
    smaller = sorted({to for to in wanted if to <= NEARLY_ALL_IN * legal.max_to})
    return [*moves, *map(raise_to, smaller), raise_to(legal.max_to)]
