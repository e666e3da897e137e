"""The plain data that pictures of play are drawn from."""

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
    # A replay knows only who was dealt in, so it cannot say that the other seats were open.
    marks_open_seats: bool = True
    # Each of these is a seat.
    killer: int | None = None  # of this hand
    next_killer: int | None = None  # once the hand is over
    one_win_from_kill: int | None = None


@dataclass(frozen=True, slots=True)
class HandScene:
    cards: Cards  # in the order given
    name: str  # "8-6-5-3-2, eight-six low"
    new: Cards = ()
    warning: str = ""  # "straight: counts against you"
    spare: Cards = ()  # those that a badugi leaves out; the font has no suits to name them by


@dataclass(frozen=True, slots=True)
class ShownHand:
    name: str
    username: str
    avatar: bytes | None
    outcome: str  # "won 80 unopposed", "folded"
    has_won: bool
    cards: Cards  # face up; the rest of the hand is drawn face down
    hand_names: tuple[str, ...]  # only of a whole hand
    draws: tuple[int, ...]
    thrown: tuple[Cards, ...]  # for each draw, if they are on show


@dataclass(frozen=True, slots=True)
class ShownScene:
    title: str
    hand_number: int
    hand_size: int
    hands: tuple[ShownHand, ...]
