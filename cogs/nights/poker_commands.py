"""In a night's channel, `/poker join`, `leave`, `pause` and `resume` mean the whole night."""

from discord import Interaction

from bot.club import powers
from bot.club.club import Club
from bot.club.nights.state import Night, Stage
from cogs.common import access
from cogs.common.replies import reply
from cogs.nights import wording
from cogs.nights.controls import NightControls
from cogs.tables.commands import PokerHooks


class NightPokerCommands(PokerHooks):
    def __init__(self, club: Club, controls: NightControls) -> None:
        self._club, self._controls = club, controls

    def _night_here(self, interaction: Interaction, or_at_table: bool = False) -> Night | None:
        """The channel's open night, unless the channel has a table that is no part of it.

        With `or_at_table`, a night is also found from the thread of one of its tables.
        """
        channel = access.channel_of(interaction)
        table = self._club.table_in(channel)
        for night in self._club.nights.values():
            is_open = night.stage is Stage.OPEN and not night.tournament
            is_here = night.plan.channel == channel or (or_at_table and table)
            if is_open and is_here and (table is None or table.event == night.event):
                return night
        return None

    async def join(self, interaction: Interaction, amount: int | None) -> bool:
        # A table in the channel has its own Join, which also finds a seat when it is full.
        if self._club.table_in(access.channel_of(interaction)):
            return False
        if night := self._night_here(interaction):
            await self._controls.join(interaction, night.id, night.times_raised, amount=amount)
        return bool(night)

    async def leave(self, interaction: Interaction) -> bool:
        night = self._night_here(interaction)
        player = await access.find_player(self._club, interaction)
        if not (night and player and player.id in night.waiting):
            return False
        await self._controls.leave(interaction, night.id)
        return True

    async def pause(self, interaction: Interaction) -> bool:
        if not (night := self._night_here(interaction)):
            return False
        asker = await access.asking(self._club, interaction)
        async with self._club.change() as change:
            night = change.draft(Night, night.id)
            await powers.pause_night(change, asker, night)
        text = f"⏸ {wording.title(night.plan)} {wording.pause_of(night)} `/poker resume` plays on."
        await reply(interaction, text, public=True)
        return True

    async def resume(self, interaction: Interaction) -> bool:
        night = self._night_here(interaction, or_at_table=True)
        if not (night and night.paused_at):
            return False
        asker = await access.asking(self._club, interaction)
        if not powers.may_resume_night(self._club, asker, night):
            # They may still be in a paused hand, which anyone in it can resume.
            return False
        async with self._club.change() as change:
            await powers.resume_night(change, asker, change.draft(Night, night.id))
        await reply(interaction, "▶ Play goes on, at every table.", public=True)
        return True
