"""What the standings announce."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bot.club.core.announcements import Announcement
from bot.store.formats import rename_fields


@dataclass(frozen=True)
class TableRecap(Announcement):
    kind = "recap"
    upgrades = (lambda fields: rename_fields(fields, sitting="session"),)
    session: int


@dataclass(frozen=True)
class Podium(Announcement):
    kind = "podium"
    season: int
    reset: int | None  # the chips that every wallet was reset to
    channel: int = 0  # where it is posted, which older releases did not save


class ChampionChange(NamedTuple):
    season: int
    before: tuple[int, ...]
    after: tuple[int, ...]


@dataclass(frozen=True)
class Edited(Announcement):
    kind = "standings edited"
    edit: int
    undone: bool
    wallets: bool  # whether chips moved
    champions: tuple[ChampionChange, ...]


@dataclass(frozen=True)
class Worded(Announcement):
    """An announcement whose text is already written.

    A migration makes one from an unsent announcement of a kind that no longer exists.
    """

    kind = "worded"
    text: str  # with a `{}` for each player's name
    players: tuple[int, ...]


StandingsAnnouncement: TypeAlias = TableRecap | Podium | Edited | Worded
