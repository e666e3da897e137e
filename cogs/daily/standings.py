"""The leaderboards of the daily deals: one day's results, and streaks."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from discord import Interaction

from bot.club.standings.leaderboard import Measure, Standing, ranks
from bot.store import daily as store
from bot.store.daily import Daily
from bot.store.standings.tallies import Tally
from card_images.leaderboard import MOST_ROWS, draw_leaderboard
from card_images.standings_scenes import LeaderboardScene
from cogs.common.access import find_player, guild_of
from cogs.common.cog import Cog, route
from cogs.common.paging import page_of_items, show_own_copy
from cogs.common.screens import Button, Drawing, Screen, control_id, rows
from cogs.common.text import counted, dotted, lines
from cogs.daily.commands import day_name, find_daily, play_button
from cogs.standings.leaderboard_page import picture_row
from cogs.standings.wording import DAILY_MEASURES, standing_line
from cogs.tables.solo import deals_button

_NOBODY = "Nobody yet. `/daily` deals today's five hands."


class _Leaderboard(NamedTuple):
    title: str
    subtitle: str
    ranked: list[Standing]
    written_as: Measure
    page_id: Callable[[int], str]


class DailyStandings(Cog):
    async def screen(self, interaction: Interaction, by: str, private: bool) -> Screen:
        """The first page of the leaderboard that `by` names, which is a key of DAILY_MEASURES.

        A day's leaderboard is for the latest day that anyone has played.
        """
        # A public message would call the asker "you" to everyone.
        viewer = await self._viewer(interaction) if private else None
        if by == "streak":
            return await self._streaks(interaction, viewer, 1)
        latest = await store.before(self.club.database.reader, guild_of(interaction), date.max)
        if latest is None:
            return Screen(lines("**Daily deals**", _NOBODY), rows([play_button()]))
        return await self._day(interaction, latest, viewer, 1)

    async def _viewer(self, interaction: Interaction) -> int | None:
        player = await find_player(self.club, interaction)
        return player.id if player else None

    @route("daily-standings")
    async def turn_day(self, click: Interaction, daily_id: int, page: int) -> None:
        daily, viewer = await find_daily(self.club, click, daily_id)
        await show_own_copy(click, await self._day(click, daily, viewer, page))

    @route("daily-streaks")
    async def turn_streaks(self, click: Interaction, page: int) -> None:
        await show_own_copy(click, await self._streaks(click, await self._viewer(click), page))

    async def _day(
        self, interaction: Interaction, daily: Daily, viewer: int | None, page: int
    ) -> Screen:
        sql = self.club.database.reader
        board = _Leaderboard(
            DAILY_MEASURES["daily"],
            day_name(daily) if daily.is_over else f"{day_name(daily)}, so far",
            [
                Standing(place, player, result, 0, Tally(), not is_finished)
                for place, player, result, is_finished in await store.placings(sql, daily.id)
            ],
            Measure.NET,
            lambda page: control_id("daily-standings", daily.id, page),
        )
        if interaction.guild_id is None:
            return await self._page(board, viewer, page, [deals_button(daily.id)])
        neighbours = {
            "Earlier day": await store.before(sql, daily.guild, daily.day),
            "Later day": await store.after(sql, daily.guild, daily.day),
        }
        others: list[Button | None] = [
            Button(label, control_id("daily-standings", other.id, 1))
            for label, other in neighbours.items()
            if other
        ]
        others.append(Button("Streaks", control_id("daily-streaks", 1)))
        actions = [play_button(), deals_button(daily.id) if daily.is_over else None]
        return await self._page(board, viewer, page, others, actions)

    async def _streaks(self, interaction: Interaction, viewer: int | None, page: int) -> Screen:
        guild = guild_of(interaction)
        today = self.club.settings(guild).day_at(self.club.clock.now())
        streaks = await store.streaks(self.club.database.reader, guild, today)
        board = _Leaderboard(
            DAILY_MEASURES["streak"],
            "Days in a row with all five deals played",
            [Standing(rank, p, streaks[p], 0, Tally()) for p, rank in ranks(streaks).items()],
            Measure.HANDS,
            lambda page: control_id("daily-streaks", page),
        )
        return await self._page(board, viewer, page, [play_button()])

    async def _page(
        self, board: _Leaderboard, viewer: int | None, number: int, *buttons: list[Button | None]
    ) -> Screen:
        ranked = board.ranked
        heading = dotted(f"**{board.title}**", board.subtitle)
        if not ranked:
            return Screen(lines(heading, _NOBODY), rows(*buttons))
        page = page_of_items(ranked, MOST_ROWS, number - 1)
        shown = page.items
        apart = [one for one in ranked if one.player == viewer and one not in shown]
        people = await self.club.look_up(one.player for one in shown + apart)
        drawn = [
            picture_row(self.bot, one, people, board.written_as, viewer) for one in shown + apart
        ]
        scene = LeaderboardScene(
            board.title,
            board.subtitle,
            tuple(drawn[: len(shown)]),
            drawn[-1] if apart else None,
            footer=page.label,
        )
        listed = (
            standing_line(one, people[one.player].name, board.written_as, one.player == viewer)
            for one in shown + apart
        )
        has_unfinished = any(one.is_unfinished for one in shown + apart)
        small_print = dotted(
            page.label,
            counted(len(ranked), "player"),
            "finished attempts rank first" if has_unfinished else None,
            "wallets and seasons are not affected",
        )
        paging = page.buttons(lambda index: board.page_id(index + 1))
        text = lines(heading, *listed, f"-# {small_print}")
        return Screen(text, rows(paging, *buttons), Drawing(draw_leaderboard, scene))
