"""The plain data that pictures of the standings are drawn from."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

TrophyKind: TypeAlias = Literal["season", "tournament", "streak", "wheel", "snow"]


@dataclass(frozen=True, slots=True)
class StandingScene:
    rank: int  # from 1; tied players share a rank
    name: str
    username: str  # drawn when the font lacks a letter of the name
    value: str  # as it should read: "+1,240", "3.2 BB/100"
    sign: int = 0  # above zero is drawn green, below zero red
    movement: int = 0  # ranks gained since last time
    is_you: bool = False
    avatar: bytes | None = None
    is_unfinished: bool = False  # an attempt at the daily deals, which then gets no medal
    is_in_text: bool = True  # the message says this row too, so the alt text leaves it out


@dataclass(frozen=True, slots=True)
class LineScene:
    name: str
    username: str
    points: tuple[int, ...]  # running totals at even steps, oldest first; the same steps for all


@dataclass(frozen=True, slots=True)
class LeaderboardScene:
    title: str  # "Net winnings"
    subtitle: str  # "Season 3 · all games"
    rows: tuple[StandingScene, ...] = ()  # the first ten are drawn
    you: StandingScene | None = None  # the viewer's row, when it is not on this page
    lines: tuple[LineScene, ...] = ()  # the first five are drawn
    span: tuple[str, str] = ("", "")  # under the graph's two ends: "1 Mar", "28 Mar"
    footer: str = ""  # drawn beside the title: "Page 1 of 50"


@dataclass(frozen=True, slots=True)
class FigureScene:
    label: str  # "Pat rate", or a game's name
    value: str  # "12%", "+1,240"
    sign: int = 0
    note: str = ""  # beside a game's name: "120 hands"


@dataclass(frozen=True, slots=True)
class TrophyScene:
    kind: TrophyKind
    label: str  # "2 tournaments won"


@dataclass(frozen=True, slots=True)
class MatchupScene:
    """A player's record against the person who asked to see that player's statistics."""

    name: str  # of the one who asked
    username: str
    net: FigureScene
    figures: tuple[FigureScene, ...]  # one row of them


@dataclass(frozen=True, slots=True)
class StatsScene:
    name: str
    username: str
    subtitle: str = ""  # "All time · 3rd of 12"
    avatar: bytes | None = None
    figures: tuple[FigureScene, ...] = ()  # the first ten are drawn
    games: tuple[FigureScene, ...] = ()  # results by game, and for tournaments
    points: tuple[int, ...] = ()  # running net winnings at even steps, oldest first
    span: tuple[str, str] = ("", "")
    trophies: tuple[TrophyScene, ...] = ()
    matchup: MatchupScene | None = None
