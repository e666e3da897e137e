"""A hand as people type it: `2347K`, `7s 4h 3d 2c Kd`, `10♠ 7♥ 4♦ 3♣ 2♣`, `7-4-3-2-x`, `9xxxx`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from bot.computer.draws import guides_for
from bot.errors import Malformed
from bot.poker.cards import (
    RANKS,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    Cards,
    card_of,
    label,
    rank_of,
    suit_of,
)
from bot.poker.games import DEFAULT_GAME, Game
from bot.poker.naming import RANK_WORDS

LONGEST = 200
_EXAMPLE_CARDS = ("7s", "4h", "3d", "2c", "Kd")
_UNHELPFUL_CARD = "x"
_RANKS = {letter.lower(): rank for rank, letter in enumerate(RANKS)}
_RANKS |= {"10": _RANKS["t"]} | {w: _RANKS[w[0]] for w in ("ten", "jack", "queen", "king", "ace")}
_SUITS = {
    spelling: suit
    for suit, word in enumerate(("club", "diamond", "heart", "spade"))
    for spelling in (f"{word}s", word, SUITS[suit], SUIT_SYMBOLS[suit], "♧♢♡♤"[suit])
} | {"❤": SUITS.index("h")}
_GAP = r"[\s,;:./|_+()\[\]`'\"\-–—]*"


def _any_of(spellings: list[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


_RANK, _SUIT = _any_of([*_RANKS, _UNHELPFUL_CARD]), _any_of([*_SUITS])
_CARD = re.compile(rf"{_GAP}({_RANK})(?:{_GAP}(?:of\s*)?({_SUIT}))?{_GAP}")
_VERSUS = re.compile(r"(?<![a-z])(?:versus|against|vs?)(?![a-z])\.?", re.IGNORECASE)


class TypedHand(NamedTuple):
    cards: Cards  # in the game's order
    has_suits: bool  # if not, the cards have as many different suits as they can
    unnamed: Cards = ()  # those chosen to stand for an `x`
    is_pat: bool = False  # it was typed by its top cards, as `9xxxx` is, and the rest were chosen


def split_at_versus(text: str) -> list[str]:
    """The two hands of a text such as `2347K vs 98652`, or else the whole text as one hand."""
    return _VERSUS.split(text, maxsplit=1)


def read_hand(text: str, game: Game = DEFAULT_GAME) -> TypedHand:
    """Read a typed hand, whose cards must all have suits or all have none.

    A missing card or an `x` stands for a card to throw, except in a pat low such as `9xxxx`.
    """
    return read_hands([text], game)[0]


def read_hands(texts: Sequence[str], game: Game) -> list[TypedHand]:
    """Read several hands as `read_hand` does. No card may be in two of them."""
    written = [_written_cards(text, game) for text in texts]
    named = [_without_xs(each) for each in written]
    suits = [suit for hand in named for _, suit in hand]
    has_suits = any(suit is not None for suit in suits)
    if has_suits and None in suits:
        raise Malformed(f"Give a suit for every card or for none. {_example(game)}")
    hands: list[list[Card]] = []
    for hand in named:
        taken = [card for other in hands for card in other]
        if has_suits:
            hands.append([card_of(rank, suit) for rank, suit in hand if suit is not None])
        else:
            hands.append(_in_mixed_suits(sorted(rank for rank, _ in hand), taken))
        for card in hands[-1]:
            if card in taken:
                raise Malformed(f"{label(card)} is in both hands.")
            if hands[-1].count(card) > 1:
                raise Malformed(f"{label(card)} is in that hand more than once.")
    read = []
    for cards, each in zip(hands, written, strict=True):
        count, taken = len(cards), [card for other in hands for card in other]
        lower = _lower_cards(cards, taken, game) if len(each) == game.hand_size else []
        cards += lower
        while len(cards) < game.hand_size:
            cards.append(_unhelpful_card(cards, taken + cards, game))
        unnamed = () if lower else tuple(cards[count:])
        read.append(TypedHand(game.ordered(cards), has_suits, unnamed, is_pat=bool(lower)))
    return read


def _free_cards(rank: int, taken: list[Card]) -> list[Card]:
    return [card for suit in range(len(SUITS)) if (card := card_of(rank, suit)) not in taken]


def _size_in_words(game: Game) -> str:
    return RANK_WORDS[RANKS.index(str(game.hand_size))]


def _example(game: Game) -> str:
    cards = _EXAMPLE_CARDS[: game.hand_size]
    ranks = "".join(sorted((card[0] for card in cards), key=RANKS.index))
    return f"Type {_size_in_words(game)} cards, such as `{ranks}` or `{' '.join(cards)}`."


def _written_cards(text: str, game: Game) -> list[tuple[str, str | None]]:
    if len(text) > LONGEST:
        raise Malformed(f"That is over {LONGEST} characters long. {_example(game)}")
    written = _split(text, game)
    if not 0 < len(written) <= game.hand_size:
        raise Malformed(
            f"A hand of {game.title} has {_size_in_words(game)} cards, and that has "
            f"{len(written)}. {_example(game)} You can leave out the cards that you would throw."
        )
    return written


def _without_xs(written: list[tuple[str, str | None]]) -> list[tuple[int, int | None]]:
    """The rank and the suit, if one was typed, of each card that is not an `x`."""
    return [
        (_RANKS[rank], _SUITS[suit] if suit else None)
        for rank, suit in written
        if rank != _UNHELPFUL_CARD
    ]


def _lower_cards(named: list[Card], taken: list[Card], game: Game) -> list[Card]:
    """Cards for the `x`s that complete a middling pat low, or [] if the `x`s mean cards to throw.

    In lowball `9xxxx` and `987xx` are pat hands, while `754xx` and `8765x` are draws.
    """
    ranking, missing = game.main_ranking, game.hand_size - len(named)
    heights = [ranking.hand_type.height(rank_of(card)) for card in named]
    if not (ranking.low_wins and heights) or missing < 2 or len(set(heights)) < len(heights):
        return []
    if missing == 2 and min(heights) <= ranking.hand_type.height(RANKS.index("5")):
        return []
    hands = []
    for lower in combinations(range(min(heights)), missing):
        cards = list(named)
        for rank in map(ranking.hand_type.rank_at, lower):
            free = _free_cards(rank, taken)
            cards += sorted(free, key=lambda c: suit_of(c) in map(suit_of, cards))[:1]
        if len(cards) == game.hand_size and not ranking.counts_against(tuple(cards)):
            hands.append(cards)
    return sorted(hands, key=ranking.of)[len(hands) // 2][len(named) :] if hands else []


def _in_mixed_suits(ranks: list[int], taken: list[Card]) -> list[Card]:
    """Cards of these ranks that are not taken, in as many different suits as possible."""
    if max(Counter([*ranks, *map(rank_of, taken)]).values(), default=0) > len(SUITS):
        raise Malformed("The deck has only four cards of each rank.")
    free = [_free_cards(rank, taken) for rank in ranks]
    hands = (cards for cards in product(*free) if len(set(cards)) == len(cards))
    return list(max(hands, key=lambda cards: len(set(map(suit_of, cards)))))


def _unhelpful_card(cards: list[Card], taken: list[Card], game: Game) -> Card:
    """A card to stand for an `x`. If possible it makes no pair, flush or larger badugi."""
    ranks, suits = set(map(rank_of, cards)), set(map(suit_of, cards))
    unhelpful = guides_for(game)[0].unhelpful_ranks
    free = [c for s in range(len(SUITS)) for r in unhelpful if (c := card_of(r, s)) not in taken]
    if not free:
        raise Malformed("Too many cards are `x`: name more of them.")
    return min(free, key=lambda c: (rank_of(c) in ranks, (suit_of(c) in suits) != game.has_badugi))


def _split(text: str, game: Game) -> list[tuple[str, str | None]]:
    """The rank and the suit, if any, of each card in a typed hand, as they were spelt."""
    # Phones add an invisible mark after a suit, to show it as an emoji.
    rest = re.sub("[\ufe0e\ufe0f\u200b]", "", unicodedata.normalize("NFKC", text)).lower()
    rest = re.sub(r"\band\b|&", " ", rest).strip()
    written: list[tuple[str, str | None]] = []
    while rest:
        card = _CARD.match(rest)
        if card is None:
            where = f"after card {len(written)}" if written else "at the start"
            raise Malformed(
                f"Something {where} is not a card: ranks are 2 to 10, J, Q, K and A, "
                f"and suits are c, d, h and s. {_example(game)}"
            )
        written.append((card[1], card[2]))
        rest = rest[card.end() :]
    return written
