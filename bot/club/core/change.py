"""One transaction over the club. Memory changes only once it has committed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bot.club.core.announcements import Announcement
from bot.club.core.collection import Collection, T
from bot.club.core.drafts import Drafts
from bot.club.core.listeners import Hooks, Listeners
from bot.store import announcements, ledger, players
from bot.store.announcements import Unsent
from bot.store.ledger import Account, Reason
from bot.store.players import Player
from bot.store.sql import Transaction
from bot.store.tables import NO_CHANNEL


@dataclass
class ClubMemory:
    """The committed state that is held in memory, and the listeners to changes in it."""

    collections: dict[type, Collection[Any]] = field(default_factory=dict)
    players: dict[int, Player] = field(default_factory=dict)  # those at tables or seen lately
    latest_hand: int = 0  # the number of the hand that was dealt last, at any table
    on_player: Listeners[Player] = field(default_factory=Listeners)
    on_announcement: Listeners[Unsent] = field(default_factory=Listeners)


class ChangeHooks:
    """How a feature takes part in every change. Each method runs inside the change."""

    async def player_saved(self, change: "Change", before: Player, after: Player) -> None:
        """Called when a player's record, such as their name or settings, has been saved."""

    async def before_commit(self, change: "Change") -> None:
        """Called just before each commit, to make further edits in the same transaction."""


class Change:
    """One transaction over the club.

    It edits drafts, which are copies of saved items such as open tables. The drafts replace those
    items in memory when the change commits.
    """

    def __init__(
        self,
        committed: ClubMemory,
        sql: Transaction,
        hooks: Hooks,
        rng: Random,
        now: float,
    ) -> None:
        self.sql, self.rng, self.now = sql, rng, now
        self.hooks, self._committed = hooks, committed
        self._drafts: Mapping[type, Drafts[Any]] = {
            kind: Drafts(collection) for kind, collection in committed.collections.items()
        }
        self._players: dict[int, Player] = {}
        self._latest_hand = committed.latest_hand
        self._announced: list[Unsent] = []
        self._after_commit: Listeners[None] = Listeners()

    def _drafts_of(self, kind: type[T]) -> Drafts[T]:
        return self._drafts[kind]

    def get(self, kind: type[T], item_id: int) -> T | None:
        """The active item with this id, or its draft if it has one. To edit it, use `draft`."""
        return self._drafts_of(kind).get(item_id)

    def all(self, kind: type[T]) -> list[T]:
        """Every active item of this kind, or its draft if it has one. To edit one, use `draft`."""
        return self._drafts_of(kind).all()

    def draft(self, kind: type[T], item_id: int) -> T:
        """A copy of an active item, to change freely. It is saved when this change ends."""
        drafts = self._drafts_of(kind)
        if item := drafts.get(item_id):
            return drafts.copy(item)
        raise drafts.collection.storage.gone()

    async def draft_even_if_inactive(self, kind: type[T], item_id: int) -> T:
        drafts = self._drafts_of(kind)
        return drafts.copy(drafts.items.get(item_id) or await drafts.collection.find(item_id))

    def drafted(self, kind: type[T]) -> list[T]:
        """The drafts of this kind that the change has made so far."""
        return list(self._drafts_of(kind).items.values())

    def put(self, item: T) -> T:
        """Make this item the draft for its id. Its row must already be in the database."""
        self._drafts_of(type(item)).items[item.id] = item
        return item

    async def save(self, draft: T) -> None:
        """Write a draft now, for later SQL in this change to see."""
        await self._drafts_of(type(draft)).save_if_changed(self.sql, draft, self.now)

    async def player(self, player_id: int) -> Player:
        if known := self._players.get(player_id) or self._committed.players.get(player_id):
            return known
        self.cache_player((await players.by_ids(self.sql, [player_id]))[player_id])
        return self._players[player_id]

    def cache_player(self, player: Player) -> None:
        """Hold a stored player in memory, so that messages can name them without a query."""
        self._players[player.id] = player

    async def save_player(self, player: Player) -> None:
        before = await self.player(player.id)
        await players.save(self.sql, player)
        self.cache_player(player)
        for hooks in self.hooks.of(ChangeHooks):
            await hooks.player_saved(self, before, player)

    def next_hand_number(self) -> int:
        """Return the next unused hand number, from one count that all tables share.

        The count is kept in memory, so that dealing needs no query. The number is saved with the
        table that deals the hand.
        """
        self._latest_hand += 1
        return self._latest_hand

    async def transfer(
        self,
        guild: int,
        source: Account,
        target: Account,
        amount: int,
        reason: Reason,
        key: str,
        note: str = "",
        made_by: int | None = None,
    ) -> bool:
        """Move chips between two ledger accounts, and return whether they moved.

        `key` identifies the transfer. If it has been used before, nothing moves, so a retry is
        safe.
        """
        amounts = {source: -amount, target: amount}
        return await ledger.post(self.sql, guild, amounts, reason, key, self.now, note, made_by)

    async def announce(self, guild: int, channel: int, announcement: Announcement) -> None:
        """Record a message for a channel, to be sent once even if the bot restarts."""
        if channel == NO_CHANNEL:
            return
        row = announcement.kind, announcement.format.version, announcement.format.dump(announcement)
        self._announced.append(await announcements.add(self.sql, guild, channel, *row, self.now))

    def after_commit(self, callback: Callable[[], object]) -> None:
        self._after_commit.add(lambda _: callback())

    async def save_drafts(self) -> None:
        for drafts in self._drafts.values():
            for draft in drafts.items.values():
                await drafts.save_if_changed(self.sql, draft, self.now)

    def apply_to_memory(self) -> None:
        """Copy the committed drafts and players into memory, and then notify the listeners.

        The copying cannot fail, and all of it is done before any listener runs.
        """
        committed = self._committed
        changed = [(d.collection, item) for d in self._drafts.values() for item in d.written]
        for collection, item in changed:
            collection.publish(item)
        edited = [p for p in self._players.values() if committed.players.get(p.id, p) != p]
        committed.players.update(self._players)
        committed.latest_hand = self._latest_hand

        self._after_commit.notify(None)
        for unsent in self._announced:
            committed.on_announcement.notify(unsent)
        for collection, item in changed:
            collection.listeners.notify(item)
        for player in edited:
            committed.on_player.notify(player)
