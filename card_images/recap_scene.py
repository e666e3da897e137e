"""The plain data that the picture of a recap is drawn from."""

from dataclasses import dataclass

from bot.poker.cards import Cards


@dataclass(frozen=True, slots=True)
class PlaceScene:
    rank: int  # from 1; tied players share a rank
    name: str
    username: str  # drawn when the font lacks a letter of the name
    value: str  # as it should read: "+1,240", "12 points", or nothing
    sign: int = 0  # above zero is drawn green, below zero red
    avatar: bytes | None = None
    points: tuple[int, ...] = ()  # their line on the graph, at the same steps for all
    is_in_text: bool = True  # the message gives this place too, so the alt text leaves it out


@dataclass(frozen=True, slots=True)
class MomentScene:
    title: str  # "Bad beat"
    name: str
    username: str
    detail: str  # "7-6 low lost to 7-5 low"
    cards: Cards = ()  # only a hand that everyone has seen


@dataclass(frozen=True, slots=True)
class RecapScene:
    title: str  # "Friday Deuces"
    plain_title: str  # drawn when the font lacks a letter of the title: "Game night"
    subtitle: str  # "6 Mar 2026 · 84 hands"
    places: tuple[PlaceScene, ...]  # best first
    players: int  # how many played, including any who are not among the places
    graph_of: str = "Net winnings"
    span: tuple[str, str] = ("", "")  # under the graph's two ends
    moments: tuple[MomentScene, ...] = ()
