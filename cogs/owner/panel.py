"""`/owner`: the private panel of the application's owner."""

import discord
from discord import ButtonStyle, Interaction, app_commands

from cogs.common.bot import PokerBot
from cogs.common.cog import Cog
from cogs.common.replies import acknowledge, reply
from cogs.common.screens import Button, Screen, rows
from cogs.common.standby import OWNER
from cogs.common.text import counted, lines
from cogs.owner.access import owner_control, owner_route, require_owner
from cogs.owner.backups import BY_DM, hands_in_play, wants_backups
from cogs.owner.copies import use_this_copy, why_stopped
from cogs.owner.restoring import Restoring
from cogs.owner.troubles import machine


class OwnerPanel(Cog):
    def __init__(self, bot: PokerBot, restoring: Restoring) -> None:
        super().__init__(bot)
        self._restoring = restoring

    @app_commands.command(name=OWNER, description="For the bot's owner: checks and backups")
    @app_commands.describe(restore="A backup to go back to. You are asked before anything changes")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def owner(
        self, interaction: Interaction, restore: discord.Attachment | None = None
    ) -> None:
        await acknowledge(interaction)
        await require_owner(self.bot, interaction)
        screen = await (self._restoring.question_about(restore) if restore else self._screen())
        await reply(interaction, screen)

    @owner_route("panel")
    async def show(self, interaction: Interaction) -> None:
        await self.show_panel(interaction, await self._screen())

    @owner_route("by-dm")
    async def set_backups_by_dm(self, interaction: Interaction, is_wanted: bool) -> None:
        await self.bot.remember(BY_DM, "yes" if is_wanted else "")
        await self.show_panel(interaction, await self._screen())

    async def _screen(self) -> Screen:
        standby = self.bot.standby
        checks = [
            Button("Check-up", owner_control("checkup")),
            Button("Audit", owner_control("audit")),
        ]
        back_up = Button("Back up", owner_control("back-up"), ButtonStyle.primary)
        restore = Button("Restore", owner_control("restore"))
        if standby.is_on:
            controls = rows([use_this_copy(standby)], checks, [back_up, restore])
            return Screen(why_stopped(self.bot), controls)
        by_dm = await wants_backups(self.club)
        text = lines(
            f"The bot runs on {machine()}, in {counted(len(self.bot.guilds), 'server')}, with "
            f"{counted(hands_in_play(self.club), 'hand')} in play.",
            "- **Check-up** looks at its disk, settings and permissions.",
            "- **Audit** checks that every chip is accounted for.",
            "- **Live test** tries in this channel what a game needs.",
            "- **Back up and stop** is for moving to another host.",
            f"Backups by DM after each night are **{'on' if by_dm else 'off'}**.",
        )
        turn = f"Turn backups by DM {'off' if by_dm else 'on'}"
        controls = rows(
            [*checks, Button("Live test", owner_control("live-test"))],
            [back_up, restore],
            [Button("Back up and stop", owner_control("ask-stop"))],
            [Button(turn, owner_control("by-dm", not by_dm))],
        )
        return Screen(text, controls)
