"""/poker call, which asks who wants a game, and the buttons with which people answer."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.club.calls import lifecycle
from bot.club.calls.state import Call
from bot.club.players import registration
from bot.club.tables.request import TableRequest
from bot.poker.games import MAX_PLAYERS
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.game_settings.options import with_table_options
from cogs.game_settings.table_settings import GAME, STAKES
from cogs.tables.wording import describe_games

_MOST_HOURS = 12.0


def _you_are_in(call: Call, player: int, opening: str = "You are in.") -> Screen:
    if call.is_answered:
        return Screen(f"{opening} That makes enough, and I will mention you all.")
    text = f"{opening} When {call.wanted} are in, a table opens and you are mentioned."
    label = "Cancel the call" if player == call.players[0] else "I'm out"
    return Screen(text, rows([Button(label, control_id("call-out", call.id))]))


class Calls(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self.subcommand: app_commands.Command[Any, ..., None] = app_commands.Command(
            name="call", description="Ask who is up for a game", callback=self.call
        )

    @app_commands.describe(
        players=f"How many players, you included; {lifecycle.USUAL_PLAYERS} if you leave it out",
        hours=f"How long to ask for; {lifecycle.USUAL_HOURS} if you leave it out",
    )
    @with_table_options(GAME, STAKES)
    async def call(
        self,
        interaction: Interaction,
        *,
        players: Range[int, 2, MAX_PLAYERS] = lifecycle.USUAL_PLAYERS,
        hours: Range[float, 0.1, _MOST_HOURS] = lifecycle.USUAL_HOURS,
        table: TableRequest,
    ) -> None:
        channel = access.channel_of(interaction)
        options = table.over(self.club.settings(access.guild_of(interaction)).table)
        self.bot.channels.reopen(channel)
        async with self.club.change() as change:
            player = await registration.register(change, access.person(interaction))
            if found := lifecycle.call_in(change, channel):
                call = change.draft(Call, found.id)
                await lifecycle.answer(change, call, player)
                games = describe_games(call.options)
                opening = f"This channel already has a call, for **{games}**, and you are in."
            else:
                access.require_may_open(self.club, interaction)
                access.require_channel_or_thread(self.club, interaction)
                call = await lifecycle.make(change, player, channel, options, players, hours)
                opening = "You are in."
        await reply(interaction, _you_are_in(call, player.id, opening))

    @route("call-in")
    async def answer(self, click: Interaction, call_id: int) -> None:
        async with self.club.change() as change:
            call = change.draft(Call, call_id)
            player = await registration.register(change, access.person(click))
            await lifecycle.answer(change, call, player)
        await reply(click, _you_are_in(call, player.id))

    @route("call-out")
    async def withdraw(self, click: Interaction, call_id: int) -> None:
        player = await access.find_player(self.club, click)
        async with self.club.change() as change:
            call = change.draft(Call, call_id)
            if player:
                lifecycle.withdraw(call, player.id)
        await update(click, "You are out." if call.is_active else "The call is cancelled.")
