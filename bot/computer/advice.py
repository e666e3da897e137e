"""Advice from the solver or a rule of thumb, for `strong`, for hints and for reviewing a hand."""

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from bot.computer.rule_of_thumb.play import Reason, assess
from bot.computer.solver.following import Following
from bot.computer.solver.games import solved_game
from bot.computer.solver.play import solver_moves
from bot.computer.solver.strategy import strategy_for
from bot.poker.cards import rank_of
from bot.poker.moves import Move
from bot.poker.turns import Turn
from bot.poker.view import View

# The solver mixes its moves, and one that it makes this often is as good as its favourite.
OFTEN_ENOUGH = 0.1


class Advice(NamedTuple):
    moves: dict[Move, float]  # each with its chance, the likeliest first
    reason: Reason | None  # None when it is the solver's

    @property
    def likeliest(self) -> Move:
        return next(iter(self.moves))


def advise(view: View, rng: random.Random) -> Advice:
    if game := solved_game(view):
        return Advice(solver_moves(Following(view, strategy_for(game))), None)
    assessment = assess(view)
    return Advice(assessment.moves, assessment.reasons[next(iter(assessment.moves))])


def strong(view: View, rng: random.Random) -> Move:
    moves = advise(view, rng).moves
    return rng.choices(list(moves), list(moves.values()))[0]


class Compared(NamedTuple):
    turn: Turn
    advice: Advice

    @property
    def chance(self) -> float:
        """How often the advice is the move made, or one like it."""
        made = self._likeness(self.turn.move)
        return sum(n for move, n in self.advice.moves.items() if self._likeness(move) == made)

    @property
    def is_doubtful(self) -> bool:
        # A rule of thumb bluffs at random, so leaving out a bluff is no fault.
        return self.chance < OFTEN_ENOUGH and self.advice.reason is not Reason.BLUFF

    def _likeness(self, move: Move) -> Hashable:
        """Bets of any size are alike, and so is either card of a pair where suits hardly matter."""
        if any(ranking.suits_matter for ranking in self.turn.view.rules.game.rankings):
            return move.kind, frozenset(move.cards)
        return move.kind, tuple(sorted(map(rank_of, move.cards)))


def compare(turns: Sequence[Turn]) -> list[Compared]:
    """The same hand always gets the same advice."""
    return [Compared(turn, advise(turn.view, random.Random(turn.number))) for turn in turns]


def most_worth_a_look(compared: Sequence[Compared]) -> Compared | None:
    """Of the doubtful moves, the one with the most chips at stake."""
    doubtful = (each for each in compared if each.is_doubtful)
    return max(doubtful, key=lambda each: each.turn.view.pot + each.turn.move.to, default=None)
