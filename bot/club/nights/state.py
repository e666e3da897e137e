"""The saved state of a schedule of game nights, and of each night in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from bot.club.core.collection import SavedState, Storage
from bot.club.core.errors import Refusal
from bot.club.nights.recurrence import Recurrence
from bot.club.tables.balancing import WhyNoThreads
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Event, Table, Visit
from bot.club.tables.upgrades import (
    complete_visits_and_waiting_list,
    no_threads_from_version_1,
    visit_from_version_1,
)
from bot.club.tournaments.lifecycle import HOUR
from bot.club.tournaments.terms import Speed, Terms
from bot.store.formats import Format, Json, rename_fields

MINUTE, DAY = 60, 24 * HOUR
INVITE_AHEAD = 3 * DAY
ASK_REGULARS_AHEAD = DAY
REMIND_AHEAD = HOUR
# A night can open this late, or at any time before its planned end if that is later.
OPENS_UP_TO_LATE = HOUR
# The length that is assumed, as in a calendar, for a night that has none.
USUAL_MINUTES = 180
# With no length, a night ends when its seats have been empty for this long.
EMPTY_AFTER_PLAY = 10 * MINUTE
EMPTY_BEFORE_PLAY = HOUR
# A night that nobody resumes ends, so that its chips go back.
LONGEST_PAUSE = 2 * HOUR


class Answer(StrEnum):
    GOING = "going"
    MAYBE = "maybe"
    CANT = "cant"


class Stage(StrEnum):
    PLANNED = "planned"  # its invitation is not yet due
    INVITED = "invited"
    OPEN = "open"
    ENDED = "ended"
    MISSED = "missed"
    CALLED_OFF = "called off"


@dataclass(frozen=True, slots=True)
class Plan:
    """What is played at a night, in which channel, and who hosts it."""

    guild: int
    channel: int
    host: int
    name: str
    options: TableOptions
    speed: Speed | None = None  # of a tournament; None for a ring game or a mix
    minutes: int | None = None
    role: int | None = None
    # A tournament's terms. Their `table` and `speed` are not used: `terms_of` fills those in.
    # The buy-in and the ante in `options` are a ring game's.
    terms: Terms = Terms()  # noqa: RUF009 (frozen)
    tournament_ante: bool = False
    has_chosen_seats: bool = False

    @property
    def planned_minutes(self) -> int | None:
        return replace(self.terms, speed=self.speed).planned_minutes if self.speed else self.minutes

    def span_from(self, starts_at: float) -> tuple[float, float]:
        """The timestamps of the start and the likely end of a night that begins at `starts_at`."""
        return starts_at, starts_at + MINUTE * (self.planned_minutes or USUAL_MINUTES)

    def is_too_late(self, starts_at: float, now: float) -> bool:
        """Whether it is now too late to open a night that was due at `starts_at`."""
        return now > starts_at + max(OPENS_UP_TO_LATE, MINUTE * (self.planned_minutes or 0))


@dataclass(slots=True)
class Skip:
    """A skipped date, with all that it takes to bring the date back as it was."""

    day: date  # in the recurrence as it was then
    moved_to: float | None = None
    was_invited: bool = False
    answers: dict[int, Answer] = field(default_factory=dict)


@dataclass(slots=True)
class Schedule:
    id: int
    plan: Plan
    recurrence: Recurrence
    since: date  # every earlier date has been dealt with
    made_early: set[date] = field(default_factory=set)  # later dates that have had a night made
    # Past skips are kept, since they may only seem past to a machine with a wrong date.
    skips: list[Skip] = field(default_factory=list)
    regulars: list[int] = field(default_factory=list)  # last time's players
    is_active: bool = True
    is_cancelled: bool = False

    @property
    def skipped(self) -> dict[date, Skip]:
        """The skipped nights, each under the date that it has in the present recurrence."""
        by_day = {self.recurrence.in_week_of(skip.day): skip for skip in self.skips}
        return {day: skip for day, skip in by_day.items() if self.recurrence.has(day)}

    def dates(self, earliest: date = date.min) -> Iterator[date]:
        """The dates that are not skipped, and for which no night has been made yet."""
        set_aside = self.made_early | {self.recurrence.in_week_of(s.day) for s in self.skips}
        days = self.recurrence.dates(max(self.since, earliest))
        return (day for day in days if day not in set_aside)


@dataclass(slots=True)
class Night:
    id: int
    schedule: int
    plan: Plan
    day: date  # its date in the schedule, wherever it has been moved to
    zone: str
    starts_at: float
    stage: Stage = Stage.PLANNED
    revision: int = 0
    revised_at: float | None = None
    invited_at: float | None = None
    ask_regulars_at: float | None = None  # each of these two is cleared when it is done
    remind_at: float | None = None
    answers: dict[int, Answer] = field(default_factory=dict)
    scheduled_event: int | None = None  # Discord's scheduled event; 0 if we cannot have one
    event_revision: int = 0
    opened_at: float | None = None
    paused_at: float | None = None
    # The time spent in earlier pauses, outages and roll calls, which is not part of its length.
    paused_seconds: float = 0
    roll_call_since: float | None = None  # its timers stand still from then
    tournament: int | None = None
    tables_to_open: int = 0  # at the start, to seat those who answered Going
    wait_for_players_until: float | None = None  # until then, tables wait for their players
    first_deal_at: float | None = None  # while people are sitting down
    # The hands that each player has played since they last waited for an opponent.
    hands_in_a_row: dict[int, int] = field(default_factory=dict)
    threads: dict[int, int] = field(default_factory=dict)  # by table number
    threads_wanted: list[int] = field(default_factory=list)
    no_threads: WhyNoThreads | None = None
    waiting: list[int] = field(default_factory=list)  # for a table to open
    asked: dict[int, int] = field(default_factory=dict)  # the most to charge each of them
    seen_at: dict[int, int] = field(default_factory=dict)  # each player's latest table
    visits: dict[int, Visit] = field(default_factory=dict)  # of players whose latest table closed
    # How often its stakes or buy-in rose, so that a Join button can say which cost it was made for.
    times_raised: int = 0
    played: bool = False
    empty_since: float | None = None
    swap: tuple[int, int] | None = None
    redraw: bool = False
    # Once the last orbit is called, the number of each table's last hand.
    last_hands: dict[int, int] | None = None
    stopping: bool = False  # the hands in play are the last

    @property
    def event(self) -> Event:
        return Event("night", self.id)

    @property
    def is_ahead(self) -> bool:
        return self.stage in (Stage.PLANNED, Stage.INVITED)

    @property
    def is_over(self) -> bool:
        return not self.is_ahead and self.stage is not Stage.OPEN

    @property
    def is_active(self) -> bool:
        """Whether the night is not over, or its Discord scheduled event is yet to be deleted."""
        return not self.is_over or bool(self.scheduled_event)

    @property
    def is_ending(self) -> bool:
        return self.stopping or self.last_hands is not None

    @property
    def span(self) -> tuple[float, float]:
        return self.plan.span_from(self.starts_at)

    def timers_time(self, now: float) -> float:
        """The timestamp that the night's timers take as the present.

        It is `now`, except while the night waits for its players after an outage. Then it is the
        moment at which that wait began.
        """
        return self.roll_call_since or now

    @property
    def ends_at(self) -> float | None:
        if self.opened_at is None or self.tournament or self.stopping or self.roll_call_since:
            return None
        if self.paused_at:
            return self.paused_at + LONGEST_PAUSE
        if self.plan.minutes:
            return self.opened_at + self.paused_seconds + MINUTE * self.plan.minutes
        empty_for = EMPTY_AFTER_PLAY if self.played else EMPTY_BEFORE_PLAY
        return self.empty_since and self.empty_since + empty_for

    def revise(self, now: float) -> None:
        """Mark the night as edited, so that its calendar file and Discord event are updated."""
        self.revision += 1
        self.revised_at = now

    def close(self, stage: Stage) -> None:
        """End the night, and drop what it holds about players. The standings keep the results."""
        self.stage = stage
        self.answers, self.seen_at, self.visits, self.asked = {}, {}, {}, {}
        self.hands_in_a_row = {}

    def answered(self, *answers: Answer) -> list[int]:
        return [player for player, answer in self.answers.items() if answer in answers]


def _plan_from_version_1(plan: Json) -> None:
    options = plan["options"]
    if plan["speed"]:
        plan["entry"] = options["chosen_buy_in"] or Terms().buy_in
        plan["tournament_ante"] = options["big_blind_ante"] and options["ante"] > 0
        options["chosen_buy_in"] = None


def _schedule_from_version_1(schedule: Json) -> None:
    rename_fields(schedule, live="is_active")
    _plan_from_version_1(schedule["plan"])


def _night_from_version_1(night: Json) -> None:
    _plan_from_version_1(night["plan"])
    rename_fields(
        night,
        nudge_at="ask_regulars_at",
        listing="scheduled_event",
        listed_revision="event_revision",
        gathering_until="wait_for_players_until",
    )
    no_threads_from_version_1(night)
    for visit in night["visits"].values():
        visit_from_version_1(visit)


def _schedule_from_version_2(schedule: Json) -> None:
    skipped = schedule.pop("skipped")
    schedule["skips"] = [{"day": day} for day in sorted(skipped)]
    schedule["made_early"] = [day for day in schedule.pop("moved") if day not in skipped]
    schedule["recurrence"]["starting"] = schedule["recurrence"]["first"]


def _night_from_version_2(night: Json) -> None:
    del night["moved"]


def _plan_from_version_3(schedule_or_night: Json) -> None:
    plan = schedule_or_night["plan"]
    plan["terms"] = {"buy_in": plan.pop("entry", Terms().buy_in)}


def _night_from_version_4(night: Json) -> None:
    complete_visits_and_waiting_list(night, night["plan"]["options"])


class NightOver(Refusal):
    def __init__(self) -> None:
        super().__init__("That night is over. `/night list` shows the next.")


SCHEDULES = Storage(
    Format(Schedule, _schedule_from_version_1, _schedule_from_version_2, _plan_from_version_3),
    "schedules",
    gone=lambda: Refusal("That night is no longer scheduled. `/night list` shows what is."),
)
NIGHTS = Storage(
    Format(
        Night,
        _night_from_version_1,
        _night_from_version_2,
        _plan_from_version_3,
        _night_from_version_4,
    ),
    "nights",
    gone=NightOver,
)


def nights_of(state: SavedState, schedule: Schedule) -> list[Night]:
    """The schedule's nights that are to come or open, soonest first."""
    found = [n for n in state.all(Night) if n.schedule == schedule.id and not n.is_over]
    return sorted(found, key=lambda night: night.starts_at)


def open_night_of(state: SavedState, schedule: Schedule) -> Night | None:
    """The schedule's latest open night. An earlier one may still be waiting for its players."""
    nights = reversed(nights_of(state, schedule))
    return next((night for night in nights if night.stage is Stage.OPEN), None)


def night_at(state: SavedState, table: Table) -> Night | None:
    event = table.event
    return state.get(Night, event.id) if event and event.kind == "night" else None
