"""The plain data that pictures of play and of the standings are drawn from."""

from dataclasses import dataclass
from typing import Literal

from bot.poker.cards import Cards
from bot.poker.games import DEFAULT_GAME
from bot.poker.moves import Kind
from bot.poker.ranking import Ranking

SeatStatus = Literal["playing", "folded", "all-in", "sitting out", "waiting"]


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    filename: str
    alt: str


@dataclass(frozen=True, slots=True)
class SeatScene:
    seat: int  # from 0, clockwise
    name: str
    username: str  # drawn when the font lacks a letter of the name
    stack: int
    status: SeatStatus = "waiting"
    bet: int = 0
    avatar: bytes | None = None  # an image file; initials stand in for a missing one
    last_action: Kind | None = None  # in this round; a draw's size is the last of `draws`
    draws: tuple[int, ...] = ()  # cards taken at each draw so far
    cards: Cards = ()  # face up, in the order given
    hand_names: tuple[str, ...] = ()  # short, one for each half: "8-6 low", "7-5 badugi"
    won: int = 0
    won_halves: tuple[bool, ...] = ()  # beside hand_names: whether that hand took chips


@dataclass(frozen=True, slots=True)
class PotScene:
    amount: int
    winners: tuple[int, ...] = ()  # seats


@dataclass(frozen=True, slots=True)
class TableScene:
    title: str  # "Limit Triple Draw 10/20"
    seat_count: int
    seats: tuple[SeatScene, ...]  # the occupied ones
    hand_number: int = 0  # 0 before the first deal
    button: int | None = None  # a seat, perhaps an empty one
    to_act: int | None = None
    pot: int = 0  # all chips put in, this round's bets included
    pots: tuple[PotScene, ...] = ()  # once the hand is over, main pot first
    draw_count: int = DEFAULT_GAME.draws
    draws_done: int = 0
    drawing: bool = False  # draw number draws_done + 1 is under way
    banner: str = ""  # "Paused", a new game and what wins it, or "8-6 beats 8-7"
    hand_size: int = DEFAULT_GAME.hand_size
    ranking: Ranking = DEFAULT_GAME.main_ranking  # named on the felt between hands


@dataclass(frozen=True, slots=True)
class HandScene:
    cards: Cards  # in the order given
    name: str  # "8-6-5-3-2, eight-six low"
    new: Cards = ()
    warning: str = ""  # "straight: counts against you"
    spare: Cards = ()  # those that a badugi leaves out; the font has no suits to name them by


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
    footer: str = ""  # "Page 1 of 50"


@dataclass(frozen=True, slots=True)
class FigureScene:
    label: str  # "Pat rate", or a game's name
    value: str  # "12%", "+1,240"
    sign: int = 0
    note: str = ""  # beside a game's name: "120 hands"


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
