"""All of the club's timers. None runs during an outage."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from bot.club.core.change import Change
from bot.club.core.collection import Collection, T
from bot.club.core.outages import Outages
from bot.club.core.timing import Background, Job, Timer, seconds_before_retry
from bot.store.database import TemporaryStorageError

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Entry:
    job: Job
    timer: Timer | None = None
    failures: int = 0


@dataclass(frozen=True, slots=True)
class _Rule(Generic[T]):
    collection: Collection[T]
    due_at: Callable[[T], float | None]
    advance: Callable[[Change, T], Awaitable[object]]


class Scheduler:
    """Runs jobs on timers, with at most one timer for each key.

    A failed job is retried until it is cancelled or replaced.
    """

    def __init__(
        self,
        background: Background,
        open_change: Callable[[], AbstractAsyncContextManager[Change]],
        outages: Outages,
    ) -> None:
        self._background, self._open_change, self._outages = background, open_change, outages
        self._entries: dict[Hashable, _Entry] = {}
        self._rules: dict[type, _Rule[Any]] = {}
        outages.on_online.add(self._start_or_stop)

    def schedule_collection(
        self,
        collection: Collection[T],
        due_at: Callable[[T], float | None],
        advance: Callable[[Change, T], Awaitable[object]],
    ) -> None:
        """Call `advance` with a draft of each item, at the time that `due_at` returns."""
        kind = collection.storage.format.kind
        self._rules[kind] = _Rule(collection, due_at, advance)
        collection.listeners.add(lambda item: self.reschedule(kind, item.id))

    def reschedule(self, kind: type, item_id: int) -> None:
        """Set an item's timer again from its `due_at`, or cancel it if nothing is due."""
        rule, key = self._rules[kind], (kind, item_id)
        item = rule.collection.get(item_id)
        due = rule.due_at(item) if item else None
        if due is None:
            self.cancel(key)
        elif entry := self._replace(key, partial(self._advance, kind, item_id)):
            entry.timer = self._background.at(due, partial(self._run, key, entry))

    def after(self, key: Hashable, seconds: float, job: Job) -> None:
        """Run a job after this many seconds, even if the system clock is changed meanwhile.

        It replaces any timer with the same `key`. During an outage, no timer is set.
        """
        if entry := self._replace(key, job):
            entry.timer = self._background.later(seconds, partial(self._run, key, entry))

    def is_set(self, key: Hashable) -> bool:
        return key in self._entries

    def cancel(self, key: Hashable) -> None:
        if (entry := self._entries.pop(key, None)) and entry.timer:
            entry.timer.cancel()

    def _start_or_stop(self, online: bool) -> None:
        for key in list(self._entries):
            self.cancel(key)
        for kind, rule in self._rules.items() if online else ():
            for item_id in rule.collection:
                self.reschedule(kind, item_id)

    def _replace(self, key: Hashable, job: Job) -> _Entry | None:
        self.cancel(key)
        return self._entries.setdefault(key, _Entry(job)) if not self._outages.causes else None

    async def _advance(self, kind: type, item_id: int) -> None:
        rule = self._rules[kind]
        async with self._open_change() as change:
            # The item, or the system clock, may have changed since the timer was set.
            item = rule.collection.get(item_id)
            if item and (due := rule.due_at(item)) is not None and due <= change.now:
                await rule.advance(change, change.draft(kind, item_id))
        self.reschedule(kind, item_id)

    async def _run(self, key: Hashable, entry: _Entry) -> None:
        # If the computer has just woken, this cancels every timer, and this one with them.
        self._outages.look_for_gap()
        if self._entries.get(key) is not entry:
            return
        try:
            await entry.job()
        except Exception as error:
            # `Database` has already logged a storage error.
            if not isinstance(error, TemporaryStorageError):
                log.exception("A timer's job failed, and will be tried again")
            if self._entries.get(key) is entry:
                seconds = seconds_before_retry(entry.failures)
                entry.failures += 1
                entry.timer = self._background.later(seconds, partial(self._run, key, entry))
        else:
            if self._entries.get(key) is entry:
                self.cancel(key)
