"""Reads buttons, cards and turns from the messages of this code and of earlier releases."""

import re
from typing import NamedTuple

CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
_SUIT_EMOJI = re.compile(r"<a?:\w*?(club|diamond|heart|spade)\w*:\d+>")
_SUITS = {"club": "♣", "diamond": "♦", "heart": "♥", "spade": "♠"}
_HAND = re.compile(r"Hand (\d+)")
_SITUATION = re.compile(r"^(.+) · pot \*\*([\d,]+)\*\*$", re.MULTILINE)
# A warning about the cards, which can follow the same sign, starts in lower case.
_REFUSAL = re.compile(r"^⚠️ [A-Z]", re.MULTILINE)
WHOLE_HAND = "whole hand"  # chosen by Show cards, which names no card
_DANGER = 4
_DRAWS = ("first", "second", "third")
_KINDS = {"bet": "raise", "all-in": "raise", "stand": "draw", "check/fold": "fold"}
# Only earlier releases have `auto`, and their DMs may still be there.
MOVE_ROUTES = ("bet", "draw", "game", "pick", "undo", "undo-draw")
READER_ROUTES = ("hands", "open-hand", "step", "review-page", "coach", "phh", "standings")


class Control(NamedTuple):
    route: str
    arguments: list
    label: str
    id: str
    is_red: bool

    @property
    def kind(self):
        """The move that its label names: fold, check, call, raise or draw."""
        word = self.label.removeprefix("Auto ").split()[0].lower().rstrip(":")
        return _KINDS.get(word, word)


class Turn(NamedTuple):
    """Within a series, a later turn is greater."""

    table: int
    player: int
    hand: int  # 0 for a choice of game
    progress: tuple

    @property
    def series(self):
        """A player's turns in one table's hands, or else their choices of game there."""
        return self.table, self.player, bool(self.hand)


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


def first_line(message):
    return message.content.partition("\n")[0]


def turn_of(message):
    """The turn that a message prompts for, if it is a prompt."""
    found = controls(message, "bet", "draw", "game")
    if not found or "Your turn" not in first_line(message):
        return None
    table, player, count = map(int, found[0].arguments[:3])
    if found[0].route == "game":
        return Turn(table, player, 0, (count,))
    progress = street_of(message), not is_drawing(message), situation(message)[1]
    return Turn(table, player, hand_number(message), progress)


def is_turn_to_draw(message):
    return "Your turn to draw" in first_line(message)


def moves_in(message, *routes):
    """The buttons with these routes, apart from one that confirms a move."""
    return [each for each in controls(message, *routes) if each != confirmation_in(message)]


def confirmation_in(message):
    buttons = controls(message, "bet", "draw")
    return next((each for each in buttons if each.label.endswith(": confirm")), None)


def move_of(button, message):
    """In the form of a `StoredMove`'s move."""
    if button.kind != "draw":
        return button.kind, int(button.arguments[-2])
    picks, marked = cards_of(message)
    if ": throw" not in button.label:
        return "draw", marked
    # A long label leaves out the suits. The button's id has a bit for each card that it throws.
    mask = int(button.arguments[-3])
    in_mask = [card for card, pick in picks.items() if int(pick.arguments[-2]) & mask]
    return "draw", frozenset(CARD.findall(button.label) or in_mask)


def shows_refusal(message):
    return bool(_REFUSAL.search(message.content))


def shows_choice_ahead(message, kind):
    """Whether it says that a draw, or else a bet, is waiting for the player's turn."""
    return ("At your draw:" if kind == "draw" else "On your turn:") in message.content


def hand_number(message):
    return int(_HAND.findall(message.content)[-1])


def is_in_play(message):
    return bool(_SITUATION.search(message.content))


def situation(message):
    """The phase and the pot of a hand in play."""
    phase, pot = _SITUATION.search(message.content).groups()
    return phase, number(pot)


def street_of(message):
    """0 before the first draw, and then the number of the latest draw to have begun."""
    phase = situation(message)[0].lower()
    if phase.startswith("before"):
        return 0
    return next((count for count, word in enumerate(_DRAWS, 1) if word in phase), 1)


def is_drawing(message):
    return not situation(message)[0].startswith(("Before", "After"))


def decision_key(prompt, person):
    return DecisionKey(turn_of(prompt).table, hand_number(prompt), person.id, *situation(prompt))


def number(text):
    return int(text.replace(",", ""))


def cards_of(message):
    """The card buttons, and the cards that they show as chosen."""
    picks = {CARD.match(control.label)[0]: control for control in controls(message, "pick")}
    return picks, frozenset(card for card, control in picks.items() if control.is_red)
