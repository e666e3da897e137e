"""The buttons that enter a player, take them out again, and find their seat."""

from dataclasses import replace

from discord import Interaction

from bot.club.core.errors import Refusal
from bot.club.players.registration import enrol
from bot.club.tournaments import entries, new_terms
from cogs.common import access
from cogs.common.cog import Cog, route
from cogs.common.replies import reply
from cogs.common.screens import Screen, rows
from cogs.tables.welcome import welcome
from cogs.tournaments.editing import editing
from cogs.tournaments.lobby import reentry_button


class TournamentEntries(Cog):
    @route("tournament-join")
    async def join(self, interaction: Interaction, number: int, times_raised: int) -> None:
        known = await access.find_player(self.club, interaction)
        seen = self.club.tournaments.get(number)
        if known and seen and entries.may_reenter(seen, known.id):
            # A second buy-in is paid only by the button that names its price.
            await self.my_table(interaction, number)
            return
        async with editing(self.club, interaction, number) as (change, tournament):
            if times_raised != tournament.times_raised:
                raise Refusal(
                    f"The buy-in has changed to {tournament.terms.buy_in:,}. "
                    "If that suits you, press **Join** in the lobby."
                )
            player = await enrol(change, access.person(interaction))
            await entries.enter(change, tournament, player)
            if not player.welcomed:
                await change.save_player(replace(player, welcomed=True))
        buy_in = tournament.terms.buy_in
        paid = f"You are in, for {buy_in:,} chips." if buy_in else "You are in."
        text = f"{paid} {entries.whereabouts(tournament, player.id)}"
        greeting = text if player.welcomed else welcome(text, 0, tournament.terms.table)
        await reply(interaction, greeting)

    @route("tournament-reenter")
    async def reenter(self, interaction: Interaction, number: int) -> None:
        async with editing(self.club, interaction, number) as (change, tournament):
            player = await enrol(change, access.person(interaction))
            await entries.reenter(change, tournament, player)
        buy_in = tournament.terms.buy_in
        paid = f"You are back in, for {buy_in:,} chips." if buy_in else "You are back in."
        await reply(interaction, f"{paid} {entries.whereabouts(tournament, player.id)}")

    @route("tournament-agree")
    async def agree(self, interaction: Interaction, number: int, times_changed: int) -> None:
        player = await access.find_player_id(self.club, interaction)
        async with editing(self.club, interaction, number) as (_, tournament):
            new_terms.agree(tournament, player, times_changed)
        await reply(interaction, "You have agreed to the new settings, and you stay in.")

    @route("tournament-leave")
    async def leave(self, interaction: Interaction, number: int) -> None:
        player = await access.find_player_id(self.club, interaction)
        async with editing(self.club, interaction, number) as (change, tournament):
            await entries.withdraw(change, tournament, player)
        refund = " Your buy-in is back in your wallet." if tournament.terms.buy_in else ""
        await reply(interaction, f"You have left the tournament.{refund}")

    @route("tournament-table")
    async def my_table(self, interaction: Interaction, number: int) -> None:
        player = await access.find_player_id(self.club, interaction)
        tournament = await self.club.tournaments.find(number)
        again = reentry_button(tournament) if entries.may_reenter(tournament, player) else None
        await reply(interaction, Screen(entries.whereabouts(tournament, player), rows([again])))
