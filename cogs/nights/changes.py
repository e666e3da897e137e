"""Editing, moving, skipping and cancelling game nights, by command or from the panel."""

from dataclasses import replace
from datetime import date

from discord import Interaction

from bot.club.club import Club
from bot.club.core.ambiguity import already_settled
from bot.club.core.errors import Refusal
from bot.club.nights import editing, planning, series
from bot.club.nights.editing import Edited
from bot.club.nights.parsing.times import is_now
from bot.club.nights.request import PlanRequest, RecurrenceRequest
from bot.club.nights.state import Schedule, nights_of
from cogs.common import access
from cogs.common.text import lines, timestamp
from cogs.nights import checks, wording


class NothingChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("That changes nothing. Give what should be different.")


async def edit(
    club: Club,
    interaction: Interaction,
    schedule_id: int,
    request: PlanRequest,
    when: RecurrenceRequest,
    drops_role: bool = False,
) -> tuple[Schedule, str]:
    """Edit a schedule. Return it, with notes on any dates that did not follow the edit.

    `request` changes what is played, `when` changes the dates and times, and `drops_role` stops
    invitations from mentioning a role.
    """
    await checks.require_may_plan(club, interaction)
    async with club.change() as change:
        schedule = change.draft(Schedule, schedule_id)
        stays_marked = schedule.plan.options.marked and access.is_manager(club, interaction)
        request = replace(request, table=replace(request.table, counts=stays_marked))
        with already_settled(night=f"#{schedule.id}"):
            next_day = series.next_day(change, schedule)
            recurrence = when.over(schedule.recurrence, next_day, change.now)
            plan = request.over(schedule.plan)
        plan = replace(plan, role=None) if drops_role else plan
        if (plan, recurrence) == (schedule.plan, schedule.recurrence):
            raise NothingChanged
        old_times = (schedule.recurrence, schedule.plan.planned_minutes)
        edited = await editing.edit(change, schedule, plan, recurrence)
    has_new_times = (recurrence, plan.planned_minutes) != old_times
    overlap = wording.overlap_warning(club, schedule) if has_new_times else None
    return schedule, lines(_notes(edited), overlap)


def _notes(edited: Edited) -> str:
    undone = wording.as_many_as_fit([timestamp(start, "D") for start in edited.undone_moves], 120)
    return lines(
        *(
            f"The new time has passed for {timestamp(start, 'D')}, which stays at "
            f"{timestamp(start, 't')}. It applies from the date after that."
            for start in edited.kept_starts
        ),
        undone and f"Earlier moves are undone: nothing is moved to {undone} any more.",
        _about_tonight(edited),
    )


def _about_tonight(edited: Edited) -> str | None:
    if not (night := edited.open_night):
        return None
    if not edited.open_night_has_new_length:
        return "Tonight's game plays on as it is. The change applies from the next date."
    return f"The new length applies tonight too. {wording.end_of(night)}"


async def move(
    club: Club,
    schedule_id: int,
    day: date,
    new_day: str | None,
    new_time: str | None,
    typed_at: float,
) -> tuple[Schedule, str]:
    """Move the night planned for `day`, or restore it if it was skipped.

    Return the schedule and a confirmation. `typed_at` is when the new day and time were typed.
    """
    async with club.change() as change:
        schedule = change.draft(Schedule, schedule_id)
        with already_settled(night=f"#{schedule.id}"):
            before, starts_at = await planning.move(
                change, schedule, day, new_day, new_time, typed_at
            )
    title, start = wording.title(schedule.plan), wording.when(starts_at)
    if is_now(new_time):
        return schedule, _opened(schedule, before.starts_at)
    if before.is_skipped:
        return schedule, f"{title} is back on, {start}."
    return schedule, f"{title} of {wording.date_of(schedule, before.starts_at)} is now {start}."


async def open_now(club: Club, schedule_id: int, day: date) -> str:
    async with club.change() as change:
        schedule = change.draft(Schedule, schedule_id)
        was = await planning.open_now(change, schedule, day)
    return lines(_opened(schedule, was), wording.overlap_warning(club, schedule, day))


def _opened(schedule: Schedule, was: float) -> str:
    return f"{wording.title(schedule.plan)} opens now, in place of {timestamp(was, 'F')}."


async def skip(club: Club, schedule_id: int, day: date) -> tuple[Schedule, str]:
    async with club.change() as change:
        schedule = change.draft(Schedule, schedule_id)
        was = await planning.skip(change, schedule, day)
    return schedule, f"{wording.title(schedule.plan)} skips {timestamp(was, 'F')}."


async def cancel(club: Club, schedule_id: int) -> tuple[Schedule, str]:
    async with club.change() as change:
        schedule = change.draft(Schedule, schedule_id)
        await planning.cancel(change, schedule)
        plays_on = " Tonight's game plays on." if nights_of(change, schedule) else ""
    text = f"{wording.title(schedule.plan)} is cancelled. It was: {schedule.recurrence}."
    return schedule, text + plays_on
