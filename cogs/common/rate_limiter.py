"""Shares Discord's global rate limit among all that we send, turn prompts first."""

import asyncio
import heapq
import itertools
import time
from collections import deque
from enum import IntEnum


class Priority(IntEnum):
    ALERT = 0
    CARDS = 1
    ANNOUNCEMENT = 2
    TABLE = 3
    SOLO_CARDS = 4  # nobody else is waiting for these
    TIDYING = 5  # may wait for as long as the limit is in full use


# Each may fill only this share of a second, so that a prompt seldom finds it used up.
_SHARES = {
    Priority.ALERT: 1.0,
    Priority.CARDS: 0.96,
    Priority.ANNOUNCEMENT: 0.94,
    Priority.TABLE: 0.9,
    Priority.SOLO_CARDS: 0.7,
    Priority.TIDYING: 0.7,
}
# Over a second, since requests that leave a second apart can arrive closer.
_WINDOW = 1.1


class RateLimiter:
    def __init__(self, requests_a_second: int) -> None:
        self._limit = requests_a_second
        self._sent: deque[float] = deque()
        self._queue: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._order = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    async def wait(self, priority: Priority) -> None:
        """Wait until one more request may go."""
        await self.reserve(priority)

    def reserve(self, priority: Priority) -> asyncio.Future[None]:
        """As `wait`, for a caller that may give up its place by cancelling the future."""
        go = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (priority, next(self._order), go))
        self._release()
        return go

    def _release(self) -> None:
        now, sent, queue = time.monotonic(), self._sent, self._queue
        while sent and sent[0] <= now - _WINDOW:
            sent.popleft()
        while queue and len(sent) < self._limit * _SHARES[queue[0][0]]:
            go = heapq.heappop(queue)[2]
            if not go.done():
                go.set_result(None)
                sent.append(now)
        if self._timer:
            self._timer.cancel()
        if queue:
            delay = sent[0] + _WINDOW - now
            self._timer = asyncio.get_running_loop().call_later(delay, self._release)
