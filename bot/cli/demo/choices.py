"""Which buttons one of the demo's computer members wants to press.

The buttons are those of a night, a tournament, a call for players or a table. A member decides from
what everyone is shown, and from their own view of a table.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.calls.state import Call
from bot.club.nights.state import Answer, Night
from bot.club.nights.state import Stage as NightStage
from bot.club.tables.state import Chips
from bot.club.tables.view import TableView
from bot.club.tournaments import deals, entries, votes
from bot.club.tournaments.state import Tournament
from cogs.common.screens import control_id
from cogs.tables.seat_buttons import back_button, join_button


class Choice(NamedTuple):
    """A button that a member wants to press.

    Once the bot has replied to a choice, the member does not make it again. A new `occasion`, such
    as the next hand's number, makes the same button a new choice.
    """

    button: str
    occasion: float = 0


@dataclass(frozen=True, slots=True)
class Situation:
    me: int  # the member's player id, or 0 before their first tap
    computers: frozenset[int]  # the player ids of all the computer members
    now: float
    visitor_acted_at: float
    is_visitor_away: bool


def at_night(night: Night, answer: Answer, situation: Situation) -> Iterator[Choice]:
    if night.stage is NightStage.INVITED:
        yield Choice(control_id("rsvp", night.id, answer))
    elif night.stage is NightStage.OPEN and not (night.is_ending or situation.is_visitor_away):
        yield Choice(control_id("night-join", night.id, night.times_raised))


def at_call(call: Call, situation: Situation) -> Iterator[Choice]:
    if not (call.is_answered or situation.me in call.players or situation.is_visitor_away):
        yield Choice(control_id("call-in", call.id))


def has_person_left_in(tournament: Tournament, computers: frozenset[int]) -> bool:
    return any(entry.player not in computers for entry in tournament.remaining)


def in_tournament(
    tournament: Tournament, wants_to_end: bool, situation: Situation
) -> Iterator[Choice]:
    me, has_person = situation.me, has_person_left_in(tournament, situation.computers)
    entry = tournament.entry_of(me)
    if tournament.time_to_leave and me in tournament.time_to_leave.awaited:
        yield Choice(control_id("tournament-agree", tournament.id, tournament.times_changed))
    elif vote := votes.open_vote(tournament, situation.now):
        if me in votes.yet_to_agree(tournament, vote):
            yield Choice(control_id("tournament-vote", tournament.id, vote.number, True))
    elif entry is None:
        # The last place is kept for the visitor.
        places = tournament.terms.most - len(tournament.entries) - (not has_person)
        if places > 0 and not situation.is_visitor_away:
            yield Choice(control_id("tournament-join", tournament.id, tournament.times_raised))
    elif entry.out:
        if has_person and not entry.reentries and entries.may_reenter(tournament, me):
            yield Choice(control_id("tournament-reenter", tournament.id))
    elif wants_to_end and deals.can_be_offered(tournament) and not tournament.deal_offered_by:
        yield Choice(control_id("tournament-deal", tournament.id), tournament.level)


def at_table(view: TableView, situation: Situation) -> Iterator[Choice]:
    seat = view.mine
    if seat is None:
        if _may_join(view, situation):
            yield Choice(join_button(view).id or "")
        return
    if seat.leaving:
        return
    is_sitting_out = seat.sitting_out or seat.sits_out_next
    if situation.is_visitor_away and not is_sitting_out:
        yield Choice(control_id("sitout", view.id), situation.visitor_acted_at)
    elif is_sitting_out and not situation.is_visitor_away:
        yield Choice(back_button(view).id or "", situation.visitor_acted_at)
    if view.chips is not Chips.WALLET:
        return
    if view.may_rebuy and 4 * seat.stack < view.options.buy_in:
        yield Choice(control_id("rebuy", view.id), view.hand_number)
    # Choices are tried in order, so if the stack is still empty here, the rebuy has failed.
    if not seat.stack or _should_give_up_seat(view, situation):
        yield Choice(control_id("leave", view.id), view.hand_number)


def _may_join(view: TableView, situation: Situation) -> bool:
    """Whether the member should take a seat.

    The last seat is kept for a person. Members do not join a practice table, which has computer
    players of its own, or a table of a night or tournament, since players join the night or
    tournament instead.
    """
    if view.chips is not Chips.WALLET or view.event or situation.is_visitor_away:
        return False
    has_person = any(seat.player not in situation.computers for seat in view.seats)
    return view.options.seats - len(view.seats) > (not has_person)


def _should_give_up_seat(view: TableView, situation: Situation) -> bool:
    """Whether the member leaves to make room for a person who is waiting.

    One computer member leaves for each such person, beginning with the last seat.
    """
    waiting = sum(player not in situation.computers for player in view.waiting)
    seated = [seat.player for seat in reversed(view.seats) if seat.player in situation.computers]
    return situation.me in seated[:waiting]
