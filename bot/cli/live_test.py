"""`tripledraw doctor --live`: connect to Discord, run the live checks, and clean up."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.cli import reaching
from bot.cli.findings import Finding, Verdict
from bot.cli.live_checks import LiveChecks, describe_refusal
from bot.cli.live_cleanup import Cleanup
from bot.cli.settings import Settings
from bot.errors import UserError, quoted
from cogs.common.failures import DISCORD_FAILURES

Report = Callable[[Finding], object]

TAP_SECONDS = 120
TIMEOUT_SECONDS = 20
_TO_POST = "View Channel, Send Messages and Attach Files"


async def run_live_test(settings: Settings, token: str, channel_id: int, report: Report) -> None:
    async with reaching.plain_client(settings) as client:
        with reaching.in_plain_words(settings):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await client.login(token)
                channel = await _text_channel(client, channel_id)
        connection, cleanup = asyncio.create_task(client.connect()), Cleanup()
        try:
            with reaching.in_plain_words(settings):
                await _wait_until_connected(client, connection)
            await _run_checks(client, channel, cleanup, report)
        finally:
            report(await cleanup.remove_all())
            connection.cancel()
            await asyncio.gather(connection, return_exceptions=True)


async def _text_channel(client: discord.Client, channel_id: int) -> discord.TextChannel:
    channel = None
    with suppress(discord.NotFound, discord.Forbidden):
        channel = await client.fetch_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise UserError(
            f"{channel_id} is not a server's text channel that the bot can see. Turn on Developer "
            "Mode in Discord's Advanced settings, right-click one, and choose Copy Channel ID."
        )
    return channel


async def _wait_until_connected(client: discord.Client, connection: asyncio.Task[None]) -> None:
    ready = asyncio.create_task(client.wait_until_ready())
    await asyncio.wait(
        [ready, connection], timeout=TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED
    )
    ready.cancel()
    if not client.is_ready():
        raise ConnectionError


async def _run_checks(
    client: discord.Client, channel: discord.TextChannel, cleanup: Cleanup, report: Report
) -> None:
    async def check(subject: str, attempt: Awaitable[str], permissions: str = "") -> bool:
        verdict = Verdict.FIX
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                text = await attempt
                verdict = Verdict.OK
        except UserError as problem:
            text = str(problem)
        except DISCORD_FAILURES as error:
            text = describe_refusal(error, permissions)
        report(Finding(verdict, subject, text))
        return verdict is Verdict.OK

    checks = LiveChecks(client, channel, cleanup)
    await check("Emoji", checks.emoji(), _TO_POST)
    await check("Thread", checks.thread(), "Create Public Threads and Send Messages in Threads")
    await check("Event", checks.event(), "Create Events")
    # Listen first: the tap can arrive before send() returns.
    tapped = asyncio.ensure_future(
        client.wait_for(
            "interaction", check=lambda tap: tap.data.get("custom_id") == checks.button_id
        )
    )
    try:
        if not await check("Picture", checks.picture(), _TO_POST):
            report(Finding(Verdict.NOTE, "Tap", "With no button, taps and DMs were not tested."))
            return
        where = f"in {quoted(channel.name)} within {TAP_SECONDS} seconds"
        report(Finding(Verdict.NOTE, "Your turn", f"Press Tap to test {where}."))
        await asyncio.wait([tapped], timeout=TAP_SECONDS)
    finally:
        tapped.cancel()
    if not tapped.done() or tapped.cancelled():
        remedy = "run this again and press the button. If you did, see Clicks above"
        text = f"No tap arrived {where}, so taps and DMs were not tested: {remedy}."
        report(Finding(Verdict.FIX, "Tap", text))
        return
    tap = tapped.result()
    if await check("Update", checks.update(tap)):
        await check("Edit by token", checks.token_edit(tap), _TO_POST)
    await check("DM", checks.dm(tap))
