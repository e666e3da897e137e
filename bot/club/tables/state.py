"""The saved state of a table."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.club.core.collection import Storage
from bot.club.core.errors import Refusal
from bot.club.tables.options import TableOptions
from bot.club.tables.upgrades import (
    table_from_version_1,
    table_from_version_2,
    table_from_version_3,
)
from bot.poker.cards import DECK, Cards
from bot.poker.games import GAMES, Rules
from bot.poker.hand import Hand
from bot.poker.kills import Run
from bot.store.formats import Format
from bot.store.hands import Mark, PlayedHand
from bot.store.tables import NO_CHANNEL


class TableClosed(Refusal):
    def __init__(self) -> None:
        super().__init__("That table has closed. `/poker open` or `/practice` starts a new one.")


class Stale(Refusal):
    """Raised for a tap on an out-of-date button, such as one for an earlier turn."""

    def __init__(self, why: str = "That button is out of date, so nothing was done.") -> None:
        super().__init__(why)


class Chips(StrEnum):
    """The kind of chips that a table plays with. Only wallet chips are in the ledger."""

    WALLET = "wallet"
    PRACTICE = "practice"
    TOURNAMENT = "tournament"
    DAILY = "daily"

    @property
    def are_free(self) -> bool:
        """Whether the chips cost nothing, so that no result reaches the standings."""
        return self in (Chips.PRACTICE, Chips.DAILY)


class Closing(StrEnum):
    HOST = "host"
    IDLE = "idle"
    UNREACHABLE = "unreachable"
    DAMAGED = "damaged"
    EVENT = "event"  # by its night or tournament, or by the end of the day
    FINISHED = "finished"  # the last daily deal has been played


class Hold(StrEnum):
    """Why a table's night or tournament is keeping it from dealing."""

    RESEATING = "reseating"
    NIGHT_PAUSED = "night paused"
    TOURNAMENT_PAUSED = "tournament paused"
    ALL_SITTING_OUT = "all sitting out"
    TOO_FEW_PLAYERS = "too few players"
    HAND_FOR_HAND = "hand for hand"
    BREAK = "break"
    DEAL_OFFERED = "deal offered"
    NEXT_GAME = "next game"

    @property
    def explanation(self) -> str:
        return _HOLD_EXPLANATIONS[self]


_HOLD_EXPLANATIONS = {
    Hold.RESEATING: "Seats change when the other hands end.",
    Hold.NIGHT_PAUSED: "The night is paused. Its host can `/poker resume`.",
    Hold.TOURNAMENT_PAUSED: "The tournament is paused. `/tournament lobby` says until when.",
    Hold.ALL_SITTING_OUT: "Everyone is sitting out. Play goes on as soon as one of you is back.",
    Hold.TOO_FEW_PLAYERS: "Waiting for a hand to end at another table.",
    Hold.HAND_FOR_HAND: "Hand for hand: waiting for the other tables to finish theirs.",
    Hold.BREAK: "It is time for a short break. You will be mentioned when it ends.",
    Hold.DEAL_OFFERED: "A deal is on offer in the tournament's channel. One refusal restarts play.",
    Hold.NEXT_GAME: "All tables change game together, when the other hands end.",
}


class AutoKind(StrEnum):
    CHECK_FOLD = "checkfold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"  # or bet, by the least amount


class Auto(NamedTuple):
    """A betting move chosen before the player's turn, with the round and price that it is for."""

    kind: AutoKind
    street: int
    price: int


class Event(NamedTuple):
    kind: str  # "night", "tournament" or "daily"
    id: int


class Positions(NamedTuple):
    """The seat numbers of the button and the blinds. The first two may be empty seats."""

    button: int
    small_blind: int
    big_blind: int


@dataclass(slots=True)
class Seat:
    number: int
    player: int
    stack: int  # before the hand in play, plus any rebuy since: always what the ledger holds
    sitting_out: bool = False  # in a hand, their moves are made for them
    # The next four take effect when the hand ends.
    sits_out_next: bool = False
    sits_out_by_host: bool = False
    leaving: bool = False
    kicked: bool = False
    must_accept_stakes: bool = False  # the table has come to cost more since they last agreed
    in_rotation: bool = False  # dealt into the latest hand
    paid_big_blind: bool = False  # in their latest hand, which may have been at another table
    owes_blind: bool = False
    waits_for_blind: bool = False
    time_outs: int = 0  # in a row
    on_time_bank: bool = False  # in this turn
    is_new_to_game: bool = False  # from their first deal of this game until their first move
    selection: Cards = ()  # marked, one by one, for their next draw
    auto_draw: Cards | None = None  # the cards of a draw that they have chosen ahead
    auto: Auto | None = None
    asked: int | None = None  # the chips that they asked to sit down with
    wanted_since: float | None = None  # when someone began to wait for this unused seat
    given_up_at: float | None = None  # when they lose the seat; set once they are warned

    @property
    def marked(self) -> Cards:
        return self.selection if self.auto_draw is None else self.auto_draw


@dataclass(frozen=True, slots=True)
class Outcome:
    """One player's result in a night or a tournament, or their result so far in the daily deals."""

    kind: Literal["night", "tournament", "cancelled", "daily"]
    chips: int = 0  # their net, or their prize in a tournament
    finish: int = 0  # 0 until it is known
    entrants: int = 0
    may_reenter: bool = False


@dataclass(slots=True)
class Visit:
    """What a table remembers of a player, so that leaving and rejoining resets nothing."""

    seat: int
    left_with: int = 0
    has_played: bool = False
    owes_blind: bool = False
    rebuys: int = 0
    moved_to: int | None = None  # the channel of their next table at the same event
    outcome: Outcome | None = None


@dataclass(slots=True)
class Deal:
    players: tuple[int, ...]  # in the hand's order
    seats: tuple[int, ...]
    hand: Hand
    new_game: bool = False
    marks: list[Mark] = field(default_factory=list)


class RollCall(NamedTuple):
    """The wait for players after a long outage, during which no clock runs and no hand is dealt."""

    awaited: tuple[int, ...]
    called: int  # how many were awaited at first
    ends_at: float  # when play goes on even if some are still missing


class NextOptions(NamedTuple):
    options: TableOptions
    chosen_by: int


@dataclass(slots=True)
class Table:
    id: int
    guild: int
    channel: int  # NO_CHANNEL at a solo table
    host: int
    options: TableOptions
    chips: Chips = Chips.WALLET
    event: Event | None = None
    number: int = 0  # among its event's tables
    is_final: bool = False  # a tournament's last table
    counts: bool = False  # toward the season
    seats: list[Seat] = field(default_factory=list)  # the occupied ones, by number
    waiting: list[int] = field(default_factory=list)
    asked: dict[int, int] = field(default_factory=dict)  # the most that each waiting player pays
    visits: dict[int, Visit] = field(default_factory=dict)
    running: bool = False
    paused: bool = False  # the clock is stopped, and no hand is dealt
    pause_ends_at: float | None = None  # during a hand at a ring table
    paused_hand: int = 0  # `hands_dealt` when a hand was last paused
    pauses_next: bool = False  # when the hand ends
    roll_call: RollCall | None = None  # at a tournament's table, a copy of the tournament's
    overdue: bool = False  # until the hand ends, clocks run whether or not alerts arrive
    by_dm_only: bool = False  # it has lost its channel and has no other, so play goes on by DM
    held: Hold | None = None
    closing: Closing | None = None
    closed: bool = False
    hands_dealt: int = 0
    hand_number: int = 0  # of the hand in play, else of the latest: its id in the history
    turn: int = 0  # counts every decision, so that a button can name its own
    transfers: int = 0
    positions: Positions | None = None
    variant: int = 0  # an index into options.variants
    hands_of_game: int | None = None  # dealt since it was chosen; None before the first choice
    chooser: int | None = None  # the player who is picking the next game
    deal: Deal | None = None
    last: PlayedHand | None = None
    run: Run | None = None  # the wins toward a kill; its player is an id, not a position
    next_options: NextOptions | None = None  # they apply when the hand in play ends
    times_raised: int = 0  # how often its cost has risen, so a Join can say which cost it accepts
    shows_hints: bool = False  # on each turn, unasked, in the practice that follows a lesson
    seed: str | None = None  # a secret that fixes the cards, and the computer's replies

    @property
    def is_active(self) -> bool:
        return not self.closed

    @property
    def is_solo(self) -> bool:
        """Whether the host plays alone against computers, in their DM and with no clock."""
        return self.channel == NO_CHANNEL

    @property
    def is_stopped(self) -> bool:
        """Whether the table may not deal for now.

        It may be paused, held by its night or tournament, waiting for players after an outage, or
        closing.
        """
        return bool(self.paused or self.held or self.roll_call or self.closing)

    @property
    def name(self) -> str:
        """A name such as `Table 2` at a night or a tournament, or empty for any other table."""
        if self.is_final:
            return "Final table"
        return f"Table {self.number}" if self.number else ""

    @property
    def chosen_options(self) -> TableOptions:
        """The options that the next hand will have."""
        return self.next_options.options if self.next_options else self.options

    @property
    def rules(self) -> Rules:
        if self.deal:
            return self.deal.hand.setup.rules
        return self.options.rules(self.options.variants[self.variant])

    @property
    def actor(self) -> Seat | None:
        """The seat of the player who must now move or choose the next game, if there is one."""
        if self.deal and self.deal.hand.actor is not None:
            return self.seat_of(self.deal.players[self.deal.hand.actor])
        return None if self.chooser is None else self.seat_of(self.chooser)

    @property
    def free_seats(self) -> list[int]:
        taken = {seat.number for seat in self.seats}
        return [number for number in range(self.options.seats) if number not in taken]

    def seat_of(self, player: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def seated(self, player: int) -> Seat:
        if seat := self.seat_of(player):
            return seat
        raise self.not_seated(player)

    def not_seated(self, player: int) -> Refusal:
        """The refusal for a player who has no seat. It suggests Join only where that would work."""
        visit = self.visits.get(player)
        if visit and visit.moved_to:
            return Refusal(f"You have moved to <#{visit.moved_to}>.")
        if self.chips is Chips.TOURNAMENT:
            advice = "`/tournament lobby` shows who is still in."
        elif visit and not visit.left_with and not self.may_rebuy(player):
            advice = "You are out of chips, with no rebuys left."
        else:
            advice = "It is about to close." if self.closing else "`Join` takes a seat."
        return Refusal(f"You are not seated at this table. {advice}")

    def position_of(self, player: int) -> int | None:
        """The player's position in the hand in play, if they were dealt in."""
        dealt_in = self.deal.players if self.deal else ()
        return dealt_in.index(player) if player in dealt_in else None

    def is_live(self, player: int) -> bool:
        """Whether the player is in the hand in play and has not folded."""
        return self.deal is not None and self.position_of(player) in self.deal.hand.live

    def behind(self, seat: Seat) -> int:
        """A seat's chips that are not in the pot."""
        position = self.position_of(seat.player)
        if self.deal is None or position is None:
            return seat.stack
        return seat.stack - self.deal.hand.setup.stacks[position] + self.deal.hand.stacks[position]

    def may_rebuy(self, player: int) -> bool:
        cap, visit = self.options.max_rebuys, self.visits.get(player)
        if self.chips is not Chips.WALLET:
            return self.chips is Chips.PRACTICE
        return cap is None or visit is None or visit.rebuys < cap

    def people(self) -> set[int]:
        """The ids of the people whom the table's messages may name, without computer players."""
        named = {self.host, *self.waiting, *(seat.player for seat in self.seats)}
        return {
            player for player in named.union(self.last.players if self.last else ()) if player > 0
        }


def _adds_up(table: Table) -> bool:
    """Whether the hand in play, if any, is consistent: no card, chip or player is missing."""
    if table.deal is None:
        return True
    hand, deck = table.deal.hand, table.deal.hand.deck
    held = [card for i, cards in enumerate(hand.cards) if i in hand.live for card in cards]
    return (
        tuple(sorted(held + deck.stub + deck.muck + deck.burned)) == DECK
        and sum(hand.stacks) + hand.pot == sum(hand.setup.stacks)
        and hand.actor in hand.live
        and all(map(table.seat_of, table.deal.players))
        and hand.setup.rules.game_key in GAMES
    )


TABLES = Storage(
    Format(Table, table_from_version_1, table_from_version_2, table_from_version_3),
    "tables",
    gone=TableClosed,
    keeps_inactive=False,
    is_sound=_adds_up,
)
