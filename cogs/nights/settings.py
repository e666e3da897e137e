"""Connects the settings panel to a schedule's future nights, and to a night that is open."""

from dataclasses import replace

from discord import Interaction

from bot.club.club import Club
from bot.club.nights import editing
from bot.club.nights.lifecycle import terms_of
from bot.club.nights.recurrence import Repeat
from bot.club.nights.request import PlanRequest, RecurrenceRequest
from bot.club.nights.state import Night, NightOver, Plan, Stage
from cogs.common import access
from cogs.common.text import plain
from cogs.game_settings.forms import SettingsRequest
from cogs.game_settings.panel import Page, SettingsOwner, settings_button
from cogs.game_settings.setting import OwnerKind, Values
from cogs.nights import changes, checks, choosing, panels
from cogs.nights.status import open_panel_button


def values_of(plan: Plan) -> Values:
    terms = terms_of(plan) if plan.speed else None
    return Values(
        OwnerKind.NIGHT, terms.table if terms else plan.options, terms, plan.has_chosen_seats
    )


async def _require_may_change(club: Club, interaction: Interaction, plan: Plan) -> None:
    await access.require_host(club, interaction, plan.host, "night")
    await checks.require_may_plan(club, interaction)


class NightSettings(SettingsOwner):
    def __init__(self, club: Club) -> None:
        self._club = club

    def page(self, interaction: Interaction, number: int) -> Page:
        schedule = choosing.clicked_schedule(self._club, interaction, number)
        buttons = [panels.dates_button(schedule, "Dates")]
        if tonight := panels.open_ring_night(self._club, schedule):
            buttons.append(settings_button(OwnerKind.OPEN_NIGHT, tonight.id, "Tonight's settings"))
        small_print = "A change applies to every date that has not opened."
        if schedule.recurrence.repeat is not Repeat.ONCE:
            small_print += (
                " To play something else on one date, such as a tournament, skip it under "
                "**Dates**, and use `/night schedule` for that date with `repeat` set to Once."
            )
        return Page(
            f"Settings of {plain(schedule.plan.name)}",
            values_of(schedule.plan),
            small_print,
            tuple(buttons),
        )

    async def require_may_change(self, interaction: Interaction, number: int) -> None:
        schedule = choosing.clicked_schedule(self._club, interaction, number)
        await _require_may_change(self._club, interaction, schedule.plan)

    async def change(self, interaction: Interaction, number: int, request: SettingsRequest) -> str:
        plan = PlanRequest(request.table, format=request.format, terms=request.terms)
        same_dates = RecurrenceRequest(self._club.clock.now())
        try:
            _, notes = await changes.edit(self._club, interaction, number, plan, same_dates)
        except changes.NothingChanged:
            return ""
        return notes


class OpenNightSettings(SettingsOwner):
    def __init__(self, club: Club) -> None:
        self._club = club

    def _night(self, interaction: Interaction, number: int) -> Night:
        night = choosing.clicked_night(self._club, interaction, number)
        if night.stage is not Stage.OPEN or night.tournament:
            raise NightOver
        return night

    def page(self, interaction: Interaction, number: int) -> Page:
        night = self._night(interaction, number)
        return Page(
            "Tonight's settings",
            Values(OwnerKind.OPEN_NIGHT, night.plan.options),
            "A change applies to each table from its next hand, and to no later date. "
            "If it costs more, the other players sit out until they accept.",
            (open_panel_button(night, "Back"),),
        )

    async def require_may_change(self, interaction: Interaction, number: int) -> None:
        await _require_may_change(self._club, interaction, self._night(interaction, number).plan)

    async def change(self, interaction: Interaction, number: int, request: SettingsRequest) -> str:
        asker = await access.asking(self._club, interaction)
        async with self._club.change() as change:
            night = change.draft(Night, number)
            table = replace(request.table, counts=night.plan.options.marked and asker.is_manager)
            plan = PlanRequest(table).over(night.plan)
            if plan != night.plan:
                await editing.change_settings(change, night, plan, asker.player or 0)
        return ""
