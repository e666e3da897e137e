"""A schedule and its nights, in words."""

from collections.abc import Iterable
from datetime import date

from bot.club.club import Club
from bot.club.nights import series
from bot.club.nights.lifecycle import terms_of
from bot.club.nights.parsing.dates import spelled
from bot.club.nights.recurrence import local
from bot.club.nights.series import NightDate
from bot.club.nights.state import Answer, Night, Plan, Schedule, open_night_of
from bot.club.tournaments.terms import Terms
from cogs.common.text import counted, dotted, lines, plain, timestamp
from cogs.tables.wording import describe_options
from cogs.tournaments.wording import duration, games

_DATES_LISTED = 3
MUST_BE_RUNNING = (
    "-# The bot must be running at those times. The invitation goes out three days ahead, or as "
    "soon after as it runs. If it is down at the hour, it opens the night up to an hour late."
)


def title(plan: Plan) -> str:
    return f"**{plain(plan.name)}**"


def when(moment: float) -> str:
    return f"{timestamp(moment, 'F')} ({timestamp(moment)})"


def _tournament_kind(terms: Terms) -> str:
    if terms.minutes:
        return f"Tournament, levels of {counted(terms.minutes, 'minute')}"
    kind = "Tournament" if terms.length else f"{terms.speed.capitalize()} tournament"
    return f"{kind}, about {duration(terms.planned_minutes)}"


def game(plan: Plan) -> str:
    if plan.speed:
        terms = terms_of(plan)
        return dotted(_tournament_kind(terms), games(terms), f"buy-in {terms.buy_in:,}")
    runs = f"runs {duration(plan.minutes)}" if plan.minutes else None
    return dotted(describe_options(plan.options), runs)


def date_of(schedule: Schedule, moment: float) -> str:
    return spelled(local(moment, schedule.recurrence.zone).date())


def about(schedule: Schedule, each: NightDate) -> str:
    """A note on one date: whether it was moved, and how many people said Going or Maybe."""
    recurrence = schedule.recurrence
    moved = None
    if local(each.starts_at, recurrence.zone).date() != each.day:
        moved = f"moved from {spelled(each.day)}"
    elif each.starts_at != recurrence.moment(each.day):
        moved = "not the usual time"
    given = [*each.answers.values()]
    counts = (f"{given.count(a)} {a}" for a in (Answer.GOING, Answer.MAYBE) if a in given)
    return dotted(moved, ", ".join(counts))


def next_dates(club: Club, schedule: Schedule) -> str:
    """List the schedule's next few dates, and then any later moved dates and any skipped ones.

    A skipped date is written out, and is never a Discord timestamp.
    """
    coming = series.coming(club, schedule, _DATES_LISTED) if schedule.is_active else []
    dates = [dotted(f"- {when(each.starts_at)}", about(schedule, each)) for each in coming]
    later = [
        f"{spelled(night.day)} to {timestamp(night.starts_at, 'F')}"
        for night in series.moved(club, schedule)
        if night.day not in (each.day for each in coming)
    ]
    skipped = [date_of(schedule, d.starts_at) for d in series.skipped(schedule, club.clock.now())]
    is_open = open_night_of(club, schedule)
    no_dates = "It has no later date." if is_open else "It has no date still to come."
    return lines(
        lines("Next, in your own time:", *dates) if dates else no_dates,
        f"Moved: {as_many_as_fit(later, 200)}" if later else None,
        f"Skipped: {as_many_as_fit(skipped, 200)}" if skipped else None,
    )


def overlap_warning(club: Club, schedule: Schedule, day: date | None = None) -> str:
    """A warning if one of the schedule's nights overlaps another night in its channel, or "".

    With `day`, only that day's night is checked.
    """
    if not (overlap := series.first_overlap(club, schedule, day)):
        return ""
    return (
        f"⚠️ On {date_of(schedule, overlap.starts_at)} it overlaps {title(overlap.other.plan)}, "
        f"which starts at {timestamp(overlap.other_starts_at, 't')} in the same channel. "
        "**Manage** in `/night list` moves or skips a date."
    )


def end_of(night: Night) -> str:
    """When and how an open night will end."""
    if night.stopping:
        return "It ends with the hands in play."
    if night.last_hands is not None:
        return "It is on its last orbit."
    if night.paused_at:
        return f"It {pause_of(night)}"
    if night.roll_call_since:
        return "Its time stands still until its players are back."
    if night.ends_at and night.plan.minutes:
        return f"Last hands at {timestamp(night.ends_at, 't')}."
    return "It runs until it is ended, or everyone has left."


def pause_of(night: Night) -> str:
    """Words that say that a night is paused and when it will end, to follow its name or "It"."""
    if night.ends_at is None:
        return "is paused at every table."
    ends = timestamp(night.ends_at, "t")
    return f"is paused at every table. Unless the host resumes it, it ends at {ends}."


def confirmation(
    club: Club, schedule: Schedule, done: str, warnings: Iterable[str], ending: str
) -> str:
    plan = schedule.plan
    return lines(
        f"{title(plan)} is {done}. {schedule.recurrence}, in <#{plan.channel}>.",
        game(plan),
        f"Invitations mention <@&{plan.role}>." if plan.role else None,
        next_dates(club, schedule),
        *(f"⚠️ {warning}" for warning in warnings),
        ending,
    )


def as_many_as_fit(items: list[str], room: int, separator: str = ", ") -> str:
    """Join as many items as fit in `room` characters, and end with a count of those left out."""
    shown = len(items)
    text = separator.join(items)
    while len(text) > room and shown:
        shown -= 1
        text = separator.join([*items[:shown], f"and {len(items) - shown} more"])
    return text


def list_entry(club: Club, schedule: Schedule, host: str) -> str:
    plan = schedule.plan
    heading = f"{title(plan)} (#{schedule.id}) · {schedule.recurrence} · <#{plan.channel}>"
    return lines(
        dotted(heading, "**open now**" if open_night_of(club, schedule) else None),
        next_dates(club, schedule),
        f"-# Hosted by {plain(host)} · {game(plan)}",
    )
