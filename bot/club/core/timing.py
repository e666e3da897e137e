"""The clock, which is passed in so that tests can replace it, and jobs in the background."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeAlias

log = logging.getLogger(__name__)

DATE_CHECK_SECONDS = 10
FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 15

Job: TypeAlias = Callable[[], Awaitable[object]]


def seconds_before_retry(earlier_failures: int) -> float:
    return min(FIRST_RETRY_SECONDS * 2.0 ** min(earlier_failures, 10), LONGEST_RETRY_SECONDS)


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """The real time. Tests pass in a subclass that they move by hand."""

    def now(self) -> float:
        """The system clock's Unix timestamp, which can jump forward or back at any moment."""
        return time.time()

    def elapsed(self) -> float:
        """A count of seconds that never goes back, for measuring durations within one run."""
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    def call_at(self, moment: float, callback: Callable[[], object]) -> Timer:
        return _DateTimer(self, moment, callback)


class _DateTimer:
    """A timer that fires when the system clock reaches a given timestamp.

    It reads the clock every few seconds, since the clock can be corrected and the machine can
    sleep.
    """

    def __init__(self, clock: Clock, moment: float, callback: Callable[[], object]) -> None:
        self._clock, self._moment, self._callback = clock, moment, callback
        self._wait()

    def _wait(self) -> None:
        seconds = min(max(0, self._moment - self._clock.now()), DATE_CHECK_SECONDS)
        self._timer = self._clock.call_later(seconds, self._check)

    def _check(self) -> None:
        if self._clock.now() >= self._moment:
            self._callback()
        else:
            self._wait()

    def cancel(self) -> None:
        self._timer.cancel()


class Background:
    """Runs async jobs now or after a delay, and logs their failures. `stop` cancels them all."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def run(self, job: Job) -> None:
        if not self._stopped:
            task = asyncio.create_task(self._logged(job))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def later(self, seconds: float, job: Job) -> Timer:
        return self._clock.call_later(max(0, seconds), lambda: self.run(job))

    def at(self, moment: float, job: Job) -> Timer:
        return self._clock.call_at(moment, lambda: self.run(job))

    async def idle(self) -> None:
        """Wait until no job is running; jobs on a timer are not waited for."""
        await asyncio.sleep(0)
        while self._tasks:
            await asyncio.wait(self._tasks)
            await asyncio.sleep(0)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await self.idle()

    @staticmethod
    async def _logged(job: Job) -> None:
        try:
            await job()
        except Exception:
            log.exception("A background job failed")
