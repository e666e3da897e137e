"""What tables announce."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from bot.club.core.announcements import Announcement
from bot.club.tables.options import Cost, TableOptions
from bot.club.tables.upgrades import seat_freed_from_version_1


@dataclass(frozen=True)
class DmsClosed(Announcement):
    """Tells a player whose DMs are closed that they now play in the channel."""

    kind = "dms closed"
    table: int
    player: int


@dataclass(frozen=True)
class SatOut(Announcement):
    """A player was sat out for running out of time too often."""

    kind = "sat out"
    table: int
    player: int


@dataclass(frozen=True)
class PlayersCalled(Announcement):
    """Tells those who were playing that a long outage is over."""

    kind = "players called"
    table: int
    players: list[int]


@dataclass(frozen=True)
class WhyNotSeated:
    """Why a player on the waiting list could not be given a free seat."""

    reason: Literal["barred", "short of chips", "no rebuys", "other"]
    price: int = 0
    wallet: int = 0


@dataclass(frozen=True)
class SeatFreed(Announcement):
    """Tells the first player on the waiting list that a seat came free."""

    kind = "seat free"
    upgrades = (seat_freed_from_version_1,)
    table: int
    player: int
    why_not: WhyNotSeated | None


@dataclass(frozen=True)
class Rebought(Announcement):
    kind = "rebuy"
    player: int
    chips: int
    count: int
    cap: int | None


@dataclass(frozen=True)
class HandVoided(Announcement):
    kind = "hand void"
    number: int  # 0 if it is not known


@dataclass(frozen=True)
class PauseRanOut(Announcement):
    kind = "pause ran out"


@dataclass(frozen=True)
class Seated(Announcement):
    """Mentions players at their table, which also adds them to its thread."""

    kind = "seated"
    table: int
    players: list[int]
    moved: bool


@dataclass(frozen=True)
class MovedAway(Announcement):
    """Tells a table which of its players have been moved to other tables."""

    kind = "moved on"
    gone_to: list[tuple[int, int]]  # each player, and the channel of their new table


@dataclass(frozen=True)
class HandShared(Announcement):
    kind = "hand shared"
    table: int
    number: int
    by: int


@dataclass(frozen=True)
class SeatWanted(Announcement):
    """Warns a player who is sitting out, or has no chips, that someone is waiting."""

    kind = "seat wanted"
    table: int
    player: int


@dataclass(frozen=True)
class SeatGivenUp(Announcement):
    kind = "seat given up"
    player: int


@dataclass(frozen=True)
class OptionsChanged(Announcement):
    kind = "options changed"
    before: TableOptions
    after: TableOptions
    after_this_hand: bool


@dataclass(frozen=True)
class StakesRaised(Announcement):
    """Tells the players that the table costs more, and that they must accept that to play."""

    kind = "stakes raised"
    table: int
    sat_out: list[int]
    no_longer_waiting: list[int]
    costs: list[Cost] = field(default_factory=list)  # those that rose


OptionsAnnouncement: TypeAlias = OptionsChanged | StakesRaised
UnusedSeatAnnouncement: TypeAlias = SeatWanted | SeatGivenUp
TableAnnouncement: TypeAlias = (
    DmsClosed
    | SatOut
    | SeatFreed
    | Rebought
    | HandVoided
    | PauseRanOut
    | Seated
    | MovedAway
    | HandShared
)
