"""How soon files are previewed, and how long a live table's clicks take meanwhile.

Run `python -m tests.benchmarks.imports`. The real process runs on the loopback Discord.
"""

import asyncio
import random
import tempfile
import time

from bot.club.standings.sheets import limits
from bot.demo.routing import Upload
from tests.soak.player import Behavior
from tests.soak.simulation import Simulation
from tests.soak.timings import Timings, load_average, spread
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess
from tests.support.workbooks import ods, xlsx

TABLES = 4
REPEATS = 3
BEHAVIOR = Behavior(thinking=(0.4, 0.6), retry_seconds=10)


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def night(rng, players):
    results = [rng.randint(-9_999, 9_999) for _ in range(players // 2)]
    return rng.sample(results + [-result for result in results], players)


def largest_files():
    rng, names = random.Random(1), [f"Guest {n}" for n in range(998)]
    nights = [[f"Week {n}", *night(rng, len(names))] for n in range(1, 100)]
    across = [["Date", *names], *nights]
    down = [["Name", *(row[0] for row in nights)], *list(zip(*across, strict=True))[1:]]
    long = [
        ["Name", "Net"],
        *(pair for row in nights[:50] for pair in zip(names, row[1:], strict=True)),
    ]
    return {
        "CSV, a column a night": as_csv(down),
        "CSV, a column a player": as_csv(across),
        "CSV, a row a result": as_csv(long),
        "Excel, a column a night": xlsx({"League": down}),
        "OpenDocument, a row a result": ods({"League": long}),
        "Excel, 1 KB with a huge range": xlsx({"League": down[:1]}, far_cell="XFD1048576"),
    }


async def measure(folder):
    files = {"CSV, two players": b"Name,Net\nAnn,5\nBob,-5\n", **largest_files()}
    async with InstrumentedStandIn() as standin:
        simulation, guild = Simulation(standin, BEHAVIOR), standin.add_guild("Club")
        for _ in range(TABLES):
            simulation.add_game(guild, 6, 1, pause=2)
        boss = standin.add_person("Boss", guild, manager=True)
        channel, timings = standin.add_channel(guild, "league"), Timings(simulation)
        async with BotProcess(standin, folder), simulation:
            await asyncio.sleep(8)
            timings.reset()
            await asyncio.sleep(10)
            print(f"{len(timings.answers)} clicks with no import: {spread(timings.answers)}")
            timings.reset()
            for title, data in files.items():
                assert len(data) <= limits.MAX_BYTES
                seconds = []
                for _ in range(REPEATS):
                    began = time.monotonic()
                    sent = boss.slash(channel, "season import", file=Upload("league", data))
                    answer = await sent.reply(timeout=limits.MAX_SECONDS + 10)
                    seconds.append(time.monotonic() - began)
                print(f"{title} ({len(data) // 1000} KB): {spread(seconds)}: {answer.text[:28]}")
            print(f"{len(timings.answers)} clicks during imports: {spread(timings.answers)}")
            print(load_average())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(folder))
