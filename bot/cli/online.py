"""Getting the bot online and keeping it there, within Discord's allowance of logins."""

import asyncio
import logging

from bot.cli import reaching
from bot.cli.settings import Settings
from bot.club.core.outages import Cause
from cogs.common import portal
from cogs.common.bot import PokerBot
from cogs.common.library_internals import limit_reconnect_delay

log = logging.getLogger(__name__)

# Even if every attempt to reconnect were a login, there would be under 1,000 a day.
LONGEST_PAUSE_SECONDS = 90
# Discord often moves bots between its servers, so a shorter outage is not logged.
OUTAGE_SECONDS = 5


async def stay_online(bot: PokerBot, settings: Settings) -> None:
    limit_reconnect_delay(LONGEST_PAUSE_SECONDS)
    with reaching.in_plain_words(settings):
        await _log_in(bot, settings.discord_token.get_secret_value())
        if bot.application and bot.application.interactions_endpoint_url:
            log.warning(portal.INTERACTIONS_URL_IS_SET)
        await bot.connect()


async def _log_in(bot: PokerBot, token: str) -> None:
    """Check the token, and wait before connecting if few of the day's connections are left.

    Discord limits how often a bot may connect in a day, and repeated restarts can use that up.
    """
    # `login` sets the token before it first waits, so the two requests can be made together.
    failure, gateway = await asyncio.gather(
        bot.login(token), bot.http.get_bot_gateway(), return_exceptions=True
    )
    if failure:
        raise failure
    if isinstance(gateway, BaseException):
        # The bot carries on even if it cannot learn how many logins are left.
        return
    left = gateway[2]
    if wait := reaching.seconds_before_login(left["remaining"], left["reset_after"] / 1000):
        log.warning(
            "The bot has restarted so often that only %d of the day's logins are left. It waits "
            "%d seconds, since Discord resets the token of a bot that uses them all.",
            left["remaining"],
            wait,
        )
        await asyncio.sleep(wait)


def _is_out_of_reach(bot: PokerBot) -> bool:
    return Cause.DISCONNECTED in bot.club.outages.causes


async def report_outages(bot: PokerBot, settings: Settings) -> None:
    """Log when Discord goes out of reach, and when it is back."""
    while True:
        await bot.wait_for("disconnect")
        if not bot.ws:
            # discord.py would try to resume a connection that it never had, and fail obscurely.
            raise reaching.refusal_for(settings, ConnectionError())
        await asyncio.sleep(OUTAGE_SECONDS)
        if _is_out_of_reach(bot):
            log.warning("Discord is out of reach. Turn clocks are stopped; the bot keeps trying.")
            while _is_out_of_reach(bot):
                await asyncio.sleep(1)
            log.info("Discord is back.")
