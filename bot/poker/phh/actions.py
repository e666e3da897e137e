"""The notation of one PHH action."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.errors import Malformed, quoted
from bot.poker.amounts import parse_amount
from bot.poker.cards import Cards, parse_cards
from bot.poker.phh.fields import MAX_AMOUNT, NO_CENTS


class Verb(StrEnum):
    DEAL = "dh"
    FOLD = "f"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    DISCARD = "sd"
    SHOW_OR_MUCK = "sm"


class Step(NamedTuple):
    verb: Verb
    player: int
    cards: Cards = ()
    amount: int = 0
    shows_as_dealt: bool = False  # `sm -`


def parse_action(text: str, players: int, hand_size: int) -> Step | None:
    """Read an action such as `p2 cbr 20 # again`. Return None if it is only a comment or empty."""
    match text.partition("#")[0].lower().split():
        case []:
            return None
        case ["d", "dh", name, *cards] if cards:
            return Step(Verb.DEAL, _player(name, players), _cards(cards, hand_size))
        case [name, "f" | "cc" as verb]:
            return Step(Verb(verb), _player(name, players))
        case [name, "cbr", *words] if words:
            if re.fullmatch(r"\D?\d*\.(0[1-9]|[1-9]\d?)", words[0]) and len(words) == 1:
                raise Malformed(f"That amount has cents, but {NO_CENTS}")
            amount = parse_amount(" ".join(words), MAX_AMOUNT)
            return Step(Verb.BET_OR_RAISE, _player(name, players), amount=amount)
        case [name, "sm", "-"]:
            return Step(Verb.SHOW_OR_MUCK, _player(name, players), shows_as_dealt=True)
        case [name, "sd" | "sm" as verb, *cards]:
            return Step(Verb(verb), _player(name, players), _cards(cards, hand_size))
    raise Malformed(
        "That is not an action of draw poker. They look like: "
        "d dh p1 7s5d4c3h2s, p1 f, p1 cc, p1 cbr 20, p1 sd 7s, p1 sm -"
    )


def _player(name: str, players: int) -> int:
    names = [f"p{number + 1}" for number in range(players)]
    if name not in names:
        raise Malformed(f"There is no player {quoted(name)}: they are p1 to p{players}.")
    return names.index(name)


def _cards(words: list[str], hand_size: int) -> Cards:
    cards = parse_cards("".join(words))
    if len(cards) > hand_size:
        raise Malformed(f"A hand has only {hand_size} cards.")
    return cards
