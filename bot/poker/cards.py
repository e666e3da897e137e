"""Cards as small integers: four times the rank, plus the suit."""

from collections.abc import Iterable
from typing import TypeAlias

from bot.errors import Malformed, quoted

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
DECK: Cards = tuple(range(52))
ACE = RANKS.index("A")
# Any negative number is a card that the reader may not see, or that was never recorded.
UNKNOWN: Card = -1


def card_of(rank: int, suit: int) -> Card:
    return len(SUITS) * rank + suit


def rank_of(card: Card) -> int:
    """The card's rank, from 0 for a deuce to 12 for an ace."""
    return card >> 2


def suit_of(card: Card) -> int:
    """The card's suit, as an index into SUITS."""
    return card & 3


def rank_label(rank: int) -> str:
    return RANKS[rank].replace("T", "10")


def label(card: Card) -> str:
    """The card as people read it, such as `7♠` or `10♦`."""
    return "??" if card < 0 else rank_label(rank_of(card)) + SUIT_SYMBOLS[suit_of(card)]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(map(label, cards))


def code(cards: Iterable[Card]) -> str:
    """The cards as hand histories write them, such as `7sTd??`."""
    return "".join("??" if c < 0 else RANKS[rank_of(c)] + SUITS[suit_of(c)] for c in cards)


def high_first(cards: Iterable[Card]) -> Cards:
    """Sort the cards from the ace down, which is the order in which every game saves them.

    To show them to a person, use `Game.ordered` instead.
    """
    return tuple(sorted(cards, reverse=True))


_BY_CODE = {code([card]).lower(): card for card in DECK} | {"??": UNKNOWN}
# Phones follow a suit with a character that asks for its emoji form.
_SUIT_LETTERS = str.maketrans(SUIT_SYMBOLS, SUITS, "\ufe0f")


def parse_cards(text: str) -> Cards:
    """Read `7sTd??` or `7♠ 10♦`, in any case and with any spacing."""
    packed = "".join(text.split()).translate(_SUIT_LETTERS).replace("10", "T")
    codes = [packed[start : start + 2] for start in range(0, len(packed), 2)]
    for written in codes:
        if written.lower() not in _BY_CODE:
            raise Malformed(f"{quoted(written)} is not a card: write a rank and a suit, like 7s.")
    return tuple(_BY_CODE[written.lower()] for written in codes)
