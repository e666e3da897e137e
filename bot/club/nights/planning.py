"""What a host does ahead of time: scheduling, moving, skipping and cancelling."""

from datetime import date, datetime, time

from bot.club.core.ambiguity import already_settled
from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.nights import lifecycle, series, timeline
from bot.club.nights.announcements import NightBackOn, NightCalledOff, NightMoved, mention
from bot.club.nights.parsing.dates import Day, date_of, parse_day, spelled
from bot.club.nights.parsing.starts import read_new_time, read_start
from bot.club.nights.parsing.times import is_now, unambiguous
from bot.club.nights.parsing.zone_in_time import without_zone
from bot.club.nights.recurrence import Recurrence, local, moment_of
from bot.club.nights.series import MAX_CHANGED_DATES, NightDate
from bot.club.nights.state import Answer, Night, Plan, Schedule, Skip, Stage, open_night_of
from bot.club.tables.seating import refuse_if_barred
from bot.store import nights
from bot.store.players import Player

MAX_SCHEDULES = 25
MAX_ANSWERS = 300


def drafts_ahead(change: Change, schedule: Schedule) -> list[Night]:
    return [change.draft(Night, night.id) for night in series.nights_ahead(change, schedule)]


async def add(change: Change, plan: Plan, recurrence: Recurrence) -> Schedule:
    others = [s for s in change.all(Schedule) if s.plan.guild == plan.guild]
    if len(others) >= MAX_SCHEDULES:
        raise Refusal(
            f"A server can have {MAX_SCHEDULES} nights. **Manage** in `/night list` cancels one."
        )
    if any((s.plan.channel, s.recurrence) == (plan.channel, recurrence) for s in others):
        raise Refusal("That night is already scheduled here. `/night edit` changes it.")
    schedule_id = await nights.add_schedule(change.sql, plan.guild)
    return change.put(Schedule(schedule_id, plan, recurrence, recurrence.first))


def _date_on(change: Change, schedule: Schedule, day: date) -> NightDate:
    if found := series.date_on(change, schedule, day, change.now):
        return found
    raise Refusal(f"No night is still to come on {spelled(day)}. `/night list` shows what is.")


def _night_on(change: Change, schedule: Schedule, day: date) -> Night | None:
    return next((night for night in drafts_ahead(change, schedule) if night.day == day), None)


async def _own_night(change: Change, schedule: Schedule, day: date) -> Night:
    """A draft of the `Night` for this date of the schedule, made now if it does not exist yet."""
    schedule.made_early.add(day)
    return _night_on(change, schedule, day) or await timeline.add_night(change, schedule, day)


async def move(
    change: Change,
    schedule: Schedule,
    day: date,
    new_day: str | None,
    new_time: str | None,
    typed_at: float,
) -> tuple[NightDate, float]:
    """Move the schedule's night on `day` to a typed day or time, or restore it if it is skipped.

    Return the night's date as it was before, and the timestamp of its new start. Words such as
    `tomorrow` are read as of `typed_at`.
    """
    before = _date_on(change, schedule, day)
    zone = schedule.recurrence.zone
    if not (new_day or new_time or before.is_skipped):
        raise Refusal("Where to? Give a new `day`, a new `time`, or both.")
    was, today = local(before.starts_at, zone), local(typed_at, zone).date()
    if is_now(new_time) and date_of(parse_day(new_day or "today", today), today, "day") == today:
        await open_now(change, schedule, day)
        return before, change.now
    with already_settled(date=spelled(was.date())):
        new_time = new_time and without_zone(new_time, zone, typed_at, may_change_zone=False)
        starts_at = moment_of(*_read_move(was, new_day, new_time, local(typed_at, zone)), zone)
    night = await _own_night(change, schedule, day)
    await retime(change, night, starts_at)
    if before.is_skipped:
        if schedule.skipped[day].was_invited:
            timeline.invite(night, change.now)
        _undo_skip(schedule, night, before)
        await mention(change, night, NightBackOn, night.answered(Answer.GOING, Answer.MAYBE))
    if len(series.moved(change, schedule)) > MAX_CHANGED_DATES:
        raise Refusal(f"A night can have {MAX_CHANGED_DATES} dates moved.")
    series.refuse_two_at_once(change, schedule)
    return before, starts_at


async def open_now(change: Change, schedule: Schedule, day: date) -> float:
    """Open the schedule's night on `day` now, and return the timestamp at which it was due."""
    before = _date_on(change, schedule, day)
    if open_night_of(change, schedule):
        raise Refusal("One of its dates is open already. End that one first.")
    night = await _own_night(change, schedule, day)
    if before.is_skipped:
        _undo_skip(schedule, night, before)
    night.starts_at = change.now
    night.revise(change.now)
    await lifecycle.begin(change, night)
    if night.stage is not Stage.OPEN:
        # Refusing undoes the change, so the date is not lost.
        raise Refusal("This channel has a tournament, so another cannot open until it is over.")
    return before.starts_at


def _undo_skip(schedule: Schedule, night: Night, skipped: NightDate) -> None:
    in_week_of = schedule.recurrence.in_week_of
    schedule.skips = [skip for skip in schedule.skips if in_week_of(skip.day) != skipped.day]
    night.answers = dict(skipped.answers)


def _read_move(
    was: datetime, new_day: str | None, new_time: str | None, typed_at: datetime
) -> tuple[date, time]:
    """The date and time to which a night that started at `was` is being moved.

    Whichever of the two was not typed stays as it was.
    """
    if not new_day:
        if not new_time:
            return was.date(), was.time()
        return was.date(), read_new_time(Day.of(was.date()), was.time(), new_time, typed_at)
    day = parse_day(new_day, typed_at.date())
    on = date_of(day, typed_at.date(), "day", near=was.date())
    dated = day._replace(nth=None, on=on)
    day, at = read_start(dated, new_time or unambiguous(was.time()), typed_at)
    return day.on or on, at


async def skip(change: Change, schedule: Schedule, day: date) -> float:
    """Skip the schedule's night on `day`, and return the timestamp at which it was due."""
    before = _date_on(change, schedule, day)
    if before.is_skipped:
        on = spelled(local(before.starts_at, schedule.recurrence.zone).date())
        raise Refusal(f"{on} is already skipped. `/night move` brings it back.")
    if len(series.skipped(schedule, change.now)) >= MAX_CHANGED_DATES:
        raise Refusal(f"A night can have {MAX_CHANGED_DATES} dates skipped.")
    moved_to = None if before.starts_at == schedule.recurrence.moment(day) else before.starts_at
    night = _night_on(change, schedule, day)
    was_invited = night is not None and night.stage is Stage.INVITED
    schedule.skips.append(Skip(day, moved_to, was_invited, dict(before.answers)))
    schedule.made_early.discard(day)
    if night:
        await call_off(change, night)
    return before.starts_at


async def cancel(change: Change, schedule: Schedule) -> None:
    """Cancel the schedule and all of its coming nights. A night that is open plays on."""
    schedule.is_active, schedule.is_cancelled = False, True
    schedule.skips = []
    for night in drafts_ahead(change, schedule):
        await call_off(change, night)


async def channel_deleted(change: Change, channel: int) -> None:
    """Cancel the schedules of a deleted channel, and end its open nights.

    If it was only the thread of one of a night's tables, the thread is made again when needed.
    """
    for schedule in [s for s in change.all(Schedule) if s.plan.channel == channel]:
        await cancel(change, change.draft(Schedule, schedule.id))
    for open_night in [n for n in change.all(Night) if n.stage is Stage.OPEN]:
        night = change.draft(Night, open_night.id)
        night.threads = {n: thread for n, thread in night.threads.items() if thread != channel}
        if night.plan.channel == channel:
            await lifecycle.stop(change, night)


async def call_off(change: Change, night: Night) -> None:
    await mention(change, night, NightCalledOff, night.answered(Answer.GOING, Answer.MAYBE))
    night.close(Stage.CALLED_OFF)


def answer(night: Night, player: Player, given: Answer) -> None:
    if not night.is_ahead:
        started = night.stage is Stage.OPEN
        raise Refusal("That night has begun." if started else "That night is over.")
    if given is not Answer.CANT:
        refuse_if_barred(player)
    if player.id not in night.answers and len(night.answers) >= MAX_ANSWERS:
        raise Refusal(
            f"An invitation takes {MAX_ANSWERS} answers. You can still `Join` that night."
        )
    night.answers[player.id] = given


async def retime(change: Change, night: Night, starts_at: float) -> None:
    """Give a night a new start, and tell those who have answered its invitation."""
    if starts_at <= change.now:
        when = local(starts_at, night.zone)
        raise Refusal(f"{spelled(when.date())} at {when:%H:%M} has already passed there.")
    if starts_at == night.starts_at:
        return
    night.starts_at, night.threads_wanted = starts_at, []
    night.revise(change.now)
    if night.stage is Stage.INVITED:
        timeline.schedule_reminders(
            night, change.now, ask_regulars=night.ask_regulars_at is not None
        )
        await mention(change, night, NightMoved, list(night.answers))
