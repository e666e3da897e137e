"""One player's turns in a finished hand, each as they saw it at the time."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.poker.deck import first_cards
from bot.poker.hand import Hand
from bot.poker.moves import UNCHOSEN, Kind, Move, Swap, raise_to, throw
from bot.poker.record import Record
from bot.poker.view import View, view_of


class Turn(NamedTuple):
    view: View
    move: Move
    number: int  # among everyone's moves, from 0


def turns_of(record: Record, player: int) -> Iterator[Turn]:
    # Stand-in cards keep the turns and chips, so nobody else's cards are needed.
    hand = Hand.deal(record.setup, first_cards)
    cards = record.dealt[player]
    coming = (swap for swap in record.swaps if swap.player == player)
    swaps: tuple[Swap, ...] = ()
    for number, action in enumerate(a for a in record.log if a.kind not in UNCHOSEN):
        if action.kind is Kind.DRAW:
            move = throw(hand.cards[action.player][: action.drawn])
        elif action.kind in (Kind.BET, Kind.RAISE):
            move = raise_to(action.to)
        else:
            move = Move(action.kind)
        if action.player == player:
            ordered = record.setup.rules.game.ordered(cards)
            view = view_of(hand, player)._replace(cards=ordered, swaps=swaps)
            if action.kind is Kind.DRAW:
                swap = next(coming)
                swaps += (swap,)
                cards = (*[card for card in cards if card not in swap.thrown], *swap.served)
            yield Turn(view, throw(swap.thrown) if action.kind is Kind.DRAW else move, number)
        hand.play(move, first_cards)
