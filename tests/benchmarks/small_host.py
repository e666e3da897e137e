"""Memory and clicks on the cheapest kind of host, which gives 256 MB and a quarter of a core.

The real process plays a night of two tables, 80 ms from a stand-in with TLS and Discord's rate
limits. The night then goes on beside hints and `/odds` in every game, and one import after another.
`--hands 300` hurries through three hours of hands after each timed part. It needs Linux.
"""

import argparse
import asyncio
import gc
import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from random import Random

from PIL import Image

from bot.demo.routing import Upload
from bot.poker.cards import RANKS
from bot.poker.games import GAMES
from tests.benchmarks import avatar_memory
from tests.benchmarks.imports import as_csv, night
from tests.benchmarks.processor import WHOLE_BOT, processor_seconds
from tests.benchmarks.quota import children_of, quarter_of_a_core
from tests.benchmarks.regulars import store_as_regulars
from tests.benchmarks.releases import (
    as_shipped,
    measure_each_release,
)
from tests.soak.game_channel import NightChannel
from tests.soak.memory import megabytes
from tests.soak.player import Behavior, SimulatedPlayer
from tests.soak.reading import controls
from tests.soak.simulation import Simulation
from tests.soak.solo import SoloGame
from tests.soak.timings import load_average, spread
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import UNGUARDED
from tests.support.settings_panel import change_settings
from tests.support.workbooks import xlsx

ROUND_TRIP = 0.08
GOAL_SECONDS = 0.5
PLAYERS, PLAYERS_BY_DM = 12, 8
SECONDS_TO_JOIN = 10
# People take about twice as long at the night's tables.
AT_THE_NIGHT = Behavior(thinking=(1, 2.5), between_moves=2, retry_seconds=10, fold=0.5, toggles=0.2)
PRACTISING = replace(AT_THE_NIGHT, thinking=(2.1, 4.9), fold=0.2, hint=1)
SECONDS_BETWEEN_TAPS = 1  # the bot takes a quicker one for a slip
SECONDS_BETWEEN_PRACTICES = 2
SECONDS_BETWEEN_ODDS = 3
SHEET_BYTES = 200_000
SAMPLE_SECONDS = 0.05
LONGEST_WAIT_SECONDS = 120


class NightThatStartsNow(NightChannel):
    def _next_step(self):
        if self._has_game() or time.time() < self.starts_at + 30:
            return None
        self.starts_at = time.time()
        return self._open(day="today", time="now", timezone="Manchester, UK")

    async def change_settings(self, message, settings):
        await change_settings(self.host, message, settings, between_taps=SECONDS_BETWEEN_TAPS)


class Guest(SimulatedPlayer):
    async def _join(self, message, button):
        await asyncio.sleep(self.random.uniform(0, SECONDS_TO_JOIN))
        await super()._join(*self.game.join_button() or (message, button))


class PracticeOfOneGame(SoloGame):
    async def ask(self, person):
        asked = person.slash(person.dm, "practice", level="strong", **self.options)
        await self.simulation.follow(asked)
        return asked


def sheet_of_200_kb(write):
    """A league of 500 players, with as many nights as it takes to reach that size."""
    rng, rows = Random(1), [["Date", *(f"Guest {n}" for n in range(500))]]
    while len(data := write(rows)) < SHEET_BYTES:
        missing = max(1, len(rows) * (SHEET_BYTES - len(data)) // len(data) // 2)
        rows += [[f"Week {len(rows) + n}", *night(rng, 500)] for n in range(missing)]
    return data


def megabytes_of_avatars(bot, count):
    """Each is noise, which makes the largest file, in the size and format that the bot asks for."""
    files = [bot.folder / f"avatar-{number}.webp" for number in range(count)]
    for file in files:
        Image.effect_noise((128, 128), 100).convert("RGB").save(file)
    command = [bot.command[0], "-P", avatar_memory.__file__, *files]
    return int(subprocess.check_output(command, env=bot.env)) / 1024


def peaks_of_children(pid):
    """A child that has yet to start its own program shows the bot's memory, so it is left out."""
    own = Path(f"/proc/{pid}/cmdline").read_bytes()
    for child in children_of(pid):
        with suppress(OSError):
            if Path(f"/proc/{child}/cmdline").read_bytes() != own:
                yield megabytes(child, "VmHWM") or 0


class Evening:
    """One release's bot, and everybody who uses it."""

    def __init__(self, standin, bot):
        self.standin, self.bot, self.pid = standin, bot, bot.process.pid
        self.guild = standin.add_guild("Club")
        self.simulation = simulation = Simulation(standin, AT_THE_NIGHT, follows_alerts=False)
        options = {"game": "triple-draw", "pause": 0}
        self.night = simulation.add_game(self.guild, 0, kind=NightThatStartsNow, **options)
        for number in range(PLAYERS):
            simulation.add_player(self.night, Guest, by_dm=number < PLAYERS_BY_DM)
        simulation.behavior = PRACTISING
        self.practices = [
            simulation.add_game(self.guild, 1, kind=PracticeOfOneGame, game=key, opponents=count)
            for key, count in zip(GAMES, cycle([1, 2]))
        ]
        simulation.games = [self.night]  # the others start later
        store_as_regulars(simulation, bot.database)
        self.avatars = megabytes_of_avatars(bot, len(simulation.players))
        self.waits, self.hands, self.hinted = defaultdict(list), set(), set()
        self.most_in_children = 0
        simulation.on_answer = self._note_answer
        standin.listeners.append(self._note_hand)

    def _note_answer(self, click):
        if click.command:
            return
        player = self.simulation.players.get(click.user.id)
        if ":hint:" in click.data["custom_id"]:
            kind = "Hints"
            if click.answer:
                self.hinted.add(player.game)
        else:
            kind = "Practice moves" if player and player.game in self.practices else "At the night"
        # A click with no answer counts for as long as Discord waited.
        seconds = (click.answered_at if click.answer else time.monotonic()) - click.sent_at
        self.waits["All clicks"].append(seconds)
        self.waits[kind].append(seconds)

    def _note_hand(self, change, message):
        person = message.only_for or message.channel.recipient
        player = self.simulation.players.get(person and person.id)
        if player and player.game is self.night:
            for button in controls(message, "pick"):
                table, _, hand, *_ = button.arguments
                self.hands.add((table, hand))

    async def start_practices(self):
        for practice in self.practices:
            self.simulation.start(practice)
            await asyncio.sleep(SECONDS_BETWEEN_PRACTICES)

    async def ask_for_odds(self):
        person, rng = self.standin.add_person("Curious", self.guild), Random(1)
        deck = [rank + suit for rank in RANKS for suit in "cdhs"]
        for has_opponent in cycle([True, False]):
            for game in GAMES.values():
                cards = rng.sample(deck, 2 * game.hand_size)
                hands = {"hand": " ".join(cards[::2])}
                hands |= {"against": " ".join(cards[1::2])} if has_opponent else {}
                asked = person.slash(person.dm, "odds", game=game.key, **hands)
                await self._time("`/odds`", asked, "%")
                await asyncio.sleep(SECONDS_BETWEEN_ODDS)

    async def import_sheets(self, sheets):
        manager = self.standin.add_person("Manager", self.guild, manager=True)
        channel = self.standin.add_channel(self.guild, "league")
        for title, data in cycle(sheets.items()):
            asked = manager.slash(channel, "season import", file=Upload("league", data))
            await self._time(f"Previews of {len(data) // 1000} kB of {title}", asked, "Guest")

    async def _time(self, title, command, expected):
        answer = await command.reply(timeout=LONGEST_WAIT_SECONDS)
        title += "" if expected in answer.text else f", which said {answer.text[:60]!r}"
        self.waits[title].append(time.monotonic() - command.sent_at)

    async def watch_children(self):
        while True:
            self.most_in_children = max(self.most_in_children, sum(peaks_of_children(self.pid)))
            await asyncio.sleep(SAMPLE_SECONDS)

    async def hurry(self, hands):
        """Play this many more of the night's hands, with a whole core and nobody thinking."""
        players, sizes = self.simulation.players.values(), []
        usual, first = [player.behavior for player in players], len(self.hands)
        for player in players:
            player.behavior = replace(
                player.behavior, thinking=(0, 0), between_moves=0, retry_seconds=2
            )
        self.standin.latency.round_trip = 0
        for count in range(first + 1, first + hands + 1):
            await self.standin.until(lambda n=count: len(self.hands) >= n, LONGEST_WAIT_SECONDS)
            sizes.append(megabytes(self.pid))
        self.standin.latency.round_trip = ROUND_TRIP
        for player, behavior in zip(players, usual, strict=True):
            player.behavior = behavior
        print(f"  Resident MB during {hands} hurried hands: {tenths(sizes)}")
        print(f"  {self.peak_memory()}", flush=True)

    async def measure(self, title, seconds):
        self.waits.clear()
        before, sizes = processor_seconds(self.pid), []
        # The stand-in's own pauses to collect garbage would be charged to the bot.
        gc.disable()
        with quarter_of_a_core(self.pid) as method:
            for _ in range(seconds):
                await asyncio.sleep(1)
                sizes.append(megabytes(self.pid))
        gc.enable()
        self.simulation.check()
        used = (processor_seconds(self.pid) - before)[WHOLE_BOT] / seconds
        print(f"{title}: {seconds} s, limited by {method}, {load_average()}")
        print(f"  So far, {len(self.hands)} hands at the night, hints in {len(self.hinted)} games")
        print(f"  The bot's own process used {used:.0%} of a core")
        for kind, waits in sorted(self.waits.items()):
            share = sum(each <= GOAL_SECONDS for each in waits) / len(waits)
            print(f"  {kind}, {len(waits)}: {spread(waits)}, {share:.1%} within {GOAL_SECONDS} s")
        print(f"  Resident MB as it went: {tenths(sizes)}")
        print(f"  {self.peak_memory()}", flush=True)

    def peak_memory(self):
        own, children = megabytes(self.pid, "VmHWM"), self.most_in_children
        parts = f"the bot {own}, its children {children}, avatars {self.avatars:.1f}"
        return f"Peak memory: {own + children + self.avatars:.0f} MB ({parts})"


def tenths(sizes):
    return ", ".join(str(sizes[(len(sizes) - 1) * n // 10]) for n in range(11))


def release(standin, folder, checkout, is_hurried):
    bot = as_shipped(standin, folder, checkout)
    if is_hurried:
        # The tap guard would ignore players who do not stop to think.
        bot.command = bot.command[0], *UNGUARDED[1:]
    return bot


async def measure(title, checkout, options, folder):
    sheets = {
        "CSV": sheet_of_200_kb(as_csv),
        "Excel": sheet_of_200_kb(lambda rows: xlsx({"League": rows})),
    }
    standin = InstrumentedStandIn(
        round_trip=ROUND_TRIP, rate_limits=True, tls=True, keep_requests=100
    )
    async with standin, release(standin, folder, checkout, options.hands) as bot:
        print(f"{title} has started, in {megabytes(bot.process.pid)} MB.", flush=True)
        evening = Evening(standin, bot)
        async with evening.simulation, asyncio.TaskGroup() as group:
            tasks = [group.create_task(evening.watch_children())]
            await evening.measure("A night of two tables", options.seconds)
            if options.hands:
                await evening.hurry(options.hands)
            tasks.append(group.create_task(evening.start_practices()))
            tasks.append(group.create_task(evening.ask_for_odds()))
            tasks.append(group.create_task(evening.import_sheets(sheets)))
            await evening.measure("With hints, odds and imports", options.seconds)
            if options.hands:
                await evening.hurry(options.hands)
            for task in tasks:
                task.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=100, help="of each timed part")
    parser.add_argument("--hands", type=int, default=0, help="to hurry through after each part")
    measure_each_release(parser, measure)


if __name__ == "__main__":
    main()
