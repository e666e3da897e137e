"""Our discord.py client, which holds the club and what all requests to Discord share."""

import hashlib
import logging
import secrets
import ssl
import sys
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import partial
from typing import NamedTuple

import aiohttp
import certifi
import discord
import truststore
from discord import Interaction, app_commands
from discord.ext import commands

from bot.club.club import Club
from bot.club.core.listeners import Listeners
from bot.store import meta
from cogs.common.error_replies import explain
from cogs.common.library_internals import set_request_timeout
from cogs.common.retrying import RetryingJob
from cogs.common.send_queue import Allowance, SendQueue
from cogs.common.tap_guard import GuardSeconds, TapGuard

log = logging.getLogger(__name__)

# The name in `meta` of the time at which Discord barred the bot from sending DMs to new people.
DMS_BARRED = "dms barred"
# aiohttp would wait five minutes for a reply that hangs.
_TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10, sock_read=8)
# A connection is kept for longer than most turns, so that a move seldom waits for a new one.
_KEEP_CONNECTIONS_SECONDS = 120
_LONGEST_RATE_LIMIT_WAIT_SECONDS = 30
_SECONDS_BETWEEN_NEW_DMS = 10


@dataclass(frozen=True, slots=True)
class Tuning:
    """The limits and delays that pace requests to Discord."""

    requests_a_second: int = 50  # Discord's global limit
    # Each gap is the least number of seconds between two edits of one message.
    table_gap: float = 1.0  # for a table, since Discord allows a channel 5 edits in 5 seconds
    token_gap: float = 0.5  # for a private message that is edited by a tap's token
    tokenless_gap: float = 8.0  # for one with no token, whose edits count against the global limit
    # An edit that is not urgent waits this many seconds, so that the next prompt goes first.
    edit_delay: float = 0.05
    tap_guard: GuardSeconds = GuardSeconds()  # noqa: RUF009 (a tuple)
    new_dms_at_once: int = 20  # Discord has barred bots that wrote to 25 new people in a burst
    fetch_avatars: bool = True


class Trouble(NamedTuple):
    """Something that only the bot's owner can put right."""

    subject: str  # names the trouble, so that the owner is told of it only once
    text: str


def system_connector() -> aiohttp.TCPConnector:
    """Connections that trust the certificates which the operating system trusts."""
    context: ssl.SSLContext
    if sys.platform in ("win32", "darwin"):
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    else:
        # On other systems truststore would read every certificate again for each new connection.
        context = ssl.create_default_context()
        # A Python that was built elsewhere may not know where this system keeps its own.
        context.load_verify_locations(certifi.where())
    # aiohttp's limit of 100 connections is not raised, since each one holds large buffers.
    return aiohttp.TCPConnector(ssl=context, keepalive_timeout=_KEEP_CONNECTIONS_SECONDS)


async def _refuse_long_wait(
    _session: object, _context: object, request: aiohttp.TraceRequestEndParams
) -> None:
    """Raise `RateLimited` if Discord asks for a long wait, so that the caller can try another way.

    discord.py's own `max_ratelimit_timeout` would also fail requests that Discord would accept,
    whenever their limit is counted over a long time, as it is for new threads.
    """
    if request.response.status == 429:
        seconds = float(request.response.headers.get("Retry-After", 0))
        if seconds > _LONGEST_RATE_LIMIT_WAIT_SECONDS:
            request.response.release()
            raise discord.RateLimited(seconds)


class _Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: Interaction["Client"], /) -> bool:
        return await interaction.client.admits(interaction)

    async def on_error(
        self, interaction: Interaction["Client"], error: app_commands.AppCommandError, /
    ) -> None:
        await explain(interaction.client.club, interaction, error)


class Client(commands.Bot):
    def __init__(self, club: Club, tuning: Tuning) -> None:
        set_request_timeout(_TIMEOUT)
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(_refuse_long_wait)
        self.trace.on_request_end.append(self._note_date)
        # The Date header of Discord's latest reply, and this computer's time when it arrived.
        self._latest_date: tuple[str, float] | None = None
        self.on_trouble: Listeners[Trouble] = Listeners()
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
            http_trace=self.trace,
            connector=system_connector(),
        )
        self.club, self.tuning = club, tuning
        self.send_queue = SendQueue(tuning.requests_a_second)
        self.new_dms = Allowance(tuning.new_dms_at_once, 1 / _SECONDS_BETWEEN_NEW_DMS)
        self.tap_guard = TapGuard(club.clock, tuning.tap_guard)
        self._dms_barred: bool | None = None
        self.run_id = secrets.token_hex(4)
        self._salt = ""

    async def setup_hook(self) -> None:
        self._salt = await meta.read(self.club.database.reader, "nonce salt") or ""
        if not self._salt:
            self._salt = secrets.token_hex(8)
            await self.remember("nonce salt", self._salt)

    async def admits(self, interaction: Interaction) -> bool:
        """Whether to handle an interaction at all."""
        return True

    async def _note_date(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if date := request.response.headers.get("Date"):
            self._latest_date = date, time.time()

    def seconds_ahead_of_discord(self) -> float | None:
        """How many seconds this computer's clock was ahead of Discord's at Discord's latest reply.

        It is None until there has been a reply.
        """
        if not self._latest_date:
            return None
        theirs, ours = self._latest_date
        return ours - parsedate_to_datetime(theirs).timestamp()

    async def remember(self, name: str, value: str) -> None:
        """Save a named value in the database's `meta` table."""
        async with self.club.database.transaction() as sql:
            await meta.save(sql, name, value)

    def note_dms_barred(self, barred: bool) -> None:
        """Note whether Discord has barred the bot from sending DMs to new people.

        A new bar is logged and reported to the owner. The state is saved for `tripledraw doctor`.
        """
        if barred == self._dms_barred:
            return
        self._dms_barred = barred
        if barred:
            text = (
                "Discord has barred this bot from sending DMs to new people, so they play in the "
                "channel. Its owner can appeal at https://dis.gd/contact"
            )
            log.warning(text)
            self.on_trouble.notify(Trouble("dms barred", text))
        value = str(int(self.club.clock.now())) if barred else ""
        RetryingJob(self.club.background, partial(self.remember, DMS_BARRED, value)).request()

    def nonce(self, *subject: object) -> str:
        """A message's nonce, which depends only on this database and on the arguments.

        The arguments identify the message. Discord posts a message only once, however often it is
        sent with the same nonce.
        """
        return hashlib.sha256(repr((self._salt, *subject)).encode()).hexdigest()[:25]
