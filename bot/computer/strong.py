"""The strong computer player: the solver where it applies, and elsewhere the rules of thumb."""

import random

from bot.computer.rule_of_thumb.play import assess
from bot.computer.solver.following import Following, game_to_follow
from bot.computer.solver.play import solver_moves
from bot.computer.solver.strategy import strategy_for
from bot.poker.moves import Move
from bot.poker.view import View


def strong_moves(view: View) -> dict[Move, float]:
    """The moves that `strong` makes here, each with its chance, the likeliest first."""
    if game := game_to_follow(view):
        return solver_moves(Following(view, strategy_for(game)))
    return assess(view).moves


def strong(view: View, rng: random.Random) -> Move:
    moves = strong_moves(view)
    return rng.choices(list(moves), list(moves.values()))[0]
