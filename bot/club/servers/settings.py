"""What a server's managers can choose."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.club.core.collection import SavedState, Storage
from bot.club.tables.options import TableOptions
from bot.store.formats import Format

MAX_TABLE_CHANNELS = 25
DEFAULT_TIMEZONE = "UTC"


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

    @property
    def is_active(self) -> bool:
        return True

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def day_at(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, self.zone).date()

    def midnight(self, day: date) -> int:
        """When that day begins in the server's time zone."""
        return int(datetime.combine(day, time(), self.zone).timestamp())

    def end_of_day(self, moment: float) -> int:
        return self.midnight(self.day_at(moment) + timedelta(days=1))

    @property
    def refill_below(self) -> int:
        """A player with fewer chips than this is nearly broke."""
        return (self.refill_to + 1) // 2


SERVERS = Storage(Format(ServerSettings), "servers")


def settings_of(state: SavedState, guild: int) -> ServerSettings:
    return state.get(ServerSettings, guild) or ServerSettings(guild)
