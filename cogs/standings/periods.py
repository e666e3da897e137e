"""Names, autocompletes and parses periods (a season, a session or all time), and encodes them."""

import re
from datetime import timedelta

from discord import Interaction, app_commands

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.standings import past_seasons
from bot.club.standings.leaderboard import Period
from bot.club.standings.seasons import up_to_date
from bot.errors import Malformed, quoted
from bot.store.standings import seasons, sessions, tallies
from bot.store.standings.seasons import Season
from bot.store.standings.sessions import Session
from cogs.common.access import guild_of
from cogs.common.bot import PokerBot
from cogs.standings.wording import day

MOST_CHOICES = 25
ALL_TIME = "All time"
THIS_SEASON = "This season"
_LAST_SEASON = "Last season"
_SESSION = "Latest session"
_NIGHT = "Latest night"
_NAMED_NIGHTS = 500
_SYNONYMS = {
    "all": ALL_TIME,
    "alltime": ALL_TIME,
    "ever": ALL_TIME,
    "season": THIS_SEASON,
    "current": THIS_SEASON,
    "current season": THIS_SEASON,
    "last": _LAST_SEASON,
    "previous season": _LAST_SEASON,
    "session": _SESSION,
    "latest": _SESSION,
    "last session": _SESSION,
    "night": _NIGHT,
    "tonight": _NIGHT,
    "last night": _NIGHT,
}
# The days that these words can mean, as days before today, the likeliest first. A night can run
# past midnight.
_DAYS_AGO = {"today": (0,), "tonight": (0, 1), "last night": (1, 0), "yesterday": (1,)}
_RECENT_SESSIONS = 200
_NOT_YET = {
    _LAST_SEASON: "No season has ended yet.",
    _SESSION: "Nobody has played here yet. `/poker open` starts a table.",
    _NIGHT: (
        f"No game night has been played yet. Choose **{_SESSION}** for the last table or "
        "tournament."
    ),
}


def _words(text: str) -> str:
    return " ".join(past_seasons.words(text))


def fits(name: str, typed: str) -> bool:
    """Whether every word that has been typed occurs in the name."""
    return all(word in _words(name) for word in _words(typed).split())


def session_title(club: Club, session: Session) -> str:
    kind = "Night" if session.night else "Tournament" if session.kind == "tournament" else "Table"
    return f"{kind} of {day(session.began_at, club.settings(session.guild).zone)}"


def title(club: Club, period: Period) -> str:
    if period.session:
        return session_title(club, period.session)
    return f"Season {period.season.label}" if period.season else ALL_TIME


async def named(club: Club, guild: int, nights: int = _NAMED_NIGHTS) -> dict[str, Period]:
    """The periods that exist, by name, the likeliest first.

    At most `nights` game nights are listed. If it is 0, there are only seasons and all time.
    """
    sql = club.database.reader
    known = await up_to_date(club, guild)
    found = {THIS_SEASON: Period(guild, known[-1]), ALL_TIME: Period(guild)}
    played = await sessions.latest(sql, guild, nights, nights=True)
    if nights and (latest := await sessions.latest(sql, guild)):
        found[_SESSION] = Period(guild, session=latest[0])
    if played:
        found[_NIGHT] = Period(guild, session=played[0])
    if len(known) > 1:
        found[_LAST_SEASON] = Period(guild, known[-2])
    found |= {f"Season {season.label}": Period(guild, season) for season in reversed(known)}
    for night in played:
        name = session_title(club, night)
        found[f"{name} ({night.ref})" if name in found else name] = Period(guild, session=night)
    return found


async def _played_on(club: Club, guild: int, days_ago: tuple[int, ...]) -> Session | None:
    """A session from the first of the days in `days_ago` that had any play.

    It is that day's game night if there was one, and otherwise its last session.
    """
    day_at = club.settings(guild).day_at
    recent = await sessions.latest(club.database.reader, guild, _RECENT_SESSIONS)
    for days in days_ago:
        wanted = day_at(club.clock.now()) - timedelta(days)
        played = [s for s in recent if wanted in (day_at(s.began_at), day_at(s.played_at or 0))]
        if played:
            return next((session for session in played if session.night), played[0])
    return None


async def read(club: Club, guild: int, typed: str, nights: int = _NAMED_NIGHTS) -> Period:
    words = _words(typed)
    if nights and words in _DAYS_AGO:
        if session := await _played_on(club, guild, _DAYS_AGO[words]):
            return Period(guild, session=session)
        if words not in _SYNONYMS:
            raise Refusal(
                f"Nobody has played {words}. Choose **{_SESSION}** for the last game played."
            )
    wanted = _SYNONYMS.get(words) or re.sub(r"^(?:s|season)? ?(\d+)$", r"season \1", words)
    for name, period in (await named(club, guild, nights)).items():
        if _words(name) in (_words(wanted), f"season {words}"):
            return period
    for name, why in _NOT_YET.items():
        if _words(name) == _words(wanted) and (nights or name == _LAST_SEASON):
            raise Refusal(why)
    example = _SESSION if nights else "Season 1"
    raise Malformed(
        f"This server has no period called {quoted(typed)}. "
        f"Pick one from the list, such as {THIS_SEASON}, {example} or {ALL_TIME}."
    )


async def read_season(club: Club, guild: int, typed: str | None) -> Season | None:
    """The season that was typed, which is this season by default, or None for all time."""
    return (await read(club, guild, typed or THIS_SEASON, nights=0)).season


async def usual(club: Club, guild: int) -> Period:
    """The default period: this season, or all time if only other seasons have results."""
    sql = club.database.reader
    period = Period(guild, (await up_to_date(club, guild))[-1])
    if await tallies.any_in(sql, period.span) or not await tallies.any_in(sql, Period(guild).span):
        return period
    return Period(guild)


def code(period: Period) -> str:
    """Write a period for a button's id, as `decode` reads it."""
    return "-".join(map(str, period.span)) if period.season or period.session else "all"


async def decode(club: Club, guild: int, written: str) -> Period:
    """Read a period from a button's id. A period of another server is refused."""
    sql = club.database.reader
    kind, _, number = written.partition("-")
    if kind == "all":
        return Period(guild)
    if kind == "season":
        for season in await seasons.of_server(sql, guild):
            if str(season.id) == number:
                return Period(guild, season)
    elif re.fullmatch("[0-9]{1,18}", number) and (
        session := await sessions.by_id(sql, guild, int(number))
    ):
        return Period(guild, session=session)
    raise Refusal("Those standings are not this server's, or are gone. Use `/leaderboard`.")


async def _complete(
    interaction: Interaction[PokerBot], typed: str, nights: int
) -> list[app_commands.Choice[str]]:
    names = await named(interaction.client.club, guild_of(interaction), nights)
    fitting = [name for name in names if fits(name, typed)]
    return [app_commands.Choice(name=name, value=name) for name in fitting[:MOST_CHOICES]]


async def complete(
    interaction: Interaction[PokerBot], typed: str
) -> list[app_commands.Choice[str]]:
    return await _complete(interaction, typed, _NAMED_NIGHTS)


async def complete_season(
    interaction: Interaction[PokerBot], typed: str
) -> list[app_commands.Choice[str]]:
    return await _complete(interaction, typed, 0)
