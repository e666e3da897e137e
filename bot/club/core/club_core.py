"""What all features are built on: saved state, changes to it, timers and outages."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from random import Random
from typing import TypeAlias

from bot.club.core.change import Change, ChangeHooks, ClubMemory
from bot.club.core.collection import Collection, Storage, T
from bot.club.core.listeners import Hooks
from bot.club.core.outages import Cause, Outages
from bot.club.core.scheduler import Scheduler
from bot.club.core.timing import Background, Clock
from bot.store import saved
from bot.store.database import CannotSave, Database, TemporaryStorageError
from bot.store.saved import Row

log = logging.getLogger(__name__)

Recover: TypeAlias = Callable[[Change, Row], Awaitable[object]]


class OnStandby(TemporaryStorageError):
    def __init__(self) -> None:
        super().__init__("That was not saved, because the bot's owner has stopped play.")


class ClubCore:
    def __init__(self, database: Database, clock: Clock, rng: Random) -> None:
        self.database, self.clock, self.rng = database, clock, rng
        self.background = Background(clock)
        self.committed = ClubMemory()
        self.players = self.committed.players
        self.hooks = Hooks()
        self.outages = Outages(clock, self.background, self.hooks, self._transaction)
        self.scheduler = Scheduler(self.background, self.change, self.outages)

    def add_collection(self, storage: Storage[T]) -> Collection[T]:
        collection = Collection(storage, self.database.reader)
        self.committed.collections[storage.format.kind] = collection
        return collection

    def collection(self, kind: type[T]) -> Collection[T]:
        return self.committed.collections[kind]

    def get(self, kind: type[T], item_id: int) -> T | None:
        return self.collection(kind).get(item_id)

    def all(self, kind: type[T]) -> list[T]:
        return list(self.collection(kind).values())

    async def load(self) -> dict[type, list[Row]]:
        """Load all saved state, and return the database rows that were unreadable, by type."""
        await self.outages.load(self.database.reader)
        return {kind: await each.load() for kind, each in self.committed.collections.items()}

    async def set_aside(self, kind: type, row: Row, recover: Recover | None) -> None:
        """Log an unreadable database row, and copy it to `unreadable_rows`.

        `recover`, if given, is then called to let the row's feature carry on without it.
        """
        log.error("%s %d cannot be resumed as it was saved", kind.__name__, row["id"])
        async with self.change() as change:
            table = self.committed.collections[kind].storage.table
            await saved.keep_unreadable(change.sql, table, row, change.now)
            if recover:
                await recover(change, row)

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Change]:
        """Open a change, which is saved whole or not at all.

        Never wait on Discord inside it, and never open one inside another.
        """
        await self.outages.make_up_lost_time()
        async with self._transaction() as change:
            # This is checked under the lock, since play may stop while a change waits for it.
            if Cause.STANDBY in self.outages.causes:
                raise OnStandby
            yield change

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Change]:
        # The time is read before the wait for the lock, during which an outage could begin
        # unnoticed.
        now = self.clock.now()
        try:
            async with self.database.transaction() as sql:
                change = Change(self.committed, sql, self.hooks, self.rng, now)
                yield change
                for hooks in *self.hooks.of(ChangeHooks), self.outages:
                    await hooks.before_commit(change)
                await change.save_drafts()
                sql.on_commit.append(change.apply_to_memory)
        except CannotSave:
            self.outages.begin(Cause.CANNOT_SAVE)
            raise

    @property
    def online(self) -> bool:
        """Whether people can play, which they cannot during an outage of any kind."""
        return not self.outages.causes

    def set_connected(self, is_connected: bool) -> None:
        (self.outages.end if is_connected else self.outages.begin)(Cause.DISCONNECTED)

    async def close(self) -> None:
        if Cause.STOPPED in self.outages.causes:
            return
        self.outages.begin(Cause.STOPPED)
        await self.background.stop()
        # This saves the moment at which play stopped.
        with suppress(TemporaryStorageError):
            await self.outages.make_up_lost_time()
        await self.database.close()
