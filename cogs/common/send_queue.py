"""The one queue in which requests to Discord wait, the most important first.

Answers to interactions, follow-ups and urgent edits by an interaction's token do not wait here,
since Discord does not count them against its global limit. A turn often comes as such an edit.
"""

import asyncio
import time
from collections import deque
from enum import IntEnum


class Priority(IntEnum):
    ALERT = 0
    CARDS = 1
    ANNOUNCEMENT = 2
    TABLE = 3
    SOLO_CARDS = 4  # nobody else is waiting for these
    BACKGROUND = 5  # may wait for as long as the bot is busy
    # These two are edits by a token. They have their own allowance, and wait for none of the above.
    OPPONENTS_MOVE = 6
    MOVE_AFTER_FOLDING = 7  # shown to a player who is out of the hand


# The steady rate and the burst are shares of Discord's global limit. Together they stay under it in
# any one second.
_STEADY_SHARE, _BURST_SHARE = 0.74, 0.22
# How much of a burst each priority leaves unused, so that a prompt seldom has to wait.
_LEFT_FOR_OTHERS = {
    Priority.CARDS: 0.1,
    Priority.ANNOUNCEMENT: 0.2,
    Priority.TABLE: 0.4,
    Priority.SOLO_CARDS: 0.5,
    Priority.BACKGROUND: 0.6,
}


class Allowance:
    """A token bucket: the number of requests that may go now, which refills at a steady rate."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self._at_once, self._a_second = max(1, at_once), a_second
        self._left, self._counted_at = self._at_once, time.perf_counter()

    def seconds_to_wait(self, share_to_leave: float = 0) -> float:
        now = time.perf_counter()
        self._left = min(self._at_once, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        needed = 1 + share_to_leave * (self._at_once - 1)
        return max(0, needed - self._left) / self._a_second

    def take(self) -> bool:
        """Use up one request if there is one, and say whether there was."""
        if self.seconds_to_wait():
            return False
        self._left -= 1
        return True


class SendQueue:
    """Lets requests go in order of priority, at a rate within Discord's global limit.

    A message is rendered only when its turn comes, so one edit can show many moves.
    """

    def __init__(self, global_limit: int) -> None:
        burst = _BURST_SHARE * global_limit
        self._counted = Allowance(burst, _STEADY_SHARE * global_limit)
        # Edits by a token are limited only to spare the processor, so that a busy bot still has
        # time for clicks.
        self._by_token = Allowance(burst, global_limit)
        self._waiting = {priority: deque[asyncio.Future[None]]() for priority in Priority}
        self._timer: asyncio.TimerHandle | None = None
        self._is_paused = False

    def set_paused(self, is_paused: bool) -> None:
        self._is_paused = is_paused
        self._release_waiting()

    def wait(self, priority: Priority) -> asyncio.Future[None]:
        """Await this before each request. Cancelling it gives up its place in the queue."""
        place = asyncio.get_running_loop().create_future()
        self._waiting[priority].append(place)
        self._release_waiting()
        return place

    def _release_waiting(self) -> None:
        if self._is_paused:
            return
        delays = []
        for priority, places in self._waiting.items():
            allowance = self._by_token if priority >= Priority.OPPONENTS_MOVE else self._counted
            while places:
                if delay := allowance.seconds_to_wait(_LEFT_FOR_OTHERS.get(priority, 0)):
                    delays.append(delay)
                    break
                if not (place := places.popleft()).cancelled():
                    place.set_result(None)
                    allowance.take()
        if self._timer:
            self._timer.cancel()
        if delays:
            self._timer = asyncio.get_running_loop().call_later(min(delays), self._release_waiting)
