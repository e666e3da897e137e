"""The buttons and forms of the panel for a night's dates."""

from datetime import date
from functools import partial

from discord import Interaction

from bot.club.core.errors import Refusal
from bot.club.nights import series
from bot.club.nights.parsing.dates import Day
from bot.club.nights.parsing.times import MAX_TYPED, unambiguous
from bot.club.nights.recurrence import Repeat, local
from bot.club.nights.request import MAX_NAME, PlanRequest, RecurrenceRequest
from bot.club.nights.state import Answer, Schedule
from bot.club.servers.places import city_of
from bot.club.tables.request import TableRequest
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.questions import Questions, asks_if_ambiguous
from cogs.common.replies import ask, picked, reply, text_field, typed
from cogs.common.screens import Screen, UnknownControl, control_id
from cogs.common.text import lines
from cogs.nights import changes, checks, choosing, panels, wording
from cogs.tournaments.wording import duration

_optional_field = partial(text_field, required=False, max_length=MAX_TYPED)


def _day(ordinal: int) -> date:
    if not 1 <= ordinal < date.max.toordinal():
        raise UnknownControl
    return date.fromordinal(ordinal)


def _as_typed(schedule: Schedule) -> dict[str, str]:
    """The text that each field of the edit form opens with."""
    plan, recurrence = schedule.plan, schedule.recurrence
    first = recurrence.first
    is_once = recurrence.repeat is Repeat.ONCE
    return {
        "name": plan.name,
        "day": str(Day.of(first) if is_once else Day(first.weekday(), recurrence.nth)),
        "time": unambiguous(recurrence.at),
        "length": duration(plan.minutes) if plan.minutes else "none",
    }


def _changed_fields(interaction: Interaction, before: dict[str, str]) -> dict[str, str]:
    given = {name: text.strip() for name, text in typed(interaction).items() if name in before}
    return {name: text for name, text in given.items() if text not in ("", before[name])}


class NightDateControls(Cog):
    def __init__(self, bot: PokerBot, questions: Questions) -> None:
        super().__init__(bot)
        self.questions = questions

    async def _hosted(self, interaction: Interaction, schedule_id: int) -> Schedule:
        schedule = choosing.clicked_schedule(self.club, interaction, schedule_id)
        await access.require_host(self.club, interaction, schedule.plan.host, "night")
        return schedule

    async def _show(
        self, interaction: Interaction, schedule: Schedule, ordinal: int, note: str = ""
    ) -> None:
        day = None if ordinal == panels.NEXT_DATE else _day(ordinal)
        await self.show_panel(interaction, panels.date_panel(self.club, schedule, day, note))

    def _date_to_come(self, schedule: Schedule, ordinal: int) -> series.NightDate:
        if chosen := series.date_on(self.club, schedule, _day(ordinal), self.club.clock.now()):
            return chosen
        raise Refusal("That date has begun or gone by. `/night list` shows the next.")

    @route("night-dates")
    async def open(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        await self._show(interaction, await self._hosted(interaction, schedule_id), ordinal)

    @route("night-date")
    async def pick_date(self, interaction: Interaction, schedule_id: int) -> None:
        await self.open(interaction, schedule_id, int(picked(interaction)[0]))

    @route("night-ask-skip")
    async def ask_to_skip(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        """Skip a date, or ask the host to confirm first if anyone has said that they may come.

        Only a skip that notifies someone needs confirming, because a skip can be undone. `ordinal`
        is the date, as `date.toordinal` gives it.
        """
        schedule = await self._hosted(interaction, schedule_id)
        chosen = series.date_on(self.club, schedule, _day(ordinal), self.club.clock.now())
        if chosen and set(chosen.answers.values()) - {Answer.CANT}:
            await self.show_panel(interaction, panels.skip_question(schedule, chosen))
        else:
            await self.skip(interaction, schedule_id, ordinal)

    @route("night-skip")
    async def skip(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        await self._hosted(interaction, schedule_id)
        schedule, _ = await changes.skip(self.club, schedule_id, _day(ordinal))
        await self._show(interaction, schedule, ordinal)

    @route("night-unskip")
    async def bring_back(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        schedule = await self._hosted(interaction, schedule_id)
        if _day(ordinal) in schedule.skipped:
            await self._move(interaction, schedule_id=schedule_id, ordinal=ordinal)
        else:
            await self._show(interaction, schedule, ordinal)

    @route("night-ask-open")
    async def ask_to_open(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        schedule = await self._hosted(interaction, schedule_id)
        question = panels.open_now_question(schedule, self._date_to_come(schedule, ordinal))
        await self.show_panel(interaction, question)

    @route("night-open")
    async def open_now(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        await self._hosted(interaction, schedule_id)
        text = await changes.open_now(self.club, schedule_id, _day(ordinal))
        await self.show_panel(interaction, Screen(text))

    @route("night-move")
    async def ask_where_to(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        schedule = await self._hosted(interaction, schedule_id)
        chosen = self._date_to_come(schedule, ordinal)
        at = unambiguous(local(chosen.starts_at, schedule.recurrence.zone).time())
        await ask(
            interaction,
            f"Move {wording.date_of(schedule, chosen.starts_at)}",
            control_id("night-moved", schedule_id, ordinal),
            _optional_field("New day", "day", placeholder="Such as sat or 6 March"),
            _optional_field(_time_label(schedule, "New time"), "time", placeholder=f"Still {at}"),
        )

    @route("night-moved")
    async def move(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        if not (fields := _changed_fields(interaction, {"day": "", "time": ""})):
            raise Refusal("Nothing was moved. Give a new day, a new time, or both.")
        await self._move(interaction, schedule_id=schedule_id, ordinal=ordinal, **fields)

    @asks_if_ambiguous
    async def _move(
        self, interaction: Interaction, *, schedule_id: int, ordinal: int, **fields: str
    ) -> None:
        await self._hosted(interaction, schedule_id)
        day, time = fields.get("day"), fields.get("time")
        schedule, _ = await changes.move(
            self.club, schedule_id, _day(ordinal), day, time, self.questions.typed_at(interaction)
        )
        overlap = wording.overlap_warning(self.club, schedule, _day(ordinal))
        note = lines("Moved." if fields else "It is back on.", overlap)
        await self._show(interaction, schedule, ordinal, note)

    @route("night-edit")
    async def ask_what_changes(
        self, interaction: Interaction, schedule_id: int, ordinal: int
    ) -> None:
        schedule = await self._hosted(interaction, schedule_id)
        await checks.require_may_plan(self.club, interaction)
        now = _as_typed(schedule)
        fields = [
            text_field("Name", "name", default=now["name"], max_length=MAX_NAME),
            _optional_field("Day", "day", default=now["day"]),
            _optional_field(_time_label(schedule, "Time"), "time", default=now["time"]),
        ]
        if not schedule.plan.speed:
            fields.append(
                _optional_field("Length, such as 3h, or none", "length", default=now["length"])
            )
        form = control_id("night-edited", schedule_id, ordinal)
        await ask(interaction, "Edit the night", form, *fields)

    @route("night-edited")
    async def edit(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        schedule = await self._hosted(interaction, schedule_id)
        fields = _changed_fields(interaction, _as_typed(schedule))
        await self._edit(interaction, schedule_id=schedule_id, ordinal=ordinal, **fields)

    @asks_if_ambiguous
    async def _edit(
        self, interaction: Interaction, *, schedule_id: int, ordinal: int, **fields: str
    ) -> None:
        await self._hosted(interaction, schedule_id)
        request = PlanRequest(TableRequest(), fields.get("name"), length=fields.get("length"))
        # The form has no time zone or repeat, but the answer to a question can give one.
        given = map(fields.get, ("day", "time", "timezone", "repeat"))
        when = RecurrenceRequest(self.questions.typed_at(interaction), *given)
        schedule, notes = await changes.edit(self.club, interaction, schedule_id, request, when)
        await self._show(interaction, schedule, ordinal, lines("Changed.", notes))

    @route("night-ask-cancel")
    async def ask_to_cancel(self, interaction: Interaction, schedule_id: int, ordinal: int) -> None:
        schedule = await self._hosted(interaction, schedule_id)
        await self.show_panel(interaction, panels.cancel_question(schedule, ordinal))

    @route("night-cancel")
    async def cancel(self, interaction: Interaction, schedule_id: int) -> None:
        await self._hosted(interaction, schedule_id)
        schedule, text = await changes.cancel(self.club, schedule_id)
        is_public = checks.is_in_its_channel(interaction, schedule.plan)
        await self.show_panel(interaction, Screen("Cancelled." if is_public else text))
        if is_public:
            await reply(interaction, text, public=True)


def _time_label(schedule: Schedule, label: str) -> str:
    return f"{label}, in {city_of(schedule.recurrence.zone)}"
