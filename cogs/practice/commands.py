"""/practice: a solo table with hints and the coach."""

from dataclasses import replace
from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.club.core.errors import Refusal
from bot.club.players import registration
from bot.club.tables import hosting, solo
from bot.club.tables.computers import LEVELS, level_of, load_strong
from bot.club.tables.options import Variant
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Chips, Closing, Table
from bot.poker.games import MAX_PLAYERS
from bot.store.players import NO_SERVER
from cogs.common import access
from cogs.common.cog import route
from cogs.common.replies import acknowledge
from cogs.common.text import counted
from cogs.game_settings.options import with_table_options
from cogs.game_settings.table_settings import BETTING, GAME
from cogs.tables.delivery import TableCog
from cogs.tables.wording import describe_games

_MOST_OPPONENTS = MAX_PLAYERS - 1


class Practice(TableCog):
    def start(self) -> None:
        self._loaded: set[Variant] = set()
        self.club.tables.follow(self._load_computers)

    def _load_computers(self, table: Table) -> None:
        """Load in the background what any strong computer players at the table need.

        `open` does that itself for a new practice table. This is for tables in channels, and for
        any table that is carried on after a restart.
        """
        options = table.chosen_options
        has_strong = any(s.player < 0 and level_of(s.player) == "strong" for s in table.seats)
        if has_strong and not self._loaded.issuperset(options.variants):
            self._loaded.update(options.variants)
            self.club.background.run(partial(load_strong, options))

    @app_commands.command(description="Play the computer now, by DM, with hints and a coach")
    @app_commands.describe(
        level="How well the computer plays; easy if you leave it out",
        opponents="How many computers; one if you leave it out",
    )
    @app_commands.choices(level=[Choice(name=level.capitalize(), value=level) for level in LEVELS])
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @with_table_options(GAME, BETTING)
    async def practice(
        self,
        interaction: Interaction,
        *,
        table: TableRequest,
        level: str = LEVELS[0],
        opponents: Range[int, 1, _MOST_OPPONENTS] = 1,
    ) -> None:
        await self.open(interaction, table, level, opponents)

    async def open(
        self,
        interaction: Interaction,
        table: TableRequest,
        level: str = LEVELS[0],
        opponents: int = 1,
        shows_hints: bool = False,
    ) -> None:
        guild = interaction.guild_id or NO_SERVER
        options = table.over(self.club.settings(guild).table)
        if level == "strong":
            await load_strong(options)  # the computers can move in the change that deals
        async with self.club.change() as change:
            player = await registration.register(change, access.person_in(guild, interaction.user))
            if guild == NO_SERVER:
                player = replace(player, by_dm=True, dm_channel=interaction.channel_id)
                await change.save_player(player)
            opened = await solo.start_practice(change, player, options, level, opponents)
            opened.shows_hints = shows_hints
        against = counted(opponents, f"{level} computer")
        about = (
            f"**Practice:** {describe_games(options)}, against {against}. "
            "Nothing counts and there is no clock, so stop whenever you like."
        )
        await self.delivery.show_solo_table(interaction, opened, about)

    @route("leave-practice")
    async def leave(self, click: Interaction, table_id: int) -> None:
        async with self.club.change() as change:
            table = change.draft(Table, table_id)
            is_own = table.is_solo and self.club.player(table.host).user == click.user.id
            if not is_own or table.chips is not Chips.PRACTICE:
                raise Refusal("That is not your practice table.")
            hosting.close_solo(table, Closing.HOST)
        await acknowledge(click)
