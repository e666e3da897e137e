"""The real cogs on the stand-in, in this process, with a clock that tests move by hand."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.club.opening import open_club
from bot.club.tables.decisions import next_bet
from cogs.catalog import build_bot
from cogs.common.screens import control_id
from cogs.owner import messages, profile
from tests.support.clock import ManualClock
from tests.support.decks import StackedRandom
from tests.support.discord_room import UNPACED
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.settings_panel import open_with_settings


class LoopbackRoom:
    def __init__(self, standin, bot):
        self.standin, self.bot, self.club = standin, bot, bot.club
        self.guild = standin.add_guild("Home")
        self.channel = standin.add_channel(self.guild, "poker")
        self.people = {}

    @property
    def table(self):
        return self.club.table_in(self.channel.id)

    @property
    def actor(self):
        return self.people[self.club.player(self.table.actor.player).user]

    def add(self, name):
        person = self.standin.add_person(name, self.guild)
        self.people[person.id] = person
        return person

    async def settle(self):
        await asyncio.wait_for(self.club.background.idle(), 10)

    async def wait(self, seconds):
        await self.club.clock.advance(seconds, self.settle)

    async def board(self, button):
        return await next(iter(self.people.values())).wait_for(self.channel, button=button)

    async def seat(self, count, by_dm=True, deal=True, **options):
        people = [self.add(f"Player {number}") for number in range(count)]
        await open_with_settings(people[0], self.channel, "poker open", **options)
        for person in people:
            welcome = await person.click(await self.board("Join"), "Join").reply()
            if not by_dm:
                await person.click(welcome, "In the channel")
        if deal:
            await people[0].click(await self.board("Deal"), "Deal")
        await self.settle()
        return people

    async def prompt(self):
        """Whose turn it is, and the message that asks them."""
        actor, table = self.actor, self.table
        place = actor.dm if self.club.player(table.actor.player).by_dm else self.channel
        hand, bets = (
            table.deal.hand,
            control_id("bet", table.id, table.actor.player, table.hands_dealt),
        )
        this_decision = f"{bets}:{next_bet(hand.log, hand.street, hand.actor)}:fold:"
        headline = "Your turn to draw" if hand.drawing else "Your turn:"

        def is_current(message):
            return any(
                each.get("custom_id", "").startswith(this_decision) for each in message.controls
            )

        return actor, await actor.wait_for(place, button="Rules", text=headline, where=is_current)

    async def act(self, label=("Check", "Call")):
        actor, prompt = await self.prompt()
        return await actor.click(prompt, next(x for x in prompt.labels if x.startswith(label)))

    async def reach_the_draw(self):
        while not self.table.deal.hand.drawing:
            await self.act()


@asynccontextmanager
async def open_loopback_room(database, tuning=UNPACED, standin=None):
    async with standin or InstrumentedStandIn() as standin:
        club = await open_club(database, ManualClock(), StackedRandom())
        with (
            patch.object(Route, "BASE", standin.api_url),
            patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway_url)),
        ):
            async with build_bot(club, tuning) as bot:
                # The requests of a first start would meet faults that a test means for others.
                for done in profile.DONE, messages.GREETED:
                    await bot.remember(done, "yes")
                loopback, guild_seen = (
                    LoopbackRoom(standin, bot),
                    bot.wait_for("guild_available", timeout=10),
                )
                running = asyncio.create_task(bot.start(standin.token))
                try:
                    await guild_seen
                    yield loopback
                finally:
                    running.cancel()
                    await asyncio.gather(running, return_exceptions=True)
                    await club.close()
                    await bot.ws.close(1000)
