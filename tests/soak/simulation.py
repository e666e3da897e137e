"""Runs many simulated players on one stand-in, with a record of what they did and were told."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from bot.demo.forms import NotPossible
from bot.demo.interactions import Answer, Unanswered
from bot.demo.models import PUBLIC_THREAD, Channel
from tests.soak.alerts import Alerts
from tests.soak.game_channel import INTERRUPTIONS, GameChannel
from tests.soak.player import Behavior, SimulatedPlayer
from tests.soak.reading import controls


class Click(NamedTuple):
    """The parts of an interaction that are kept for a whole run."""

    id: int
    at: float
    guild: int
    channel: int
    name: str
    replies: list

    @classmethod
    def of(cls, click):
        channel, name = click.channel, click.command or click.data["custom_id"]
        guild = channel.guild.id if channel.guild else 0
        return cls(click.id, click.sent_at, guild, channel.id, name, click.posted)


@dataclass(slots=True)
class Decision:
    moves: set = field(default_factory=set)
    acknowledged: Click | None = None

    def acknowledge(self, click):
        self.acknowledged = self.acknowledged or Click.of(click)


class Simulation:
    """Add games, then play for as long as `async with simulation:` lasts.

    A benchmark turns `follows_alerts` off to save time, and then no player may look away.
    """

    def __init__(self, standin, behavior=None, seed=0, follows_alerts=True):
        self.standin, self.behavior, self.seed, self.random = (
            standin,
            behavior or Behavior(),
            seed,
            Random(seed),
        )
        self.games, self.game_in, self.players = [], {}, {}
        self.closing = False
        self.date_error = 0  # how many seconds the bot's date is ahead
        self.counts = Counter()
        self.decisions = defaultdict(Decision)
        self.alerts = Alerts(standin) if follows_alerts else None
        self.intended_timeouts, self.looked_away, self.unanswered = set(), set(), []
        # Each by (table, hand, user).
        self.choices_ahead, self.left_now = defaultdict(list), set()
        self.chosen_to_show = defaultdict(set)  # by table, its count of hands, and user
        self.departures = set()  # (table, user), for those who tapped Leave or Sit out
        self.left_practice = defaultdict(list)  # by user: when they asked to, and the click
        self.may_play = asyncio.Event()
        self.may_play.set()
        # Called with each move's `Turn` and its click, and with each click as it ends.
        self.on_move = self.on_answer = lambda *_: None
        self._tasks, self._playing = set(), {}
        self._failures = []
        standin.listeners.append(self._see)

    def add_channel(self, guild, as_thread=False):
        channel = self.standin.add_channel(guild, f"poker-{len(self.game_in)}")
        if not as_thread:
            return channel
        return self.standin.open_channel(
            Channel("game", PUBLIC_THREAD, guild=guild, parent=channel)
        )

    def add_game(self, guild, player_count, by_dm=1.0, kind=GameChannel, in_thread=False, **how):
        """`by_dm` is the share who play by DM, and the other keywords are the command's options."""
        game = kind(self, guild, how, in_thread)
        for _ in range(player_count):
            self.add_player(game, SimulatedPlayer, self.random.random() < by_dm)
        self.games.append(game)
        return game

    def add_player(self, game, kind, by_dm, person=None):
        person = person or self.standin.add_person(f"Player {len(self.players) + 1}", game.guild)
        self.players[person.id] = kind(self, game, person, by_dm)
        game.players.append(self.players[person.id])

    async def __aenter__(self):
        for game in self.games:
            self.start(game)
        return self

    def start(self, game):
        self._spawn(game.run_host())
        for player in game.players:
            self._playing[player] = self._spawn(player.play())

    def replace_player(self, player):
        """A new person takes their place."""
        game = player.game
        self._playing.pop(player).cancel()
        game.players.remove(player)
        self.add_player(game, type(player), player.by_dm)
        self._playing[game.players[-1]] = self._spawn(game.players[-1].play())

    def repeat(self, game, actions, every):
        """Now and then, await one of these with the game. A failure interrupts only that one."""

        async def run():
            while True:
                await asyncio.sleep(self.random.expovariate(1 / every))
                await self.may_play.wait()
                if not self.closing and game.channel.id in self.standin.channels:
                    with suppress(*INTERRUPTIONS):
                        await self.random.choice(actions)(game)

        if actions:
            self._spawn(run())

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.check()

    def check(self):
        """Raise the first exception from any simulated player's task."""
        if self._failures:
            raise self._failures[0]

    def _spawn(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self._failures.append(task.exception())

    def track(self, click):
        """Follow a tap at a table, which may start the clock of that player's turn."""
        if self.alerts:
            self.alerts.note_tap(click.user, click)
        return self.follow(click)

    def follow(self, click):
        """A task that ends when the click is answered, or Discord has given up on it."""
        self.counts["clicks"] += 1
        return self._spawn(self._follow(click))

    async def answer_to(self, click):
        """The message that the bot sent or changed in answer."""
        await self.follow(click)
        if click.answer is Answer.UPDATE:
            return click.original
        if click.answer is Answer.DEFERRED_UPDATE:
            await self.standin.until(
                lambda: self.standin.current(click.source) is not click.source, 2
            )
            return self.standin.current(click.source) or click.source
        return await click.reply(timeout=2)

    async def press(self, person, message, *routes):
        """The answer to any one of a message's buttons with these routes."""
        if not (found := controls(message, *routes)):
            raise NotPossible(f"The message has no {routes}.")
        return await self.answer_to(person.click(message, self.random.choice(found).id))

    def count_if(self, message, words, name):
        """Count what was asked for only if the bot's answer says that it was done."""
        self.counts[name] += words in message.content

    async def _follow(self, click):
        with suppress(Unanswered):
            await click
        if not click.answer:
            self.unanswered.append(Click.of(click))
        self.on_answer(click)

    def note_move(self, turn, key, move, click):
        if move:
            self.decisions[key].moves.add(move)
        self.on_move(turn, click)

    def _see(self, change, message):
        channel = message.channel
        if person := message.only_for or channel.recipient:
            if player := self.players.get(person.id):
                player.see_private(change, message)
        elif game := self.game_in.get(channel) or self.game_in.get(channel.parent):
            game.see(change, message)
            for user in message.pings & self.players.keys() if change == "CREATE" else ():
                self.players[user].see_mention(message)
