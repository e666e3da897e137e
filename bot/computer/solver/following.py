"""Matches a real hand to a path through a trained game tree, whose stacks and bets may differ.

One tree serves the whole hand. Each tree has ranges of its own, and a player who moved between them
would be easy to beat.
"""

from collections.abc import Iterator
from math import log, log1p
from typing import NamedTuple

from bot.computer.draws import without
from bot.computer.solver.games import SolvedGame, is_between_blinds, solved_game
from bot.computer.solver.lines import (
    Line,
    after_bet,
    after_draw,
    at_draw,
    real_bets,
    root_for,
    share_of,
)
from bot.computer.solver.strategy import BETTING, DRAWING, MISTAKES, ROUND_END, Node, Strategy
from bot.poker.cards import Cards
from bot.poker.games import Betting
from bot.poker.moves import Kind, Move
from bot.poker.turns import replay
from bot.poker.view import View, view_of

BLINDS = 1.5  # the pot that a trained hand starts with
# At no-limit, a pot from a bigger table holds hands like those of a reraised pot heads-up.
RERAISE_MULTIPLE = 3
_RAISES = (Kind.BET, Kind.RAISE)


def game_to_follow(view: View) -> SolvedGame | None:
    """The solved game that applies to this view, or None if the solver does not apply.

    The solver was not trained with a kill blind, so a kill pot's first round is left to the rules
    of thumb.
    """
    return solved_game(view) if view.street or view.setup.killer is None else None


class Following:
    """The paths through the solver's game tree that match a real hand, up to one decision.

    Each path is a `Line` with a weight, and the weights add up to one.
    """

    def __init__(self, view: View, strategy: Strategy) -> None:
        assert view.me is not None
        self.view, self.strategy, setup = view, strategy, view.setup
        self.opponent = next(position for position in view.live if position != view.me)
        # The heads-up button acts first before the draw, so a small blind opens like a button.
        opening = sorted(view.live, key=lambda p: (setup.last_blind_at - p) % len(view.stacks))
        self._positions = list(view.live) if view.street else opening  # of the tree's players
        self.player = self._positions.index(view.me)

        # Some rounds cannot be followed move by move, and are matched with a trained one instead.
        paying = (action for action in view.log if action.kind in (Kind.CALL, *_RAISES))
        self._matched = {action.street for action in paying if action.player not in view.live}
        if self._positions != opening or not is_between_blinds(view) or setup.killer is not None:
            self._matched.add(0)

        is_limit = view.rules.betting is Betting.LIMIT
        self._is_as_if_reraised = not is_limit and not is_between_blinds(view)
        # These chips stand for the tree's big blind. At no-limit, antes make a stack shorter.
        self._chips = setup.bet_size(0) if is_limit else sum(setup.blinds + setup.antes) / BLINDS
        if self._is_as_if_reraised:
            self._chips /= RERAISE_MULTIPLE
        stack = min(setup.stacks[position] for position in view.live) / self._chips
        self.lines = [Line(root_for(strategy, stack))]
        self._follow()
        self._weigh()

    def _follow(self) -> None:
        """Extend each path in `lines` by the hand's moves, as far as the player's decision."""
        view = self.view
        for hand, move in replay(view.setup, view.log):
            if hand.actor not in view.live:
                continue
            if hand.drawing:
                self._reach_draw(view_of(hand, hand.actor))
                self.lines = [after_draw(self.strategy, n, len(move.cards)) for n in self.lines]
            elif hand.street not in self._matched:
                self._bet(view_of(hand, hand.actor), move)
        if view.drawing:
            self._reach_draw(view)
        elif view.street in self._matched:
            self.lines = [self._most_like(line, view, view.street) for line in self.lines]

    def _reach_draw(self, view: View) -> None:
        """Extend each path in `lines` from the end of a betting round to this view's draw."""
        if view.me == self._positions[0] and view.street - 1 in self._matched:
            self.lines = [self._most_like(line, view, view.street - 1) for line in self.lines]
        self.lines = [at_draw(self.strategy, line, self._is_all_in(view)) for line in self.lines]

    def _is_all_in(self, view: View) -> bool:
        return not all(view.stacks[position] for position in self._positions)

    def _bet(self, view: View, move: Move) -> None:
        assert view.me is not None
        strategy, player = self.strategy, self._positions.index(view.me)
        if player == self.player:
            # A bet that the solver makes itself shows which lines it was made on.
            own = [bet for line in self.lines for bet in real_bets(strategy, line, view, player)]
            if same := [bet.line for bet in own if bet.move == move]:
                self.lines = same
                return
        share = share_of(move, view, self._positions[1 - player])
        self.lines = [new for n in self.lines for new in after_bet(strategy, n, share, player)]

    def _most_like(self, line: Line, view: View, street: int) -> Line:
        """Extend the line through a betting round, by the trained bets most like the real ones."""
        raisers = [a.player for a in view.log if a.street == street and a.kind in _RAISES]
        raises = len(raisers) + (self._is_as_if_reraised and not street)
        raiser = next((n for n, p in enumerate(self._positions) if [p] == raisers[-1:]), None)
        pot, bet = view.pot / self._chips, view.to_call / (view.pot - view.to_call)

        def difference(way: _Way) -> tuple[bool, bool, float]:
            node = way.node
            is_own_turn = (node.kind, node.actor, node.call) == (BETTING, self.player, bet > 0)
            trained_bet = abs(node.paid[0] - node.paid[1]) / (2 * min(node.paid))
            return (
                node.kind != ROUND_END if view.drawing else not is_own_turn,
                max(node.paid) == node.stack and not self._is_all_in(view),
                abs(log(sum(node.paid) / pot))
                + abs(log1p(trained_bet) - log1p(bet))
                + abs(way.raises - raises) / 2
                + (way.raiser != raiser) / 4,
            )

        return min(_ways(self.strategy, line), key=difference).line

    def _weigh(self) -> None:
        """Weight each line by how often the solver would play the player's own cards that way."""
        strategy, weights = self.strategy, [line.weight for line in self.lines]
        if len(self.lines) > 1:
            buckets = [strategy.buckets.of(cards, n) for n, cards in enumerate(_held(self.view))]
            for index, line in enumerate(self.lines):
                for number, action in line.steps:
                    if (node := strategy.node(number)).actor == self.player:
                        bucket = buckets[node.street - (node.kind == DRAWING)]
                        weights[index] *= float(strategy.chances(number)[action, bucket] + MISTAKES)
        shares = (weight / sum(weights) for weight in weights)
        self.lines = [line._replace(weight=w) for line, w in zip(self.lines, shares, strict=True)]


def _held(view: View) -> list[Cards]:
    """The player's cards as dealt, and after each draw."""
    held = [view.cards]
    for swap in reversed(view.swaps):
        held.insert(0, (*without(held[0], swap.served), *swap.thrown))
    return held


class _Way(NamedTuple):
    """A point in a round of betting, with the number of raises so far and who made the last."""

    line: Line
    node: Node
    raises: int
    raiser: int | None


def _ways(
    strategy: Strategy, line: Line, raises: int = 0, raiser: int | None = None
) -> Iterator[_Way]:
    """Every node of the game tree that the line can reach in its betting round, with no fold."""
    node = strategy.node(line.node)
    yield _Way(line, node, raises, raiser)
    if node.kind == BETTING:
        for action in range(node.call, len(node.children)):
            raised = (raises + 1, node.actor) if action > node.call else (raises, raiser)
            yield from _ways(strategy, line.taking(action, node.children[action]), *raised)
