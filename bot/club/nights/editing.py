"""Changing a schedule's plan, its dates or its host, and the settings of an open night."""

from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.nights import lifecycle, planning, series
from bot.club.nights.announcements import PlanChanged, WaitingListCleared, announce, mention
from bot.club.nights.parsing.times import DAWN
from bot.club.nights.recurrence import Recurrence, Repeat, local, moment_of
from bot.club.nights.state import Answer, Night, Plan, Schedule, Stage, nights_of, open_night_of
from bot.club.players import registration
from bot.club.players.registration import Person
from bot.club.servers.settings import settings_of
from bot.club.standings.exclusions import MOST_TIMES_USUAL_STAKES, has_high_stakes
from bot.club.tables import new_options
from bot.club.tables.balancing import all_tables_of, tables_of
from bot.club.tables.state import Table
from bot.club.tournaments.state import Tournament
from bot.store import players


class Edited(NamedTuple):
    """The effects of an edit that the host may not expect, and should be told of."""

    kept_starts: list[float]  # of dates on which the new time has already passed
    undone_moves: list[float]  # the starts that those dates had
    open_night: Night | None
    open_night_has_new_length: bool


async def edit(change: Change, schedule: Schedule, plan: Plan, recurrence: Recurrence) -> Edited:
    """Give a schedule, and each of its nights that has not opened, a new plan and recurrence.

    A night that is already open takes only the new length.
    """
    old_plan, old = schedule.plan, schedule.recurrence
    moves = {night.day: night.starts_at for night in series.moved(change, schedule)}
    _update_skips(schedule, recurrence, change.now)
    schedule.plan, schedule.recurrence = plan, recurrence
    for night in planning.drafts_ahead(change, schedule):
        night.plan, night.zone = plan, recurrence.zone
        night.revise(change.now)
    kept_starts = []
    for night in _staying(change, schedule):
        starts_at = _new_start(night.starts_at, old, recurrence)
        if starts_at > change.now:
            await planning.retime(change, night, starts_at)
        else:
            kept_starts.append(night.starts_at)
    has_new_days = replace(old, at=recurrence.at, zone=recurrence.zone) != recurrence
    if has_new_days or recurrence.starting != old.starting:
        await _change_days(change, schedule, old)
    series.refuse_two_at_once(change, schedule)
    await _tell_those_who_answered(change, schedule, old_plan)
    undone = [start for day, start in moves.items() if not recurrence.has(day)]
    tonight = open_night_of(change, schedule)
    has_new_length = False
    if tonight and plan.minutes != old_plan.minutes and not plan.speed:
        tonight = change.draft(Night, tonight.id)
        has_new_length = lifecycle.set_length(tonight, plan.minutes, change.now)
    return Edited(kept_starts, undone, tonight, has_new_length)


async def _tell_those_who_answered(change: Change, schedule: Schedule, before: Plan) -> None:
    nights = series.nights_ahead(change, schedule)
    night = next((n for n in nights if n.answered(Answer.GOING, Answer.MAYBE)), None)
    if night and night.plan != before:
        await announce(change, night, PlanChanged(night.id, before))


def _staying(change: Change, schedule: Schedule) -> list[Night]:
    """Drafts of the coming nights whose days are still in the schedule's recurrence."""
    return [n for n in planning.drafts_ahead(change, schedule) if schedule.recurrence.has(n.day)]


def _new_start(starts_at: float, old: Recurrence, new: Recurrence) -> float:
    """The start under recurrence `new` of a night that was due at `starts_at` under `old`.

    A night that the host moved stays on the day that it was moved to. It keeps its own time too,
    unless the recurrence has a new time.
    """
    start = local(starts_at, old.zone)
    if starts_at == old.moment(start.date()):
        return new.moment(start.date())
    if new.at == old.at:
        return moment_of(start.date(), start.time(), new.zone)
    was_moved_past_midnight = start.time() < DAWN <= min(old.at, new.at)
    return new.moment(start.date() - timedelta(1 if was_moved_past_midnight else 0))


def _update_skips(schedule: Schedule, new: Recurrence, now: float) -> None:
    """Adjust the schedule's skipped dates to `new`. Call this before replacing its recurrence."""
    old = schedule.recurrence
    for day, skip in schedule.skipped.items():
        if new.has(day):
            was = skip.moved_to or old.moment(day)
            starts_at = _new_start(was, old, new)
            starts_at = starts_at if min(was, starts_at) > now else was
            skip.moved_to = None if starts_at == new.moment(day) else starts_at
            continue
        skip.moved_to = None
        # A weekly skip keeps the day that was named, so that no run of edits can shift its week.
        if old.repeat is new.repeat and new.repeat is not Repeat.WEEKLY:
            skip.day = new.in_month_of(day) if new.nth else new.in_week_of(day)
    if new.starting not in (None, old.starting):
        # The host has just named this date, so it is on.
        schedule.skips = [s for s in schedule.skips if new.in_week_of(s.day) != new.first]


async def _change_days(change: Change, schedule: Schedule, old: Recurrence) -> None:
    """Call off the coming nights whose dates are no longer in the schedule's recurrence.

    A night whose invitation is already out is moved to the new first day instead, if no other night
    comes before that day.
    """
    new, staying = schedule.recurrence, _staying(change, schedule)
    leaving = [night for night in planning.drafts_ahead(change, schedule) if night not in staying]
    if new.first.weekday() != old.first.weekday():
        schedule.made_early.clear()
    schedule.made_early |= {night.day for night in nights_of(change, schedule)}
    schedule.made_early -= {night.day for night in leaving}
    schedule.since = _since(schedule, old, change.now)
    first = next(schedule.dates(), None)
    invited = [night for night in leaving if night.stage is Stage.INVITED]
    if first and invited and all(night.day > first for night in staying):
        night = invited[0]
        leaving.remove(night)
        night.day = first
        schedule.made_early.add(first)
        await planning.retime(change, night, new.moment(first))
    for night in leaving:
        await planning.call_off(change, night)


def _since(schedule: Schedule, old: Recurrence, now: float) -> date:
    """The first date of the schedule's new recurrence that still needs a `Night` made for it.

    This becomes `Schedule.since`. The recurrence's own first date can be in the past, if its night
    was moved to a later date.
    """
    new = schedule.recurrence
    if new.moment(new.first) > now:
        return new.first
    day = next(new.ahead(now), new.first)
    is_dealt_with = day < schedule.since and old.has(day)
    return day + timedelta(1) if is_dealt_with else day


async def hand_over(change: Change, host: Person, manager: Person) -> list[str]:
    """Make the manager the host of all of `host`'s nights, and return the nights' names.

    The manager also becomes the host of those nights' open tables and tournaments.
    """
    old = await players.find(change.sql, host.guild, host.user)
    planned: list[Schedule | Night] = [*change.all(Schedule), *change.all(Night)]
    hosted = [each for each in planned if old and each.plan.host == old.id]
    if not hosted:
        return []
    new = await registration.enrol(change, manager)
    change.cache_player(new)
    for each in hosted:
        plan = replace(each.plan, host=new.id)
        if isinstance(each, Schedule):
            change.draft(Schedule, each.id).plan = plan
            continue
        change.draft(Night, each.id).plan = plan
        event = each.event
        if each.tournament and change.get(Tournament, each.tournament):
            tournament = change.draft(Tournament, each.tournament)
            tournament.host = new.id
            event = tournament.event
        for table in all_tables_of(change, event):
            change.draft(Table, table.id).host = new.id
    return list(dict.fromkeys(each.plan.name for each in hosted))


async def change_settings(change: Change, night: Night, plan: Plan, by: int) -> None:
    """Give an open night a new plan, and pass its options on to each of its tables.

    `by` is the id of the player who made the change.
    """
    if night.is_ending:
        raise Refusal("The night is on its last hands, so its settings stay as they are.")
    _refuse_high_stakes(change, night.plan, plan)
    tables = [change.draft(Table, table.id) for table in tables_of(change, night.event)]
    if new_options.costs_more(plan.options, night.plan.options):
        night.times_raised += 1
        await _clear_waiting_lists(change, night, tables)
    night.plan = plan
    for table in tables:
        await new_options.choose(change, table, plan.options, by)
        # This is done at once, so that nobody is moved from a table before it asks their consent.
        await new_options.apply_between_hands(change, table)
        new_options.add_seats_at_once(table, plan.options.seats)
    await lifecycle.update_tables(change, night)


def _refuse_high_stakes(change: Change, old: Plan, new: Plan) -> None:
    usual = settings_of(change, new.guild).table
    becomes_high = has_high_stakes(new.options, usual) and not has_high_stakes(old.options, usual)
    if becomes_high and not new.options.marked:
        raise Refusal(
            f"That is over {MOST_TIMES_USUAL_STAKES} times this server's usual stakes or buy-in, "
            "so it would not count in the standings. Schedule another night for it."
        )


async def _clear_waiting_lists(change: Change, night: Night, tables: list[Table]) -> None:
    """Empty the waiting lists when the night begins to cost more, and tell those on them.

    They could otherwise be seated at a new table, which would not ask them to accept the cost.
    """
    waiting = [player for table in tables for player in table.waiting] + night.waiting
    night.waiting = []
    for table in tables:
        table.waiting = []
    await mention(change, night, WaitingListCleared, waiting)
