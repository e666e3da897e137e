"""`strong` as a program that speaks `simulate`'s protocol, where all have 1,000 chips.

Run by its path with another checkout's Python, it is that release's `strong`.
"""

import json
import random
import sys

from bot.computer.players import PLAYERS
from bot.poker.cards import code, parse_cards
from bot.poker.deck import first_cards
from bot.poker.games import Rules
from bot.poker.hand import Hand
from bot.poker.moves import FOLD, Kind, raise_to, throw
from bot.poker.phh.variants import VARIANTS
from bot.poker.setup import seat_players
from bot.poker.view import view_of

STACK = 1000


def view_for(question):
    """Stand-in cards keep the turns and chips, and the player's own are put in at the end."""
    players = {action.split()[2] for action in question["actions"] if action.startswith("d dh")}
    setup = seat_players(Rules(*VARIANTS[question["variant"]]), [STACK] * len(players))
    hand = Hand.deal(setup, first_cards)
    for action in question["actions"]:
        match action.split()[1:]:
            case ["f"]:
                hand.play(FOLD, first_cards)
            case ["cc"]:
                hand.play(hand.legal().check_or_call, first_cards)
            case ["cbr", amount]:
                hand.play(raise_to(int(amount)), first_cards)
            case ["sd", *thrown]:
                count = len(parse_cards("".join(thrown)))
                hand.play(throw(hand.cards[hand.actor][:count]), first_cards)
    return view_of(hand, hand.actor)._replace(cards=parse_cards(question["cards"]))


def main():
    rng = random.Random(0)
    for line in sys.stdin:
        move = PLAYERS["strong"](view_for(json.loads(line)), rng)
        others = {Kind.FOLD: "f", Kind.DRAW: f"sd {code(move.cards)}"}
        print(f"cbr {move.to}" if move.to else others.get(move.kind, "cc"), flush=True)


if __name__ == "__main__":
    main()
