"""Standby, in which the bot runs but does not play, and noticing a second bot on the same token.

On standby the bot stays connected, so that its owner can bring it back from Discord. It refuses to
change any game, and it answers and writes only to its owner.
"""

import asyncio
import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
from cachetools import LRUCache
from discord import Interaction

from bot.club.core.listeners import Listeners
from bot.club.core.outages import Cause
from bot.store.files import stop_marker
from cogs.common.client import Client
from cogs.common.failures import ALREADY_ANSWERED, NotSent
from cogs.common.screens import control_id

# The name of the owner's command, and the start of the name of each of its routes.
OWNER = "owner"
USE_THIS_COPY = "owner-use-copy"
# A copy that should not answer first waits this long, of Discord's three seconds, so that the other
# copy can.
SECONDS_FOR_THE_OTHER_COPY = 1.2
_INTERACTIONS_REMEMBERED = 500
_TOKEN = re.compile(r"/(?:interactions|webhooks)/\d+/([^/]+)")


def is_owner_panel(interaction: Interaction) -> bool:
    """Whether the interaction is the owner's command or one of its controls, whoever used it."""
    data: Any = interaction.data
    control: str = data.get("custom_id", "")
    return control.startswith(control_id(OWNER)) or data.get("name") == OWNER


class Standby:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self.marker = stop_marker(bot.club.database.path)
        self.on_other_copy: Listeners[None] = Listeners()
        self._note = ""  # the text of the marker file
        self._exempt_tasks: set[object] = set()
        # The key of each of these caches is an interaction's token.
        self._tries: LRUCache[str, int] = LRUCache(_INTERACTIONS_REMEMBERED)
        self._from_owner: LRUCache[str, bool] = LRUCache(_INTERACTIONS_REMEMBERED)
        self._answered_elsewhere: LRUCache[str, bool] = LRUCache(_INTERACTIONS_REMEMBERED)
        bot.trace.on_request_start.append(self._before_request)
        bot.trace.on_request_end.append(self._after_request)
        if self.marker.exists():
            self._note = self.marker.read_text("utf-8", "replace")
            self.begin()

    @property
    def is_on(self) -> bool:
        return Cause.STANDBY in self._bot.club.outages.causes

    @property
    def reason(self) -> str:
        return self._note.partition("\n")[0]

    @property
    def copy_id(self) -> str:
        """An id for this copy of the bot, which is new for each standby but survives a restart."""
        return hashlib.sha256(self._note.encode()).hexdigest()[:16]

    def begin(self) -> None:
        self._bot.send_queue.set_paused(True)
        self._bot.club.outages.begin(Cause.STANDBY)

    def mark(self, reason: str) -> None:
        """Write the marker file, so that the standby outlasts a restart. It may raise `OSError`."""
        self._note = (
            f"{reason}\nWhile this file exists, this copy of tripledraw does not play. To play on "
            "it, press Use this copy in Discord, or delete this file and restart the bot.\n"
            f"{secrets.token_hex(8)}\n"
        )
        self.marker.write_text(self._note, "utf-8")

    def unmark(self) -> None:
        self.marker.unlink(missing_ok=True)

    def end(self) -> None:
        """Take the bot off a brief standby, so that play goes on.

        A longer standby must end in a restart instead, which redraws every message.
        """
        self.unmark()
        self._bot.club.outages.end(Cause.STANDBY)
        self._bot.send_queue.set_paused(False)

    @contextmanager
    def sending_anyway(self) -> Iterator[None]:
        """Let the current task's requests through, even on standby."""
        self._exempt_tasks.add(task := asyncio.current_task())
        try:
            yield
        finally:
            self._exempt_tasks.discard(task)

    async def admits(self, interaction: Interaction) -> bool:
        """Whether to handle an interaction. On standby, only the owner's panel is handled."""
        self._tries.setdefault(interaction.token, 0)
        is_owners = is_owner_panel(interaction) and interaction.user.id == self._bot.owner_id
        if is_owners:
            self._from_owner[interaction.token] = True
        if not self.is_on or not is_owners:
            return not self.is_on
        data: Any = interaction.data
        if (control := data.get("custom_id", "")).startswith(control_id(USE_THIS_COPY)):
            return bool(control == control_id(USE_THIS_COPY, self.copy_id))
        # If a copy is in play, the panel should be that copy's.
        await asyncio.sleep(SECONDS_FOR_THE_OTHER_COPY)
        return True

    async def _before_request(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        token = found[1] if (found := _TOKEN.search(request.url.path)) else ""
        if token in self._answered_elsewhere:
            raise NotSent
        is_for_owner = token in self._from_owner or asyncio.current_task() in self._exempt_tasks
        if self.is_on and request.method != "GET" and not is_for_owner:
            raise NotSent
        # Tries are counted here, since discord.py repeats a request without telling its caller.
        # A count that has left the cache is not begun again, so no repeat counts as a first try.
        if request.url.name == "callback" and token in self._tries:
            self._tries[token] += 1

    async def _after_request(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        """Go on standby if Discord says that another copy has already answered an interaction.

        Only our first try proves that, since a later one may be refused because of our own answer.
        """
        response, found = request.response, _TOKEN.search(request.url.path)
        if response.status != 400 or response.content_type != "application/json" or not found:
            return
        token = found[1]
        if self._tries.get(token) != 1 or (await response.json()).get("code") != ALREADY_ANSWERED:
            return
        self._answered_elsewhere[token] = True
        # A copy on standby may answer the owner, and is no reason for this one to stop.
        if token not in self._from_owner and not self.is_on:
            self.begin()
            self.on_other_copy.notify(None)
        raise NotSent
