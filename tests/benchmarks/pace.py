"""Hands an hour, and what they cost, at six-handed limit triple draw with default settings.

`python -m tests.benchmarks.pace --baseline CHECKOUT` runs both releases, by DM and in the channel,
all at once, 80 ms from the stand-in and with its rate limits. The people are in `pace_people.py`,
and every other one never chooses ahead. At half of the tables all six watch, and at the others one
looks away. The cards are seeded, so both releases play the same hands.

A table's first hand is not measured. Each hand that starts in the next `--minutes` is followed to
the start of the one after it, so that long hands count as fully as short ones.
"""

import argparse
import asyncio
import gc
import json
import tempfile
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.benchmarks.pace_people import LooksAway, Watcher
from tests.benchmarks.pace_report import SEATS, MeasuredHand, Run, report
from tests.benchmarks.regulars import store_as_regulars
from tests.benchmarks.releases import add_baseline_option, as_shipped, releases
from tests.soak.game_channel import GameChannel
from tests.soak.reading import hand_number, is_in_play, turn_of
from tests.soak.simulation import Simulation
from tests.soak.stored_hands import query
from tests.soak.timings import Timings, load_average
from tests.support.loopback.instrumented import InstrumentedStandIn

ROUND_TRIP = 0.08
SECONDS_BETWEEN_OPENINGS = 1.5
# No hand takes this long unless its table is stuck.
LONGEST_HAND_SECONDS = 20 * 60
SEEDED = "-P", str(Path(__file__).with_name("launch_with_seeded_cards.py"))


class MeasuredTable(GameChannel):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.hands, self.current, self.is_finished = [], None, False
        self.window = 0  # seconds in which its measured hands start
        self._number, self._counts = 0, {}

    def count_of(self, number):
        """The table's own count of a hand. Releases differ in the number that they show."""
        return self._counts.setdefault(number, len(self._counts) + 1)

    def note_question(self, person, button):
        if self.current:
            self.current.questions.add((person.id, button.id))

    def see(self, change, message):
        super().see(change, message)
        if self.is_finished or not is_in_play(message) or hand_number(message) <= self._number:
            return
        self._number, now = hand_number(message), time.monotonic()
        if (count := self.count_of(self._number)) == 1:
            return
        if self.current:
            self.current.seconds = now - self.current.began
            self.hands.append(self.current)
        self.is_finished = bool(self.hands) and now - self.hands[0].began > self.window
        self.current = None if self.is_finished else MeasuredHand(self._number, count, now)


class Costs:
    """Charges each request, new DM and notification to the hand that its table is playing."""

    def __init__(self, simulation):
        self._simulation = simulation
        simulation.standin.log.watchers.append(self._note_request)
        simulation.standin.listeners.append(self._see)

    def _hand_in(self, channel):
        if channel and channel.recipient:
            player = self._simulation.players.get(channel.recipient.id)  # or else the bot's owner
            return player and player.game.current
        table = self._simulation.game_in.get(channel)
        return table and table.current

    def _note_request(self, request):
        if hand := self._hand_in(request.channel):
            where = "private" if request.only_for else "public"
            hand.all_requests += 1
            if request.is_global:
                hand.requests[f"{request.method} {where}"] += 1
            for file in request.files.values():
                hand.uploaded[f"{where} {file.filename.partition('.')[0]}"] += len(file.data)

    def _see(self, change, message):
        if not (hand := self._hand_in(message.channel)):
            return
        players, viewer = self._simulation.players, message.only_for or message.channel.recipient
        if (turn := turn_of(message)) and not players[viewer.id].chooses_ahead:
            hand.turns_of_those_who_wait.add(turn)
        if change == "CREATE":
            hand.dms += bool(message.channel.recipient and not message.only_for)
            for person in message.users_to_notify():
                hand.notifications += 1
                hand.notifications_of_those_who_wait += not players[person.id].chooses_ahead


def count_actions(database, tables):
    stored = "SELECT channel, number, record FROM hands JOIN tables t ON t.id = table_id"
    # Read as plain JSON, since the database may be another release's.
    actions = {}
    for channel, number, packed in query(database, stored):
        record = json.loads(zlib.decompress(packed))
        actions[channel, record.get("id", number)] = len(record["marks"])
    for table in tables:
        for hand in table.hands:
            hand.actions = actions[table.channel.id, hand.number]


async def measure(checkout, by_dm, count, minutes, folder):
    async with InstrumentedStandIn(
        round_trip=ROUND_TRIP, rate_limits=True, keep_requests=100
    ) as standin:
        simulation, guild = Simulation(standin, follows_alerts=False), standin.add_guild("Club")
        timings, _ = Timings(simulation), Costs(simulation)
        async with as_shipped(standin, folder, checkout, arguments=SEEDED) as bot, simulation:
            for sixth in [Watcher, LooksAway] * count:
                table = simulation.add_game(guild, 0, kind=MeasuredTable)
                for seat, kind in enumerate([Watcher] * (SEATS - 1) + [sixth]):
                    simulation.add_player(table, partial(kind, chooses_ahead=seat % 2 == 1), by_dm)
                table.window = 60 * minutes
            store_as_regulars(simulation, bot.database)
            for table in simulation.games:
                simulation.start(table)
                # A table's id seeds its cards, so the tables must open in order.
                await standin.until(table.join_button, LONGEST_HAND_SECONDS)
                await asyncio.sleep(SECONDS_BETWEEN_OPENINGS)
            tables = simulation.games
            async with asyncio.timeout(60 * minutes + LONGEST_HAND_SECONDS):
                while not all(table.is_finished for table in tables):
                    simulation.check()
                    # The stand-in's own pauses to collect garbage would be charged to the bot.
                    gc.collect()
                    gc.freeze()
                    await asyncio.sleep(1)
            count_actions(bot.database, tables)
    hands = [table.hands for table in tables]
    faults = f"Unanswered clicks: {timings.unanswered}. 429s: {timings.too_many}. {load_average()}"
    return Run(hands[::2], hands[1::2], faults)


def run(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(measure(*arguments, folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_baseline_option(parser)
    parser.add_argument("--tables", type=int, default=10, help="of each kind, for each bot")
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    with ProcessPoolExecutor(4) as pool:
        places = {
            where: {
                title: pool.submit(run, checkout, by_dm, options.tables, options.minutes)
                for title, checkout in releases(options.baseline)
            }
            for where, by_dm in (("By DM", True), ("In the channel", False))
        }
        for where, runs in places.items():
            lines = report({title: each.result() for title, each in runs.items()})
            print(where, *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
