"""Jobs that run a step whenever they are asked, never twice at once, and retry a failure."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.club.core.timing import Background, Job, Timer, seconds_before_retry
from bot.store.database import TemporaryStorageError
from cogs.common.failures import DISCORD_FAILURES, describe_failure, is_transient

log = logging.getLogger(__name__)


class RetryingJob:
    def __init__(self, background: Background, step: Job) -> None:
        self._background = background
        self._step = step
        self._wanted = False
        self._running = False
        self._delay: Timer | None = None
        self._is_backing_off = False  # the delay follows a failure
        self.failures = 0  # how many steps in a row have failed

    def request(self, urgent: bool = False) -> None:
        """Ask for the job's step to run. Requests made during a run or a delay share one more run.

        An urgent request ends the delay, unless the delay follows a failure.
        """
        self._wanted = True
        if urgent and self._delay and not self._is_backing_off:
            self._delay.cancel()
            self._delay = None
        if not self._running and not self._delay:
            self._running = True
            self._background.run(self._run)

    @property
    def is_wanted(self) -> bool:
        return self._wanted

    @property
    def is_idle(self) -> bool:
        return not (self._wanted or self._running or self._delay)

    def delay(self, seconds: float) -> None:
        """Do not run the job's step again for this many seconds."""
        if self._delay:
            self._delay.cancel()
        self._delay = self._background.later(seconds, self._end_delay) if seconds else None
        self._is_backing_off = False

    async def _end_delay(self) -> None:
        self._delay = None
        if self._wanted:
            self.request()

    async def _run(self) -> None:
        try:
            while self._wanted and not self._delay:
                self._wanted = False
                await self._try_step()
        finally:
            self._running = False

    async def _try_step(self) -> None:
        try:
            await self._step()
            self.failures = 0
        except (*DISCORD_FAILURES, TemporaryStorageError) as error:
            if isinstance(error, TemporaryStorageError) or is_transient(error):
                self._wanted = True
                self.delay(seconds_before_retry(self.failures))
                self._is_backing_off = True
                self.failures += 1
                if self.failures == 3:
                    log.warning("A request keeps failing (%s); retrying", describe_failure(error))
            else:
                log.warning("Discord refused a request: %s", describe_failure(error))


class RetryingJobs:
    """A `RetryingJob` for each id that has work to do."""

    def __init__(self, background: Background, step: Callable[[int], Awaitable[object]]) -> None:
        self._background, self._step = background, step
        self._jobs: dict[int, RetryingJob] = {}

    def request(self, item_id: int, after_seconds: float = 0) -> None:
        if item_id not in self._jobs:
            self._jobs = {other: job for other, job in self._jobs.items() if not job.is_idle}
            self._jobs[item_id] = RetryingJob(self._background, partial(self._step, item_id))
        if after_seconds:
            self._jobs[item_id].delay(after_seconds)
        self._jobs[item_id].request()
