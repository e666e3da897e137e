"""The saved state of a call for players (`/poker call`), and its announcements."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.club.core.announcements import Announcement
from bot.club.core.collection import Storage
from bot.club.core.errors import Refusal
from bot.club.tables.balancing import WhyNoThreads
from bot.club.tables.options import TableOptions
from bot.store.formats import Format


@dataclass(slots=True)
class Call:
    id: int
    guild: int
    channel: int
    options: TableOptions
    wanted: int  # how many players, the caller included
    lapses_at: float
    players: list[int]  # the first is the caller, who will host the table
    is_active: bool = True
    table_channel: int | None = None  # set once the call has its table

    @property
    def is_answered(self) -> bool:
        return len(self.players) >= self.wanted

    @property
    def wants_thread(self) -> bool:
        """Whether the call needs a Discord thread for its table.

        It does when enough players have answered, but another game is using its channel.
        """
        return self.is_active and self.is_answered


@dataclass(frozen=True)
class CallAnswered(Announcement):
    kind = "call answered"
    table: int
    players: list[int]


@dataclass(frozen=True)
class CallBlocked(Announcement):
    """Says that enough people answered a call for players, but no channel was free for them."""

    kind = "call blocked"
    channel: int
    players: list[int]
    no_threads: WhyNoThreads


CallAnnouncement: TypeAlias = CallAnswered | CallBlocked

CALLS = Storage(
    Format(Call),
    "calls",
    gone=lambda: Refusal("That call is over. `/poker call` makes a new one."),
    keeps_inactive=False,
)
