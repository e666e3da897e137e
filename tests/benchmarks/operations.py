"""Times a restart, a stop, and saving moves during a backup, on a small club and a large one.

Run `python -m tests.benchmarks.operations [HANDS]`. A million hands take minutes to build.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

from bot.store import upkeep
from bot.store.database import Database
from tests.support import big_club
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess

ROUND_TRIP = 0.08
STARTS = 5


def median_of(seconds):
    return f"{statistics.median(seconds):.2f} s (worst {max(seconds):.2f})"


def time_python(*arguments):
    seconds = []
    for _ in range(STARTS):
        began = time.monotonic()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        seconds.append(time.monotonic() - began)
    return median_of(seconds)


async def time_restarts(folder):
    async with (
        InstrumentedStandIn(round_trip=ROUND_TRIP) as standin,
        BotProcess(standin, folder) as bot,
    ):
        guild = standin.add_guild("Home")
        channel, ann = standin.add_channel(guild, "poker"), standin.add_person("Ann", guild)
        await ann.slash(channel, "poker open")
        table, seconds = await ann.wait_for(channel, button="Join"), []
        for _ in range(STARTS):
            await bot.kill()
            began = time.monotonic()
            await bot.start()
            await ann.click(table, "Join")
            seconds.append(time.monotonic() - began)
        print(f"  from a start after kill -9 to an answered click: {median_of(seconds)}")
        began = time.monotonic()
        await bot.stop()
        print(f"  SIGTERM to exit: {time.monotonic() - began:.2f} s")


async def time_saves(database, meanwhile):
    job, seconds, first = asyncio.create_task(meanwhile), [], time.monotonic()
    while not job.done():
        began = time.monotonic()
        async with database.transaction() as sql:
            await sql.run("INSERT OR REPLACE INTO meta VALUES ('timed', ?)", began)
        seconds.append(time.monotonic() - began)
        await asyncio.sleep(0.01)
    await job
    return (
        f"median {statistics.median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.0f} ms, "
        f"over {time.monotonic() - first:.1f} s"
    )


async def time_club(path):
    await time_restarts(path.parent)
    database = await Database.open(path)
    try:
        print("  a save, with nothing else going on:", await time_saves(database, asyncio.sleep(2)))
        backup = upkeep.back_up_and_check(path, date.min)
        print("  a save, during a backup:", await time_saves(database, backup))
    finally:
        await database.close()


def main(hands=50_000):
    print("importing discord.py alone:", time_python("-c", "import discord.ext.commands"))
    print("tripledraw --help:", time_python("-m", "bot.cli", "--help"))
    for size in (1_000, hands):
        with tempfile.TemporaryDirectory() as folder:
            big_club.build(path := Path(folder, "tripledraw.db"), size)
            print(f"{size:,} hands, {path.stat().st_size / 1e6:,.0f} MB")
            asyncio.run(time_club(path))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
