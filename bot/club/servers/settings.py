"""The settings that a server's managers can choose."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.club.core.collection import SavedState, Storage
from bot.club.tables.options import TableOptions
from bot.store.formats import Format

MAX_TABLE_CHANNELS = 25
DEFAULT_TIMEZONE = "UTC"
# Changing to a time zone further east shortens the next day, which must still leave time to play
# its daily deals.
_SHORTEST_DAY_SECONDS = 12 * 60 * 60


class KeptDay(NamedTuple):
    """The day on which a server's time zone was changed, and its start and end in the old zone."""

    day: date
    began_at: int
    ends_at: int


@dataclass(frozen=True, slots=True)
class ServerSettings:
    id: int  # Discord's id for the server
    starting_chips: int = 5_000
    refill_to: int = 1_000  # 0 turns refills off
    timezone: str = DEFAULT_TIMEZONE
    host_role: int | None = None
    opener_role: int | None = None  # when set, only this role and managers open tables
    table_channels: tuple[int, ...] = ()  # when set, tables open only here and in their threads
    table: TableOptions = TableOptions()  # noqa: RUF009 (frozen)
    kept_day: KeptDay | None = None

    @property
    def is_active(self) -> bool:
        return True

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def day_at(self, moment: float) -> date:
        day = datetime.fromtimestamp(moment, self.zone).date()
        # Around a change of time zone, the server's day can differ from the zone's.
        while moment < self.midnight(day):
            day -= timedelta(days=1)
        while moment >= self.midnight(day + timedelta(days=1)):
            day += timedelta(days=1)
        return day

    def midnight(self, day: date) -> int:
        """The timestamp at which this day begins in the server.

        A change of time zone neither skips a day nor repeats one.
        """
        in_zone, kept = self.midnight_in_zone(day), self.kept_day
        if kept is None:
            return in_zone
        match (day - kept.day).days:
            case 0:
                return kept.began_at
            case 1:
                return kept.ends_at
            case days if days < 0:
                return min(in_zone, kept.began_at + days * _SHORTEST_DAY_SECONDS)
            case days:
                return max(in_zone, kept.ends_at + (days - 1) * _SHORTEST_DAY_SECONDS)

    def midnight_in_zone(self, day: date) -> int:
        """The timestamp of this day's midnight in the present time zone, ignoring `kept_day`."""
        return int(datetime.combine(day, time(), self.zone).timestamp())

    def end_of_day(self, moment: float) -> int:
        return self.midnight(self.day_at(moment) + timedelta(days=1))

    @property
    def refill_below(self) -> int:
        """The number of chips below which a player may have a refill."""
        return (self.refill_to + 1) // 2


SERVERS = Storage(Format(ServerSettings), "servers")


def settings_of(state: SavedState, guild: int) -> ServerSettings:
    return state.get(ServerSettings, guild) or ServerSettings(guild)
