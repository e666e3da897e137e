"""The discord.py client, with the club and what every request to Discord needs."""

import asyncio
import hashlib
import logging
import secrets
from dataclasses import dataclass
from functools import partial

import aiohttp
import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.club.club import Club
from bot.store import meta
from cogs.common.edit_queue import EditQueue, SlowingEditQueue
from cogs.common.library_internals import set_request_timeout
from cogs.common.rate_limiter import Priority, RateLimiter
from cogs.common.retrying import RetryingJob
from cogs.common.router import explain
from cogs.common.tap_guard import TapGuard
from cogs.common.tls import system_connector

log = logging.getLogger(__name__)

# aiohttp would wait five minutes for a reply that hangs.
_TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10, sock_read=8)
# Edits that can wait, as multiples of Discord's global limit. The first leaves room for sends and
# tidying, and at the usual limit reaches each of 200 tables within 8 seconds.
_CHANNEL_EDITS = 0.55
# Discord does not count these, but each takes about a millisecond of the event loop's time.
_TOKEN_EDITS = 2
_DMS_OPENED_AT_ONCE = 3


@dataclass(frozen=True, slots=True)
class Tuning:
    requests_a_second: int = 50  # Discord's global limit
    table_gap: float = 1.0  # least seconds between edits of a table, within 5 in 5 s a channel
    token_gap: float = 0.5  # the same for a private message, by a tap's token
    tokenless_gap: float = 8.0  # and for one with no token, whose edits count
    edit_delay: float = 0.05  # before an edit that is not urgent, so that the next prompt is first
    tap_guard: float = 0.7  # seconds for which a changed button takes no tap
    fetch_avatars: bool = True


class _Tree(app_commands.CommandTree["Client"]):
    async def on_error(
        self, interaction: Interaction["Client"], error: app_commands.AppCommandError, /
    ) -> None:
        await explain(interaction, error)


class Client(commands.Bot):
    def __init__(self, club: Club, tuning: Tuning) -> None:
        set_request_timeout(_TIMEOUT)
        self.trace = aiohttp.TraceConfig()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            guild_ready_timeout=0.2,
            # discord.py's minimum. A longer rate limit raises an error instead of waiting.
            max_ratelimit_timeout=30,
            http_trace=self.trace,
            connector=system_connector(),
        )
        self.club, self.tuning = club, tuning
        self.rate_limiter = RateLimiter(tuning.requests_a_second)
        self.channel_edits = EditQueue(_CHANNEL_EDITS * tuning.requests_a_second)
        self.token_edits = SlowingEditQueue(
            _TOKEN_EDITS * tuning.requests_a_second, club.database.has_queue
        )
        # discord.py queues these requests. Many that had passed our limiter would then go late,
        # on top of those that it lets through at that time.
        self.opening_dms = {each: asyncio.Semaphore(_DMS_OPENED_AT_ONCE) for each in Priority}
        self.tap_guard = TapGuard(club.clock, tuning.tap_guard)
        self._dms_barred: bool | None = None
        self.run_id = secrets.token_hex(4)
        self._salt = ""

    async def setup_hook(self) -> None:
        self._salt = await meta.read(self.club.database.reader, "nonce salt") or ""
        if not self._salt:
            self._salt = secrets.token_hex(8)
            await self.remember("nonce salt", self._salt)

    async def remember(self, name: str, value: str) -> None:
        async with self.club.database.transaction() as sql:
            await meta.save(sql, name, value)

    def note_dms_barred(self, barred: bool) -> None:
        """Log it, and save it for `tripledraw doctor`."""
        if barred == self._dms_barred:
            return
        self._dms_barred = barred
        if barred:
            log.warning(
                "Discord has barred this bot from sending DMs, so everyone plays in the channel. "
                "Its owner can appeal at https://dis.gd/contact"
            )
        value = str(int(self.club.clock.now())) if barred else ""
        RetryingJob(self.club.background, partial(self.remember, "dms barred", value)).request()

    def nonce(self, *subject: object) -> str:
        """The same for the same subject in this database, so that a repeated send posts once."""
        return hashlib.sha256(repr((self._salt, *subject)).encode()).hexdigest()[:25]
