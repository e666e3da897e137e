"""The server's usual table: its part in the settings panel."""

from discord import Interaction

from bot.club.club import Club
from bot.club.servers import editing
from bot.club.servers.settings import ServerSettings, settings_of
from bot.club.tables.options import TableOptions
from cogs.common import access
from cogs.common.screens import Button, control_id
from cogs.game_settings.forms import SettingsRequest
from cogs.game_settings.panel import Page, SettingsOwner
from cogs.game_settings.setting import Kind, Values
from cogs.servers.setup_pages import Step


def _buy_in_warning(settings: ServerSettings) -> str:
    if settings.table.buy_in <= settings.starting_chips:
        return ""
    return (
        f"⚠ New players start with {settings.starting_chips:,} chips, less than this buy-in. "
        "**Chips**, in `/server show`, changes that."
    )


class UsualTableSettings(SettingsOwner):
    """There is one in each server, so it has no use for a number."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def page(self, interaction: Interaction, number: int) -> Page:
        table = self._club.settings(access.guild_of(interaction)).table
        reset = Button("Reset to the bot's defaults", control_id("reset-defaults"))
        return Page(
            "This server's usual table",
            Values(Kind.USUAL_TABLE, table),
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
