"""Seasons played before the server had the bot, which a manager names when importing results."""

import re
from datetime import date, datetime

from bot.club.core.change import Change
from bot.club.servers.settings import settings_of
from bot.store.standings import seasons
from bot.store.standings.seasons import Season

MAX_NAME = 30
_YEAR = re.compile(r"(?<![0-9])(?:19[7-9]|20[0-9])[0-9](?![0-9])")


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def name_from(typed: str, today: datetime) -> str | None:
    """The typed text as the name of a season from before the bot, or None if it cannot be one.

    The name must hold a year, so that a typing mistake does not create a season.
    """
    if words(typed) == ["last", "year"]:
        return str(today.year - 1)
    name = " ".join(re.sub(r"(?i)\bseason\b", "", typed).split())
    year = _YEAR.search(name)
    is_plain = re.fullmatch(r"[^\W_](?:[^\W_]|[ /'–-])*", name) and len(name) <= MAX_NAME
    return name if is_plain and year and int(year[0]) <= today.year else None


async def find_or_add(change: Change, guild: int, name: str) -> Season:
    for season in await seasons.of_server(change.sql, guild):
        if words(season.label) == words(name):
            return season
    year, now = int(_YEAR.findall(name)[0]), int(change.now)
    began_at = settings_of(change, guild).midnight(date(year, 1, 1))
    number = min(0, await seasons.earliest_number(change.sql, guild) - 1)
    season_id = await seasons.add(change.sql, guild, number)
    season = Season(season_id, guild, number, began_at, ended_at=now, finalized_at=now, name=name)
    await change.save(change.put(season))
    return season
