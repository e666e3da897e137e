"""The recap of a table, or of all the tables of a night."""

from dataclasses import replace

from bot.club.club import Club
from bot.club.standings import moments
from bot.club.standings.leaderboard import Measure, Period, Standing, standings
from bot.store.standings import seasons, sessions
from bot.store.standings.sessions import Session, Stake
from cogs.common.bot import PokerBot
from cogs.common.screens import Button, Screen, rows
from cogs.common.text import MAX_TEXT, counted, dotted, lines, plain
from cogs.standings import wording
from cogs.standings.leaderboard import standings_button
from cogs.standings.leaderboard_page import Query, page_of, usual_query
from cogs.standings.recap import Heading, Recap
from cogs.tables.solo import my_decisions_button

# Room for the note that is added when Discord refuses the picture.
_SPARE = 150
_SEASON_LEADERS = 5


async def table_recap(bot: PokerBot, session: Session) -> Screen:
    query = await _season_query(bot.club, session)
    return await _recap(bot, session, "Table recap", query, "")


async def night_recap(bot: PokerBot, event: tuple[str, int], name: str) -> Screen:
    """A night's recap, which ends with the season's standings if the night counts for them."""
    club = bot.club
    session = await sessions.find(club.database.reader, event)
    if session is None or session.played_at is None:
        return Screen(f"**{plain(name)}** is over. No hands were played for chips.")
    query = await _season_query(club, session)
    ranked = await standings(club.database.reader, query.period, query.measure)
    leaders = ranked[:_SEASON_LEADERS]
    season_text = await _season_text(club, query, leaders) if session.counts else ""
    if session.kind != "tournament":
        return await _recap(bot, session, name, query, season_text)
    # The tournament has just posted its own recap, so only the season is left to tell.
    picture = (await page_of(bot, query)).picture_beside(leaders) if session.counts else None
    text = lines(_first_line(name, session, query), season_text)
    return Screen(text, rows(_buttons(session, query)), picture)


async def _recap(
    bot: PokerBot, session: Session, title: str, query: Query, season_text: str
) -> Screen:
    club = bot.club
    sql, period = club.database.reader, Period(session.guild, session=session)
    ranked = await standings(sql, period, Measure.NET)
    recap = await Recap.of_standings(
        club, period, ranked, Measure.NET, await moments.of_session(sql, session)
    )
    first_line = _first_line(title, session, query)
    ending = lines(recap.moments_text(), season_text)
    results = await _results(club, session, ranked)
    room = MAX_TEXT - _SPARE - len(lines(first_line, ending))
    listing, is_cut = wording.fitted(results, room, "in the file")
    untold = [one.player for one in ranked[listing.count("\n") :]] if is_cut else []
    date = wording.day(session.began_at, club.settings(session.guild).zone)
    subtitle = dotted(date, counted(len(ranked), "player"), counted(session.hands, "hand"))
    screen = recap.screen(
        bot,
        Heading(title, subtitle, "Game night"),
        lines(first_line, listing, ending),
        _buttons(session, query),
        untold,
    )
    return replace(screen, files=(("results.txt", wording.as_file(results)),)) if is_cut else screen


async def _season_query(club: Club, session: Session) -> Query:
    """The query for the season's leaderboard, whose arrows show what this session changed."""
    season = await seasons.by_id(club.database.reader, session.season)
    return await usual_query(club, Period(session.guild, season, movement_from=session))


def _first_line(title: str, session: Session, query: Query) -> str:
    counts = f"counts for season {query.period.season_number}"
    return dotted(
        f"**{plain(title)}**",
        counted(session.hands, "hand"),
        counts if session.counts else "does not count for the season",
    )


async def _season_text(club: Club, query: Query, leaders: list[Standing]) -> str:
    people = await club.look_up(one.player for one in leaders)
    by_points = " · tournament points" if query.measure is Measure.POINTS else ""
    return lines(
        f"\n**Season {query.period.season_number}**{by_points}",
        *wording.standing_lines(leaders, people, query.measure),
    )


def _buttons(session: Session, query: Query) -> list[Button | None]:
    return [standings_button(query) if session.counts else None, my_decisions_button(session.event)]


async def _results(club: Club, session: Session, ranked: list[Standing]) -> list[str]:
    """Everyone's place and result, and then those who sat down but were never dealt in."""
    stakes = await sessions.stakes(club.database.reader, session)
    placed = {one.player: one for one in ranked}
    players = [*placed, *(player for player in stakes if player not in placed)]
    people = await club.look_up(players)
    return [
        dotted(
            wording.standing_line(placed[player], people[player].name, Measure.NET)
            if player in placed
            else f"{plain(people[player].name)} **0**",
            _in_and_out(stakes[player]) if player in stakes else None,
        )
        for player in players
    ]


def _in_and_out(stake: Stake) -> str:
    times = f" ({counted(stake.buy_ins - 1, 'rebuy')})" if stake.buy_ins > 1 else ""
    return dotted(f"in {stake.bought:,}{times}", f"out {stake.cashed:,}")
