"""The seasons that an import goes into: finding them, and what the preview says of them."""

import re
from datetime import datetime

from dateutil.relativedelta import relativedelta
from discord import Interaction
from discord.app_commands import Choice

from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.standings import champions, past_seasons, season_dates, seasons
from bot.club.standings.imports import Destination, Match, Part
from bot.club.standings.leaderboard import Period, shown_totals
from bot.club.standings.sheets.dates import YEAR, Calendar
from bot.errors import Malformed, quoted
from bot.store.standings import seasons as stored_seasons
from bot.store.standings.seasons import Length
from bot.store.standings.tallies import Tally
from cogs.common.access import guild_of
from cogs.common.bot import PokerBot
from cogs.common.text import counted, first_few
from cogs.standings import periods, wording
from cogs.standings.edit_wording import champion_change

_MOST_SEASONS, _MOST_CHAMPION_NOTES = 8, 2


def _today(club: Club, guild: int) -> datetime:
    return datetime.fromtimestamp(club.clock.now(), club.settings(guild).zone)


async def read_destination(club: Club, guild: int, typed: str | None) -> Destination:
    name = past_seasons.name_from(typed or "", _today(club, guild))
    try:
        season = await periods.read_season(club, guild, name or typed)
    except (Malformed, Refusal):
        if name:
            return Destination(new_name=name)
        raise Malformed(
            f"This server has no season called {quoted(typed or '')}. Pick one from the list, or "
            f"name a new past season with its year, such as {_today(club, guild).year - 1}."
        ) from None
    if season is None or season.ended_at is None:
        return Destination(season)
    totals = await shown_totals(club.database.reader, Period(guild, season))
    names = {player.id: player.name for player in (await club.look_up(totals)).values()}
    return Destination(season, None, totals, names)


def label_of(into: Destination) -> str:
    """The name of the season that an import goes into, in a form that `read_destination` parses."""
    return into.new_name or (into.season.label if into.season else periods.ALL_TIME)


async def calendar_of(
    club: Club, guild: int, into: Destination, is_chosen: bool
) -> Calendar | None:
    """The calendar that divides an import's results among the seasons by their dates.

    It is None if the manager has chosen all time or a numbered season, which then takes every
    result.
    """
    past_name = into.new_name or (into.season.name if into.season else None)
    if is_chosen and not past_name:
        return None
    day_at = club.settings(guild).day_at
    first, *later = (s for s in await seasons.up_to_date(club, guild) if s.number > 0)
    # The first season began when the bot came, but it also takes the earlier results of that month
    # or quarter.
    length = (await stored_seasons.rules(club.database.reader, guild)).length
    months = 1 if length is Length.MONTHLY else 3
    began_on = season_dates.first_day(day_at(first.began_at), months) - relativedelta(months=months)
    starts = [(day_at(s.began_at), s.label) for s in later]
    years = [int(year) for year in YEAR.findall(past_name or "")]
    years += [years[0] + 1] if re.search(r"\d{4}[/–-]\d\d\b", past_name or "") else []
    return Calendar(
        day_at(club.clock.now()),
        ((began_on, first.label), *starts),
        label_of(into),
        tuple(range(min(years), max(years) + 1)) if years else (),
    )


async def complete_destination(interaction: Interaction[PokerBot], typed: str) -> list[Choice[str]]:
    club, guild = interaction.client.club, guild_of(interaction)
    offered = await periods.complete_season(interaction, typed)
    name = past_seasons.name_from(typed or "last year", _today(club, guild))
    if name and (await read_destination(club, guild, name)).new_name:
        new = Choice(name=f"{name} (a new past season)", value=name)
        return [*offered[: periods.MOST_CHOICES - 1], new]
    return offered


def _season_name(into: Destination) -> str:
    return f"a new past season, {into.new_name}" if into.new_name else f"season {label_of(into)}"


def describe_destination(parts: list[Part]) -> str:
    into = parts[0].into
    if len(parts) > 1:
        return f"{len(parts)} seasons and all time"
    if not into.season and not into.new_name:
        return "all time only"
    return f"{_season_name(into)}{',' if into.new_name else ''} and all time"


def destination_notes(parts: list[Part], matches: list[Match]) -> list[str]:
    """What a manager should know of the seasons before they press Import."""
    into = parts[0].into
    if len(parts) == 1 and into.season and into.season.ended_at is None:
        return ["If these are an earlier season's results, press **Change the season**."]
    notes = []
    if len(parts) > 1:
        labels = [f"season {label_of(into)}{' (new)' * bool(into.new_name)}" for into, _ in parts]
        notes.append(f"Their dates put them in {first_few(labels, _MOST_SEASONS)}.")
    champion_notes = list(filter(None, (_champion_note(part, matches) for part in parts)))
    champion_notes.sort(key=lambda note: not note.startswith("⚠️"))
    if (more := len(champion_notes) - _MOST_CHAMPION_NOTES) > 0:
        champion_notes[-more:] = [f"It also adds to {counted(more, 'other ended season')}."]
    return notes + champion_notes


def _champion_note(part: Part, matches: list[Match]) -> str:
    into, season = part.into, part.into.season
    if season is None or season.ended_at is None:
        return ""
    totals, names = dict(into.totals), dict(into.names)
    results = {result.name: result for result in part.results}
    for row, match in enumerate(matches, start=1):
        if result := results.get(match.result.name):
            # Someone who is not yet a player has no id.
            player = match.player.id if match.player else -row
            names.setdefault(player, (match.player or match.member or result).name)
            had = totals.get(player, Tally())
            totals[player] = Tally(net=had.net + result.net, points=had.points + result.points)
    was, now = ([names[p] for p in champions.leaders(each)] for each in (into.totals, totals))
    if was != now:
        return champion_change(season, was, now)
    return f"Season {season.label} has ended. Its champion stays {wording.champions(was)}."
