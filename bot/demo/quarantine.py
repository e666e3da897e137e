"""Imitates the quarantine in which Discord's anti-spam system puts a bot.

The behaviour follows what Discord's users have reported.
"""

import time

from bot.demo.errors import ApiError
from bot.demo.models import User


class Quarantine:
    """A restriction under which the bot can send DMs only to people it has written to before."""

    def __init__(self) -> None:
        self.is_active = False
        # (people, seconds): the quarantine begins by itself once that many people have had a first
        # DM within that many seconds.
        self.begins_after: tuple[int, float] | None = None
        self.written_to: set[User] = set()
        self._first_dm_times: list[float] = []

    def check(self, user: User) -> None:
        if self.is_active and user not in self.written_to:
            raise ApiError(20026)

    def note_dm(self, user: User) -> None:
        if user in self.written_to:
            return
        self.written_to.add(user)
        if self.begins_after:
            people, seconds = self.begins_after
            now = time.monotonic()
            self._first_dm_times = [*(t for t in self._first_dm_times if t > now - seconds), now]
            self.is_active |= len(self._first_dm_times) >= people
