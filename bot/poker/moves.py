"""What a player may do, chooses to do, and is seen to have done."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.cards import Cards


class Kind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    DRAW = "draw"
    # The rest appear only in the log.
    ANTE = "ante"
    BLIND = "blind"
    RETURN = "return"


# The kinds of action that no player chooses.
UNCHOSEN = (Kind.ANTE, Kind.BLIND, Kind.RETURN)


class Move(NamedTuple):
    """What a player chooses to do on their turn.

    The rules accept BET and RAISE in place of each other, but not CHECK and CALL.
    """

    kind: Kind
    to: int = 0  # the player's whole bet in this round, for a bet or raise
    cards: Cards = ()  # thrown at a draw


FOLD = Move(Kind.FOLD)
CHECK = Move(Kind.CHECK)
CALL = Move(Kind.CALL)
PAT = Move(Kind.DRAW)


def raise_to(amount: int) -> Move:
    return Move(Kind.RAISE, amount)


def throw(cards: Cards) -> Move:
    return Move(Kind.DRAW, 0, cards)


class Legal(NamedTuple):
    """The moves that are open to the player to act. Folding is legal in every betting round."""

    drawing: bool = False
    call: int = 0  # chips that a call would add; 0 when checking is free
    may_call: bool = True  # false only where the first player in must raise
    min_to: int = 0  # 0 when no bet or raise is open
    max_to: int = 0
    max_draw: int = 0

    @property
    def check_or_call(self) -> Move:
        return CALL if self.call else CHECK


class Action(NamedTuple):
    """One public line of a hand's log. It never holds a card."""

    player: int
    kind: Kind
    street: int  # the betting round from 0; draw n opens round n
    chips: int = 0  # taken from the stack; negative for a bet returned
    to: int = 0  # the player's bet in this round afterwards
    drawn: int = 0
    all_in: bool = False


class Swap(NamedTuple):
    """The cards that one player threw and was served in one draw. Standing pat has none."""

    player: int
    thrown: Cards
    served: Cards
