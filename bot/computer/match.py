"""Computer players playing each other."""

import random
from collections.abc import Sequence

from bot.computer.choices import Player
from bot.poker.hand import Hand
from bot.poker.setup import Setup
from bot.poker.view import view_of


def play_hand(setup: Setup, players: Sequence[Player], rng: random.Random) -> Hand:
    """Deal and play to the last bet. Equal generators deal equal cards, whoever plays."""
    hand = Hand.deal(setup, rng.shuffle)
    while (actor := hand.actor) is not None:
        hand.play(players[actor](view_of(hand, actor), rng), rng.shuffle)
    return hand
