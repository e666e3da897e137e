"""One player's turns in a finished hand, each as they saw it at the time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.poker.deck import first_cards
from bot.poker.hand import Hand
from bot.poker.moves import UNCHOSEN, Action, Kind, Move, Swap, raise_to, throw
from bot.poker.record import Record
from bot.poker.setup import Setup
from bot.poker.view import View, view_of


class Turn(NamedTuple):
    view: View
    move: Move
    number: int  # among everyone's moves, from 0


def replay(setup: Setup, log: Iterable[Action]) -> Iterator[tuple[Hand, Move]]:
    """Yield each move of a log, with the hand as it was before that move.

    The hand has placeholder cards, so only its turns and chips are real. It is one object, which
    changes after each yield.
    """
    hand = Hand.deal(setup, first_cards)
    for action in log:
        if action.kind in UNCHOSEN:
            continue
        if action.kind is Kind.DRAW:
            move = throw(hand.cards[action.player][: action.drawn])
        elif action.kind in (Kind.BET, Kind.RAISE):
            move = raise_to(action.to)
        else:
            move = Move(action.kind)
        yield hand, move
        hand.play(move, first_cards)


def turns_of(record: Record, player: int) -> Iterator[Turn]:
    cards = record.dealt[player]
    coming = (swap for swap in record.swaps if swap.player == player)
    swaps: tuple[Swap, ...] = ()
    for number, (hand, move) in enumerate(replay(record.setup, record.log)):
        if hand.actor != player:
            continue
        ordered = record.setup.rules.game.ordered(cards)
        view = view_of(hand, player)._replace(cards=ordered, swaps=swaps)
        if hand.drawing:
            swap = next(coming)
            swaps += (swap,)
            cards = (*[card for card in cards if card not in swap.thrown], *swap.served)
        yield Turn(view, throw(swap.thrown) if hand.drawing else move, number)
