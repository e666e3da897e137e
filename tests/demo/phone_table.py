"""A table with the tap guard on, and one of its players on the demo's page at a phone's size.

The bot's clock is moved by hand and its requests can be held, so that a busy machine can change
neither the time between taps nor what happens between them.
"""

import asyncio
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from bot.club.tables import hosting, turns
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Closing, Table
from bot.demo.page import Page
from cogs.common.client import Tuning
from tests.demo.browser import PHONE, centre, open_page
from tests.support.discord_room import UNPACED
from tests.support.loopback.in_process import open_loopback_room
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.settings_panel import split_options

NAMES = ("Ann", "Bob", "Cy", "Dominique", "Ed", "Francesca", "Gus")
_HANDS = ("KsQh10d3c2h", "KcQd10h3s2d", "KdQc10s3h2c")
_SHOWS = """([pane, keys]) =>
    [...document.querySelectorAll(`#${pane} article`)].map((each) => each.message.key) == keys"""
_RECORD_HITS = """addEventListener("click", ({ target }) => {
    const hit = target.closest("article :is(button, a)");
    if (hit) window.hits?.push([hit.textContent, hit.matches("button.button")]);
}, true)"""
_HITS_AFTER_A_FRAME = "new Promise(requestAnimationFrame).then(() => window.hits)"


class PhoneTable:
    def __init__(self, room, server, page):
        self.room, self.page, self._server = room, page, server
        # Until there is something to tap, the page shows an empty server, which is quicker.
        self._elsewhere = server.visitor, server.guild
        self.by_dm, self.me, self.players = True, None, []
        self.counted = []  # the ids of the buttons whose taps reached their handlers
        self._received, self._handlers = [], []
        dispatch = room.bot.router.dispatch

        async def count(interaction):
            self.counted.append(interaction.data["custom_id"])
            self._handlers.append(asyncio.current_task())
            await dispatch(interaction)

        async def receive(interaction):
            self._received.append(room.standin.interactions[interaction.token])
            room.standin.changed()

        room.bot.router.dispatch = count
        room.bot.add_listener(receive, "on_interaction")

    async def settle(self):
        """A handler can go on after its first answer."""
        while self._handlers:
            await self._handlers.pop()
        await self.room.settle()

    async def open(self, seats=3, me=0, **options):
        """In a new channel, with new people. Player 0 will have the button."""
        room = self.room
        self._server.visitor, self._server.guild = self._elsewhere
        if room.table:
            async with room.club.change() as change:
                turns.play_out(change, table := change.draft(Table, room.table.id))
                hosting.close(table, Closing.HOST)
            await room.settle()
        room.standin.delete_channel(room.channel)
        room.channel = room.standin.add_channel(room.guild, "poker")
        self.players = [room.add(name) for name in NAMES[:seats]]
        self.me = self.players[me]
        own, settings = split_options(self.players[0], room.channel, "poker open", options)
        await self.players[0].slash(room.channel, "poker open", pause=600, **own)
        await self.me.wait_for(room.channel, button="Join")
        if settings:
            # The tap guard would stop a quick way through the Settings panel.
            async with room.club.change() as change:
                table = change.draft(Table, room.table.id)
                table.options = TableRequest(**settings).over(table.options)

    async def seat(self, seats=3, me=0, **options):
        await self.open(seats, me, **options)
        for person in self.players:
            await self.press("Join", person)
        await self.press("By DM" if self.by_dm else "In the channel")

    async def deal(self, seats=3, me=0, moves=(), **options):
        await self.seat(seats, me, **options)
        self.room.club.rng.stack(*_HANDS[:seats])
        await self.press("Deal", self.players[0])
        await self.play(*moves)

    async def play(self, *moves):
        for move in moves:
            await self.press(move, self.room.actor)

    async def press(self, label, person=None):
        """Without the browser, and long enough after the last tap."""
        person = person or self.me
        await self.room.wait(0.8)
        await person.click(self.find(label, person), label)
        await self.settle()

    def find(self, label, person=None):
        person = person or self.me
        return person.find(person.dm, button=label) or person.find(self.room.channel, button=label)

    async def show(self, message):
        """Wait until the bot is done and the page up to date, and give this message's buttons."""
        await self.settle()
        return await self.show_so_far(message)

    async def show_so_far(self, message):
        """As `show`, but without waiting for the bot."""
        self._server.visitor, self._server.guild = self.me, self.room.guild
        self.room.standin.changed()
        pane = "dm" if message.channel.recipient else "channel"
        seen = self.me.sees(message.channel)
        keys = ",".join(f"{each.id}.{each.version}" for each in seen)
        await self.page.wait_for_function(_SHOWS, arg=[pane, keys])
        await self.page.locator(f"#tabs [data-pane={pane}]").dispatch_event("click")
        ids = [each.id for each in seen]
        if message.id not in ids:
            return None
        article = self.page.locator(f"#{pane} article").nth(ids.index(message.id))
        return article.locator("button.button:enabled")

    async def position(self, message, label):
        button = (await self.show(message)).nth(message.labels.index(label))
        await button.evaluate("button => button.scrollIntoView({block: 'nearest'})")
        return await centre(button)

    async def tap(self, position):
        await self.page.touchscreen.tap(*position)

    async def pass_time(self, seconds):
        """Move the bot's clock without waiting for requests that are on their way."""
        await self.room.club.clock.advance(seconds, lambda: asyncio.sleep(0))

    @contextmanager
    def holding(self, requests=False, responses=False):
        """Keep the bot's requests from Discord, or Discord's responses from the bot, meanwhile.

        While responses are held, only answers to taps take effect, so that the page stays still.
        """
        released = asyncio.Event()

        async def hold(call, proceed):
            if requests or (responses and not call.route.endswith("/callback")):
                await released.wait()
            response = await proceed()
            if responses:
                await released.wait()
            return response

        self.room.standin.layers.insert(0, hold)
        try:
            yield
        finally:
            self.room.standin.layers.remove(hold)
            released.set()

    async def taps_received(self):
        """Give the label of each button or link hit since `forget_taps`, once the bot has it."""
        hits = await self.page.evaluate(_HITS_AFTER_A_FRAME)
        await self.room.standin.until(lambda: len(self._received) >= sum(sent for _, sent in hits))
        return [label for label, _ in hits]

    async def answers_shown(self):
        """Wait until Discord has the first answer to each tap that the bot has received."""
        await asyncio.gather(*self._received)

    async def taps_answered(self):
        """As `taps_received`, once the bot is done with them."""
        labels = await self.taps_received()
        await self.answers_shown()
        await self.settle()
        return labels

    async def forget_taps(self):
        self.counted.clear()
        self._received.clear()
        await self.page.evaluate("window.hits = []")


@asynccontextmanager
async def open_phone_table(database):
    standin = InstrumentedStandIn()
    empty = standin.add_guild("Empty")
    server = Page(standin, standin.add_person("Nobody", empty), empty)
    tuning = replace(UNPACED, tap_guard=Tuning().tap_guard)
    async with (
        open_loopback_room(database, tuning, standin) as room,
        open_page(standin.url, PHONE, has_touch=True, is_mobile=True) as page,
    ):
        await page.evaluate(_RECORD_HITS)
        yield PhoneTable(room, server, page)
