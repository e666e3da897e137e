"""Running a game night: opening it, joining and leaving it, and ending it with a recap."""

from dataclasses import replace
from functools import partial

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.core.errors import Refusal
from bot.club.nights import night_seating, pauses, reseating
from bot.club.nights.announcements import (
    LastOrbit,
    LobbyOpened,
    NightBlocked,
    NightRecap,
    announce,
    mention,
)
from bot.club.nights.parsing.times import LONGEST_NIGHT_HOURS
from bot.club.nights.state import MINUTE, Answer, Night, NightOver, Plan, Schedule, Stage
from bot.club.standings.sessions import begin_session, end_session, session_nets
from bot.club.tables import buy_ins, hosting, rotation, seating
from bot.club.tables.balancing import WhyNoThreads, all_tables_of, tables_needed, tables_of
from bot.club.tables.state import Closing, Table
from bot.club.tournaments.lifecycle import cancel, open_lobby
from bot.club.tournaments.state import Ending, Tournament
from bot.club.tournaments.state import Stage as TournamentStage
from bot.club.tournaments.terms import Terms
from bot.store import last_stacks
from bot.store.players import Player
from bot.store.saved import Row

WAIT_FOR_PLAYERS_SECONDS = 3 * MINUTE
REGISTRATION_SECONDS = 5 * MINUTE
EXTRA_MINUTES = 30


def terms_of(plan: Plan) -> Terms:
    """The tournament settings for a night, completed with the plan's table options and speed."""
    assert plan.speed
    # The levels scale an ante with the big blind.
    ante = plan.options.blinds.big if plan.tournament_ante else 0
    table = replace(
        plan.options,
        ante=ante,
        big_blind_ante=plan.tournament_ante,
        chosen_buy_in=None,
        max_rebuys=None,
    )
    return replace(plan.terms, table=table, speed=plan.speed)


async def begin(change: Change, night: Night) -> None:
    if night.plan.speed:
        await _open_tournament(change, night)
        return
    night.stage, night.opened_at = Stage.OPEN, change.now
    await begin_session(change, night.plan.guild, night.plan.channel, night.event)
    going = night.answered(Answer.GOING)
    night_seating.add_seat_if_seven(change, night, going)
    night.tables_to_open = tables_needed(len(going), night.plan.options.seats)
    if night.tables_to_open > 1:
        night.wait_for_players_until = change.now + WAIT_FOR_PLAYERS_SECONDS
    await update_tables(change, night)


async def _cancel_unused_lobby(change: Change, channel: int) -> None:
    """Cancel any tournament lobby in this channel that has too few players to start.

    This makes room for the night's tournament, since a channel can hold only one.
    """
    for other in change.all(Tournament):
        is_unused = other.stage is TournamentStage.LOBBY and len(other.entries) < 2
        if other.channel == channel and is_unused:
            await cancel(change, change.draft(Tournament, other.id), Ending.NEVER_STARTED)


async def _open_tournament(change: Change, night: Night) -> None:
    """Open the night's tournament lobby, and mention those who answered Going.

    If the channel already has a tournament, the night stays unopened until Discord has made a
    thread for it. If no thread can be made, the night is called off.
    """
    plan = night.plan
    await _cancel_unused_lobby(change, plan.channel)
    taken = {tournament.channel for tournament in change.all(Tournament)}
    channel = next((c for c in (plan.channel, *night.threads.values()) if c not in taken), None)
    if channel is None:
        if night.no_threads:
            night.close(Stage.CALLED_OFF)
            await announce(change, night, NightBlocked(night.id))
        else:
            night.threads_wanted = [len(night.threads) + 1]
        return
    starts_at = change.now + REGISTRATION_SECONDS
    tournament = await open_lobby(
        change, plan.guild, channel, plan.host, terms_of(plan), starts_at, night=night.id
    )
    tournament.name = plan.name
    night.stage, night.opened_at, night.tournament = Stage.OPEN, change.now, tournament.id
    opened = partial(LobbyOpened, starts_at=starts_at)
    if going := night.answered(Answer.GOING):
        await mention(change, night, opened, going)
    elif channel != plan.channel:
        await announce(change, night, opened(night.id, []))


async def advance_open_night(change: Change, night: Night) -> None:
    if night.wait_for_players_until and change.now >= night.wait_for_players_until:
        night.wait_for_players_until = None
    if night.first_deal_at and change.now >= night.first_deal_at:
        night.first_deal_at = None
    if night.ends_at and change.now >= night.ends_at:
        night.stopping = True
    await update_tables(change, night)


async def update_tables(change: Change, night: Night) -> None:
    """Seat waiting players, and open, balance, start or close the night's tables as needed.

    It is safe to call at any time, and repeatedly.
    """
    if night.stage is not Stage.OPEN or night.tournament:
        return
    if night.is_ending:
        if night.paused_at:
            pauses.resume(change, night)
        night_seating.start_tables(change, night)
        await _close_finished_tables(change, night)
        return
    night_seating.add_seat_if_seven(change, night)
    await night_seating.seat_the_waiting(change, night)
    if await reseating.apply_seat_change(change, night):
        await night_seating.rebalance(change, night)
    tables = all_tables_of(change, night.event)
    seated = {seat.player: table.id for table in tables for seat in table.seats}
    night.seen_at.update(seated)
    night.played = night.played or any(table.hands_dealt for table in tables)
    night_seating.start_tables(change, night)
    night.empty_since = None if seated else night.empty_since or night.timers_time(change.now)


async def take_threads(
    change: Change, night: Night, threads: dict[int, int], why_not: WhyNoThreads | None
) -> None:
    """Record the threads that Discord has made for the night's tables, and update the tables.

    `threads` maps table numbers to thread ids. `why_not` is the reason if threads could not be
    made.
    """
    night.threads |= threads
    night.no_threads, night.threads_wanted = why_not, []
    await update_tables(change, night)


def require_running(night: Night) -> None:
    if night.stage is not Stage.OPEN:
        raise NightOver
    if night.is_ending:
        raise Refusal("The night is on its last hands, so the seats stay as they are.")


async def join(change: Change, night: Night, player: Player, amount: int | None = None) -> None:
    """Buy the player in at the night's table that most needs one, or have them wait for a seat."""
    plan = night.plan
    if table := night_seating.table_of(change.all(Table), night, player.id):
        # They may have asked to leave when the hand ends, and changed their mind.
        if (seat := table.seat_of(player.id)) and seat.leaving and not night.is_ending:
            await seating.join(change, change.draft(Table, table.id), player)
        return
    require_running(night)
    funds = await last_stacks.funds(change.sql, plan.guild, player.id, plan.channel)
    if table := night_seating.best_table(change, night):
        if amount is None and plan.options.buy_in < table.options.buy_in:
            # The night's message already shows a buy-in that the table takes after this hand.
            amount = buy_ins.asked_for(plan.options, funds, change.now, None)
        await night_seating.seat(change, night, table, player, amount)
    elif player.id not in night.waiting:
        seating.refuse_if_barred(player)
        asked = buy_ins.asked_for(plan.options, funds, change.now, amount)
        buy_ins.for_seat(plan.options, funds, change.now, asked)
        if len(night.waiting) >= night_seating.MAX_WAITING:
            raise Refusal(f"The waiting list of {night_seating.MAX_WAITING} is full.")
        night.waiting.append(player.id)
        night.asked[player.id] = asked
    await update_tables(change, night)


async def leave(change: Change, night: Night, player: int) -> None:
    if player in night.waiting:
        night.waiting.remove(player)
        await update_tables(change, night)
    elif table := night_seating.table_of(change.all(Table), night, player):
        seating.leave(change.draft(Table, table.id), player)
    else:
        raise Refusal("You have no seat tonight. `Join` takes one.")


def set_length(night: Night, minutes: int | None, now: float) -> bool:
    """Change an open night's length, and return whether it changed.

    The length stays as it is for a tournament, for a night that is ending, and for a night that has
    already run for `minutes`.
    """
    now = night.timers_time(now)
    played = (night.paused_at or now) - (night.opened_at or now) - night.paused_seconds
    if night.tournament or night.is_ending or (minutes and MINUTE * minutes <= played):
        return False
    night.plan = replace(night.plan, minutes=minutes)
    return True


def can_extend(night: Night) -> bool:
    minutes = night.plan.minutes
    return minutes is not None and minutes + EXTRA_MINUTES <= 60 * LONGEST_NIGHT_HOURS


def extend(night: Night) -> None:
    if night.is_ending:
        raise Refusal("The night is already on its last hands.")
    if not (night.plan.minutes and can_extend(night)):
        raise Refusal(f"Only a night with a length gets longer, up to {LONGEST_NIGHT_HOURS} hours.")
    night.plan = replace(night.plan, minutes=night.plan.minutes + EXTRA_MINUTES)


def has_play(state: SavedState, night: Night) -> bool:
    """Whether any of the night's tables has a hand in play, or enough players to deal one.

    If none has, a last orbit would have no hands.
    """
    return any(t.deal or rotation.can_deal(t) for t in tables_of(state, night.event))


async def call_last_orbit(change: Change, night: Night) -> None:
    """Have each table deal one more hand for each of its players, and then close."""
    if night.is_ending:
        raise Refusal("The last orbit has already been called.")
    require_running(night)
    night.last_hands = {}
    for table in tables_of(change, night.event):
        hands = len(rotation.ready_seats(table))
        night.last_hands[table.id] = table.hands_dealt + hands
        if rotation.can_deal(table):
            await change.announce(table.guild, table.channel, LastOrbit(hands))
    await update_tables(change, night)


async def stop(change: Change, night: Night) -> None:
    """End the night when the hands in play have ended."""
    night.stopping = True
    await update_tables(change, night)


async def _close_finished_tables(change: Change, night: Night) -> None:
    night.waiting, night.threads_wanted = [], []
    night.wait_for_players_until = None
    night.swap, night.redraw = None, False
    for open_table in tables_of(change, night.event):
        table = change.draft(Table, open_table.id)
        table.waiting, table.held = [], None
        dealt_out = table.hands_dealt >= (night.last_hands or {}).get(table.id, 0)
        if night.stopping or (not table.deal and (dealt_out or not rotation.can_deal(table))):
            hosting.close(table, Closing.EVENT)
    if not all_tables_of(change, night.event):
        if players := list(await session_nets(change.sql, night.event)):
            await announce(change, night, NightRecap(night.id))
        await end_session(change, night.event)
        finish(change, night, players)


def finish(change: Change, night: Night, players: list[int]) -> None:
    night.close(Stage.ENDED)
    night.played = bool(players)
    if players and change.get(Schedule, night.schedule):
        change.draft(Schedule, night.schedule).regulars = players


async def recover(change: Change, row: Row) -> None:
    """End the session of a night whose database row is unreadable.

    Its tables play on, and the session ends when the last of them closes.
    """
    await end_session(change, ("night", row["id"]))
