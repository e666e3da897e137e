"""Reaching Discord: how often to log in, and what to say when it fails."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cli.settings import Settings
from bot.errors import UserError
from cogs.common.failures import DISCORD_FAILURES, describe_failure, is_transient
from cogs.common.portal import SPREAD_THE_LAST_LOGINS

NEVER_USE_THE_LAST_LOGINS = 20
_BAD_TOKEN = 4004


class TokenRejected(UserError):
    def __init__(self) -> None:
        super().__init__("Discord did not accept the token.")


class Unreachable(UserError):
    """Discord is not answering, and may answer if it is tried again."""


def seconds_before_login(remaining: int, seconds_to_reset: float) -> float:
    """How many seconds to wait, so that the remaining logins last until Discord resets the count.

    There is no wait until most of the day's logins have been used.
    """
    if remaining > SPREAD_THE_LAST_LOGINS:
        return 0
    return seconds_to_reset / max(1, remaining - NEVER_USE_THE_LAST_LOGINS)


@contextmanager
def in_plain_words(settings: Settings) -> Iterator[None]:
    """Turn a failure to log in or to stay connected into a `UserError` that names its remedy."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected from None
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN:
            raise TokenRejected from None
        raise Unreachable(
            f"Discord closed the connection with code {error.code}: start the bot again."
        ) from None
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        raise refusal_for(settings, error) from None


def refusal_for(settings: Settings, error: Exception) -> UserError:
    own_addresses = "check DISCORD_API_URL (with /api/v10) and DISCORD_GATEWAY_URL"
    remedy = "check this computer's internet connection"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return UserError(
            "Discord's certificate could not be verified: check this computer's date, and "
            "install its system updates."
        )
    if not isinstance(error, discord.HTTPException):
        what = "could not be reached"
    elif error.status == 401:
        return TokenRejected()
    else:
        what = f"refused the bot ({describe_failure(error)})"
        remedy = "see https://discordstatus.com"
    kind = Unreachable if is_transient(error) else UserError
    remedy = remedy if settings.is_discord_itself else own_addresses
    return kind(f"Discord {what}: {remedy}, then try again.")
