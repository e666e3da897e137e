"""What a player's message asks of them at limit triple draw, and the buttons that answer it.

It reads this code's messages and those of release 0.2.0, whose labels start with "Auto" ahead of
a turn. The moves are those of `easy`.
"""

import re
from typing import NamedTuple

from bot.computer.easy import easy
from bot.poker.cards import high_first, label, parse_cards
from bot.poker.games import Rules
from bot.poker.moves import Kind, Legal
from bot.poker.setup import seat_players
from bot.poker.view import View
from tests.soak.reading import (
    CARD,
    Control,
    cards_of,
    is_drawing,
    is_turn_to_draw,
    moves_in,
    number,
    shows_choice_ahead,
    street_of,
    turn_of,
)

RULES = Rules()
_SETUP = seat_players(RULES, [500] * 6)
_OWN_CARDS = re.compile(rf"Your cards: ((?:{CARD.pattern} ?){{5}})")
_BETS = re.compile(r"(?:bets|raises to) ([\d,]+)")
_WILL_FOLD = re.compile(r"(?:you will|On your turn:\*\*) fold\.")


class Decision(NamedTuple):
    key: tuple  # within a hand, the same for as long as the player is thinking about the same thing
    button: Control  # the next one to tap; a draw can take several
    is_draw: bool
    is_on_turn: bool


def decisions_in(message):
    """Those for which the message has a button: a bet, a draw, or both."""
    held = _OWN_CARDS.search(message.text)
    if not held:
        return []
    cards = high_first(parse_cards(held[1]))
    move, bet = _bet(message, cards)
    is_folding = move is Kind.FOLD or _WILL_FOLD.search(message.content)
    return [each for each in (bet, None if is_folding else _draw(message, cards)) if each]


def _easy(cards, street, legal, price=0):
    # At limit, `easy` looks at neither the stacks, the pot nor the earlier moves.
    view = View(_SETUP, 0, cards, (), (), (), (), 0, price, street, legal.drawing, 0, (), legal)
    return easy(view, None)


def _bet(message, cards):
    """The move that they would make at this price, and the decision."""
    buttons = {
        "call any" if each.label == "Auto call any" else each.kind: each
        for each in moves_in(message, "bet", "auto")
    }
    if shows_choice_ahead(message, "bet") or not buttons.keys() & {"check", "call"}:
        return None, None
    street, on_turn = street_of(message), bool(turn_of(message))
    bets = [] if is_drawing(message) else map(number, _BETS.findall(message.content))
    price, size = max(bets, default=0 if street else RULES.big_blind), RULES.bet_size(street)

    def move_at(price, call, may_raise=True):
        to = (price + size) * may_raise
        return _easy(cards, street, Legal(call=call, min_to=to, max_to=to), price).kind

    is_capped = price > size * RULES.house.max_raises
    may_raise = "raise" in buttons if on_turn else not is_capped
    move = move_at(price, size * ("call" in buttons), may_raise)
    choices = [move.value]
    if not on_turn and move is not Kind.RAISE:
        # A choice that survives a raise is better, if it is what they would then do.
        after_a_raise = move_at(price + size, size)
        choices.insert(0, {Kind.FOLD: "fold", Kind.CALL: "call any"}.get(after_a_raise))
    button = next((buttons[choice] for choice in choices if choice in buttons), None)
    return move, button and Decision((street, price), button, False, on_turn)


def _draw(message, cards):
    draws = [each for each in moves_in(message, "draw", "auto") if each.kind == "draw"]
    if shows_choice_ahead(message, "draw") or not draws:
        return None
    picks, marked = cards_of(message)
    draw = int(next(iter(picks.values())).arguments[3])
    wanted = set(map(label, _easy(cards, draw, Legal(drawing=True, max_draw=5)).cards))
    ready = [each for each in draws if wanted and set(CARD.findall(each.label)) == wanted]
    if wanted == marked:
        button = next(each for each in draws if ":" not in each.label)
    else:
        button = ready[0] if ready else picks[min(wanted ^ marked)]
    return Decision((draw,), button, True, is_turn_to_draw(message))
