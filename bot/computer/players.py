"""The computer players by name, and a way to fill the `strong` player's caches for a game."""

import random
from functools import cache

from bot.computer.baselines import at_random, caller, raiser
from bot.computer.choices import Player
from bot.computer.easy import easy
from bot.computer.match import play_hand
from bot.computer.strong import strong
from bot.poker.games import Rules
from bot.poker.moves import Move
from bot.poker.setup import seat_players
from bot.poker.view import View

PLAYERS: dict[str, Player] = {
    "random": at_random,
    "caller": caller,
    "raiser": raiser,
    "easy": easy,
    "strong": strong,
}


@cache
def load_strong_player(game_key: str) -> None:
    """Fill the caches that nearly every decision of `strong` needs, by playing one hand.

    Call it in a thread, so that a computer player's first move does not hold up the other tables.
    """
    setup = seat_players(Rules(game_key), [1000] * 3)
    play_hand(setup, [_decide_then_call, caller, caller], random.Random(0))


def _decide_then_call(view: View, rng: random.Random) -> Move:
    """Have `strong` decide, but call anyway, since a fold would skip the later rounds."""
    strong(view, rng)
    return caller(view, rng)
