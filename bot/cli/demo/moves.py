"""Which button of their own hand a computer member presses on their turn."""

import random
import re

from bot.club.tables.view import TableView
from bot.computer.easy import easy
from bot.poker.cards import Cards, label
from bot.poker.moves import Kind, Move
from bot.poker.view import View

_RAISE = re.compile(r"(?:Bet|Raise to|All-in) ([\d,]+)")


def next_label(view: TableView, labels: list[str]) -> str:
    """Give how the label starts, for the next tap of the move that they want to make."""
    hand, seat = view.hand, view.mine
    assert hand and seat
    move = easy(hand, random.Random())
    if hand.drawing:
        return _draw_label(hand, move.cards, seat.marked, labels)
    return next((each for each in labels if each.endswith("confirm")), _bet_label(move, labels))


def _bet_label(move: Move, labels: list[str]) -> str:
    if move.kind is not Kind.RAISE:
        return {Kind.FOLD: "Fold", Kind.CHECK: "Check", Kind.CALL: "Call"}[move.kind]
    sizes = {each: int(m[1].replace(",", "")) for each in labels if (m := _RAISE.match(each))}
    return min(sizes, key=lambda each: abs(sizes[each] - move.to), default="Raise")


def _draw_label(hand: View, wanted: Cards, marked: Cards, labels: list[str]) -> str:
    names = set(map(label, wanted))
    for each in labels:
        if each.startswith("Draw") and names and set(each.partition("throw")[2].split()) == names:
            return each
    for card in hand.cards:
        if (card in wanted) != (card in marked):
            return label(card)
    return f"Draw {len(wanted)}" if wanted else "Stand pat"
