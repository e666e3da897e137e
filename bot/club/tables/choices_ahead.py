"""The moves that players have chosen ahead of their turns: when each lapses, and what it plays."""

from bot.club.tables.state import Auto, AutoKind, Table
from bot.poker.hand import Hand
from bot.poker.moves import CHECK, FOLD, Kind, Move, throw


def raise_to(hand: Hand, position: int) -> int:
    """The total bet, in chips, of the minimum raise that the player can choose before their turn.

    It is 0 if they can choose none, as when the raise would put them all-in.
    """
    least = hand.round.full_raise_open_to(position)
    return least if least < hand.stacks[position] + hand.bets[position] else 0


def still_holds(auto: Auto, hand: Hand, position: int) -> bool:
    """Whether a bet that was chosen ahead can still be played as the player meant it."""
    if auto.street != hand.street or position not in hand.live:
        return False
    if auto.kind is AutoKind.CHECK_FOLD:
        return True
    legal = hand.legal() if hand.actor == position and not hand.drawing else None
    same_price, is_free = auto.price == hand.round.price, not hand.price_for(position)
    if auto.kind is AutoKind.RAISE:
        return same_price and raise_to(hand, position) > 0 and (not legal or legal.min_to > 0)
    if legal and not legal.may_call:
        return False
    return same_price and is_free == (auto.kind is AutoKind.CHECK)


def drop_lapsed(table: Table) -> None:
    """Clear the moves chosen ahead of players' turns that the latest move has made impossible."""
    assert table.deal
    hand = table.deal.hand
    for position, player in enumerate(table.deal.players):
        seat = table.seated(player)
        if seat.auto and (hand.is_over or not still_holds(seat.auto, hand, position)):
            seat.auto = None
        if hand.is_over or position not in hand.live:
            seat.selection, seat.auto_draw = (), None


def move_of(table: Table) -> Move | None:
    """What the player to act has chosen ahead for this turn, if anything."""
    seat = table.actor
    if seat is None or table.deal is None:
        return None
    if table.deal.hand.drawing:
        return None if seat.auto_draw is None else throw(seat.auto_draw)
    if seat.auto is None:
        return None
    legal = table.deal.hand.legal()
    if seat.auto.kind is AutoKind.CHECK_FOLD:
        return FOLD if legal.call else CHECK
    if seat.auto.kind is AutoKind.RAISE:
        return Move(Kind.RAISE, legal.min_to)
    return legal.check_or_call
