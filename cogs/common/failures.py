"""The ways in which a request to Discord fails, and which of them are worth a retry."""

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
BARRED_FROM_DMS = 20026
OPENING_DMS_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
THREAD_ARCHIVED = 50083
UPLOADS_LIMITED = 400001
# The user takes no DMs from the bot, or shares no server with it.
USER_TAKES_NO_DMS = (50007, 50278)


class NotSent(aiohttp.ClientError):
    """A request was dropped, since this copy of the bot is on standby or another copy answered."""


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_transient(error: BaseException) -> bool:
    """Whether the same request may succeed later with nothing changed."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == OPENING_DMS_TOO_FAST
    return isinstance(error, DISCORD_FAILURES)


def describe_failure(error: BaseException) -> str:
    """Describe a failure without the error's own text, which can quote a token in an address."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__
