"""Notices when Discord is failing, and checks that a player who has not moved could reach us."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf

import aiohttp
import discord
from cachetools import TTLCache
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.club.core.outages import Cause
from bot.club.tables.clocks import ClockHooks
from bot.club.tables.state import Table
from cogs.common.client import Client
from cogs.common.library_internals import last_heard_from, send_heartbeat
from cogs.common.retrying import RetryingJob
from cogs.common.send_queue import Priority

RECENT_SECONDS = 1
PATIENCE_SECONDS = 3
FAILURES_IN_AN_OUTAGE = 3
# That a user was kept waiting is remembered for longer than any turn lasts.
REMEMBERED_SECONDS = 60 * 60
_MOST_USERS = 10_000
_POLL_SECONDS = 0.02
_RESUMABLE = 4000  # a close code after which discord.py resumes the session


async def _becomes_true_soon(condition: Callable[[], bool]) -> bool:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < give_up_at:
        await asyncio.sleep(_POLL_SECONDS)
    return condition()


class ConnectionCheck(ClockHooks):
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._failures = 0  # how many requests in a row have failed
        self._answered_at = self._heartbeat_at = 0.0
        self._kept_waiting: TTLCache[int, float] = TTLCache(_MOST_USERS, REMEMBERED_SECONDS)
        self._probe = RetryingJob(bot.club.background, self._request_own_user)
        # We watch the requests themselves, since discord.py retries a failing one for half a minute
        # before it tells us.
        bot.trace.on_request_end.append(self._request_ended)
        bot.trace.on_request_exception.append(self._request_failed)

    def note_kept_waiting(self, user: int) -> None:
        """Note that this user's click was not answered promptly, whoever's fault that was."""
        self._kept_waiting[user] = self._bot.club.clock.elapsed()

    async def could_act(self, table: Table, since: float) -> bool:
        assert table.actor
        bot = self._bot
        if isinstance(bot.ws, DiscordWebSocket) and bot.get_guild(table.guild) is None:
            return False
        if not await self.discord_works(table):
            return False
        return self._kept_waiting.get(bot.club.player(table.actor.player).user or 0, -inf) <= since

    async def discord_works(self, table: Table) -> bool:
        bot = self._bot
        if isinstance(bot.ws, DiscordWebSocket):
            if (guild := bot.get_guild(table.guild)) and guild.unavailable:
                return False
            if not all(await asyncio.gather(self._gateway_answers(bot.ws), self._api_answers())):
                return False
        return bot.club.online

    async def _gateway_answers(self, socket: DiscordWebSocket) -> bool:
        """Whether the gateway has just sent something or answers a heartbeat. If not, reconnect.

        discord.py by itself takes a minute to notice a dead connection.
        """
        heard, lately = last_heard_from(socket), time.perf_counter() - RECENT_SECONDS
        if heard is None:
            return False
        with suppress(discord.ConnectionClosed, OSError, RuntimeError):
            if max(heard, self._heartbeat_at) < lately:
                self._heartbeat_at = time.perf_counter()
                await send_heartbeat(socket)
            if await _becomes_true_soon(lambda: (last_heard_from(socket) or 0) >= lately):
                return True
        if last_heard_from(socket) is not None:
            self._bot.club.background.run(lambda: socket.close(_RESUMABLE))
        return False

    async def _api_answers(self) -> bool:
        lately = time.monotonic() - RECENT_SECONDS
        if self._answered_at < lately and self._probe.is_idle:
            self._probe.request()
        return await _becomes_true_soon(lambda: self._answered_at >= lately)

    async def _request_own_user(self) -> None:
        await self._bot.send_queue.wait(Priority.ALERT)
        await self._bot.http.request(Route("GET", "/users/@me"))

    async def _request_ended(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if request.response.status >= 500:
            await self._request_failed()
        elif request.response.status != 429:
            self._failures, self._answered_at = 0, time.monotonic()
            self._bot.club.outages.end(Cause.REQUESTS_FAIL)

    async def _request_failed(self, *_: object) -> None:
        self._failures += 1
        if self._failures >= FAILURES_IN_AN_OUTAGE:
            self._bot.club.outages.begin(Cause.REQUESTS_FAIL)
            # The probe is retried until it succeeds, so that we learn when the outage is over.
            self._probe.request()
