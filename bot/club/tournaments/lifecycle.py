"""A tournament's opening, its start, its levels, its pauses and its end."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import ceil

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.core.errors import Refusal
from bot.club.standings.sessions import Finish, begin_session, end_session, record_tournament
from bot.club.tables import hosting, turns
from bot.club.tables.balancing import all_tables_of
from bot.club.tables.state import Closing, Outcome, Table
from bot.club.tournaments import (
    deals,
    entries,
    knockouts,
    level_clock,
    new_terms,
    outages,
    pauses,
    structure,
    tournament_seating,
)
from bot.club.tournaments.announcements import ResultPosted, TournamentEnded
from bot.club.tournaments.prizes import placings
from bot.club.tournaments.state import Ending, Stage, Tournament, VoteOutcome
from bot.club.tournaments.terms import Terms
from bot.store import tournaments
from bot.store.ledger import Reason
from bot.store.saved import Row

HOUR = 60 * 60
# How long buy-ins stay locked in a tournament that has not started, or that nobody is playing.
LOBBY_WAITS = 12 * HOUR
TIMED_LOBBY_WAITS = HOUR
DESERTED_WAITS = 2 * HOUR
# Rounding can leave a level with too little time for a timer to count.
_LEAST_WAIT = 0.01


class TournamentHooks:
    async def tournament_ended(self, change: Change, tournament: Tournament) -> None:
        """Called when the tournament has been paid out or refunded."""


async def open_lobby(
    change: Change,
    guild: int,
    channel: int,
    host: int,
    terms: Terms,
    starts_at: float | None = None,
    night: int | None = None,
) -> Tournament:
    if any(tournament.channel == channel for tournament in change.all(Tournament)):
        raise Refusal("This channel already has a tournament. `/tournament lobby` shows it.")
    number = await tournaments.add(change.sql, guild, channel, night, change.now)
    tournament = Tournament(number, guild, channel, host, terms, change.now, starts_at, night)
    tournament.counted_at = change.now
    return change.put(tournament)


async def start(change: Change, tournament: Tournament) -> None:
    """Start the tournament, ending its lobby stage. Play begins once its tables have channels."""
    if tournament.stage is not Stage.LOBBY:
        raise Refusal("The tournament has already started.")
    await _refund_the_barred(change, tournament)
    if len(tournament.entries) < 2:
        raise Refusal("It takes two players to start. `Join` enters you.")
    new_terms.update_time_to_leave(tournament, change.now)
    if waiting := tournament.time_to_leave:
        raise Refusal(
            "The settings have just changed, so those who had entered get a minute to leave. "
            f"Press **Start** again in {ceil(waiting.ends_at - change.now)} s, "
            "or as soon as all of them have pressed **Agree**."
        )
    tournament.stage = Stage.RUNNING
    structure.plan_first_level(tournament)
    await begin_session(
        change,
        tournament.guild,
        tournament.channel,
        tournament.event,
        marked=tournament.terms.table.marked,
        night=tournament.night is not None,
        entry=tournament.terms.buy_in,
    )


async def _refund_the_barred(change: Change, tournament: Tournament) -> None:
    for entry in list(tournament.entries):
        if (await change.player(entry.player)).barred:
            await entries.withdraw(change, tournament, entry.player)


def has_dealt(state: SavedState, tournament: Tournament) -> bool:
    tables = all_tables_of(state, tournament.event)
    return tournament.has_played or any(table.hands_dealt for table in tables)


def gives_up_at(tournament: Tournament) -> float | None:
    """The timestamp at which an unstarted or deserted tournament ends by itself, or else None."""
    if tournament.stage is Stage.LOBBY:
        if tournament.starts_at is None:
            return tournament.opened_at + LOBBY_WAITS
        return tournament.starts_at + TIMED_LOBBY_WAITS
    if tournament.stopped_at is None or tournament.paused:
        return None
    return tournament.stopped_at + DESERTED_WAITS


def due_at(tournament: Tournament) -> float | None:
    counted_at = tournament.counted_at
    moments = [gives_up_at(tournament)]
    if tournament.roll_call:
        moments.append(tournament.roll_call.ends_at)
    if tournament.pause:
        moments.append(tournament.pause.ends_at)
    if tournament.time_to_leave:
        moments.append(tournament.time_to_leave.ends_at)
    if tournament.vote:
        moments.append(tournament.vote.lapses_at)
    if level_ends_at := level_clock.level_ends_at(tournament):
        moments.append(max(level_ends_at, counted_at + _LEAST_WAIT))
    if tournament.stage is Stage.LOBBY and (tournament.starts_at or 0) > counted_at:
        moments.append(tournament.starts_at)
    return min(filter(None, moments), default=None)


@asynccontextmanager
async def editing(change: Change, tournament_id: int) -> AsyncIterator[Tournament]:
    """Yield a draft of the tournament to edit, and afterwards take any steps that are then due."""
    tournament = change.draft(Tournament, tournament_id)
    level_clock.count_time(tournament, change.now)
    yield tournament
    if not tournament.is_over:
        await _advance(change, tournament)


async def advance_tournament(change: Change, tournament: Tournament) -> None:
    async with editing(change, tournament.id):
        pass


async def _advance(change: Change, tournament: Tournament) -> None:
    """Take the tournament's steps that are due, such as starting, raising blinds or finishing."""
    if tournament.vote and change.now >= tournament.vote.lapses_at:
        await deals.close_without_agreement(change, tournament, VoteOutcome.LAPSED)
    if tournament.pause and change.now >= tournament.pause.ends_at:
        await pauses.resume(change, tournament)
    new_terms.update_time_to_leave(tournament, change.now)
    await outages.update_roll_call(change, tournament)
    if tournament.no_threads and tournament.has_played:
        # Otherwise deleting a channel would be a way to cancel.
        await tournament_seating.reopen_lost_tables(change, tournament)
    limit = gives_up_at(tournament)
    if limit is not None and change.now >= limit:
        await _give_up(change, tournament)
    elif tournament.stage is Stage.LOBBY:
        is_due = tournament.starts_at is not None and change.now >= tournament.starts_at
        if is_due and not tournament.time_to_leave:
            await _refund_the_barred(change, tournament)
            if len(tournament.entries) >= 2:
                await start(change, tournament)
    elif len(tournament.remaining) == 1:
        await finish(change, tournament)
    elif tournament.no_threads and not tournament.tables:
        await cancel(change, tournament, Ending.NO_TABLE)
    else:
        await knockouts.end_round_if_over(change, tournament)
        await structure.raise_level_if_due(change, tournament)
        await deals.ask_if_ready(change, tournament)
        await pauses.begin_break_if_due(change, tournament)
        await tournament_seating.update_tables(change, tournament)


async def _give_up(change: Change, tournament: Tournament) -> None:
    if tournament.stage is Stage.LOBBY:
        await cancel(change, tournament, Ending.NEVER_STARTED)
    elif len(tournament.remaining) == tournament.buy_ins:
        await cancel(change, tournament, Ending.LEFT_UNFINISHED)
    else:
        await finish(change, tournament, Ending.LEFT_UNFINISHED)


async def finish(change: Change, tournament: Tournament, why: Ending | None = None) -> None:
    """End the tournament, pay its prizes, record its results and close its tables.

    Any players who are left are placed by chips. `why` is None if it was played to a winner.
    """
    tournament.stage, tournament.ending = Stage.FINISHED, why
    placed = placings(tournament)
    buy_in = tournament.terms.buy_in
    await entries.pay(change, tournament, {p.player: p.prize for p in placed}, Reason.PRIZE)
    paid_in = {entry.player: buy_in * (1 + entry.reentries) for entry in tournament.entries}
    # Nobody who is left has beaten the others, so each has the points of the last of their places.
    left = len(tournament.remaining)
    finishes = [Finish(p.player, max(p.finish, left), p.prize - paid_in[p.player]) for p in placed]
    marked, was_short = tournament.terms.table.marked, tournament.is_too_short_for_points
    await record_tournament(change, tournament.event, finishes, marked, was_short)
    await _close_tables(change, tournament)


async def cancel(change: Change, tournament: Tournament, why: Ending) -> None:
    """Cancel the tournament and refund every buy-in, also to players who are out.

    No result goes into the standings.
    """
    tournament.stage, tournament.ending = Stage.CANCELLED, why
    paid_in = await tournaments.paid_in(change.sql, tournament.guild, tournament.id)
    await entries.pay(change, tournament, paid_in, Reason.REFUND)
    await _close_tables(change, tournament)


async def _close_tables(change: Change, tournament: Tournament) -> None:
    await change.announce(tournament.guild, tournament.channel, TournamentEnded(tournament.id))
    for table in all_tables_of(change, tournament.event):
        if table.channel != tournament.channel:
            await change.announce(tournament.guild, table.channel, ResultPosted(tournament.id))
        draft = change.draft(Table, table.id)
        if tournament.stage is Stage.FINISHED:
            knockouts.note_finishes(tournament, draft)
        else:
            for visit in draft.visits.values():
                visit.outcome = Outcome("cancelled")
        turns.play_out(change, draft)
        hosting.close(draft, Closing.EVENT)
    await end_session(change, tournament.event)
    # It is saved now, so that its channel can have another tournament within this change.
    await change.save(tournament)
    for hooks in change.hooks.of(TournamentHooks):
        await hooks.tournament_ended(change, tournament)


async def recover(change: Change, row: Row) -> None:
    """Cancel a tournament whose row cannot be read, and refund it from the ledger."""
    blank = Tournament(row["id"], row["guild"], row["channel"], 0, Terms(), 0, night=row["night"])
    await cancel(change, change.put(blank), Ending.DAMAGED)
