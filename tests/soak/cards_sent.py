"""Finds the cards in a request, with who can see them and which hand they are said to be from."""

import re
from typing import NamedTuple

from bot.poker.cards import label, parse_cards
from tests.soak.reading import CARD

IN_PLAY = " · pot **"
_HISTORY_NUMBER = re.compile(r"Hand #(\d+)")
# In a recap.
_MOMENT = re.compile(r"\*\*(?:Bad beat|Best hand|Snow|Big pot):.*? · hand (\d+)", re.DOTALL)
_TABLE_OF_BUTTON = re.compile(
    r'"td:(?:bet|draw|pick|undo|hint|review|sitout|hand|show-chosen):(\d+)'
)
# In the next hand's message, as far as its small print.
_FROM_LAST_HAND = re.compile(r'👀 In hand (\d+),.*?(?=\\n-#|(?<!\\)"|$)')
_PHH_CARDS = re.compile(r"(?<= )(?:[2-9TJQKA][cdhs]|\?\?)+(?=['\" ])")


class CardsSent(NamedTuple):
    """`viewer` is None where anyone in the channel could see them."""

    kind: str
    viewer: int | None
    cards: frozenset
    in_play: bool = False
    hand_id: int = 0  # for a request that names no table
    hands: frozenset = frozenset()
    table: int = 0  # or else any table that the channel has had
    channel: int = 0


def cards_sent(request, text):
    """`text` is the request's, with its labels and alt text, and with plain suits."""
    viewer = request.only_for.id if request.only_for else None
    return [seen for seen in _parts(request, text, viewer) if seen.cards]


def _parts(request, text, viewer):
    channel = request.channel_id
    if _HISTORY_NUMBER.search(text):
        yield from _history(request, text, viewer)
        return
    for moment in _MOMENT.finditer(text):
        yield CardsSent("recap", viewer, _cards(moment[0]), hand_id=int(moment[1]))
    text = _MOMENT.sub("", text)
    kind = "hint" if "💡" in text else "shared" if "-# Shared by" in text else "table"
    # A private message names its own table in its small print, and may name a new one.
    linked = re.findall(r"-# <#(\d+)>", text) if viewer else None
    table = _TABLE_OF_BUTTON.search(text)
    where = {
        "table": int(table[1]) if table else 0,
        "channel": int(linked[-1]) if linked else channel,
    }
    for line in _FROM_LAST_HAND.finditer(text):
        hands = frozenset([int(line[1])])
        yield CardsSent("shown", viewer, _cards(line[0]), hands=hands, **where)
    text = _FROM_LAST_HAND.sub("", text)
    # This button of the table's message names another hand than the message is about.
    hands = frozenset(map(int, re.findall(r"[Hh]and (\d+)(?![\d…])", text)))
    yield CardsSent(kind, viewer, _cards(text), IN_PLAY in text, hands=hands, **where)


def _history(request, text, viewer):
    """Each card is from the hand that was named last before it, or else first."""
    before, *rest = _HISTORY_NUMBER.split(text)
    for hand_id, part in [(rest[0], before), *zip(rest[::2], rest[1::2], strict=True)]:
        yield CardsSent("history", viewer, _cards(part), hand_id=int(hand_id))
    for file in request.files.values():
        if file.filename.endswith(".phh"):
            codes = "".join(_PHH_CARDS.findall(file.data.decode())).replace("??", "")
            cards = frozenset(map(label, parse_cards(codes)))
            yield CardsSent("PHH", viewer, cards, hand_id=int(rest[0]))


def _cards(text):
    return frozenset(CARD.findall(text))
