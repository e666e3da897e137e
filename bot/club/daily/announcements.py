"""What the daily deals announce."""

from dataclasses import dataclass

from bot.club.core.announcements import Announcement


@dataclass(frozen=True)
class ResultShared(Announcement):
    kind = "daily shared"
    daily: int
    player: int
