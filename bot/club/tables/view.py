"""What one viewer may know of a table."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.club.tables import choices_ahead
from bot.club.tables.options import TableOptions
from bot.club.tables.rotation import DealtIn, ready_seats, when_dealt_in
from bot.club.tables.state import Chips, Closing, Event, Hold, RollCall, Seat, Table, Visit
from bot.poker.games import Rules
from bot.poker.kills import Run
from bot.poker.moves import UNCHOSEN
from bot.poker.view import View, view_of
from bot.store.hands import Mark, PlayedHand


class PublicSeat(NamedTuple):
    number: int
    player: int
    stack: int  # not in the pot
    sitting_out: bool
    position: int | None  # in the hand in play
    must_accept_stakes: bool


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    guild: int
    channel: int
    is_solo: bool
    host: int
    name: str
    options: TableOptions
    rules: Rules
    chips: Chips
    event: Event | None
    counts: bool
    times_raised: int
    seats: tuple[PublicSeat, ...]
    waiting: tuple[int, ...]
    running: bool
    ready: int  # how many could be dealt in
    paused: bool
    pause_ends_at: float | None
    pauses_next: bool
    roll_call: RollCall | None
    held: Hold | None
    closing: Closing | None
    closed: bool
    hand_number: int  # of the hand in play, else of the latest: the only number that people see
    hands_dealt: int  # at this table, which is what buttons and message keys count by
    turn: int
    actor: int | None  # a player id
    button: int | None
    new_game: bool
    hand: View | None
    players: tuple[int, ...]  # of the hand in play, in its order
    last: PlayedHand | None  # with other people's hidden cards unknown
    run: Run | None
    mine: Seat | None
    visit: Visit | None
    may_rebuy: bool
    dealt_in: DealtIn | None  # when the viewer will play, if they are waiting to
    has_chosen_ahead: bool  # it is the viewer's turn, and their move is waiting to be played
    raise_ahead_to: int  # 0 if the viewer cannot choose a raise ahead of their turn

    @property
    def has_game_changed(self) -> bool:
        """Whether this hand is of a different game from the last. It is False for a first hand."""
        return self.new_game and self.last is not None


def seen_by(hand: PlayedHand, player: int | None) -> PlayedHand:
    """A finished hand without what this player, or with None a spectator, may not know."""
    position = hand.players.index(player) if player in hand.players else None
    return replace(with_own_auto_marks(hand, player), record=hand.record.seen_by(position))


def with_own_auto_marks(hand: PlayedHand, player: int | None) -> PlayedHand:
    """A copy of the hand that hides which of other players' moves were chosen before their turn.

    Those moves are recorded as ordinary taps, because choosing a move ahead says something about a
    player's cards. The moves of `player` stay as they are.
    """
    chosen = (action for action in hand.record.log if action.kind not in UNCHOSEN)
    marks = tuple(
        Mark.TAPPED if mark is Mark.AUTO and hand.players[action.player] != player else mark
        for action, mark in zip(chosen, hand.marks, strict=True)
    )
    return replace(hand, marks=marks)


def table_view(table: Table, viewer: int | None) -> TableView:
    deal, actor = table.deal, table.actor
    position = None if viewer is None else table.position_of(viewer)
    return TableView(
        id=table.id,
        guild=table.guild,
        channel=table.channel,
        is_solo=table.is_solo,
        host=table.host,
        name=table.name,
        options=table.options,
        rules=table.rules,
        chips=table.chips,
        event=table.event,
        counts=table.counts,
        times_raised=table.times_raised,
        seats=tuple(
            PublicSeat(
                s.number,
                s.player,
                table.behind(s),
                s.sitting_out,
                table.position_of(s.player),
                s.must_accept_stakes,
            )
            for s in table.seats
        ),
        waiting=tuple(table.waiting),
        running=table.running,
        ready=len(ready_seats(table)),
        paused=table.paused,
        pause_ends_at=table.pause_ends_at,
        pauses_next=table.pauses_next,
        roll_call=table.roll_call,
        held=table.held,
        closing=table.closing,
        closed=table.closed,
        hand_number=table.hand_number,
        hands_dealt=table.hands_dealt,
        turn=table.turn,
        actor=actor.player if actor else None,
        button=table.positions.button if table.positions else None,
        new_game=bool(deal and deal.new_game),
        hand=view_of(deal.hand, position) if deal else None,
        players=deal.players if deal else (),
        last=seen_by(table.last, viewer) if table.last else None,
        run=table.run,
        has_chosen_ahead=bool(actor and actor.player == viewer and choices_ahead.move_of(table)),
        raise_ahead_to=choices_ahead.raise_to(deal.hand, position)
        if deal and position is not None
        else 0,
        mine=None if viewer is None else table.seat_of(viewer),
        visit=None if viewer is None else table.visits.get(viewer),
        may_rebuy=viewer is not None and table.may_rebuy(viewer),
        dealt_in=None if viewer is None else when_dealt_in(table, viewer),
    )
