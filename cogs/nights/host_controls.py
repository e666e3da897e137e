"""The Manage button, and the buttons of the panel that it opens for an open night."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import Interaction

from bot.club import powers
from bot.club.core.change import Change
from bot.club.nights import lifecycle, reseating
from bot.club.nights.state import Night, NightOver, Stage
from cogs.common import access
from cogs.common.cog import Cog, route
from cogs.common.replies import picked
from cogs.nights import choosing, panels


class NightHostControls(Cog):
    async def _hosted(self, interaction: Interaction, night_id: int) -> Night:
        night = choosing.clicked_night(self.club, interaction, night_id)
        await access.require_host(self.club, interaction, night.plan.host, "night")
        return night

    @asynccontextmanager
    async def _changing(
        self, interaction: Interaction, night_id: int
    ) -> AsyncIterator[tuple[Change, Night]]:
        """Give the host a draft of the open night to change, and then show its panel again."""
        await self._hosted(interaction, night_id)
        async with self.club.change() as change:
            night = change.draft(Night, night_id)
            if night.stage is not Stage.OPEN:
                raise NightOver
            had_seat_change = night.swap or night.redraw
            yield change, night
            asks_for_seat_change = (night.swap or night.redraw) and not had_seat_change
            await lifecycle.update_tables(change, night)
        note = "Seats changed." if asks_for_seat_change else ""
        if night.swap or night.redraw:
            note = "Seats change when the hands in play end."
        await self.show_panel(interaction, panels.open_panel(self.club, night, note))

    @route("night-manage")
    async def manage(self, interaction: Interaction, night_id: int) -> None:
        night = await self._hosted(interaction, night_id)
        if night.tournament:
            raise choosing.NightIsTournament
        if night.is_ahead:
            screen = panels.date_panel(self.club, self.club.schedules[night.schedule], night.day)
        else:
            screen = panels.open_panel(self.club, night)
        await self.show_panel(interaction, screen)

    @route("night-extend")
    async def extend(self, interaction: Interaction, night_id: int) -> None:
        async with self._changing(interaction, night_id) as (_, night):
            lifecycle.extend(night)

    @route("night-pause")
    async def pause(self, interaction: Interaction, night_id: int) -> None:
        asker = await access.asking(self.club, interaction)
        async with self._changing(interaction, night_id) as (change, night):
            await powers.pause_night(change, asker, night)

    @route("night-resume")
    async def resume(self, interaction: Interaction, night_id: int) -> None:
        asker = await access.asking(self.club, interaction)
        async with self._changing(interaction, night_id) as (change, night):
            await powers.resume_night(change, asker, night)

    @route("night-ask-end")
    async def ask_to_end(self, interaction: Interaction, night_id: int) -> None:
        night = await self._hosted(interaction, night_id)
        await self.show_panel(interaction, panels.end_question(self.club, night))

    @route("night-orbit")
    async def last_orbit(self, interaction: Interaction, night_id: int) -> None:
        if not lifecycle.has_play(self.club, await self._hosted(interaction, night_id)):
            # With no hand to deal, the night would end at this tap.
            await self.ask_to_end(interaction, night_id)
            return
        async with self._changing(interaction, night_id) as (change, night):
            await lifecycle.call_last_orbit(change, night)

    @route("night-end")
    async def end_now(self, interaction: Interaction, night_id: int) -> None:
        async with self._changing(interaction, night_id) as (change, night):
            await lifecycle.stop(change, night)

    @route("night-redraw")
    async def redraw(self, interaction: Interaction, night_id: int) -> None:
        async with self._changing(interaction, night_id) as (change, night):
            lifecycle.require_running(night)
            reseating.ask_for_redraw(change, night)

    @route("night-swap")
    async def ask_who_swaps(self, interaction: Interaction, night_id: int) -> None:
        night = await self._hosted(interaction, night_id)
        await self.show_panel(interaction, panels.swap_question(self.club, night))

    @route("night-swap-pick")
    async def swap(self, interaction: Interaction, night_id: int, first: int, _menu: int) -> None:
        """Handle the pick of one of two players who are to swap seats.

        `first` is the player already picked, or 0 if there is none. `_menu` only keeps the ids of a
        big night's menus different, as Discord requires.
        """
        player = int(picked(interaction)[0])
        if not first:
            night = await self._hosted(interaction, night_id)
            await self.show_panel(interaction, panels.swap_question(self.club, night, player))
            return
        async with self._changing(interaction, night_id) as (change, night):
            lifecycle.require_running(night)
            reseating.ask_for_swap(change, night, (first, player))
