"""The Discord client of `tripledraw doctor`: the bot's own, with none of its commands or data."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.cli import reaching
from bot.cli.settings import Settings
from bot.club.opening import open_club
from bot.errors import UserError
from cogs.common.client import Client, Tuning
from cogs.common.library_internals import set_api_url

TIMEOUT_SECONDS = 20


@asynccontextmanager
async def open_client(settings: Settings) -> AsyncIterator[Client]:
    """Make a Discord client on an empty, temporary database, so that the real one is left alone."""
    set_api_url(settings.discord_api_url, settings.discord_gateway_url)
    with TemporaryDirectory() as folder:
        club = await open_club(Path(folder, "doctor.db"))
        try:
            async with Client(club, Tuning(settings.tripledraw_requests_a_second)) as client:
                yield client
        finally:
            await club.close()


@asynccontextmanager
async def connected_to(
    settings: Settings, token: str, channel_id: int
) -> AsyncIterator[tuple[Client, discord.TextChannel]]:
    """Connect a client to Discord's gateway, and yield it with the text channel of this id.

    The channel is looked up first, so that a wrong id uses none of the day's limited logins.
    """
    async with open_client(settings) as client:
        with reaching.in_plain_words(settings):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await client.login(token)
                channel = await _text_channel(client, channel_id)
        connection = asyncio.create_task(client.connect())
        try:
            with reaching.in_plain_words(settings):
                await _wait_until_ready(client, connection)
            yield client, channel
        finally:
            connection.cancel()
            await asyncio.gather(connection, return_exceptions=True)


async def _text_channel(client: Client, channel_id: int) -> discord.TextChannel:
    channel = None
    with suppress(discord.NotFound, discord.Forbidden):
        channel = await client.fetch_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise UserError(
            f"{channel_id} is not a server's text channel that the bot can see. Turn on Developer "
            "Mode in Discord's Advanced settings, right-click one, and choose Copy Channel ID."
        )
    return channel


async def _wait_until_ready(client: Client, connection: asyncio.Task[None]) -> None:
    ready = asyncio.create_task(client.wait_until_ready())
    await asyncio.wait(
        [ready, connection], timeout=TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED
    )
    ready.cancel()
    if not client.is_ready():
        raise ConnectionError
