"""Whether Discord's gateway, which brings us every click, is really there."""

import asyncio
import time

import discord
from discord.gateway import DiscordWebSocket

RECENT_SECONDS = 2
PATIENCE_SECONDS = 3
_POLL_SECONDS = 0.02


async def is_answering(client: discord.Client, one_at_a_time: asyncio.Lock) -> bool:
    """discord.py takes a minute to notice a dead line, so ask for a heartbeat's answer now."""
    socket = client.ws
    if not isinstance(socket, DiscordWebSocket):
        return socket is not None
    # discord.py has no public word on when the gateway last spoke.
    pulse, asked_at = socket._keep_alive, time.perf_counter()
    if pulse is None:
        return False

    def heard() -> bool:
        return pulse._last_recv > asked_at - RECENT_SECONDS

    async with one_at_a_time:
        if not heard() and time.perf_counter() < asked_at + PATIENCE_SECONDS:
            try:
                await socket.send_heartbeat(pulse.beat())
            except (discord.ConnectionClosed, OSError, RuntimeError):
                return False
        while not heard() and time.perf_counter() < asked_at + PATIENCE_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
    return heard()
