"""The checks of `tripledraw doctor`, which finds a token, logs in and runs the owner's checkup."""

import asyncio
from collections.abc import AsyncIterator

from bot.cli import reaching, tokens
from bot.cli.doctor_client import open_client
from bot.cli.settings import Settings
from bot.errors import UserError
from cogs.live_test.findings import Finding, Verdict
from cogs.owner import checkup

TIMEOUT_SECONDS = 15


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    for finding in await checkup.of_storage(settings.database):
        yield finding
    try:
        token = tokens.known_token(settings)
    except UserError as refusal:
        yield Finding(Verdict.FIX, "Token", str(refusal))
        return
    if token is None:
        remedy = f"Get one at {tokens.TOKEN_PAGE}. {tokens.how_to_give_one(settings)}"
        yield Finding(Verdict.FIX, "Token", f"There is none. {remedy}")
        return
    try:
        with reaching.in_plain_words(settings):
            async for finding in _discord(settings, token.text):
                yield finding
    except reaching.TokenRejected:
        yield Finding(Verdict.FIX, "Token", token.rejection())
    except UserError as refusal:
        yield Finding(Verdict.FIX, "Discord", str(refusal))


async def _discord(settings: Settings, token: str) -> AsyncIterator[Finding]:
    async with open_client(settings) as client:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await client.login(token)
        assert client.application
        async for finding in checkup.of_discord(client, client.application, settings.database):
            yield finding
