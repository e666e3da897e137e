"""A channel, its players, and a host who keeps a table, tournament or night running there."""

import asyncio
import re
import time
from contextlib import suppress
from datetime import UTC, datetime

from bot.demo.forms import NotPossible
from bot.demo.interactions import Unanswered
from tests.soak.reading import controls
from tests.support.settings_panel import as_typed, split_options

# What a person meets when the bot or Discord fails, or when a message has changed meanwhile.
INTERRUPTIONS = (TimeoutError, Unanswered, NotPossible)
PAUSE_SECONDS = 2


class GameChannel:
    """A ring table. The host and the channel are new unless they are given."""

    command = "poker open"
    join_route = "join"
    live_routes = ("sitout",)  # a message with one of these shows that there is a game
    has_clock = True

    def __init__(self, simulation, guild, options, in_thread=False, host=None, channel=None):
        self.simulation, self.guild, self.options = simulation, guild, options
        self.host = host or simulation.standin.add_person("Host", guild, manager=True)
        self.players = []
        # Those with buttons to join or play, here or in a thread.
        self.public_messages = {}
        self.settings_to_choose = {}
        self._in_thread = in_thread
        self._last_running_at = time.monotonic()
        self._move_to(channel)

    def _move_to(self, channel=None):
        self.channel = channel or self.simulation.add_channel(self.guild, self._in_thread)
        self.simulation.game_in[self.channel] = self
        self.public_messages.clear()

    def see(self, change, message):
        before = self.join_button()
        if change != "DELETE" and controls(message, *self.live_routes):
            self.public_messages[message.id] = message
        else:
            self.public_messages.pop(message.id, None)
        after = self.join_button()
        if (before and before[1]) != (after and after[1]):
            self._wake_players()

    def _wake_players(self):
        for player in self.players:
            player.wake()

    def newest(self, *routes):
        """The newest public message with such a button, and that button."""
        for _, message in sorted(self.public_messages.items(), reverse=True):
            if self.simulation.standin.current(message) and (found := controls(message, *routes)):
                return message, found[0]
        return None

    def join_button(self):
        return None if self.settings_to_choose else self.newest(self.join_route)

    def seat_button(self):
        """The one that tells a player whether they still have a seat."""
        return self.newest("hand")

    def vote_for(self, person):
        return None

    def table_message(self):
        found = self.newest("sitout")
        return found and found[0]

    def idle_table(self):
        """A table's message that shows no decision being waited for."""
        idle = [
            message
            for message in self.public_messages.values()
            if controls(message, "sitout") and "<t:" not in message.content
            if self.simulation.standin.current(message)
        ]
        return self.simulation.random.choice(idle) if idle else None

    async def run_host(self):
        simulation = self.simulation
        while True:
            if self.channel.id not in simulation.standin.channels:
                self._move_to()
            if resume := self._resume_if_paused_long():
                await simulation.follow(resume)
            if (self._has_game() or not simulation.closing) and (click := self._next_step()):
                await simulation.track(click)
            if self.settings_to_choose:
                await self._choose_settings()
            await asyncio.sleep(simulation.behavior.retry_seconds / 5)

    def _resume_if_paused_long(self):
        now, standin = time.monotonic(), self.simulation.standin
        paused = [
            message
            for message in self.public_messages.values()
            if standin.current(message) and re.search("⏸|is paused", message.content)
        ]
        if paused and now < self._last_running_at + PAUSE_SECONDS:
            return None
        self._last_running_at = now
        if not paused:
            return None
        group = "tournament" if "tournament" in paused[-1].content.lower() else "poker"
        return self.host.slash(paused[-1].channel, f"{group} resume")

    def _has_game(self):
        return self.newest(*self.live_routes)

    def _open(self, **more):
        options, settings = split_options(self.host, self.channel, self.command, self.options)
        # The game may still be there, with its message deleted and its settings yet to be chosen.
        self.settings_to_choose = self.settings_to_choose | settings
        return self.host.slash(self.channel, self.command, **more, **options)

    async def _choose_settings(self):
        """Players wait for this. If Discord fails, the host tries again."""
        message = self.host.find(self.channel, button="Settings")
        if message is None:
            return
        with suppress(*INTERRUPTIONS):
            await self.change_settings(message, self.settings_to_choose)
            self.settings_to_choose = {}
            self._wake_players()

    async def change_settings(self, message, settings, button="Settings"):
        """Open the panel from this message, and fill in each form that has any of these."""
        simulation, left = self.simulation, dict(settings)
        panel = await simulation.answer_to(self.host.click(message, button))
        for ask in controls(panel, "game-settings-ask"):
            await simulation.follow(form := self.host.click(panel, ask.id))
            fields = form.modal["components"] if form.modal else ()
            names = [field["component"]["custom_id"] for field in fields]
            if given := {name: as_typed(left.pop(name)) for name in names if name in left}:
                await simulation.answer_to(self.host.submit(form, given))
            if not left:
                return
        raise NotPossible(f"The panel has no {list(left)}.")

    def _next_step(self):
        join = self.join_button()
        if not self._has_game():
            return self._open()
        if join and all(player.joined == join[1].id for player in self.players):
            if start := self.newest("tournament-start"):
                return self.host.click(start[0], start[1].id)
            if deal := self.newest("deal"):
                return self.players[0].person.click(deal[0], deal[1].id)
        return None


class CallChannel(GameChannel):
    """Its tables are opened by `/poker call`, once every player has answered."""

    command = "poker call"
    live_routes = ("sitout", "call-in")

    def _open(self):
        return super()._open(players=len(self.players) + 1)

    def _next_step(self):
        if call := self.newest("call-in"):
            return self.simulation.random.choice(self.players).person.click(call[0], call[1].id)
        return super()._next_step()


class TournamentChannel(GameChannel):
    command = "tournament open"
    join_route = "tournament-join"
    live_routes = ("sitout", "tournament-start", "tournament-table", "tournament-vote")

    def see(self, change, message):
        super().see(change, message)
        if controls(message, "tournament-vote"):
            self._wake_players()

    def seat_button(self):
        return self.newest("tournament-table")

    def vote_for(self, person):
        """The open question, if it waits for this person's answer."""
        found = self.newest("tournament-vote")
        return found[0] if found and f"<@{person.id}>" in found[0].content else None


class NightChannel(GameChannel):
    """Whenever there is no night, its host opens one at once or schedules it for next minute."""

    command = "night schedule"
    join_route = "night-join"
    live_routes = ("sitout", "night-leave")
    starts_at = 0

    def _next_step(self):
        now = time.time()
        if self.newest("night-join"):
            # It has opened, so it keeps what it took from the usual table.
            self.settings_to_choose = {}
        if self._has_game() or now < self.starts_at + 30:
            return None
        if self.simulation.random.random() < 0.5:
            self.starts_at = now
            return self._open(day="today", time="now", timezone="UTC")
        self.starts_at = (now + 65) // 60 * 60
        start = datetime.fromtimestamp(self.starts_at, UTC)
        return self._open(day=f"{start:%Y-%m-%d}", time=f"{start:%H:%M%p}", timezone="UTC")
