"""The drafts that one change has made of one kind of saved item."""

from typing import Generic

from bot.club.core.collection import Collection, T
from bot.store.sql import Transaction


class Drafts(Generic[T]):
    def __init__(self, collection: Collection[T]) -> None:
        self.collection = collection
        self.items: dict[int, T] = {}
        self._format = collection.storage.format
        self._in_database: dict[int, str] = {}  # each draft's JSON, as its row now has it
        self._written: set[int] = set()

    def copy(self, item: T) -> T:
        """The draft of an item, made on first use."""
        if item.id not in self.items:
            state = self._in_database[item.id] = self._format.dump(item)
            self.items[item.id] = self._format.read(state)
        return self.items[item.id]

    def get(self, item_id: int) -> T | None:
        item = self.items.get(item_id) or self.collection.get(item_id)
        return item if item and item.is_active else None

    def all(self) -> list[T]:
        latest = self.collection.snapshot() | self.items
        return [item for item in latest.values() if item.is_active]

    async def save_if_changed(self, sql: Transaction, item: T, now: float) -> None:
        state = self._format.dump(item)
        if state != self._in_database.get(item.id):
            await self.collection.storage.write(sql, item, state, now)
            self._in_database[item.id] = state
            self._written.add(item.id)

    @property
    def written(self) -> list[T]:
        return [item for item in self.items.values() if item.id in self._written]
