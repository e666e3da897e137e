"""Where a server's seasons stand, in words."""

from bot.club.club import Club
from bot.club.standings import champions
from bot.club.standings.leaderboard import Period, has_only_points, shown_totals, standings
from bot.club.standings.season_dates import due_at, is_in_future
from bot.club.standings.seasons import awaited_sessions, up_to_date
from bot.store.standings import guests, seasons, sessions
from bot.store.standings.seasons import Length, Season, SeasonRules
from cogs.common.screens import Button, Screen, rows
from cogs.common.text import counted, dotted, lines, plain, timestamp
from cogs.servers.season_rules import describe_rules
from cogs.standings import wording
from cogs.standings.leaderboard import page_id
from cogs.standings.leaderboard_page import usual_query

_LEADERS = 3
_PAST_SEASONS = 5


async def overview(club: Club, guild: int) -> Screen:
    sql = club.database.reader
    *past, season = await up_to_date(club, guild)
    rules = await seasons.rules(sql, guild)
    period = Period(guild, season)
    query = await usual_query(club, period)
    leaders = (await standings(sql, period, query.measure))[:_LEADERS]
    ranked_by = wording.MEASURES[query.measure].lower()
    people = await club.look_up(one.player for one in leaders)
    unlinked = sum(not guest.member for guest in await guests.of_server(sql, guild))
    text = lines(
        dotted(f"**Season {season.number}**", f"since {timestamp(season.began_at, 'D')}"),
        await _ending(club, season, rules),
        *wording.standing_lines(leaders, people, query.measure) or ["No results yet."],
        "\n**Past seasons**" if past else None,
        *[await _outcome(club, earlier) for earlier in reversed(past[-_PAST_SEASONS:])],
        f"⚠️ Season {past[-1].label} ended on a date that is still in the future. "
        "A manager can reopen it with `/season edits`."
        if past and _ended_in_future(club, past[-1])
        else None,
        f"-# {describe_rules(rules)}. Ranked by {ranked_by}. {wording.TIE_RULE}",
        f"-# {counted(unlinked, 'imported guest')}. `/season link` matches a guest to a member."
        if unlinked
        else None,
    )
    return Screen(text, rows([Button("Standings", page_id(query, 1))]))


async def _ending(club: Club, season: Season, rules: SeasonRules) -> str:
    if due := due_at(club, season):
        settings = club.settings(season.guild)
        if season.due_on and due != settings.midnight_in_zone(season.due_on):
            return f"Ends {timestamp(due, 'f')}, since the time zone has only just changed."
        return f"Ends {timestamp(due, 'f')} (midnight, {plain(settings.timezone)})."
    if rules.length is Length.NIGHTS:
        played = await sessions.nights_finished(club.database.reader, season.id)
        return f"Ends after {counted(max(1, rules.nights - played), 'more night')}."
    return "Ends when a manager uses `/season end`."


def _ended_in_future(club: Club, season: Season) -> bool:
    return not season.name and is_in_future(season.ended_at or 0, club.clock.now())


async def _outcome(club: Club, season: Season) -> str:
    sql, title = club.database.reader, f"Season {season.label}"
    if not season.finalized_at:
        waiting = await awaited_sessions(sql, season)
        return f"{title}: its final standings wait for {counted(waiting, 'game')} in progress"
    totals = await shown_totals(sql, Period(season.guild, season))
    if not (winners := champions.leaders(totals)):
        return f"{title}: no results"
    names = [one.name for one in (await club.look_up(winners)).values()]
    best = totals[winners[0]]
    result = wording.gain(best.net, best.points if has_only_points(totals) else 0)
    return f"{title}: 🏆 {wording.champions(names)} **{result}**"
