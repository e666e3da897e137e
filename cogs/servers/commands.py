"""/server: what managers choose for their server."""

from dataclasses import replace

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.club import powers
from bot.club.club import Club
from bot.club.nights.editing import hand_over
from bot.club.server_deletion import delete_server, refuse_if_in_play
from bot.club.servers import editing
from bot.club.servers.settings import ServerSettings, settings_of
from bot.club.tables.options import TableOptions
from bot.store import server_deletion
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.failures import DISCORD_FAILURES, UNKNOWN_CHANNEL, code_of
from cogs.common.members import named_person
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.send_queue import Priority
from cogs.common.text import counted, lines, plain
from cogs.game_settings.forms import SettingsRequest
from cogs.game_settings.panel import GameSettings, Page, SettingsOwner
from cogs.game_settings.setting import OwnerKind, Values
from cogs.servers.announcements import SETTINGS_UNREADABLE, has_unreadable_settings
from cogs.servers.setup import require_manage_server
from cogs.servers.setup_pages import Step, page


def _buy_in_warning(settings: ServerSettings) -> str:
    if settings.table.buy_in <= settings.starting_chips:
        return ""
    return (
        f"⚠ New players start with {settings.starting_chips:,} chips, less than this buy-in. "
        "**Chips**, in `/server show`, changes that."
    )


class UsualTableSettings(SettingsOwner):
    """Connects the settings panel to the server's default settings for new tables.

    A server has only one set of those, so `number` is ignored.
    """

    def __init__(self, club: Club) -> None:
        self._club = club

    def page(self, interaction: Interaction, number: int) -> Page:
        table = self._club.settings(access.guild_of(interaction)).table
        reset = Button("Reset to the bot's defaults", control_id("reset-defaults"))
        return Page(
            "This server's usual table",
            Values(OwnerKind.USUAL_TABLE, table),
            "New tables, nights and tournaments start from it.",
            (
                Button("Back", control_id("setup", Step.SUMMARY)),
                reset if table != TableOptions() else None,
            ),
        )

    async def require_may_change(self, interaction: Interaction, number: int) -> None:
        access.require_manager(self._club, interaction)

    async def change(self, interaction: Interaction, number: int, request: SettingsRequest) -> str:
        guild = access.guild_of(interaction)
        async with self._club.change() as change:
            options = request.table.over(settings_of(change, guild).table)
            await editing.choose(change, guild, table=options)
        return _buy_in_warning(self._club.settings(guild))


class Server(Cog):
    server = app_commands.Group(name="server", description="This server's poker settings")

    def __init__(self, bot: PokerBot, settings_panel: GameSettings) -> None:
        super().__init__(bot)
        self._settings_panel = settings_panel

    @server.command(description="Managers: set the server up, step by step")
    async def setup(self, interaction: Interaction) -> None:
        access.require_manager(self.club, interaction)
        await self._show_page(interaction, Step.CHIPS)

    @server.command(description="See this server's settings, which managers can change")
    async def show(self, interaction: Interaction) -> None:
        await self._show_page(interaction, Step.SUMMARY)

    async def _show_page(self, interaction: Interaction, step: Step) -> None:
        guild = access.guild_of(interaction)
        is_manager = access.is_manager(self.club, interaction)
        screen = await page(self.club, guild, step, is_manager)
        if await has_unreadable_settings(self.club, guild):
            screen = replace(screen, text=lines(SETTINGS_UNREADABLE, screen.text))
        await reply(interaction, screen)

    @route("reset-defaults")
    async def reset_defaults(self, interaction: Interaction) -> None:
        access.require_manager(self.club, interaction)
        async with self.club.change() as change:
            await editing.choose(change, access.guild_of(interaction), table=TableOptions())
        await self._settings_panel.open(interaction, OwnerKind.USUAL_TABLE, 0)

    @server.command(description="Managers: keep someone from playing")
    @app_commands.describe(player="Who is barred")
    async def bar(self, interaction: Interaction, player: discord.User) -> None:
        name, nights = await self._set_barred(interaction, player, True)
        text = (
            f"{name} is barred, and keeps their chips. They give up any seat when its hand ends, "
            "or sit out in a tournament. `/server unbar` lets them back."
        )
        if nights:
            text += f" You now host {', '.join(map(plain, nights))}, which any manager can change."
        await reply(interaction, text)

    @server.command(description="Managers: let a barred player back")
    @app_commands.describe(player="Who may play again")
    async def unbar(self, interaction: Interaction, player: discord.User) -> None:
        name, _ = await self._set_barred(interaction, player, False)
        await reply(interaction, f"{name} may play again.")

    async def _set_barred(
        self, interaction: Interaction, user: discord.User, barred: bool
    ) -> tuple[str, list[str]]:
        """Bar or unbar someone. Return their name, and the names of nights they no longer host."""
        access.require_manager(self.club, interaction)
        person = named_person(interaction, user)
        asker = await access.asking(self.club, interaction)
        async with self.club.change() as change:
            await powers.set_barred(change, asker, person, barred)
            nights = await hand_over(change, person, access.person(interaction)) if barred else []
        return plain(person.name), nights

    # This is not under /server, because it is hidden from anyone without Manage Server, even the
    # host role, and Discord hides only whole commands.
    @app_commands.command(
        name="delete-server-data", description="Delete all that I hold about this server"
    )
    @app_commands.default_permissions(manage_guild=True)
    async def ask_to_delete(self, interaction: Interaction) -> None:
        guild = _server_to_delete(interaction)
        refuse_if_in_play(self.club, guild)
        stored = await server_deletion.stored(self.club.database.reader, guild)
        text = lines(
            "**Delete all of this server's poker data?** This cannot be undone.",
            f"- {counted(stored.players, 'player')} and {counted(stored.hands, 'hand')} go, with "
            "every wallet, season, result, bar and setting.",
            "- Messages already on Discord, and earlier exports and backups, do not change.",
            "-# `/export` gives you a copy first.",
        )
        choices = [
            Button("Delete everything", control_id("delete-server"), ButtonStyle.danger),
            Button("Cancel", control_id("keep-server")),
        ]
        await reply(interaction, Screen(text, rows(choices)))

    @route("delete-server")
    async def delete(self, interaction: Interaction) -> None:
        guild = _server_to_delete(interaction)
        await delete_server(self.club, guild)
        await update(interaction, "This server's poker data is deleted.")

    @route("keep-server")
    async def keep(self, interaction: Interaction) -> None:
        await update(interaction, "Nothing was deleted.")

    def start(self) -> None:
        self.when_channel_is_deleted(self._channel_deleted)

    async def _channel_deleted(self, channel: int) -> None:
        """Take a deleted channel off the list of channels where tables may open."""
        for settings in list(self.club.servers.values()):
            if channel in settings.table_channels:
                async with self.club.change() as change:
                    await editing.allow_channel(change, settings.id, channel, False)

    @Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:
            if not guild.unavailable:
                await self._look_for_deleted(guild)

    async def _look_for_deleted(self, guild: discord.Guild) -> None:
        """Find table channels that were deleted while the bot was not running.

        Discord is asked about any that is not cached, since it may be an archived thread.
        """
        for channel in self.club.settings(guild.id).table_channels:
            if guild.get_channel_or_thread(channel):
                continue
            await self.bot.send_queue.wait(Priority.TABLE)
            try:
                await self.bot.fetch_channel(channel)
            except DISCORD_FAILURES as error:
                if code_of(error) == UNKNOWN_CHANNEL:
                    self.bot.channels.note_deleted(channel)


def _server_to_delete(interaction: Interaction) -> int:
    require_manage_server(interaction, "delete this server's data")
    return access.guild_of(interaction)
