"""Many six-handed tables on the real process, each acting every 4 s, 80 ms from the stand-in.

`python -m tests.benchmarks.load 70 80 100` tries other numbers of tables, and `--lifted 200` does
without Discord's rate limits. The stand-in and its players share the machine with the bot.
"""

import argparse
import asyncio
import gc
import os
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.soak.memory import megabytes
from tests.soak.player import Behavior
from tests.soak.simulation import Simulation
from tests.soak.timings import Timings, load_average, spread
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess

ROUND_TRIP = 0.08
# With the wait for the prompt and the pause between hands, an action every 4 s.
BEHAVIOR = Behavior(thinking=(2.1, 4.9), retry_seconds=10, fold=0.5, toggles=0.2)
TABLES_A_SERVER = 10
TABLES_OPENED_A_SECOND = 3
WARM_UP_SECONDS = 15
MOST_STALE_SECONDS = 10


def within(seconds, limit):
    return f"{sum(each <= limit for each in seconds) / max(1, len(seconds)):.1%}"


def a_second(requests, seconds):
    parts = ", ".join(f"{kind} {n / seconds:.1f}" for kind, n in requests.most_common())
    return f"{requests.total() / seconds:.1f} ({parts})"


def processor_seconds(pid):
    """What each has used so far. Only Linux tells us of the bot's."""
    used = Counter({"the stand-in and players": time.process_time()})
    for name, folder in ("the bot's main thread", f"{pid}/task/{pid}"), ("all its threads", pid):
        if (stat := Path(f"/proc/{folder}/stat")).exists():
            user, system = stat.read_text(encoding="utf-8").rpartition(")")[2].split()[11:13]
            used[name] = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    if (stat := Path("/proc/stat")).exists():
        # On a virtual machine this is time for which everything stood still.
        stolen = int(stat.read_text(encoding="utf-8").split()[8])
        used["lost to other virtual machines"] = stolen / os.sysconf("SC_CLK_TCK")
    return used


async def first_cards_arrive(simulation):
    """Opening a DM is done once in a player's life, and hundreds at once take a while."""
    async with asyncio.timeout(180):
        for player in simulation.players.values():
            while not player.person.sees(player.person.dm):
                await asyncio.sleep(0.2)


async def pictures_catch_up(timings):
    """All those first cards go ahead of them."""
    async with asyncio.timeout(120):
        while max(timings.ages_of_unshown_moves(), default=0) > MOST_STALE_SECONDS:
            await asyncio.sleep(1)
    print(f"While the tables opened, pictures were behind by: {spread(timings.staleness)}")


async def measure(counts, lifted, seconds, folder):
    async with InstrumentedStandIn(
        round_trip=ROUND_TRIP, rate_limits=not lifted, keep_requests=100
    ) as standin:
        simulation = Simulation(standin, BEHAVIOR)
        guilds = [standin.add_guild("Club") for _ in range(max(counts) // TABLES_A_SERVER + 1)]
        timings = Timings(simulation)
        env = {"TRIPLEDRAW_REQUESTS_A_SECOND": "100000"} if lifted else {}
        async with BotProcess(standin, folder, env=env) as bot, simulation:
            for count in sorted(counts):
                while len(simulation.games) < count:
                    simulation.start(
                        simulation.add_game(guilds[len(simulation.games) // TABLES_A_SERVER], 6)
                    )
                    await asyncio.sleep(1 / TABLES_OPENED_A_SECOND)
                await first_cards_arrive(simulation)
                await pictures_catch_up(timings)
                await asyncio.sleep(WARM_UP_SECONDS)
                # The stand-in's own pauses to collect garbage would be charged to the bot.
                gc.disable()
                timings.reset()
                pid = bot.process.pid
                before = processor_seconds(pid)
                await asyncio.sleep(seconds)
                report(count, timings, processor_seconds(pid) - before, megabytes(pid, "VmHWM"))
                gc.enable()


def report(tables, timings, processor, peak):
    seconds, answers = time.monotonic() - timings.began, [t - ROUND_TRIP for t in timings.answers]
    print(f"{tables} tables for {seconds:.0f} s, {load_average()}")
    print(
        f"  {timings.moves:,} actions, one a table every {tables * seconds / timings.moves:.1f} s"
    )
    print(f"  Answers, less the round trip: {spread(answers)}; {within(answers, 0.15)} in 150 ms")
    print(f"  Next prompts: {spread(timings.prompts)}; {within(timings.prompts, 1)} in 1 s")
    print(f"  Table pictures behind by: {spread(timings.staleness)}")
    print(f"  Counted requests a second: {a_second(timings.counted, seconds)}")
    print(f"  Other requests a second: {a_second(timings.uncounted, seconds)}")
    used = (f"{who} {1000 * spent / timings.moves:.1f} ms" for who, spent in processor.items())
    print(f"  Processor time an action: {', '.join(used)}")
    print(f"  Unanswered clicks: {timings.unanswered}. 429s: {timings.too_many}.")
    print(f"  Peak memory: {peak} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="*", default=[60])
    parser.add_argument("--lifted", action="store_true")
    parser.add_argument("--seconds", type=int, default=40)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(options.tables, options.lifted, options.seconds, folder))


if __name__ == "__main__":
    main()
