"""A table with the tap guard on, and one of its players on the demo's page at a phone's size.

The bot's clock is moved by hand, and the page changes only when it is told to. So a busy machine
can change neither the time between taps nor what is on the screen at each.
"""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from bot.club.tables import dealing, hosting, turns
from bot.club.tables.options import TableOptions
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Closing, Table
from bot.demo.page import Page
from bot.poker.moves import FOLD, PAT, raise_to, throw
from cogs.common.client import Tuning
from tests.demo.browser import PHONE, open_page
from tests.support.discord_room import UNPACED
from tests.support.loopback.in_process import open_loopback_room
from tests.support.loopback.instrumented import InstrumentedStandIn

NAMES = ("Ann", "Bob", "Cy", "Dominique", "Ed", "Francesca", "Gus")
LONGER_THAN_THE_GUARD = max(Tuning().tap_guard) + 0.1
_HANDS = ("KsQh10d3c2h", "KcQd10h3s2d", "KdQc10s3h2c")
_MESSAGES_SHOWN = 4
_MOVES = {
    "fold": lambda hand: FOLD,
    "call": lambda hand: hand.legal().check_or_call,
    "raise": lambda hand: raise_to(hand.legal().min_to),
    "pat": lambda hand: PAT,
    "draw": lambda hand: throw(hand.cards[hand.actor][:2]),
}
_RECORD_HITS = """addEventListener("click", (event) => {
    const hit = event.target.closest("article button.button");
    if (hit) return window.hits.push(hit.textContent);
    // "Dismiss message" and links are Discord's own, and never reach a bot.
    event.stopPropagation();
    event.preventDefault();
}, true);
window.hits = [];"""
# The page takes whichever font the computer has, so the widest of the usual ones is measured.
_USE_A_WIDE_FONT = """addEventListener("DOMContentLoaded", () => {
    document.body.style.fontFamily = "DejaVu Sans, Verdana";
});"""
_MEASURE = """async ([pane, keys, id]) => {
    const articles = () => [...document.querySelectorAll(`#${pane} article`)];
    while (articles().map((each) => each.message.key) != keys) await new Promise(setTimeout);
    document.body.dataset.pane = pane;
    const article = articles().find((each) => each.message.id === id);
    await Promise.all([...article.querySelectorAll("img")].map((image) => image.decode()));
    const place = (button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return [button.textContent, x + width / 2, y + height / 2, button.matches(":enabled")];
    };
    return [
        [...article.querySelectorAll(".row")].reverse().map((row) => [...row.children].map(place)),
        article.offsetHeight,
        [...document.querySelectorAll(`#${pane} .button > span`)]
            .filter((label) => label.scrollWidth > label.clientWidth)
            .map((label) => label.textContent),
        article.message.content,
    ];
}"""


class ShownButton(NamedTuple):
    label: str
    x: float  # of its middle
    y: float
    is_enabled: bool


class Shown(NamedTuple):
    """One message, as the browser has laid it out."""

    rows: list[list[ShownButton]]  # from the bottom
    height: int
    cut_labels: list[str]  # in any message on the screen
    text: str

    @property
    def buttons(self):
        return [button for row in self.rows for button in row if button.is_enabled]

    def button(self, label):
        """The lowest one whose label starts so."""
        return next(each for each in self.buttons if each.label.startswith(label))


class _StillPage(Page):
    """It shows the last few messages of one channel, as they were at the latest `update`."""

    _latest = MappingProxyType({})

    def update(self, channel):
        """Give the keys of those messages."""
        self._latest = super()._state(self.people[0])
        name = f"messages:{channel.id}"
        shown = self._latest[name][-_MESSAGES_SHOWN:]
        self._latest |= {each: [] for each in self._latest if each.startswith("messages:")}
        self._latest |= {name: shown, "notification": None, "answer": None}
        self.standin.changed()
        return ",".join(message["key"] for message in shown)

    def take_opened_form(self):
        action = self._last_action.pop(self.people[0], None)
        return action and action.modal

    def _state(self, visitor):
        return self._latest


class PhoneTable:
    """The player on the page is `me`, who is always the small blind, and so the first to draw."""

    def __init__(self, room, server, page):
        self.room, self.page, self._server = room, page, server
        self.by_dm, self.me, self.players = True, None, []
        self._handlers = asyncio.Queue()
        handle = room.bot.on_interaction

        async def note_handler(interaction):
            self._handlers.put_nowait(asyncio.current_task())
            await handle(interaction)

        room.bot.on_interaction = note_handler

    @property
    def channel(self):
        """Where the player's hand is."""
        return self.me.dm if self.by_dm else self.room.channel

    @property
    def seat(self):
        return self.room.table.seats[1]

    @property
    def is_my_turn(self):
        return self.room.table.actor is self.seat

    @asynccontextmanager
    async def changing(self):
        async with self.room.club.change() as change:
            yield change, change.draft(Table, self.room.table.id)
        await self.room.settle()

    async def open(self, by_dm, seats=3):
        """Seat new people at a practice table in a new channel."""
        room = self.room
        if room.table:
            async with self.changing() as (change, table):
                turns.play_out(change, table)
                hosting.close(table, Closing.HOST)
        room.standin.delete_channel(room.channel)
        room.channel = room.standin.add_channel(room.guild, "poker")
        self.players = [room.add(name) for name in NAMES[:seats]]
        self.by_dm, self.me = by_dm, self.players[1]
        self.players[0].slash(room.channel, "poker open", practice=True, seats=7)
        await self._handled()
        for person in self.players:
            await self.press("Join", person)
        await self.press("By DM" if by_dm else "In the channel", self.me)
        self._server.people, self._server.guild = [self.me], room.guild
        self._server.update(self.channel)
        # The page words a deadline by its own date.
        await self.page.clock.set_fixed_time(room.club.clock.now())
        await self.page.reload()

    async def press(self, label, person):
        """Without the browser."""
        await self.room.wait(LONGER_THAN_THE_GUARD)
        person.click(person.find(self.room.channel, button=label), label)
        await self._handled()

    async def deal(self, *moves, hands=_HANDS, stacks=(), **options):
        """Begin a new hand, play these moves, and leave time to see it."""
        if len(self.room.table.seats) != len(self.players):
            # A stray tap has filled a seat, or emptied one.
            await self.open(self.by_dm, len(self.players))
        async with self.changing() as (change, table):
            turns.play_out(change, table)
        async with self.changing() as (change, table):
            # The next deal follows a hand's end soon enough for a second tap to meet it.
            request = TableRequest(practice=True, seats=7, clock=120, pause=1, **options)
            table.options, table.positions, table.running = request.over(TableOptions()), None, True
            for seat in table.seats:
                seat.stack = stacks[seat.number] if stacks else table.options.buy_in
                seat.paid_big_blind = seat.sitting_out = seat.sits_out_next = False
            if hands:
                self.room.club.rng.stack(*hands)
            await dealing.next_hand(change, table)
            _play(change, table, moves)
        self._forget_old_messages()
        await self.room.wait(LONGER_THAN_THE_GUARD)

    def _forget_old_messages(self):
        for channel in self.me.dm, self.room.channel:
            history = self.room.standin.history.get(channel, {})
            for old in list(history)[: -3 * _MESSAGES_SHOWN]:
                del history[old]

    async def play(self, *moves):
        """For whoever is to act, the player included, with no tap."""
        async with self.changing() as (change, table):
            _play(change, table, moves)

    async def play_others(self, bet="call", draw="pat"):
        """Until it is the player's turn, or the hand is over. They call if they cannot raise."""
        async with self.changing() as (change, table):
            while table.deal and table.actor and table.actor.player != self.seat.player:
                legal = table.deal.hand.legal()
                can_bet = legal.min_to if bet == "raise" else legal.call
                _play(change, table, [draw if legal.drawing else bet if can_bet else "call"])

    async def wait_for_alert(self):
        notified = len(self.me.notifications)
        while len(self.me.notifications) == notified:
            await self.room.wait(0.25)

    async def say(self, text):
        """Another player writes in the channel."""
        said = self.players[0].say(self.room.channel, text)
        await self.room.bot.wait_for("message", check=lambda each: each.id == said.id, timeout=60)
        await self._heard()
        return said

    async def delete(self, message):
        self.room.standin.delete(message)
        await self.room.bot.wait_for(
            "raw_message_delete", check=lambda each: each.message_id == message.id, timeout=60
        )
        await self._heard()

    async def _heard(self):
        """discord.py wakes `wait_for` before it starts the bot's own listeners."""
        await asyncio.sleep(0)
        await self.room.settle()

    async def show(self, message=None):
        """Bring the page up to date, and measure this message or else the player's hand."""
        own = (each for each in self.me.sees(self.channel) if self.by_dm or each.only_for)
        message = message or list(own)[-1]
        pane = "dm" if message.channel.recipient else "channel"
        keys = self._server.update(message.channel)
        async with asyncio.timeout(60):
            rows, *rest = await self.page.evaluate(_MEASURE, [pane, keys, str(message.id)])
        return Shown([[ShownButton(*button) for button in row] for row in rows], *rest)

    async def tap(self, button, closes_form=True):
        """Tap where this button was. Give the label that was hit, once the bot is done."""
        await self.page.touchscreen.tap(button.x, button.y)
        hit = await self.page.evaluate("window.hits.pop() ?? ''")
        if hit:
            await self._handled()
        if self._server.take_opened_form() and closes_form:
            await self.page.locator("dialog[open]").evaluate("dialog => dialog.close()")
        return hit

    async def _handled(self):
        await (await asyncio.wait_for(self._handlers.get(), 60))
        await self.room.settle()


def _play(change, table, moves):
    for name in moves:
        hand, player = table.deal.hand, table.actor.player
        if hand.drawing:
            turns.draw(change, table, player, table.turn, _MOVES[name](hand))
        else:
            turns.bet(change, table, player, table.turn, _MOVES[name](hand), confirmed=True)


@asynccontextmanager
async def open_phone_table(database):
    standin = InstrumentedStandIn()
    empty = standin.add_guild("Empty")
    server = _StillPage(standin, [standin.add_person("Nobody", empty)], empty)
    tuning = replace(UNPACED, tap_guard=Tuning().tap_guard)
    async with (
        open_loopback_room(database, tuning, standin) as room,
        open_page(standin.url, PHONE, has_touch=True, is_mobile=True) as page,
    ):
        await page.add_init_script(_RECORD_HITS)
        await page.add_init_script(_USE_A_WIDE_FONT)
        yield PhoneTable(room, server, page)
