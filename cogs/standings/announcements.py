"""The wording of the standings' announcements: recaps, a season's top places, and edits."""

from functools import partial
from typing import assert_never

from bot.club.standings import moments
from bot.club.standings.announcements import (
    Edited,
    Podium,
    StandingsAnnouncement,
    TableRecap,
    Worded,
)
from bot.club.standings.leaderboard import Measure, Period, Standing, standings
from bot.store.standings import edits, seasons, sessions
from bot.store.standings.edits import EditKind
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog
from cogs.common.screens import Button, Screen, rows
from cogs.common.text import lines, plain
from cogs.common.visibility import ChannelVisibility
from cogs.standings import wording
from cogs.standings.edit_wording import EditWords, champion_changes
from cogs.standings.edits import undo_id
from cogs.standings.leaderboard import standings_button
from cogs.standings.leaderboard_page import page_of, usual_query
from cogs.standings.recap import Heading, Recap
from cogs.standings.session_recap import table_recap

_PODIUM = 3
_PODIUM_ROOM = 400


class StandingsAnnouncements(Cog):
    def __init__(self, bot: PokerBot, visibility: ChannelVisibility) -> None:
        super().__init__(bot)
        self._visibility = visibility

    async def cog_load(self) -> None:
        self.bot.announcer.add_wording(StandingsAnnouncement, self.word)

    async def word(self, announcement: StandingsAnnouncement, guild: int) -> Screen | None:
        sql = self.club.database.reader
        match announcement:
            case TableRecap(session_id):
                session = await sessions.by_id(sql, guild, session_id)
                assert session
                return await table_recap(self.bot, session)
            case Podium():
                return await self._podium(announcement, guild)
            case Edited():
                return await self._edited(announcement, guild)
            case Worded(text, players):
                names = [plain(await self.club.name_of(player)) for player in players]
                return Screen(text.format(*names))
            case _:
                assert_never(announcement)

    async def _podium(self, podium: Podium, guild: int) -> Screen | None:
        sql, period = self.club.database.reader, await self._period(guild, podium.season)
        season, reset = period.season, podium.reset
        if season is None or season.ended_at is None:
            return None  # its end has been undone
        query = await usual_query(self.club, period)
        ranked = await standings(sql, period, query.measure)
        if not ranked and reset is None:
            return None
        points = await standings(sql, period, Measure.POINTS)
        ends = season.began_at, max(season.began_at, season.ended_at - 1)
        days = map(self.club.settings(guild).day_at, ends)
        dates = " to ".join(dict.fromkeys(f"{day.day} {day:%b %Y}" for day in days))
        is_visible = partial(self._visibility.is_seen_from, guild, podium.channel)
        told = await moments.of_season(sql, period, is_visible)
        recap = await Recap.of_standings(self.club, period, ranked, query.measure, told)
        text = lines(
            f"🏆 **Season {season.number} is over** · {dates}",
            await self._champions(ranked),
            await self._top(ranked, Measure.NET) if query.measure is Measure.NET else None,
            "**Tournament points**" if points else None,
            await self._top(points, Measure.POINTS),
            "Wallets carry over." if reset is None else f"Everyone starts again from {reset:,}.",
            f"-# {wording.TIE_RULE} `/leaderboard` keeps every season's standings.",
            recap.moments_text(),
        )
        end = await edits.undoable_end(sql, guild, season.id)
        undo = Button("Undo", undo_id(end.id)) if end and end.made_by else None
        untold = [one.player for one in ranked if one.rank > _PODIUM]
        heading = Heading(f"Season {season.number}", dates)
        return recap.screen(self.bot, heading, text, [standings_button(query), undo], untold)

    async def _champions(self, ranked: list[Standing]) -> str:
        people = await self.club.look_up(one.player for one in ranked if one.rank == 1)
        names = [people[player].name for player in sorted(people)]
        title = "Champion" if len(names) == 1 else "Champions"
        return f"{title}: **{wording.champions(names)}**" if names else ""

    async def _top(self, ranked: list[Standing], measure: Measure) -> str:
        top = [one._replace(movement=0) for one in ranked if one.rank <= _PODIUM]
        people = await self.club.look_up(one.player for one in top)
        return wording.fitted(wording.standing_lines(top, people, measure), _PODIUM_ROOM, "tied")[0]

    async def _edited(self, edited: Edited, guild: int) -> Screen | None:
        sql = self.club.database.reader
        edit = await edits.find(sql, guild, edited.edit)
        if edit is None:
            return None
        words = await EditWords.of(self.club, sql, edit)
        sentence = words.undone() if edited.undone else words.done()
        text = lines(
            f"{sentence} {words.wallet_note(edited)}".strip(),
            words.reason and f"Reason: {plain(words.reason)}",
            *await champion_changes(sql, edited),
        )
        if edited.undone:
            return Screen(text)
        if edit.made_by is None:
            text += "\n-# It is still played for wallet chips. A manager can have it count."
            return Screen(text, rows([Button("Count it", undo_id(edit.id))]))
        query = await usual_query(self.club, Period(guild, words.season))
        buttons = rows([standings_button(query), Button("Undo", undo_id(edit.id))])
        if edit.kind is not EditKind.IMPORT:
            return Screen(text, buttons)
        page = await page_of(self.bot, query)
        return Screen(lines(text, page.text), buttons, page.picture)

    async def _period(self, guild: int, season: int) -> Period:
        known = await seasons.of_server(self.club.database.reader, guild)
        return Period(guild, next((one for one in known if one.id == season), None))
