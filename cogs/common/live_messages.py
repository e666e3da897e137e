"""Every live message, by key. Their channels and ids are saved, so they survive a restart."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from bot.store import messages
from bot.store.messages import Posted
from cogs.common.channel_access import ChannelAccess
from cogs.common.client import Client
from cogs.common.destinations import Destination, InChannel
from cogs.common.live_message import LiveMessage, Policy, Render, State
from cogs.common.retrying import RetryingJob
from cogs.common.screens import Screen
from cogs.common.sent_message import SentMessage


class LiveMessages:
    def __init__(self, bot: Client, channels: ChannelAccess) -> None:
        self._bot, self._channels = bot, channels
        self.live: dict[str, LiveMessage] = {}
        self.saved: dict[str, Posted] = {}
        self._unsaved: set[str] = set()
        self._saver = RetryingJob(bot.club.background, self._save)

    async def load(self) -> None:
        self.saved = await messages.all_posted(self._bot.club.database.reader)

    def show(
        self, key: str, where: int | Destination, render: Render, policy: Policy | None = None
    ) -> LiveMessage:
        """Send or update the live message with this key, and return it.

        Call this again whenever what `render` returns may have changed. `where` is a channel's id
        or another destination.
        """
        if key not in self.live:
            if isinstance(where, int):
                where = InChannel(self._bot, self._channels, where)
            posted = self.saved.get(key)
            sent = SentMessage(self._bot, posted.message, posted.channel) if posted else None
            policy = policy or Policy(self._bot.tuning.table_gap)
            self.live[key] = LiveMessage(key, where, render, policy, sent)
            self.live[key].on_progress.add(self._note_where)
        self.live[key].show(render, policy)
        return self.live[key]

    def unclaimed(self, prefix: str) -> Iterator[tuple[str, int]]:
        """The key and channel of each saved message that this run of the bot has not yet shown.

        Only keys that start with `prefix` are included.
        """
        for key, posted in list(self.saved.items()):
            if key.startswith(prefix) and key not in self.live:
                yield key, posted.channel

    def finish_unclaimed(self, prefix: str, render: Callable[[int], Awaitable[Screen]]) -> None:
        """Give a last update to the messages that an earlier run left and this run has not shown.

        It covers those whose key is `prefix` and then an id. `render` is given that id.
        """
        for key, channel in self.unclaimed(prefix):
            self.show(key, channel, partial(render, int(key.removeprefix(prefix)))).finish()

    def remove_unclaimed(self, prefix: str) -> None:
        for key, channel in self.unclaimed(prefix):
            self.show(key, channel, lambda: Screen("")).remove()

    def mark_stale(self, where: Callable[[int], object] = bool) -> None:
        """Force an edit of each message whose channel passes `where`, after events were missed.

        By default that is every channel. DMs are left out, since nobody else can delete ours.
        """
        for message in self.live.values():
            if isinstance(message.destination, InChannel) and where(message.destination.channel):
                message.mark_stale()

    def note_deleted(self, deleted: set[int]) -> None:
        for message in self.live.values():
            if message.id in deleted:
                message.note_deleted()

    def _note_where(self, message: LiveMessage) -> None:
        key, sent = message.key, message.sent
        if message.state is State.DONE:
            del self.live[key]
            if not self.saved.pop(key, None):
                return
        # The old id stays saved until that copy is deleted, so that a restart can still find it.
        elif message.old_copies:
            return
        elif sent and sent.channel and self.saved.get(key) != (sent.channel, sent.id):
            self.saved[key] = Posted(sent.channel, sent.id)
        else:
            return
        self._unsaved.add(key)
        self._saver.request()

    async def _save(self) -> None:
        """Save the changed message ids in one transaction, since a new hand sends seven at once."""
        async with self._bot.club.database.transaction() as sql:
            saving = {key: self.saved.get(key) for key in self._unsaved}
            await messages.save(sql, saving)
        self._unsaved -= {key for key, posted in saving.items() if self.saved.get(key) == posted}
