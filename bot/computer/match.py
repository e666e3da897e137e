"""Computer players playing each other."""

import random
from collections.abc import Sequence

from bot.computer.choices import Player
from bot.poker.errors import IllegalMove
from bot.poker.hand import Hand
from bot.poker.setup import Setup
from bot.poker.showdown import settle
from bot.poker.view import view_of


class IllegalChoice(Exception):
    """The player in this position chose a move that the rules refuse."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(reason)
        self.position = position


def play_hand(setup: Setup, players: Sequence[Player], rng: random.Random) -> Hand:
    """Deal a hand and play it to the last bet.

    The same seed deals the same cards, whoever plays.
    """
    # The deck has a generator of its own, so that the players' choices do not change the cards.
    sample = random.Random(rng.random()).sample
    hand = Hand.deal(setup, sample)
    while (actor := hand.actor) is not None:
        try:
            hand.play(players[actor](view_of(hand, actor), rng), sample)
        except IllegalMove as error:
            raise IllegalChoice(actor, str(error)) from error
    return hand


def duplicate_result(setup: Setup, player: Player, opponent: Player, seed: str) -> float:
    """The player's mean winnings in big blinds, over one deal played once from each seat.

    `opponent` plays every other seat.
    """
    seats, won = range(len(setup.stacks)), 0
    for seat in seats:
        players = [player if other == seat else opponent for other in seats]
        hand = play_hand(setup, players, random.Random(seed))
        won += settle(hand).stacks[seat] - setup.stacks[seat]
    return won / len(seats) / setup.rules.big_blind
