"""What the solver makes of one decision: its moves, what each move costs, and the chance to win.

The opponent is taken to play as the solver does. Their range is carried through the hand, and each
move is valued against it to the end of the betting round. The rest of the hand is valued by the
figures in the strategy file.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bot.computer.choices import legal_in
from bot.computer.draws import without
from bot.computer.solver.buckets import Vector, showdown_shares
from bot.computer.solver.following import Following, game_to_follow
from bot.computer.solver.lines import Line, after_bet, after_draw, share_of
from bot.computer.solver.play import solver_moves
from bot.computer.solver.strategy import (
    DRAWING,
    FOLDED,
    MISTAKES,
    ROUND_END,
    SHOWDOWN,
    strategy_for,
)
from bot.poker.moves import FOLD, Kind, Move, raise_to, throw
from bot.poker.view import View

COST_WORTH_A_MARK = 0.25  # in big blinds


class Judgement(NamedTuple):
    moves: dict[Move, float]  # the solver's, each with its chance, the likeliest first
    costs: dict[Move, float]  # in big blinds against the best move, the cheapest first
    chance_to_win: float  # the share of the pot to expect if both players drew on to a showdown


def judge(view: View, made: Move | None = None) -> Judgement | None:
    """The solver's judgement of the viewer's decision, or None where the solver does not apply.

    A cost is given for every legal move, except that of the bet sizes between the least and the
    most, only the solver's own are included. `made`, the move that was played, also gets a cost,
    whatever its size or the order of its cards.
    """
    if not (game := game_to_follow(view)):
        return None
    following = Following(view, strategy_for(game))
    moves, valuer = solver_moves(following), _Valuer(following)
    compared = dict.fromkeys([*moves, *_legal_moves(view), *([made] if made else [])])
    values = {move: valuer.value(move) for move in compared}
    best, in_order = max(values.values()), sorted(values, key=lambda move: -values[move])
    costs = {move: (best - values[move]) / view.rules.big_blind for move in in_order}
    return Judgement(moves, costs, valuer.chance_to_win)


def _legal_moves(view: View) -> Iterator[Move]:
    """Every legal move, apart from the bets between the least and the largest."""
    legal = legal_in(view)
    if view.drawing:
        for count in range(legal.max_draw + 1):
            yield from map(throw, combinations(view.cards, count))
    else:
        yield from [FOLD] * bool(legal.call) + [legal.check_or_call] * legal.may_call
        yield from (raise_to(to) for to in (legal.min_to, legal.max_to) if to)


class _Valuer:
    """Values a player's moves in chips: what comes back from the pot, less what more goes in."""

    def __init__(self, following: Following) -> None:
        self._view, self._strategy = view, strategy = following.view, following.strategy
        self._player, self._opponent = following.player, following.opponent
        self._buckets = strategy.buckets
        self._bucket = self._buckets.of(view.cards, len(view.swaps))
        self._ranges = [(line, self._range_on(line, 1 - self._player)) for line in following.lines]
        self.chance_to_win = self._chance_to_win()
        self._after_drawing = cache(self._shares_after_drawing)

    def value(self, move: Move) -> float:
        view, strategy = self._view, self._strategy
        if move.kind is Kind.FOLD:
            return 0
        if view.drawing:
            outcomes = self._buckets.outcomes(without(view.cards, move.cards), view.street)
            count = min(len(move.cards), strategy.game.most_drawn[view.street - 1])
            return view.pot * float(outcomes @ self._after_drawing(count))
        assert view.me is not None
        share = share_of(move, view, self._opponent)
        added = view.to_call + share * (view.pot + view.to_call)
        if not share and (added == view.stacks[view.me] or not view.stacks[self._opponent]):
            # The call ends the betting, which it may not do in the tree.
            return self.chance_to_win * (view.pot_to_win + added) - added
        held = np.eye(1, len(self._ranges[0][1]), self._bucket, np.float32)[0]
        returned = sum(
            after.weight * float(self._shares(after, held, opponent)[self._bucket])
            for line, opponent in self._ranges
            for after in after_bet(strategy, line, share, self._player)
        )
        return returned * (view.pot + added) - added

    def _chance_to_win(self) -> float:
        """The player's share of the pot if both drew on to a showdown with no more betting.

        The opponent cannot see the player's cards, so they draw to beat the player's range.
        """
        buckets, made = self._buckets, len(self._view.swaps)
        own = np.sum([n.weight * self._range_on(n, self._player) for n, _ in self._ranges], axis=0)
        theirs = np.sum([line.weight * held for line, held in self._ranges], axis=0)
        own = buckets.drawn_out(own, made, buckets.typical)
        theirs = buckets.drawn_out(theirs, len(self._view.draws_of(self._opponent)), own)
        return float(buckets.best_values(showdown_shares(theirs), made)[self._bucket].clip(0, 1))

    def _shares_after_drawing(self, count: int) -> Vector:
        """Each bucket's expected gain, as a multiple of the pot, after drawing `count` cards."""
        after = [(after_draw(self._strategy, line, count), other) for line, other in self._ranges]
        held = np.ones(self._buckets.draws[self._view.street - 1].shape[2], np.float32)
        shares = [line.weight * self._shares(line, held, other) for line, other in after]
        return np.asarray(np.sum(shares, axis=0))

    def _range_on(self, line: Line, player: int) -> Vector:
        """The chance of each bucket for a player who has played along this line."""
        held = self._buckets.dealt
        for number, action in line.steps:
            if (node := self._strategy.node(number)).actor == player:
                held = held * (self._strategy.chances(number)[action] + MISTAKES)
                if node.kind == DRAWING:
                    held = held @ self._buckets.draws[node.street - 1][action]
                held /= held.sum()
        return held

    def _shares(self, line: Line, held: Vector, opponent: Vector) -> Vector:
        """What each bucket expects to gain from the end of this line, as a multiple of the pot.

        The unit is the pot because the real pot need not be the size of the game tree's.
        """
        paid = self._strategy.node(line.node).paid
        won = self._winnings(line.node, held, opponent, line.folding)
        return (won + paid[self._player]) / sum(paid)

    def _winnings(self, number: int, held: Vector, opponent: Vector, folding: float = 1) -> Vector:
        """The big blinds that each bucket wins over the whole hand, from the node `number`.

        The result is weighted by `opponent`, the opponent's range at that node, and is worked out
        only for the buckets that are `held`. At this node the opponent makes only the share
        `folding` of their trained folds, and calls instead.
        """
        strategy = self._strategy
        node = strategy.node(number)
        if node.kind == FOLDED:
            sign = -1 if node.actor == self._player else 1
            return np.full_like(held, sign * node.paid[0] * opponent.sum())
        if node.kind == SHOWDOWN:
            return np.asarray(node.paid[0] * (2 * showdown_shares(opponent) - opponent.sum()))
        if node.kind == ROUND_END:
            return np.asarray(strategy.values(number)[self._player] * opponent.sum())
        total, chances = np.zeros_like(held), strategy.chances(number)
        if node.actor == self._player:
            for child, taken, chance in zip(node.children, chances @ held, chances, strict=True):
                if taken:
                    total += chance * self._winnings(child, held * chance, opponent)
            return total
        ranges = chances * opponent
        if folding < 1:
            ranges[node.call] += (1 - folding) * ranges[0]
            ranges[0] *= folding
        for action in np.flatnonzero(ranges.sum(axis=1)):
            after = ranges[action]
            if node.kind == DRAWING:
                after = after @ self._buckets.draws[node.street - 1][action]
            total += self._winnings(node.children[action], held, after)
        return total
