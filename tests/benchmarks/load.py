"""Many six-handed tables on the real process, each acting every 4 s, 80 ms from the stand-in.

The stand-in serves TLS and enforces Discord's rate limits. The players have played before, so the
bot knows their DM channels. They and the stand-in share the machine with the bot.

`python -m tests.benchmarks.load 70 80 100` tries other numbers of tables, `--lifted` only reports
the rate limits, and `--baseline CHECKOUT` measures another release afterwards.
"""

import argparse
import asyncio
import gc
import time

from tests.benchmarks.processor import processor_seconds
from tests.benchmarks.regulars import store_as_regulars
from tests.benchmarks.releases import (
    as_shipped,
    measure_each_release,
)
from tests.soak.memory import megabytes
from tests.soak.player import Behavior
from tests.soak.simulation import Simulation
from tests.soak.timings import Timings, load_average, spread
from tests.support.loopback.instrumented import InstrumentedStandIn

ROUND_TRIP = 0.08
# With the wait for the prompt and the pause between hands, an action every 4 s.
BEHAVIOR = Behavior(thinking=(2.1, 4.9), between_cards=0.3, retry_seconds=10, fold=0.5, toggles=0.2)
TABLES_A_SERVER = 10
# Tables open as fast as the bot deals their first cards, within these bounds.
MOST_TABLES_OPENING = 24
MOST_TABLES_OPENED_A_SECOND = 6
# Until a player has tapped in their DMs, the bot has no token there, which is not how a night goes.
SHARE_WHO_HAVE_MOVED = 0.9
MOST_STALE_SECONDS = 15
SET_UP_SECONDS = 600


def within(seconds, limit, never=0):
    """The share of these times, and of `never` more that did not end, that is within the limit."""
    return f"{sum(each <= limit for each in seconds) / max(1, len(seconds) + never):.1%}"


def a_second(requests, seconds):
    parts = ", ".join(f"{kind} {n / seconds:.1f}" for kind, n in requests.most_common())
    return f"{requests.total() / seconds:.1f} ({parts})"


def has_cards(game):
    return all(player.person.sees(player.person.dm) for player in game.players)


async def open_tables(simulation, games):
    waiting, opening = list(games), []
    while waiting or opening:
        if waiting and len(opening) < MOST_TABLES_OPENING:
            opening.append(waiting.pop(0))
            simulation.start(opening[-1])
        await asyncio.sleep(1 / MOST_TABLES_OPENED_A_SECOND)
        simulation.check()
        opening = [game for game in opening if not has_cards(game)]


async def settle(timings, players):
    """Wait until most players have moved, and the pictures have caught up with the first cards."""
    while (
        len(timings.movers) < SHARE_WHO_HAVE_MOVED * players
        or max(timings.ages_of_unshown_moves(), default=0) > MOST_STALE_SECONDS
    ):
        await asyncio.sleep(0.5)


async def measure(title, checkout, options, folder):
    counts = sorted(options.tables)
    async with InstrumentedStandIn(
        round_trip=ROUND_TRIP, rate_limits=not options.lifted, tls=True, keep_requests=100
    ) as standin:
        simulation = Simulation(standin, BEHAVIOR, follows_alerts=False)
        guilds = [standin.add_guild("Club") for _ in range(0, counts[-1], TABLES_A_SERVER)]
        timings = Timings(simulation)
        env = {"TRIPLEDRAW_REQUESTS_A_SECOND": "100000"} if options.lifted else {}
        async with as_shipped(standin, folder, checkout, env) as bot, simulation:
            games = [
                simulation.add_game(guilds[n // TABLES_A_SERVER], 6) for n in range(counts[-1])
            ]
            store_as_regulars(simulation, bot.database)
            for already_open, count in zip([0, *counts], counts, strict=False):
                timings.reset()
                async with asyncio.timeout(SET_UP_SECONDS):
                    await open_tables(simulation, games[already_open:count])
                    await settle(timings, 6 * count)
                print(f"{title}: {count} tables opened in {time.monotonic() - timings.began:.0f} s")
                print(f"  Pictures were meanwhile behind by: {spread(timings.staleness)}")
                await time_play(count, timings, bot.process.pid, options.seconds)


async def time_play(tables, timings, pid, seconds):
    # The stand-in's own pauses to collect garbage would be charged to the bot.
    gc.disable()
    timings.reset()
    before = processor_seconds(pid)
    await asyncio.sleep(seconds)
    report(tables, timings, processor_seconds(pid) - before, megabytes(pid, "VmHWM"))
    gc.enable()


def report(tables, timings, processor, peak):
    seconds, moves = time.monotonic() - timings.began, max(1, timings.moves)
    answers, never = timings.answers, timings.unanswered
    beyond = [each - ROUND_TRIP for each in answers]
    pace = f"one a table every {tables * seconds / moves:.1f} s"
    print(f"  {timings.moves:,} actions in {seconds:.0f} s, {pace}, {load_average()}")
    print(f"  Answers, less the round trip: {spread(beyond)}")
    print(f"  Answers within 100 ms beyond the round trip: {within(beyond, 0.1, never)}")
    print(f"  Answers within a second: {within(answers, 1, never)}")
    print(f"  Next prompts: {spread(timings.prompts)}")
    print(f"  Next prompts within a second: {within(timings.prompts, 1)}")
    print(f"  Table pictures behind by: {spread(timings.staleness)}")
    print(f"  Counted requests a second: {a_second(timings.counted, seconds)}")
    print(f"  Other requests a second: {a_second(timings.uncounted, seconds)}")
    used = (f"{who} {1000 * spent / moves:.1f} ms" for who, spent in processor.items())
    print(f"  Processor time an action: {', '.join(used)}")
    print(f"  Unanswered clicks: {never}. 429s: {timings.too_many}.")
    print(f"  New connections: {timings.new_connections}. Peak memory: {peak} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="*", default=[60])
    parser.add_argument("--lifted", action="store_true")
    parser.add_argument("--seconds", type=int, default=40)
    measure_each_release(parser, measure)


if __name__ == "__main__":
    main()
