"""Wires the settings, the club and the Discord client into a running bot."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from typing import Any, TypeAlias

from bot.cli import online, reaching
from bot.cli.awake import stay_awake_for_games
from bot.cli.settings import Settings
from bot.club.opening import open_club
from bot.store import checks, upkeep
from bot.store.files import exclusive_lock
from cogs.catalog import build_bot
from cogs.common.bot import PokerBot, Restart
from cogs.common.client import Tuning
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.library_internals import handler_tasks, set_api_url
from cogs.owner import outcomes, troubles

Report: TypeAlias = Callable[[PokerBot], Awaitable[None]]

# A failure to reach Discord at the start is retried only briefly, so that an outage is reported
# while the person who started the bot is still watching.
RETRY_PAUSES = (0.1, 0.3, 0.6)
RETRY_WITHIN_SECONDS = 12
FIRST_UPKEEP_SECONDS = 15
UPKEEP_SECONDS = 3600
GRACE_SECONDS = 1


async def serve(settings: Settings, on_ready: Callable[[PokerBot], object] | None = None) -> None:
    """Run the bot until cancelled. `on_ready` is called when it has first seen its servers.

    A restart from the owner's panel makes a new bot and club, and calls `on_ready` again.
    """
    set_api_url(settings.discord_api_url, settings.discord_gateway_url)
    report: Report | None = None
    with exclusive_lock(settings.database):
        while True:
            restart = await _with_retries(partial(_run, settings, on_ready, report))
            outcome = outcomes.carry_out(restart, settings.database)
            report = partial(outcomes.report, restart.token, outcome)


async def _with_retries(run: Callable[[], Awaitable[Restart]]) -> Restart:
    """Call `run`, and call it again a few times if Discord cannot be reached at the start."""
    give_up_at = time.monotonic() + RETRY_WITHIN_SECONDS
    for pause in RETRY_PAUSES:
        try:
            return await run()
        except reaching.Unreachable:
            if time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(pause)
    return await run()


async def _run(
    settings: Settings, on_ready: Callable[[PokerBot], object] | None, report: Report | None
) -> Restart:
    """Open the club and run the bot until its owner asks for a restart, and return that request.

    Once the bot is ready, `report` tells the owner how the previous restart went.
    """
    tuning = Tuning(settings.tripledraw_requests_a_second, fetch_avatars=not settings.is_loopback)
    club = await open_club(settings.database)
    try:
        async with build_bot(club, tuning) as bot:

            @bot.listen("on_ready")
            async def ready() -> None:
                bot.remove_listener(ready, "on_ready")
                if on_ready:
                    on_ready(bot)
                if report:
                    await report(bot)

            restart = asyncio.create_task(bot.restarts.get())
            jobs: list[asyncio.Task[Any]] = [
                asyncio.create_task(online.stay_online(bot, settings)),
                asyncio.create_task(online.report_outages(bot, settings)),
                asyncio.create_task(stay_awake_for_games(club)),
                asyncio.create_task(_back_up_daily(bot)),
                restart,
            ]
            try:
                done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
                await asyncio.gather(*(job for job in jobs if job in done))
                if not restart.done():
                    raise reaching.Unreachable("Discord closed the connection: start again.")
                return restart.result()
            finally:
                await _wind_down(bot, jobs)
    finally:
        await club.close()


async def _back_up_daily(bot: PokerBot) -> None:
    """Make the daily backups, check the database, and tell the owner of any failure."""
    await asyncio.sleep(FIRST_UPKEEP_SECONDS)
    # Until the bot is ready, it cannot tell the owner what it finds.
    await bot.wait_until_ready()
    for runs in count():
        path, today = bot.club.database.path, datetime.now(UTC).date()
        try:
            failure = await upkeep.back_up_and_check(path, today, always_check=runs == 0)
        except checks.DamagedDatabase:
            await troubles.report_damage(bot)
            raise
        troubles.report_upkeep(bot, failure)
        await asyncio.sleep(UPKEEP_SECONDS)


async def _wind_down(bot: PokerBot, jobs: list[asyncio.Task[Any]]) -> None:
    """Cancel the bot's jobs and disconnect it, after a moment for the clicks being handled.

    Requests that are still waiting for Discord are then given up.
    """
    for job in jobs:
        job.cancel()
    await asyncio.gather(*jobs, return_exceptions=True)
    handlers = handler_tasks()
    if handlers:
        await asyncio.wait(handlers, timeout=GRACE_SECONDS)
    for handler in handlers:
        handler.cancel()
    await asyncio.gather(*handlers, return_exceptions=True)
    bot.club.set_connected(False)
    await bot.club.background.stop()
    if bot.ws:
        with suppress(*DISCORD_FAILURES):
            await asyncio.wait_for(bot.ws.close(code=1000), GRACE_SECONDS)
