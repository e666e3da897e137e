"""Answering an invitation, and joining or leaving a night."""

from contextlib import suppress
from dataclasses import replace

from discord import Interaction

from bot.club.core.errors import Refusal
from bot.club.nights import lifecycle, night_seating, planning
from bot.club.nights.state import Answer, Night, Stage
from bot.club.players import registration
from bot.store.players import Player
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import reply
from cogs.common.screens import Screen, rows
from cogs.common.threads import why_no_threads
from cogs.nights import wording
from cogs.nights.choosing import clicked_night
from cogs.nights.status import join_button
from cogs.nights.table_channels import NightTableChannels
from cogs.tables.seats import Seats, leaving_screen

_THANKS = {
    Answer.GOING: "You are going. Nothing is charged until you click Join on the night.",
    Answer.MAYBE: "You are a maybe. You can change that, or just Join on the night.",
    Answer.CANT: "Another time, then. If plans change, you can still Join on the night.",
}


class NightControls(Cog):
    def __init__(self, bot: PokerBot, seats: Seats, table_channels: NightTableChannels) -> None:
        super().__init__(bot)
        self._seats, self._table_channels = seats, table_channels

    async def _current_id(self, night_id: int) -> int:
        """The id of the night that a button made for `night_id` now stands for.

        A date that was skipped and brought back has a new night, but its old reminders remain.
        """
        old = await self.club.nights.find(night_id)
        if old.stage is not Stage.CALLED_OFF:
            return night_id
        for night in self.club.nights.values():
            if (night.schedule, night.day) == (old.schedule, old.day) and not night.is_over:
                return night.id
        raise Refusal("That date is off. `/night list` shows the next.")

    @route("rsvp")
    async def answer(self, interaction: Interaction, night_id: int, given: Answer) -> None:
        night = clicked_night(self.club, interaction, await self._current_id(night_id))
        # A reminder keeps its buttons after the night has opened.
        if night.stage is Stage.OPEN and not night.tournament and not night.is_ending:
            await reply(interaction, Screen("The night has begun.", rows([join_button(night)])))
            return
        async with self.club.change() as change:
            player = await registration.enrol(change, access.person(interaction))
            planning.answer(change.draft(Night, night.id), player, given)
        await reply(interaction, _THANKS[given])

    @route("night-join")
    async def join(
        self,
        interaction: Interaction,
        night_id: int,
        times_raised: int,
        *,
        amount: int | None = None,
    ) -> None:
        """Seat the asker at the night, or put them on its waiting list.

        `times_raised` is how often the stakes had risen when the button was made. The join is
        refused if they have risen since. `amount` is the buy-in in chips, if the asker chose one.
        """
        clicked_night(self.club, interaction, night_id)
        async with self.club.change() as change:
            night = change.draft(Night, night_id)
            if times_raised != night.times_raised:
                raise Refusal(
                    f"Tonight's game has changed to {wording.game(night.plan)}. "
                    "If that suits you, press **Join** on the night's message."
                )
            player = await registration.enrol(change, access.person(interaction))
            # A manager may have allowed threads since we last tried.
            if not why_no_threads(interaction.channel, interaction.app_permissions):
                night.no_threads = None
            await lifecycle.join(change, night, player, amount)
            if not player.welcomed:
                await change.save_player(replace(player, welcomed=True))
        if player.id in night.waiting:
            # If this fails it is tried again, and they are mentioned at their seat then.
            with suppress(*DISCORD_FAILURES):
                await self._table_channels.make_threads(night_id)
        await self._greet(interaction, self.club.nights.get(night_id, night), player)

    async def _greet(self, interaction: Interaction, night: Night, player: Player) -> None:
        table = night_seating.table_of(self.club.tables.values(), night, player.id)
        if table and (seat := table.seat_of(player.id)):
            where = "" if table.channel == interaction.channel_id else f", in <#{table.channel}>,"
            text = f"You are at **{table.name}**{where} with **{table.behind(seat):,}** chips."
        elif table:
            number = table.waiting.index(player.id) + 1
            text = f"Every seat is taken. You are number {number} on the waiting list."
        elif player.id in night.waiting:
            text = "I will seat you, take your buy-in and mention you as soon as a table opens."
        else:
            raise Refusal("I could not seat you. The channel says why.")
        if player.welcomed and table and table.channel != interaction.channel_id:
            # A private panel belongs in the table's own thread, where My hand opens it.
            await reply(interaction, text)
        else:
            table_here = table.id if table and table.channel == interaction.channel_id else 0
            await self._seats.greet(interaction, table_here, night.plan.options, player, text)

    @route("night-leave")
    async def leave(self, interaction: Interaction, night_id: int) -> None:
        clicked_night(self.club, interaction, night_id)
        player = await access.find_player_id(self.club, interaction)
        async with self.club.change() as change:
            night = change.draft(Night, night_id)
            await lifecycle.leave(change, night, player)
        if table := night_seating.table_of(self.club.tables.values(), night, player):
            await reply(interaction, leaving_screen(table, player))
        else:
            await reply(
                interaction, "You have left. Any chips at your seat are back in your wallet."
            )
