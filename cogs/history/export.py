"""/export: the server's standings, results, ledger and hands as a zip file."""

import asyncio

from discord import Interaction, app_commands

from bot.club.core.errors import Refusal
from bot.club.history.archive import Contents, contents_that_may_fit, make_archive
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import reply
from cogs.common.screens import Screen
from cogs.common.text import lines

MAX_BYTES = 10_000_000  # within what Discord takes in any server
_HOLDS = {
    Contents.EVERYTHING: "Here are the standings, results and ledger as CSV, and every hand as "
    "PHH without its unshown cards.",
    Contents.SHEETS: "Here are the standings, results and ledger as CSV, without the hands.",
    Contents.STANDINGS: "Here are the standings alone, as CSV.",
}


def _other_way(guild: int) -> str:
    return f"Whoever runs the bot can get it with `tripledraw export FOLDER --server {guild}`."


def _too_large(guild: int) -> str:
    return f"The whole export is too large for Discord. {_other_way(guild)}"


class Exports(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._under_way: set[int] = set()
        self._one_at_a_time = asyncio.Lock()

    @app_commands.command(description="Managers: download the standings, ledger and hands")
    async def export(self, interaction: Interaction) -> None:
        access.require_manager(self.club, interaction)
        guild = access.guild_of(interaction)
        if guild in self._under_way:
            raise Refusal("This server's export is already being made. Try again in a minute.")
        self._under_way.add(guild)
        try:
            await self._send(interaction, guild)
        finally:
            self._under_way.remove(guild)

    async def _send(self, interaction: Interaction, guild: int) -> None:
        database = self.club.database.path
        contents = await contents_that_may_fit(database, guild, MAX_BYTES)
        waiting = "Making the export. It will appear here."
        if contents is not Contents.EVERYTHING:
            waiting = lines(_too_large(guild), "The part that fits will appear here.")
        token = await reply(interaction, waiting)
        async with self._one_at_a_time:
            made = await make_archive(database, guild, contents, MAX_BYTES)
        if made is None:
            await token.edit(Screen(_too_large(guild)))
            return
        contents, data = made
        text = lines(_HOLDS[contents], "" if contents is Contents.EVERYTHING else _too_large(guild))
        try:
            await token.edit(Screen(text, files=(("tripledraw-export.zip", data),)))
        except DISCORD_FAILURES:
            await token.edit(Screen(f"The upload failed: try again. {_other_way(guild)}"))
