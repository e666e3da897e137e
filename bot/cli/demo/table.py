"""Sets up the demo's server, runs the bot in it, and seats the visitor at a practice table."""

import asyncio
import logging
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from pydantic import SecretStr

from bot.cli.demo.members import ComputerMembers, Pace
from bot.cli.logs import start_logging
from bot.cli.serve import serve
from bot.cli.settings import Settings
from bot.cli.signals import cancel_on_signals
from bot.demo.models import Channel
from bot.demo.page import Guide, Page, Step
from bot.demo.people import Person
from bot.demo.server import StandIn
from bot.errors import UserError
from cogs.common.bot import PokerBot
from cogs.common.client import Tuning

COMPUTERS = ("easy", "strong", "easy")
SECONDS_A_TURN = 900


async def run_demo(port: int, browser: bool) -> None:
    cancel_on_signals()
    start_logging()
    logging.disable(logging.INFO)
    async with open_demo(port) as standin:
        typer.echo(f"The demo is at {standin.url}\nPress Ctrl-C to stop it.")
        if browser:
            # Some browsers keep their caller waiting until they are closed.
            threading.Thread(target=webbrowser.open, args=[standin.url], daemon=True).start()
        await asyncio.Future()


@asynccontextmanager
async def open_demo(port: int = 0) -> AsyncIterator[StandIn]:
    standin = StandIn(port)
    # An instant answer can come before discord.py notes that it asked, and it then warns of lag.
    standin.gateway.heartbeat_ack_delay = 0.1
    guild = standin.add_guild("Demo server")
    channel = standin.add_channel(guild, "poker")
    visitor = standin.add_person("Guest", guild, manager=True)
    friend = standin.add_person("Friend", guild)
    members = ComputerMembers(standin, guild, Pace())
    # A channel has one table, so the league has a channel of its own.
    Page(standin, (visitor, friend), guild, league_guide(standin.add_channel(guild, "league")))
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(standin)
        except OSError:
            raise UserError(
                f"Port {port} is in use or not allowed. Leave out --port to get a free one."
            ) from None
        folder = stack.enter_context(TemporaryDirectory(prefix="tripledraw-demo-"))
        # Every setting is given, so that none comes from the environment.
        settings = Settings(
            discord_token=SecretStr(standin.token),
            discord_api_url=standin.api_url,
            discord_gateway_url=standin.gateway_url,
            tripledraw_database=Path(folder) / "demo.db",
            tripledraw_requests_a_second=50,
        )
        started: asyncio.Queue[PokerBot] = asyncio.Queue()
        tasks = await stack.enter_async_context(asyncio.TaskGroup())
        stack.callback(tasks.create_task(serve(settings, started.put_nowait)).cancel)
        bot = await started.get()
        await standin.until(lambda: standin.commands)
        await _sit_down(visitor, channel)
        # The visitor becomes the owner only now, so that the bot's greeting to its owner waits
        # until they type `/owner`.
        standin.owner = visitor
        stack.callback(tasks.create_task(_keep_playing(members, bot, started)).cancel)
        yield standin


async def _keep_playing(
    members: ComputerMembers, bot: PokerBot, started: asyncio.Queue[PokerBot]
) -> None:
    """Run the computer members, and move them to the new club after each restart of the bot."""
    while True:
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(members.run(bot.club))
            bot = await started.get()
            playing.cancel()


async def _sit_down(visitor: Person, channel: Channel) -> None:
    await visitor.slash(channel, "poker open", practice=True, clock=SECONDS_A_TURN).reply()
    table = await visitor.wait_for(channel, button="Join")
    await visitor.click(table, "Join").reply()
    # A tap that came any sooner would be taken for the second half of a double tap.
    await asyncio.sleep(Tuning().tap_guard.to_see)
    for level in COMPUTERS:
        await visitor.click(table, f"Add computer ({level})")
    # Delete the private replies, which would push the table and Deal off the screen.
    for message in visitor.sees(channel):
        if message.only_for:
            visitor.world.delete(message)


def league_guide(channel: Channel) -> Guide:
    steps = (
        Step(
            "1. Plan a night",
            "Press **Going**, and see who else answers.",
            "night schedule",
            {"day": "tomorrow", "time": "8pm", "timezone": "UTC"},
        ),
        Step(
            "2. Open it now", "Press **Join**, and play in your DMs.", "night move", {"time": "now"}
        ),
        Step("3. End it", "Press **Manage**, then **End the night**.", "night show"),
        Step(
            "4. Tournament", "Press **Join**, then **Start**, and play a hand.", "tournament open"
        ),
        Step(
            "5. Finish early",
            "Press **Offer a deal**, finish the hand, and **Agree**.",
            "tournament lobby",
        ),
        Step("6. Standings", "The night and the tournament both count.", "leaderboard"),
        Step("7. End the season", "The winners are announced.", "season end"),
    )
    about = f"Members marked CPU are computers. Each button runs a command in **#{channel.name}**."
    return Guide("Run a league", about, channel, steps)
