"""Reading what a host typed into a night's plan and its recurrence."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, time
from typing import Any

from bot.club.core.ambiguity import Ambiguous, Reading, already_settled
from bot.club.nights.parsing.dates import (
    WEEKDAYS,
    Day,
    next_weekday,
    parse_date,
    parse_day,
    spelled,
)
from bot.club.nights.parsing.starts import read_new_time, read_start
from bot.club.nights.parsing.times import is_now, parse_length, unambiguous
from bot.club.nights.parsing.zone_in_time import without_zone
from bot.club.nights.recurrence import (
    Recurrence,
    Repeat,
    implied_repeat,
    local,
    moment_of,
    nth_of,
    recur,
)
from bot.club.nights.state import Plan
from bot.club.servers.zones import parse_zone
from bot.club.tables.request import TableRequest
from bot.club.tournaments.request import with_changes
from bot.club.tournaments.terms import Speed
from bot.errors import Malformed

MAX_NAME = 60
USUAL_NAME = "Poker night"
RING = "ring"


@dataclass(frozen=True, slots=True)
class PlanRequest:
    """A host's typed choices of what a night plays. A field is None if they left it out."""

    table: TableRequest
    name: str | None = None
    format: str | None = None  # RING, or a tournament's Speed
    length: str | None = None
    role: int | None = None
    terms: Mapping[str, Any] = field(default_factory=dict)  # by the fields of `Terms`

    def over(self, plan: Plan) -> Plan:
        """A copy of `plan` with the host's choices applied."""
        printable = "".join(c if c.isprintable() else " " for c in self.name or "")
        name = " ".join(printable.split())[:MAX_NAME] or plan.name
        plan = replace(plan, name=name, role=self.role or plan.role)
        if self.format is not None:
            plan = replace(plan, speed=None if self.format == RING else Speed(self.format))
        if self.table.seats or "seats" in self.table.cleared:
            plan = replace(plan, has_chosen_seats=bool(self.table.seats))
        if plan.speed:
            return self._tournament(plan)
        options = replace(self.table.over(plan.options), practice=False)
        minutes = plan.minutes if self.length is None else parse_length(self.length)
        return replace(plan, options=options, minutes=minutes)

    def _tournament(self, plan: Plan) -> Plan:
        """A copy of a tournament night's `plan` with the host's choices applied.

        `big_blind_ante` sets the tournament's ante here, and the ring game's ante stays as it is.
        """
        assert plan.speed
        if self.table.stakes is not None:
            raise Malformed(
                "A tournament has rising levels, and re-entry in place of rebuys, so leave out "
                "`stakes`. The night's **Settings** has the buy-in and the re-entries."
            )
        terms = with_changes(replace(plan.terms, speed=plan.speed), self.terms)
        if self.length and (minutes := parse_length(self.length)):
            terms = with_changes(terms, {"length": minutes})
        ante = self.table.big_blind_ante
        shared = replace(self.table, big_blind_ante=None)
        return replace(
            plan,
            options=replace(shared.over(plan.options), practice=False),
            speed=terms.speed,
            minutes=None,
            terms=terms,
            tournament_ante=plan.tournament_ante if ante is None else ante,
        )


@dataclass(frozen=True, slots=True)
class RecurrenceRequest:
    """A host's typed choices of a night's day, time and repeat. A field is None if left out."""

    typed_at: float
    day: str | None = None
    time: str | None = None
    timezone: str | None = None
    repeat: str | None = None
    starting: str | None = None

    @property
    def is_once_and_now(self) -> bool:
        """Whether a new night starts at once and does not repeat, so that any time zone will do."""
        assert self.day is not None
        day = parse_day(self.day, local(self.typed_at, "UTC").date())
        return is_now(self.time) and (self._repeat is Repeat.ONCE if self.repeat else day.is_once)

    def read(self, now: float) -> Recurrence:
        """Parse the typed choices into the recurrence of a new night."""
        assert self.day is not None and self.timezone is not None
        zone = parse_zone(self.timezone)
        named = parse_day(self.day, local(self.typed_at, zone).date())
        recurrence = self._read_with(named, zone, now)
        if named.on and not named.is_once and self.repeat is None:
            weekly = f"Every {WEEKDAYS[recurrence.first.weekday()]} from then on"
            raise Ambiguous(
                f"Is the night only on {spelled(recurrence.first)}, or does it repeat?",
                [
                    Reading("Once", {"repeat": Repeat.ONCE}),
                    Reading(weekly, {"repeat": Repeat.WEEKLY}),
                ],
            )
        return recurrence

    def _read_with(self, named: Day, zone: str, now: float) -> Recurrence:
        assert self.time is not None
        typed_at = local(self.typed_at, zone)
        if is_now(self.time) and self.starting is None:
            at = time(typed_at.hour, typed_at.minute)
            just_before = moment_of(typed_at.date(), at, zone) - 1  # so that it has not passed
            recurrence = recur(named, at, zone, self._repeat, None, just_before)
            if recurrence.first == typed_at.date():
                return recurrence
        day, at = read_start(named, without_zone(self.time, zone, now), typed_at)
        first = None
        if self.starting is not None:
            first = parse_date(self.starting, typed_at.date(), "starting")
        return _recur(day, at, zone, self._repeat, day.on if first == named.on else first, now)

    def over(self, old: Recurrence, next_day: date | None, now: float) -> Recurrence:
        """A copy of the `old` recurrence with the host's choices applied.

        Unless the host typed a date, it keeps its starting date, and a fortnightly night stays in
        the same weeks. `next_day` is the date of the next night under `old`.
        """
        zone = old.zone if self.timezone is None else parse_zone(self.timezone)
        typed_at = local(self.typed_at, zone)
        typed_time = self.time and without_zone(self.time, zone, now)
        day = same_day = Day(old.first.weekday(), old.nth)
        at = old.at
        if self.day is not None:
            named = parse_day(self.day, typed_at.date())
            day, at = read_start(named, typed_time or unambiguous(old.at), typed_at)
        elif typed_time is not None:
            next_date = Day.of(next_day) if next_day and not old.nth else None
            at = read_new_time(same_day, old.at, typed_time, typed_at, next_date)
        repeat = self._repeat or implied_repeat(day) or old.repeat
        if (day.weekday, day.nth, day.on, repeat) == (same_day.weekday, old.nth, None, old.repeat):
            return replace(old, at=at, zone=zone)
        first = next_day or old.first
        if self.day is None:
            nth = nth_of(first) if repeat is Repeat.MONTHLY else None
            return Recurrence(repeat, first, at, zone, nth, old.starting)
        new = _recur(day, at, zone, repeat, None, now)
        return new if day.on else _keeping_start(new, old, first, now)

    @property
    def _repeat(self) -> Repeat | None:
        return Repeat(self.repeat) if self.repeat else None


def _keeping_start(new: Recurrence, old: Recurrence, next_day: date, now: float) -> Recurrence:
    """The new recurrence, with its first date put off to agree with the old one.

    A change of weekday must not start the nights before the host's starting date, swap the weeks of
    a fortnightly night, or bring a single night into an earlier week.
    """
    starting = None if old.repeat is Repeat.ONCE else old.starting
    earliest = starting or date.min
    if old.repeat is new.repeat is Repeat.FORTNIGHTLY:
        first = new.in_week_of(next(old.ahead(now)))
    elif old.repeat is Repeat.ONCE:
        first = max(new.first, new.in_week_of(next_day))
    else:
        first = next_weekday(max(new.first, earliest), new.first.weekday())
    ahead = replace(new, first=first).ahead(now)
    return replace(new, first=next(day for day in ahead if day >= earliest), starting=starting)


def _recur(
    day: Day, at: time, zone: str, repeat: Repeat | None, starting: date | None, now: float
) -> Recurrence:
    # An answer may replace the day, whose words may be what settled the time.
    with already_settled(day=str(day), time=unambiguous(at)):
        return recur(day, at, zone, repeat, starting, now)
