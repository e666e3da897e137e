"""Changing a server's settings."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.servers.settings import MAX_TABLE_CHANNELS, KeptDay, ServerSettings, settings_of
from bot.store import bank, daily, servers
from bot.store.standings.seasons import Season

# Two time zones can be this many dates apart.
_MOST_DAYS_APART = timedelta(days=2)


async def choose(change: Change, guild: int, **choices: Any) -> None:
    """Change a server's settings. Each keyword argument names a field of `ServerSettings`."""
    # A server's id is also the id of its @everyone role.
    if choices.get("host_role") == guild:
        raise Refusal(
            "`@everyone` cannot be the host role, since every member could then grant chips. "
            "Choose a role that only your hosts have."
        )
    await servers.add(change.sql, guild)
    await servers.set_told(change.sql, guild, False)
    settings = settings_of(change, guild)
    if choices.get("timezone", settings.timezone) != settings.timezone:
        choices["kept_day"] = await _day_to_keep(change, settings)
    change.put(replace(settings, **choices))


async def _day_to_keep(change: Change, settings: ServerSettings) -> KeptDay | None:
    """Today's start and end, if they must stay fixed when the time zone changes, or else None.

    They must if daily deals, a streak, a refill or a season's end depend on when today ends.
    """
    sql, guild, today = change.sql, settings.id, settings.day_at(change.now)
    due_dates = [s.due_on for s in change.all(Season) if s.guild == guild and s.ended_at is None]
    is_in_use = (
        any(due and due <= today + _MOST_DAYS_APART for due in due_dates)
        or await daily.after(sql, guild, today - _MOST_DAYS_APART - timedelta(days=1))
        or await bank.any_refill_since(sql, guild, settings.midnight(today - timedelta(days=1)))
    )
    kept = KeptDay(today, settings.midnight(today), settings.end_of_day(change.now))
    return kept if is_in_use else None


async def allow_channel(change: Change, guild: int, channel: int, allowed: bool) -> None:
    channels = [other for other in settings_of(change, guild).table_channels if other != channel]
    if allowed:
        channels.append(channel)
    if len(channels) > MAX_TABLE_CHANNELS:
        raise Refusal(f"At most {MAX_TABLE_CHANNELS} channels can be listed. Their threads count.")
    await choose(change, guild, table_channels=tuple(channels))
