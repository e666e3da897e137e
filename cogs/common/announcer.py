"""Sends each of the club's announcements once, keeping their order within each channel."""

import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from functools import partial
from types import UnionType
from typing import Any, TypeAlias, get_args

import discord

from bot.club.core.announcements import Announcement
from bot.store import announcements
from bot.store.announcements import Unsent
from cogs.common.channel_access import ChannelAccess
from cogs.common.client import Client
from cogs.common.failures import DISCORD_FAILURES, UNKNOWN_MESSAGE, describe_failure, is_transient
from cogs.common.retrying import RetryingJobs
from cogs.common.screens import Screen, with_or_without_uploads
from cogs.common.send_queue import Priority

log = logging.getLogger(__name__)

# An announcement waits this long for a channel that refuses us, and is then dropped.
KEPT_FOR_SECONDS = 24 * 60 * 60

# A wording is given an announcement and its server's id. It returns the message to send, or None if
# the announcement is no longer true.
Wording: TypeAlias = Callable[[Any, int], Awaitable[Screen | None]]


class Announcer:
    def __init__(self, bot: Client, channels: ChannelAccess) -> None:
        self._bot, self._channels = bot, channels
        self.kinds: dict[str, tuple[type[Announcement], Wording]] = {}
        self._queues: dict[int, deque[Unsent]] = defaultdict(deque)
        self._senders = RetryingJobs(bot.club.background, self._send_all)
        # The ids of the announcements that are done with but not yet dropped from the database.
        self._sent: set[int] = set()
        self._has_started = False

    def add_wording(self, kinds: UnionType | type[Announcement], wording: Wording) -> None:
        listed = get_args(kinds) if isinstance(kinds, UnionType) else (kinds,)
        self.kinds |= {kind.kind: (kind, wording) for kind in listed}

    async def load(self) -> None:
        """Queue the announcements that an earlier run left unsent, and listen for new ones.

        Call this only while no change can run.
        """
        club = self._bot.club
        club.committed.on_announcement.add(self._add)
        for unsent in await announcements.unsent(club.database.reader):
            self._add(unsent)

    def start(self) -> None:
        self._has_started = True
        for channel in self._queues:
            self._senders.request(channel)

    def _add(self, unsent: Unsent) -> None:
        self._queues[unsent.channel].append(unsent)
        if self._has_started:
            self._senders.request(unsent.channel)

    async def _send_all(self, channel: int) -> None:
        queue, channels, club = self._queues[channel], self._channels, self._bot.club
        while queue:
            unsent = queue[0]
            if unsent.id in self._sent:
                pass
            elif channels.is_open(channel, otherwise=partial(self._senders.request, channel)):
                if not await self._send(unsent):
                    continue
            elif (
                not channels.is_deleted(channel)
                and club.clock.now() - unsent.made_at < KEPT_FOR_SECONDS
            ):
                return
            self._sent.add(unsent.id)
            async with club.database.transaction() as sql:
                await announcements.drop(sql, unsent.id)
            self._sent.discard(queue.popleft().id)
        del self._queues[channel]

    async def _send(self, unsent: Unsent) -> bool:
        """Send or drop one announcement. Return False if it must wait to be allowed to post."""
        try:
            kind, wording = self.kinds[unsent.kind]
            screen = await wording(kind.format.read(unsent.state, unsent.version), unsent.guild)
        except Exception:
            log.exception("A %r announcement could not be worded, and is dropped", unsent.kind)
            return True
        if screen is None:
            return True

        async def send(screen: Screen) -> None:
            await self._bot.send_queue.wait(Priority.ANNOUNCEMENT)
            parts, nonce = await screen.to_send(self._bot), self._bot.nonce("notice", unsent.id)
            await self._channels.get(unsent.channel).send(**parts, nonce=nonce)

        try:
            await with_or_without_uploads(screen, send)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                # An earlier try was posted under this nonce, and has been deleted.
                return True
            if is_transient(error):
                raise
            if self._channels.note_refusal(unsent.channel, error):
                return False
            log.warning("Discord refused %r: %s", unsent.kind, describe_failure(error))
        except DISCORD_FAILURES:
            raise
        except Exception:
            log.exception("A %r announcement could not be drawn, and is dropped", unsent.kind)
        return True
