"""Hands an hour, and what they cost, at six-handed limit triple draw with default settings.

`python -m tests.benchmarks.pace --baseline CHECKOUT` runs both releases as shipped, by DM and in
the channel, all at once, 80 ms from the stand-in and with its rate limits. The people are in
`pace_people.py`. At half of the tables all six watch, and at the others one looks away.

A table's first hand is not measured. Each hand that starts in the next `--minutes` is followed to
the start of the one after it, so that long hands count as fully as short ones.
"""

import argparse
import asyncio
import gc
import json
import statistics
import tempfile
import time
import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

from tests.benchmarks.pace_people import LooksAway, Watcher
from tests.benchmarks.releases import add_baseline_option, as_shipped, releases
from tests.soak.game_channel import GameChannel
from tests.soak.reading import hand_number, is_in_play
from tests.soak.simulation import Simulation
from tests.soak.stored_hands import query
from tests.soak.timings import Timings, load_average, spread
from tests.support.loopback.instrumented import InstrumentedStandIn

ROUND_TRIP = 0.08
SEATS = 6
SECONDS_BETWEEN_OPENINGS = 1.5
# No hand takes this long unless its table is stuck.
LONGEST_HAND_SECONDS = 20 * 60


@dataclass
class MeasuredHand:
    number: int
    began: float
    seconds: float = 0
    actions: int = 0
    dms: int = 0
    requests: Counter = field(default_factory=Counter)  # against the global limit, by kind
    uploaded: Counter = field(default_factory=Counter)  # bytes, by kind of picture


class MeasuredTable(GameChannel):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.hands, self.current, self.is_finished = [], None, False
        self.window = 0  # seconds in which its measured hands start
        self._number = 0

    def see(self, change, message):
        super().see(change, message)
        if self.is_finished or not is_in_play(message) or hand_number(message) <= self._number:
            return
        is_first = not self._number
        self._number, now = hand_number(message), time.monotonic()
        if is_first:
            return
        if self.current:
            self.current.seconds = now - self.current.began
            self.hands.append(self.current)
        self.is_finished = bool(self.hands) and now - self.hands[0].began > self.window
        self.current = None if self.is_finished else MeasuredHand(self._number, now)


class Costs:
    """Charges each request and each new DM to the hand that its table is playing."""

    def __init__(self, simulation):
        self._simulation = simulation
        simulation.standin.log.watchers.append(self._note_request)
        simulation.standin.listeners.append(self._see)

    def _hand_in(self, channel):
        if channel and channel.recipient:
            return self._simulation.players[channel.recipient.id].game.current
        table = self._simulation.game_in.get(channel)
        return table and table.current

    def _note_request(self, request):
        if hand := self._hand_in(request.channel):
            where = "private" if request.only_for else "public"
            if request.is_global:
                hand.requests[f"{request.method} {where}"] += 1
            for file in request.files.values():
                hand.uploaded[f"{where} {file.filename.partition('.')[0]}"] += len(file.data)

    def _see(self, change, message):
        is_dm = change == "CREATE" and message.channel.recipient and not message.only_for
        if is_dm and (hand := self._hand_in(message.channel)):
            hand.dms += 1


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
        simulation, guild = Simulation(standin), standin.add_guild("Club")
        timings, _ = Timings(simulation), Costs(simulation)
        async with as_shipped(standin, folder, checkout) as bot, simulation:
            for sixth in [Watcher, LooksAway] * count:
                table = simulation.add_game(guild, 0, kind=MeasuredTable)
                for kind in [Watcher] * (SEATS - 1) + [sixth]:
                    simulation.add_player(table, kind, by_dm)
                table.window = 60 * minutes
                simulation.start(table)
                await asyncio.sleep(SECONDS_BETWEEN_OPENINGS)
            tables = simulation.games
            watching, one_away = tables[::2], tables[1::2]
            timings.is_timed = lambda table: table in watching and table.current
            timings.reset()
            async with asyncio.timeout(60 * minutes + LONGEST_HAND_SECONDS):
                while not all(table.is_finished for table in tables):
                    simulation.check()
                    # The stand-in's own pauses to collect garbage would be charged to the bot.
                    gc.collect()
                    gc.freeze()
                    await asyncio.sleep(1)
            count_actions(bot.database, tables)
    return [
        f"With one in six looking away: {pace(hands_of(one_away))}",
        f"With all six watching: {pace(hands_of(watching))}",
        *costs(hands_of(watching)),
        f"  Click to the next prompt, of {len(timings.prompts)}: {spread(timings.prompts)}",
        f"Unanswered clicks: {timings.unanswered}. 429s: {timings.too_many}. {load_average()}",
    ]


def hands_of(tables):
    return [hand for table in tables for hand in table.hands]


def pace(played):
    seconds = [hand.seconds for hand in played]
    mean = statistics.mean(seconds)
    margin = 1.96 * statistics.stdev(seconds) / len(seconds) ** 0.5
    actions = statistics.mean(hand.actions for hand in played)
    return (
        f"{3600 / mean:.1f} hands an hour ({len(played)} hands of {actions:.1f} actions, "
        f"{mean:.0f} ± {margin:.0f} s each at 95%)"
    )


def costs(played):
    actions = sum(hand.actions for hand in played)

    def an_action(counters, style, unit=1):
        total = sum(counters, Counter())
        parts = (f"{kind} {n / actions / unit:{style}}" for kind, n in total.most_common())
        return f"{total.total() / actions / unit:{style}} ({', '.join(parts)})"

    return [
        f"  New DMs a player a hand: {sum(hand.dms for hand in played) / SEATS / len(played):.2f}",
        f"  Counted requests an action: {an_action((hand.requests for hand in played), '.2f')}",
        f"  Uploaded kB an action: {an_action((hand.uploaded for hand in played), '.1f', 1000)}",
    ]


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
        runs = {
            f"{where}, {title}": pool.submit(run, checkout, by_dm, options.tables, options.minutes)
            for where, by_dm in (("By DM", True), ("In the channel", False))
            for title, checkout in releases(options.baseline)
        }
        for title, lines in runs.items():
            print(title, *lines.result(), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
