"""Holds all items of one kind, such as poker tables, in memory and in the database."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from bot.club.core.errors import Refusal
from bot.club.core.listeners import Listeners
from bot.store import saved
from bot.store.formats import Format, UnreadableRow
from bot.store.saved import Row
from bot.store.sql import Sql, Transaction


class Saved(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def is_active(self) -> bool:
        """Whether the item can still change, and so is kept in memory."""


T = TypeVar("T", bound=Saved)


class SavedState(Protocol):
    """Anything from which active items can be read: a `ClubCore` or a `Change`."""

    def get(self, kind: type[T], item_id: int) -> T | None: ...

    def all(self, kind: type[T]) -> list[T]: ...


@dataclass(frozen=True)
class Storage(Generic[T]):
    """The JSON format and the database table in which one kind of item is saved."""

    format: Format[T]
    table: str
    # This makes the error for a request about an item that is no longer active.
    gone: Callable[[], Refusal] = lambda: Refusal("That is over, so nothing was done.")
    # Whether the row of an item that is no longer active still holds its state.
    keeps_inactive: bool = True
    # Whether an item that has been read is consistent. If not, its row counts as unreadable.
    is_sound: Callable[[T], bool] = lambda item: True

    def read(self, row: Row) -> T:
        item = self.format.read(row["state"], row["version"])
        if not self.is_sound(item):
            raise UnreadableRow
        return item

    async def write(self, sql: Transaction, item: T, state: str, now: float) -> None:
        kept = state if item.is_active or self.keeps_inactive else None
        closed_at = None if item.is_active else int(now)
        await saved.save(sql, self.table, item.id, self.format.version, kept, closed_at)


class Collection(Mapping[int, T]):
    """The active items by id, as last committed. To change one, draft it within a change."""

    def __init__(self, storage: Storage[T], reader: Sql) -> None:
        self.storage = storage
        # These are told of each item that a change has altered or made inactive.
        self.listeners: Listeners[T] = Listeners()
        self._reader = reader
        self._items: dict[int, T] = {}

    def __getitem__(self, item_id: int) -> T:
        return self._items[item_id]

    def __iter__(self) -> Iterator[int]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    async def load(self) -> list[Row]:
        """Load every active item into memory, and return the database rows that were unreadable."""
        unreadable = []
        for row in await saved.all_open(self._reader, self.storage.table):
            try:
                self._items[row["id"]] = self.storage.read(row)
            except UnreadableRow:
                unreadable.append(row)
        return unreadable

    async def find(self, item_id: int) -> T:
        """The item with this id, which is read from the database if it is no longer active."""
        if item_id in self._items:
            return self._items[item_id]
        if row := await saved.find(self._reader, self.storage.table, item_id):
            return self.storage.read(row)
        raise self.storage.gone()

    def follow(self, listener: Callable[[T], object]) -> None:
        """Call a listener with every active item now, and with each item that changes later."""
        self.listeners.add(listener)
        for item in self._items.values():
            listener(item)

    def snapshot(self) -> dict[int, T]:
        return self._items.copy()

    def publish(self, item: T) -> None:
        """Put a committed item in memory, or take it out if it is no longer active."""
        if item.is_active:
            self._items[item.id] = item
        else:
            self._items.pop(item.id, None)
