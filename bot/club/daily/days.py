"""A day's deals begin when someone first asks for them, and end at the server's midnight."""

from datetime import timedelta

from bot.club.core.change import Change
from bot.club.core.collection import SavedState, Storage
from bot.club.core.errors import Refusal
from bot.club.servers.settings import settings_of
from bot.club.tables import hosting
from bot.club.tables.balancing import all_tables_of
from bot.club.tables.state import Closing, Event, Table
from bot.store import daily as store
from bot.store.daily import Daily
from bot.store.formats import Format
from bot.store.saved import Row

DAILIES = Storage(Format(Daily), "dailies")
_SEED_BYTES = 32
# Deals that are further ahead of today's date than this were begun under a clock that was wrong.
_MOST_AHEAD = timedelta(days=2)


def event_of(daily: Daily) -> Event:
    return Event("daily", daily.id)


def ends_at(state: SavedState, daily: Daily) -> int:
    return settings_of(state, daily.guild).midnight(daily.day + timedelta(days=1))


def daily_in(state: SavedState, guild: int) -> Daily | None:
    return next((daily for daily in state.all(Daily) if daily.guild == guild), None)


async def todays(change: Change, guild: int) -> Daily:
    """The server's deals for today. If there are none yet, end any earlier day and make them."""
    today = settings_of(change, guild).day_at(change.now)
    if daily := daily_in(change, guild):
        if today <= daily.day <= today + _MOST_AHEAD:
            return daily
        await end_day(change, change.draft(Daily, daily.id))
    if await store.on_day(change.sql, guild, today):
        raise Refusal("Today's deals have already been shown. New ones come at midnight.")
    seed = change.rng.randbytes(_SEED_BYTES).hex()
    return change.put(await store.add(change.sql, guild, today, seed))


async def end_day(change: Change, daily: Daily) -> None:
    daily.is_over = True
    for table in all_tables_of(change, event_of(daily)):
        hosting.close_solo(change.draft(Table, table.id), Closing.EVENT)


async def recover(change: Change, row: Row) -> None:
    """Rebuild a day's deals from their database row's other columns, if its JSON is unreadable."""
    change.put(Daily.of(row))
