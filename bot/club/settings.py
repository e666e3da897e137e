"""What a server's managers can choose."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.club.tables.options import TableOptions


@dataclass(frozen=True, slots=True)
class ServerSettings:
    starting_chips: int = 5_000
    refill_to: int = 1_000  # 0 turns refills off
    timezone: str = "UTC"
    host_role: int | None = None
    opener_role: int | None = None  # when set, only this role and managers open tables
    table_channels: tuple[int, ...] = ()  # when set, tables open only here and in their threads
    table: TableOptions = TableOptions()  # noqa: RUF009 (frozen)


SETTINGS = TypeAdapter(ServerSettings)
