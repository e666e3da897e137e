"""What `strong` does, and what hints and the coach advise: the solver, or else a rule of thumb."""

import random
from typing import NamedTuple

from bot.computer.rule_of_thumb.play import Reason, decide
from bot.computer.solver.games import SOLVED_GAMES, solved_game
from bot.poker.moves import Move
from bot.poker.view import View


class Advice(NamedTuple):
    moves: dict[Move, float]  # each with its chance, the likeliest first
    reason: Reason | None  # None when it is the solver's

    @property
    def likeliest(self) -> Move:
        return next(iter(self.moves))


def advise(view: View, rng: random.Random) -> Advice:
    if game := solved_game(view):
        # These need numpy, which would slow the bot's start.
        from bot.computer.solver.play import solver_moves
        from bot.computer.solver.strategy import strategy_for

        return Advice(solver_moves(view, strategy_for(game)), None)
    move, reason = decide(view, rng)
    return Advice({move: 1}, reason)


def load_solver() -> None:
    """So that no decision has to wait for it."""
    from bot.computer.solver.strategy import strategy_for

    for game in SOLVED_GAMES.values():
        strategy_for(game)


def strong(view: View, rng: random.Random) -> Move:
    moves = advise(view, rng).moves
    return rng.choices(list(moves), list(moves.values()))[0]
