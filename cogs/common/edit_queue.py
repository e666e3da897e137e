"""Spreads out the edits that can wait, so that a busy bot has time for clicks and prompts."""

import asyncio
import heapq
import itertools
import time
from collections.abc import Callable
from math import inf

# This many may go at once after a quiet moment, so that a move at a lone table waits for nothing.
_AT_ONCE = 8
_ON_TIME_SECONDS = 0.004
_PAUSE_FOR_LATENESS = 3  # times as long as the timer was late
_PAUSE_WHILE_MOVES_WAIT = 0.045
_LONGEST_PAUSE = 0.2


class EditQueue:
    """A message that waits here is rendered when its turn comes, so one edit shows many moves."""

    def __init__(self, edits_a_second: float) -> None:
        self._gap = 1 / edits_a_second
        self._next_at = -inf
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._order = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    def reserve(self, yields_for: float = 0) -> asyncio.Future[None]:
        """Resolved when one more edit may go. Cancelling it gives up its place.

        Edits that come up to `yields_for` seconds after this one may go before it.
        """
        go = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (time.perf_counter() + yields_for, next(self._order), go))
        if not self._timer:
            self._release()
        return go

    def _wake(self) -> None:
        self._timer, now = None, time.perf_counter()
        if pause := self._pause_needed(late=now - self._next_at):
            self._let_one_go()
            self._next_at = now + self._gap + pause
        self._release()

    def _pause_needed(self, late: float) -> float:
        return 0

    def _release(self) -> None:
        now = time.perf_counter()
        self._next_at = max(self._next_at, now - (_AT_ONCE - 1) * self._gap)
        while self._next_at <= now and self._let_one_go():
            self._next_at += self._gap
        if self._queue:
            self._timer = asyncio.get_running_loop().call_later(self._next_at - now, self._wake)

    def _let_one_go(self) -> bool:
        while self._queue:
            go = heapq.heappop(self._queue)[2]
            if not go.done():
                go.set_result(None)
                return True
        return False


class SlowingEditQueue(EditQueue):
    """Slows down while the event loop runs late, or while moves wait to be saved."""

    def __init__(self, edits_a_second: float, moves_wait: Callable[[], bool]) -> None:
        super().__init__(edits_a_second)
        self._moves_wait = moves_wait

    def _pause_needed(self, late: float) -> float:
        """How late the timer has fired shows how much other work the event loop has."""
        for_lateness = _PAUSE_FOR_LATENESS * late if late > _ON_TIME_SECONDS else 0
        for_moves = _PAUSE_WHILE_MOVES_WAIT if self._moves_wait() else 0
        return min(max(for_lateness, for_moves), _LONGEST_PAUSE)
