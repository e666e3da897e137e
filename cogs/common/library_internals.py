"""Every use of a private part of discord.py or aiohttp. A test fails if one stops working."""

import asyncio

import aiohttp
import discord
import yarl
from discord import Interaction, InteractionResponseType
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket
from discord.http import Route

_HANDLER_TASK_NAMES = ("discord.py: ", "CommandTree-invoker")


def set_api_url(api_url: str, gateway_url: str) -> None:
    Route.BASE = api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def set_request_timeout(timeout: aiohttp.ClientTimeout) -> None:
    """Set aiohttp's default time-out, which every request of discord.py uses.

    discord.py has no setting for it, and cancelling a request instead can block its route for good.
    """
    vars(aiohttp.client)["DEFAULT_TIMEOUT"] = timeout


def limit_reconnect_delay(seconds: float) -> None:
    """Cap the wait before reconnecting, which discord.py lets grow to 17 minutes in an outage."""

    class Limited(ExponentialBackoff):  # type: ignore[type-arg]
        def delay(self) -> float:  # type: ignore[override]
            return float(min(super().delay(), seconds))

    vars(discord.client)["ExponentialBackoff"] = Limited


def mark_answered(interaction: Interaction, kind: InteractionResponseType) -> None:
    """Mark an interaction as answered, when Discord took our answer but its reply was lost."""
    interaction.response._response_type = kind


def last_heard_from(socket: DiscordWebSocket) -> float | None:
    """When the gateway last spoke, by `time.perf_counter`; None once it is closed."""
    return socket._keep_alive._last_recv if socket._keep_alive else None


async def send_heartbeat(socket: DiscordWebSocket) -> None:
    if socket._keep_alive:
        await socket.send_heartbeat(socket._keep_alive.beat())


def handler_tasks() -> list[asyncio.Task[object]]:
    """The tasks in which discord.py is handling an event or a command."""
    return [task for task in asyncio.all_tasks() if task.get_name().startswith(_HANDLER_TASK_NAMES)]
