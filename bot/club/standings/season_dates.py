"""The date on which a season ends, and correcting it after the system clock has been wrong."""

from datetime import date

from dateutil.relativedelta import relativedelta

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.servers.settings import settings_of
from bot.store.standings import seasons
from bot.store.standings.seasons import Dates, Length, Season

DAY = 24 * 60 * 60
_MONTHS = {Length.MONTHLY: 1, Length.QUARTERLY: 3}


def first_day(today: date, months: int) -> date:
    """The first day of the next month if `months` is 1, or of the next quarter if it is 3."""
    return today + relativedelta(day=1, months=months - (today.month - 1) % months)


def due_at(state: SavedState, season: Season) -> int | None:
    if season.due_on is None or season.ended_at is not None:
        return None
    return settings_of(state, season.guild).midnight(season.due_on)


def is_due(state: SavedState, season: Season, now: float) -> bool:
    due = due_at(state, season)
    return due is not None and due <= now


def is_in_future(moment: float, now: float) -> bool:
    """Whether a saved timestamp is more than a day after `now`.

    The day's margin is there so that a small correction of the system clock does not count.
    """
    return moment > now + DAY


def is_dated_ahead(season: Season, now: float) -> bool:
    """Whether a running season got its dates while the system clock was far ahead of now."""
    return season.ended_at is None and is_in_future(max(season.began_at, season.dated_at), now)


async def set_due_date(change: Change, season: Season) -> None:
    """Set a monthly or quarterly season to end with the present month or quarter.

    A season of any other length gets no end date.
    """
    months = _MONTHS.get((await seasons.rules(change.sql, season.guild)).length)
    today = settings_of(change, season.guild).day_at(change.now)
    season.due_on = first_day(today, months) if months else None
    season.dated_at, season.later_dates = int(change.now), None


async def follow_date(change: Change, season: Season) -> None:
    """Move a running season's dates back when the system clock has gone back.

    It may be the earlier date that is wrong. So the later dates are kept, and they apply again
    if the system clock returns to them before anyone has opened a table.
    """
    later = season.later_dates
    if is_dated_ahead(season, change.now):
        dates = Dates(season.began_at, max(season.began_at, season.dated_at), season.due_on)
        await set_due_date(change, season)
        season.began_at = min(season.began_at, int(change.now))
        season.later_dates = later or dates
    elif later and later.dated_at <= change.now and is_due(change, season, change.now):
        season.began_at, season.dated_at, season.due_on = later
        season.later_dates = None
