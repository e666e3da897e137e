"""The words for what the standings announce: recaps, podiums and edits."""

from typing import assert_never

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
from cogs.common.cog import Cog
from cogs.common.screens import Button, Screen, rows
from cogs.common.text import lines, plain
from cogs.standings import wording
from cogs.standings.edit_wording import EditWords, champion_changes
from cogs.standings.edits import undo_id
from cogs.standings.leaderboard import page_id
from cogs.standings.leaderboard_page import Query, page_of, usual_query
from cogs.standings.recap import recap_of

_PODIUM = 3
_PODIUM_ROOM = 700


class StandingsAnnouncements(Cog):
    async def cog_load(self) -> None:
        self.bot.announcer.add_wording(StandingsAnnouncement, self.word)

    async def word(self, announcement: StandingsAnnouncement, guild: int) -> Screen | None:
        sql = self.club.database.reader
        match announcement:
            case TableRecap(session_id):
                session = await sessions.by_id(sql, guild, session_id)
                assert session
                return await recap_of(self.bot, session, "Table recap", with_season=False)
            case Podium(season, reset):
                return await self._podium(await self._period(guild, season), reset)
            case Edited():
                return await self._edited(announcement, guild)
            case Worded(text, players):
                names = [plain(await self.club.name_of(player)) for player in players]
                return Screen(text.format(*names))
            case _:
                assert_never(announcement)

    async def _podium(self, period: Period, reset: int | None) -> Screen | None:
        season = period.season
        if season is None or season.ended_at is None:
            return None  # its end has been undone
        query = await usual_query(self.club, period)
        page = await page_of(self.bot, query)
        if not page.standings and reset is None:
            return None
        points = await standings(self.club.database.reader, period, Measure.POINTS)
        moments = season.began_at, max(season.began_at, season.ended_at - 1)
        days = map(self.club.settings(period.guild).day_at, moments)
        dates = dict.fromkeys(f"{day.day} {day:%b %Y}" for day in days)
        text = lines(
            f"🏆 **Season {season.number} is over** · {' to '.join(dates)}",
            await self._top(page.standings, Measure.NET) if query.measure is Measure.NET else None,
            "**Tournament points**" if points else None,
            await self._top(points, Measure.POINTS),
            "Wallets carry over." if reset is None else f"Everyone starts again from {reset:,}.",
            f"-# {wording.TIE_RULE} `/leaderboard` keeps every season's standings.",
        )
        end = await edits.undoable_end(self.club.database.reader, period.guild, season.id)
        undo = Button("Undo", undo_id(end.id)) if end and end.made_by else None
        picture = page.picture_beside([one for one in page.standings if one.rank <= _PODIUM])
        return Screen(text, rows([_standings_button(query), undo]), picture)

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
        buttons = rows([_standings_button(query), Button("Undo", undo_id(edit.id))])
        if edit.kind is not EditKind.IMPORT:
            return Screen(text, buttons)
        page = await page_of(self.bot, query)
        return Screen(lines(text, page.text), buttons, page.picture)

    async def _period(self, guild: int, season: int) -> Period:
        known = await seasons.of_server(self.club.database.reader, guild)
        return Period(guild, next((one for one in known if one.id == season), None))


def _standings_button(query: Query) -> Button:
    return Button("Standings", page_id(query, 1))
