"""Handling a tap on a move: it is played on the player's turn, or saved until their turn.

A tap carries the number of the decision that it is for, and the bet to match that its button was
made for. Neither changes when the turn arrives, so a tap made just as it arrives still counts.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables import choices_ahead, turns
from bot.club.tables.state import Auto, AutoKind, Seat, Stale, Table
from bot.poker.cards import Cards, high_first
from bot.poker.hand import Hand
from bot.poker.moves import CHECK, FOLD, UNCHOSEN, Action, Kind, Move, throw

_PRICE_CHANGED = "The price had just changed, so nothing was done."
_NOTHING_TO_TAKE_BACK = "That move has already been played, or has lapsed."
_KINDS_AHEAD = {
    Kind.FOLD: AutoKind.CHECK_FOLD,
    Kind.CHECK: AutoKind.CHECK,
    Kind.CALL: AutoKind.CALL,
    Kind.RAISE: AutoKind.RAISE,
}


class Decision(NamedTuple):
    """One player's draw or betting decision in one hand."""

    player: int
    hand: int
    number: int  # from `next_bet` or `next_draw`


def next_bet(log: Sequence[Action], street: int, position: int) -> int:
    """A number that identifies the player's next betting decision within the hand.

    It grows with each of their betting moves, and with each betting round.
    """
    others = (*UNCHOSEN, Kind.DRAW)
    return street + sum(each.player == position and each.kind not in others for each in log)


def next_draw(log: Sequence[Action], position: int) -> int:
    return 1 + sum(each.player == position and each.kind is Kind.DRAW for each in log)


def cards_at(cards: Cards, mask: int) -> Cards:
    """The cards that a bit mask selects, where bit 0 stands for the highest card.

    Buttons name cards by a mask so that no button's id reveals a card.
    """
    return tuple(card for index, card in enumerate(high_first(cards)) if mask >> index & 1)


def mask_of(cards: Cards, chosen: Cards) -> int:
    """The bit mask that selects `chosen` from `cards`. It is the inverse of `cards_at`."""
    return sum(1 << index for index, card in enumerate(high_first(cards)) if card in chosen)


def _in_hand(table: Table, decision: Decision) -> tuple[Seat, Hand, int]:
    position = table.position_of(decision.player)
    if not table.deal or position is None or decision.hand != table.hands_dealt:
        raise Stale("That hand is over, so nothing was done.")
    if position not in table.deal.hand.live:
        raise Stale("You have folded, so nothing was done.")
    return table.seated(decision.player), table.deal.hand, position


def _at_bet(table: Table, decision: Decision) -> tuple[Seat, Hand, int]:
    seat, hand, position = _in_hand(table, decision)
    is_yet_to_draw = next_draw(hand.log, position) <= hand.street
    if is_yet_to_draw or decision.number != next_bet(hand.log, hand.street, position):
        raise Stale("That button was for an earlier turn, so nothing was done.")
    return seat, hand, position


def _at_draw(table: Table, decision: Decision, mask: int) -> tuple[Seat, Cards]:
    """The seat of the player who is drawing, and those of their cards that the bit mask selects.

    A button for another draw is refused, since its mask would now select other cards.
    """
    seat, hand, position = _in_hand(table, decision)
    number = next_draw(hand.log, position)
    if decision.number != number or number > table.rules.game.draws:
        raise Stale("That button was for an earlier draw, so nothing was done.")
    return seat, cards_at(hand.cards[position], mask)


def bet(
    change: Change, table: Table, decision: Decision, price: int, move: Move, is_confirmed: bool
) -> None:
    """Play a betting move on the player's turn, or save it until their turn comes.

    `price` is the bet to match that the button was made for, and the move is refused if that has
    changed. A fold is accepted at any price, and becomes a check if checking is free.
    `is_confirmed` says that the player has confirmed an all-in raise.
    """
    seat, hand, position = _at_bet(table, decision)
    if move.kind not in _KINDS_AHEAD:
        raise Stale
    if move != FOLD and price != hand.round.price:
        raise Stale(_PRICE_CHANGED)
    if table.actor is seat:
        move = CHECK if move == FOLD and not hand.legal().call else move
        turns.bet(change, table, seat.player, table.turn, move, is_confirmed)
        return
    auto = Auto(_KINDS_AHEAD[move.kind], hand.street, price)
    is_least_raise = move.to in (0, choices_ahead.raise_to(hand, position))
    if not (is_least_raise and choices_ahead.still_holds(auto, hand, position)):
        raise Stale(_PRICE_CHANGED)
    seat.auto = auto


def _require_within_limit(table: Table, count: int) -> None:
    if count > table.rules.max_draw:
        raise Refusal(f"At most {table.rules.max_draw} cards may be drawn at this table.")


def mark(table: Table, decision: Decision, mask: int, is_marked: bool) -> None:
    """Mark the cards that `mask` selects as ones to discard, or unmark them.

    Repeating either changes nothing.
    """
    seat, cards = _at_draw(table, decision, mask)
    after = {*seat.marked, *cards} if is_marked else set(seat.marked) - set(cards)
    _require_within_limit(table, len(after))
    seat.selection, seat.auto_draw = high_first(after), None


def draw(change: Change, table: Table, decision: Decision, mask: int, is_named: bool) -> None:
    """Discard the cards that `mask` selects, or save that draw until the player's turn comes.

    `is_named` says that the button itself named those cards. Otherwise it was for the cards that
    the player had marked, and is refused if the marks have changed.
    """
    seat, cards = _at_draw(table, decision, mask)
    _require_within_limit(table, len(cards))
    if not is_named and set(cards) != set(seat.marked):
        raise Stale("Your choice of cards had just changed, so nothing was thrown.")
    if table.actor is seat and table.deal and table.deal.hand.drawing:
        turns.draw(change, table, seat.player, table.turn, throw(cards))
    else:
        seat.auto_draw = cards


def take_back_bet(table: Table, decision: Decision) -> None:
    seat, hand, position = _in_hand(table, decision)
    if seat.auto is None or decision.number != next_bet(hand.log, hand.street, position):
        raise Stale(_NOTHING_TO_TAKE_BACK)
    seat.auto = None


def take_back_draw(table: Table, decision: Decision) -> None:
    """Cancel a draw that was chosen ahead. Cards that were marked one by one stay marked."""
    seat, hand, position = _in_hand(table, decision)
    if seat.auto_draw is None or decision.number != next_draw(hand.log, position):
        raise Stale(_NOTHING_TO_TAKE_BACK)
    seat.auto_draw = None
