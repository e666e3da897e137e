"""Reads buttons, cards and turns from the bot's messages."""

import re
from typing import NamedTuple

CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
_SUIT_EMOJI = re.compile(r"<a?:\w*?(club|diamond|heart|spade)\w*:\d+>")
_SUITS = {"club": "♣", "diamond": "♦", "heart": "♥", "spade": "♠"}
_HAND = re.compile(r"Hand (\d+)")
_SITUATION = re.compile(r"^(.+) · pot \*\*([\d,]+)\*\*$", re.MULTILINE)
_DANGER = 4
TURN_ROUTES = ("bet", "draw", "game")
MOVE_ROUTES = (*TURN_ROUTES, "pick", "auto", "undo", "undo-draw")
READER_ROUTES = ("hands", "open-hand", "step", "review-page", "coach", "phh", "standings")


class Control(NamedTuple):
    route: str
    arguments: list
    label: str
    id: str
    is_red: bool


class DecisionKey(NamedTuple):
    """Identifies a decision from its prompt: nobody acts twice in a phase at one pot size."""

    table: int
    hand: int
    user: int
    phase: str
    pot: int


def with_plain_suits(text):
    return _SUIT_EMOJI.sub(lambda emoji: _SUITS[emoji[1]], text)


def controls(message, *routes):
    found = []
    for row in message.components:
        for each in row["components"]:
            if "custom_id" in each and not each.get("disabled"):
                _, route, *arguments = each["custom_id"].split(":")
                if route in routes:
                    label, is_red = each.get("label", ""), each.get("style") == _DANGER
                    found.append(Control(route, arguments, label, each["custom_id"], is_red))
    return found


def turn_of(message):
    """The table and the turn that a message prompts for, if it is a prompt."""
    for control in controls(message, *TURN_ROUTES):
        return int(control.arguments[0]), int(control.arguments[2])
    return None


def hand_number(message):
    return int(_HAND.findall(message.content)[-1])


def is_in_play(message):
    return bool(_SITUATION.search(message.content))


def situation(message):
    """The phase and the pot of a hand in play."""
    phase, pot = _SITUATION.search(message.content).groups()
    return phase, number(pot)


def decision_key(prompt, person):
    return DecisionKey(turn_of(prompt)[0], hand_number(prompt), person.id, *situation(prompt))


def number(text):
    return int(text.replace(",", ""))


def cards_of(message):
    """The card buttons, and the cards that they show as chosen."""
    picks = {CARD.match(control.label)[0]: control for control in controls(message, "pick")}
    return picks, frozenset(card for card, control in picks.items() if control.is_red)
