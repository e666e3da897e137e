"""The steps that schedules and nights take by themselves, and when each is due.

Each step is one change of state, so it happens once.
"""

from datetime import date, timedelta
from itertools import takewhile

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.nights import lifecycle, night_seating, series
from bot.club.nights.announcements import (
    NightMissed,
    NightReminder,
    RegularsAsked,
    announce,
    mention,
)
from bot.club.nights.state import (
    ASK_REGULARS_AHEAD,
    INVITE_AHEAD,
    REMIND_AHEAD,
    Answer,
    Night,
    Schedule,
    Skip,
    Stage,
    nights_of,
)
from bot.store import nights


def schedule_due_at(state: SavedState, schedule: Schedule) -> float | None:
    if day := next(schedule.dates(), None):
        return _needs_night_at(state, schedule, day)
    if nights_of(state, schedule):
        return None
    # The schedule stays active for as long as a skipped date can be brought back.
    return max((each.starts_at for each in series.skipped(schedule, 0)), default=0)


def _needs_night_at(state: SavedState, schedule: Schedule, day: date) -> float:
    """The timestamp at which to make the `Night` for this date, or 0 for at once.

    The schedule's next date needs its `Night` at once, so that it gets a Discord scheduled event.
    """
    starts_at = schedule.recurrence.moment(day)
    return 0 if series.is_next(state, schedule, starts_at) else starts_at - INVITE_AHEAD


async def add_night(change: Change, schedule: Schedule, day: date) -> Night:
    night_id = await nights.add_night(change.sql, schedule.plan.guild)
    zone, starts_at = schedule.recurrence.zone, schedule.recurrence.moment(day)
    return change.put(Night(night_id, schedule.id, schedule.plan, day, zone, starts_at))


async def advance_schedule(change: Change, schedule: Schedule) -> None:
    """Make a `Night` for the schedule's next date, and for each whose invitation is due.

    Dates that are too late to open are marked as missed, and a schedule with none left ends.
    """
    await _miss_past_dates(change, schedule)
    for day in schedule.dates():
        if change.now < _needs_night_at(change, schedule, day):
            break
        schedule.since = day + timedelta(1)
        await advance_night(change, await add_night(change, schedule, day))
    else:
        schedule.is_active = bool(
            nights_of(change, schedule) or series.skipped(schedule, change.now)
        )
    for skip in schedule.skips:
        if not schedule.is_active or change.now > _skipped_start(schedule, skip):
            skip.answers = {}


def _skipped_start(schedule: Schedule, skip: Skip) -> float:
    return skip.moved_to or schedule.recurrence.moment(schedule.recurrence.in_week_of(skip.day))


def night_due_at(state: SavedState, night: Night) -> float | None:
    if night.stage is Stage.OPEN and night_seating.can_take_over_waiting_list(state, night):
        return 0
    if night.roll_call_since or (night.is_ahead and night.threads_wanted):
        return None
    moments: dict[Stage, list[float | None]] = {
        Stage.PLANNED: [night.starts_at - INVITE_AHEAD],
        Stage.INVITED: [night.ask_regulars_at, night.remind_at, night.starts_at],
        Stage.OPEN: [night.wait_for_players_until, night.first_deal_at, night.ends_at],
    }
    return min(filter(None, moments.get(night.stage, ())), default=None)


async def advance_night(change: Change, night: Night) -> None:
    now = change.now
    if night.stage is Stage.OPEN:
        await lifecycle.advance_open_night(change, night)
    elif night.is_over:
        return
    elif night.plan.is_too_late(night.starts_at, now):
        if change.get(Schedule, night.schedule):
            await _miss_past_dates(change, change.draft(Schedule, night.schedule))
        else:
            await _miss(change, [night])
    elif now >= night.starts_at:
        await lifecycle.begin(change, night)
    elif night.stage is Stage.INVITED:
        await _mention_if_due(change, night)
    elif now >= night.starts_at - INVITE_AHEAD:
        invite(night, now)


def invite(night: Night, now: float) -> None:
    night.stage, night.invited_at = Stage.INVITED, now
    # If Discord refused its scheduled event, the bot may have been given the permission since.
    night.scheduled_event = night.scheduled_event or None
    schedule_reminders(night, now, ask_regulars=now < night.starts_at - ASK_REGULARS_AHEAD)


def schedule_reminders(night: Night, now: float, ask_regulars: bool = True) -> None:
    """Set when to remind those who are coming, and when to ask regulars who have not answered.

    Neither is sent before halfway from now to the start, which matters at short notice.
    """
    halfway = (now + night.starts_at) / 2
    night.ask_regulars_at = (
        max(night.starts_at - ASK_REGULARS_AHEAD, halfway) if ask_regulars else None
    )
    # Within the last hour, people have only just answered, and the opening mentions them anyway.
    remind_at = night.starts_at - REMIND_AHEAD
    night.remind_at = max(remind_at, halfway) if now < remind_at else None


async def _mention_if_due(change: Change, night: Night) -> None:
    """Remind those who are coming, or ask the regulars who have not answered, if it is time.

    If both are due, only the reminder is sent, unless it has nobody to remind.
    """
    reminded = []
    if night.remind_at and change.now >= night.remind_at:
        night.remind_at, reminded = None, night.answered(Answer.GOING, Answer.MAYBE)
        await mention(change, night, NightReminder, reminded)
    if night.ask_regulars_at and change.now >= night.ask_regulars_at:
        night.ask_regulars_at = None
        if not reminded and (schedule := change.get(Schedule, night.schedule)):
            silent = [player for player in schedule.regulars if player not in night.answers]
            await mention(change, night, RegularsAsked, silent)


async def _miss_past_dates(change: Change, schedule: Schedule) -> None:
    now, moment = change.now, schedule.recurrence.moment
    ahead = series.nights_ahead(change, schedule)
    missed = [change.draft(Night, n.id) for n in ahead if n.plan.is_too_late(n.starts_at, now)]
    days = list(takewhile(lambda d: schedule.plan.is_too_late(moment(d), now), schedule.dates()))
    if days:
        schedule.since = days[-1] + timedelta(1)
        missed.append(await add_night(change, schedule, days[-1]))
    if missed:
        await _miss(change, missed, more=len(days[:-1]))


async def _miss(change: Change, missed: list[Night], more: int = 0) -> None:
    """Mark these nights as missed, and announce that in one message.

    The message also counts `more` missed dates, for which no night was ever made.
    """
    for night in missed:
        # Its answers are kept, in case the system clock is wrong and the night is still to come.
        night.stage, night.threads_wanted = Stage.MISSED, []
    latest = max(missed, key=lambda night: night.starts_at)
    await announce(change, latest, NightMissed(latest.id, len(missed) - 1 + more))
