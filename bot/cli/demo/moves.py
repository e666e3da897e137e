"""Which button a computer member presses on their turn, in the message that shows their hand."""

import random

from bot.club.tables.decisions import mask_of
from bot.club.tables.view import TableView
from bot.computer.easy import easy
from bot.demo.messages import Message
from bot.poker.cards import Cards, label
from bot.poker.moves import Kind, Move
from bot.poker.view import View


def next_button(view: TableView, message: Message) -> str | None:
    """The id, or the start of the label, of the next button to tap for the member's move."""
    hand, seat = view.hand, view.mine
    assert hand and seat
    # This runs before each tap, so the seed makes it choose one move throughout a turn.
    move = easy(hand, random.Random(f"{hand.cards} {view.hand_number} {view.turn}"))
    if hand.drawing:
        return _draw_button(hand, move.cards, seat.marked, message)
    confirm = next((each for each in message.labels if each.endswith("confirm")), None)
    return confirm or _bet_button(move, message)


def _ids(message: Message, route: str) -> dict[str, list[str]]:
    """Map the custom id of each enabled button of this route to the arguments in that id."""
    enabled = (each["custom_id"] for each in message.controls if not each.get("disabled"))
    return {each: each.split(":")[2:] for each in enabled if each.split(":")[1] == route}


def _bet_button(move: Move, message: Message) -> str | None:
    if move.kind is not Kind.RAISE:
        return {Kind.FOLD: "Fold", Kind.CHECK: "Check", Kind.CALL: "Call"}[move.kind]
    # A label may leave its amount out, but an id never does.
    bets = _ids(message, "bet").items()
    sizes = {id_: int(to) for id_, (*_, kind, _, to, _) in bets if kind == Kind.RAISE}
    return min(sizes, key=lambda each: abs(sizes[each] - move.to), default=None)


def _draw_button(hand: View, wanted: Cards, marked: Cards, message: Message) -> str | None:
    """A button that draws exactly the wanted cards, or else the next card to mark or unmark."""
    for id_, (*_, mask, _, _) in _ids(message, "draw").items():
        if int(mask) == mask_of(hand.cards, wanted):
            return id_
    to_toggle = (card for card in hand.cards if (card in wanted) != (card in marked))
    # If there is no card to toggle, the message has yet to show the last one marked.
    return next(map(label, to_toggle), None)
