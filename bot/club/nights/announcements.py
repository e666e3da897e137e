"""The announcements that game nights make."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from bot.club.core.announcements import Announcement
from bot.club.core.change import Change
from bot.club.nights.state import Night, Plan

# One message holds about 80 mentions.
MENTIONS_A_MESSAGE = 60


@dataclass(frozen=True)
class Mentioning(Announcement):
    night: int
    players: list[int]


class RegularsAsked(Mentioning):
    """Reminds those who played at the previous night, and have not answered this invitation."""

    kind = "night nudge"


class NightReminder(Mentioning):
    kind = "night reminder"


class NightMoved(Mentioning):
    kind = "night moved"


class NightBackOn(Mentioning):
    """Says that a game night which the host had skipped will be played after all."""

    kind = "night back on"


class NightCalledOff(Mentioning):
    kind = "night off"


class WaitingListCleared(Mentioning):
    """Tells those who waited for a seat that the list was emptied, as the night now costs more."""

    kind = "night waiting list cleared"


@dataclass(frozen=True)
class LobbyOpened(Mentioning):
    kind = "night lobby"
    starts_at: float


@dataclass(frozen=True)
class NightMissed(Announcement):
    kind = "night missed"
    night: int
    earlier: int  # how many before it were missed too


@dataclass(frozen=True)
class NightRestored(Announcement):
    """The night is on again: it was missed only because the system clock was wrong."""

    kind = "night restored"
    night: int


@dataclass(frozen=True)
class NightBlocked(Announcement):
    """Says that a tournament night is called off for want of a place to hold it.

    Its channel already has a tournament, and no Discord thread could be made.
    """

    kind = "night blocked"
    upgrades = (lambda fields: fields.pop("why"),)
    night: int


@dataclass(frozen=True)
class LastOrbit(Announcement):
    kind = "last orbit"
    hands: int


@dataclass(frozen=True)
class NightRecap(Announcement):
    kind = "night recap"
    night: int


@dataclass(frozen=True)
class PlanChanged(Announcement):
    """Says that a night's plan, such as its game or stakes, changed after people answered."""

    kind = "night plan changed"
    night: int
    before: Plan


NightAnnouncement: TypeAlias = (
    PlanChanged
    | RegularsAsked
    | NightReminder
    | NightMoved
    | NightBackOn
    | NightCalledOff
    | WaitingListCleared
    | LobbyOpened
    | NightMissed
    | NightRestored
    | NightBlocked
    | LastOrbit
    | NightRecap
)


async def announce(change: Change, night: Night, announcement: Announcement) -> None:
    await change.announce(night.plan.guild, night.plan.channel, announcement)


async def mention(
    change: Change, night: Night, kind: Callable[[int, list[int]], Mentioning], players: list[int]
) -> None:
    """Announce `kind` to these players, in as many messages as their mentions need.

    With no players, nothing is sent.
    """
    for start in range(0, len(players), MENTIONS_A_MESSAGE):
        await announce(change, night, kind(night.id, players[start : start + MENTIONS_A_MESSAGE]))
