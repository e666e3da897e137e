"""One transaction runs at a time, but the next need not wait while another row is being saved.

On a busy event loop, learning that a commit has ended takes several times as long as the commit.
"""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class HeldLock:
    def __init__(
        self, lock: asyncio.Lock, saving: dict[Hashable, asyncio.Event], row: Hashable
    ) -> None:
        """With no `row` it is exclusive."""
        self._lock, self._saving, self._row = lock, saving, row
        self._is_released_early = False

    def covers(self, row: Hashable) -> bool:
        return self._row in (None, row)

    async def wait_for_saving(self) -> None:
        for row, saved in list(self._saving.items()):
            if self.covers(row):
                await saved.wait()

    async def make_exclusive(self) -> None:
        """Wait until every earlier transaction has ended. No later one begins before this ends."""
        self._row = None
        await self.wait_for_saving()

    def release_all_but_row(self) -> None:
        if self._row is not None:
            self._saving[self._row], self._is_released_early = asyncio.Event(), True
            self._lock.release()

    def release(self) -> None:
        if self._is_released_early:
            self._saving.pop(self._row).set()
        else:
            self._lock.release()


class WriteLock:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._saving: dict[Hashable, asyncio.Event] = {}
        self.wanted_by = 0  # transactions that are under way or waiting

    @asynccontextmanager
    async def hold(self, row: Hashable = None) -> AsyncIterator[HeldLock]:
        """Exclusively, unless a row is named."""
        self.wanted_by += 1
        try:
            await self._lock.acquire()
            held = HeldLock(self._lock, self._saving, row)
            try:
                await held.wait_for_saving()
                yield held
            finally:
                held.release()
        finally:
            self.wanted_by -= 1
