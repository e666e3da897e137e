"""Wires the settings, the club and the Discord client into a running bot."""

from collections.abc import Callable

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli.settings import Settings
from bot.club.opening import open_club
from cogs.catalog import build_bot
from cogs.kit.bot import PokerBot, Tuning


async def serve(settings: Settings, on_ready: Callable[[PokerBot], object] | None = None) -> None:
    """Run the bot until cancelled. `on_ready` is called once, when clicks can first be answered."""
    Route.BASE = settings.discord_api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)
    tuning = Tuning(settings.tripledraw_requests_a_second, fetch_avatars=not settings.is_loopback)
    club = await open_club(settings.database)
    try:
        async with build_bot(club, tuning) as bot:

            @bot.listen("on_ready")
            async def ready() -> None:
                bot.remove_listener(ready, "on_ready")
                if on_ready:
                    on_ready(bot)

            await bot.start(settings.discord_token.get_secret_value())
    finally:
        await club.close()
