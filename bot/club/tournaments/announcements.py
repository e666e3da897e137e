"""What tournaments announce."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.club.core.announcements import Announcement
from bot.club.tournaments.prizes import Placing
from bot.club.tournaments.terms import Terms


@dataclass(frozen=True)
class LevelUp(Announcement):
    kind = "level up"
    tournament: int
    level: int


@dataclass(frozen=True)
class KnockedOut(Announcement):
    kind = "knocked out"
    upgrades = (lambda fields: fields.setdefault("tournament", 0),)  # 0 is no tournament's id
    placed: list[Placing]
    of: int  # entrants
    tournament: int


@dataclass(frozen=True)
class HandForHand(Announcement):
    kind = "hand for hand"
    left: int  # players


@dataclass(frozen=True)
class FinalTable(Announcement):
    kind = "final table"
    tournament: int
    at: int  # its channel


@dataclass(frozen=True)
class AllSittingOut(Announcement):
    kind = "tournament deserted"
    tournament: int


@dataclass(frozen=True)
class NoDeal(Announcement):
    kind = "no deal"
    tournament: int
    entered: int = 0  # the player whose entry closed the vote
    went_out: int = 0  # the player who made the offer, and lost their chips before the vote


@dataclass(frozen=True)
class BreakBegan(Announcement):
    kind = "tournament break"
    tournament: int


@dataclass(frozen=True)
class Resumed(Announcement):
    kind = "tournament resumed"
    tournament: int


@dataclass(frozen=True)
class TournamentEnded(Announcement):
    kind = "tournament over"
    tournament: int


@dataclass(frozen=True)
class ResultPosted(Announcement):
    """Tells a table's thread that the tournament's result is posted in the lobby's channel."""

    kind = "tournament result posted"
    tournament: int


@dataclass(frozen=True)
class TermsChanged(Announcement):
    kind = "terms changed"
    tournament: int
    before: Terms
    after: Terms
    times_changed: int = 0


TournamentAnnouncement: TypeAlias = (
    LevelUp
    | KnockedOut
    | FinalTable
    | AllSittingOut
    | NoDeal
    | BreakBegan
    | Resumed
    | TournamentEnded
    | ResultPosted
    | HandForHand
    | TermsChanged
)
