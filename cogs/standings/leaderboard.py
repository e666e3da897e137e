"""/leaderboard, and its pages and menus."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from discord import Interaction, app_commands

from bot.club.standings.leaderboard import Measure, usual_measure
from bot.errors import Malformed
from bot.store.standings.tallies import TOURNAMENT
from cogs.common.access import find_player, guild_of
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.paging import show_own_copy
from cogs.common.replies import picked, reply
from cogs.common.screens import Button, Menu, Screen, UnknownControl, control_id, rows
from cogs.standings import periods
from cogs.standings.leaderboard_page import MY_PAGE, Query, page_of
from cogs.standings.wording import DAILY_MEASURES, MEASURES, PLAYED

_MOST_HANDS = 1_000_000
_MENU_NIGHTS = 5
_RANKED_BY = {key.value: name for key, name in MEASURES.items()} | DAILY_MEASURES


def page_id(query: Query, page: int, route_name: str = "standings") -> str:
    period, game = periods.code(query.period), query.game or ""
    return control_id(route_name, period, query.measure, game, query.least_hands or 0, page)


def standings_button(query: Query) -> Button:
    return Button("Standings", page_id(query, 1))


class Leaderboard(Cog):
    def __init__(
        self, bot: PokerBot, daily_screen: Callable[[Interaction, str, bool], Awaitable[Screen]]
    ) -> None:
        """`daily_screen` makes a leaderboard of the daily deals.

        It takes the interaction, a key of `DAILY_MEASURES`, and whether the message is private.
        """
        super().__init__(bot)
        self._daily_screen = daily_screen

    @app_commands.command(description="Show who is winning in this server")
    @app_commands.describe(
        by="What to rank by (default: net winnings)",
        period="A season, a night, the latest session or all time (default: this season)",
        game="Only one game",
        min_hands="For win rate: the least hands that earn a place",
        private="Show it only to you",
    )
    @app_commands.choices(
        by=[app_commands.Choice(name=name, value=key) for key, name in _RANKED_BY.items()],
        game=[app_commands.Choice(name=name, value=key) for key, name in PLAYED.items()],
    )
    @app_commands.autocomplete(period=periods.complete)
    async def leaderboard(
        self,
        interaction: Interaction,
        by: str | None = None,
        period: app_commands.Range[str, 1, 100] | None = None,
        game: str | None = None,
        min_hands: app_commands.Range[int, 1, _MOST_HANDS] | None = None,
        private: bool = False,
    ) -> None:
        if by in DAILY_MEASURES:
            if period or game or min_hands:
                raise Malformed(
                    "The daily deals belong to no season or game, so leave out the other options. "
                    "**Earlier day** shows past results."
                )
            screen = await self._daily_screen(interaction, by, private)
            await reply(interaction, screen, public=not private)
            return
        club, guild = self.club, guild_of(interaction)
        when = await (periods.read(club, guild, period) if period else periods.usual(club, guild))
        measure = Measure(by) if by else await usual_measure(club.database.reader, when, game)
        screen = await self._screen(interaction, Query(when, measure, game, min_hands), private)
        await reply(interaction, screen, public=not private)

    @route("standings")
    async def turn_page(
        self, interaction: Interaction, period: str, by: str, game: str, least: int, page: int
    ) -> None:
        if by in DAILY_MEASURES:
            await reply(interaction, await self._daily_screen(interaction, by, True))
            return
        if by not in MEASURES or game not in ("", *PLAYED):
            raise UnknownControl
        when = await periods.decode(self.club, guild_of(interaction), period)
        query = Query(when, Measure(by), game or None, least or None, page)
        # A public leaderboard stays as it was posted; whoever browses gets a copy of their own.
        await show_own_copy(interaction, await self._screen(interaction, query, private=True))

    @route("standings by")
    async def pick_measure(
        self, interaction: Interaction, period: str, by: str, game: str, least: int, page: int
    ) -> None:
        await self.turn_page(interaction, period, "".join(picked(interaction)), game, least, page)

    @route("standings of")
    async def pick_period(
        self, interaction: Interaction, period: str, by: str, game: str, least: int, page: int
    ) -> None:
        await self.turn_page(interaction, "".join(picked(interaction)), by, game, least, page)

    async def _screen(self, interaction: Interaction, query: Query, private: bool) -> Screen:
        # A wallet belongs to no one game, and points only to tournaments.
        if query.measure is Measure.CHIPS or (
            query.measure is Measure.POINTS and query.game != TOURNAMENT
        ):
            query = replace(query, game=None)
        viewer = await find_player(self.club, interaction)
        page = await page_of(self.bot, query, viewer.id if viewer else None, private)
        paging = [
            *page.listed.buttons(lambda index: page_id(query, index + 1)),
            Button("My place", page_id(query, MY_PAGE)) if page.listed.count > 1 else None,
        ]
        by_code: dict[str, str] = {}
        for name, period in (
            await periods.named(self.club, query.period.guild, _MENU_NIGHTS)
        ).items():
            by_code.setdefault(periods.code(period), name)
        whens = tuple((name, code) for code, name in by_code.items())[: periods.MOST_CHOICES]
        measures = tuple((name, key) for key, name in _RANKED_BY.items())
        return Screen(
            page.text,
            rows(
                paging,
                [Menu("Rank by…", page_id(query, 1, "standings by"), measures)],
                [Menu("Period…", page_id(query, 1, "standings of"), whens)],
            ),
            page.picture,
        )
