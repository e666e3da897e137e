"""Time the audit, an export, stepping through a hand and being forgotten, beside a live table.

The audit's baseline is SQLite's own quick check, which only reads the same file.
"""

import argparse
import asyncio
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.audit import audit
from tests.benchmarks.club import built, home_of_the_club, keep_playing, spread, timed
from tests.loopback.process import BotProcess
from tests.loopback.rig import Rig


@contextmanager
def stopwatch(name):
    start = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - start:,.2f} s")


async def time_audit(database):
    with closing(sqlite3.connect(database)) as db, stopwatch("SQLite's quick check"):
        db.execute("PRAGMA quick_check").fetchall()
    with stopwatch("The audit"):
        found = await audit(database)
    assert found.ok, found.problems


async def time_history(manager, channel):
    listing = await manager.slash(channel, "history").reply()
    picked = manager.select(listing, listing.controls[0]["options"][0]["value"])
    times = [await timed(picked)]
    first = await picked.reply()
    times += [await timed(manager.click(first, label)) for label in ("Next", "Result", "Log") * 7]
    print(f"A step through a hand, with its picture: {spread(times)}")


async def time_export(rig, manager, channel):
    with stopwatch("/export, until the file arrives"):
        asked = manager.slash(channel, "export")
        print(f"/export, first answer: {await timed(asked):.0f} ms")
        waiting = await asked.reply()
        await rig.until(lambda: rig.current(waiting).attachments, 600)
    done = rig.current(waiting)
    print(f"  {len(rig.files[done.attachments[0].id]):,} bytes: {done.content.splitlines()[0]}")


async def time_forgetting(manager, channel):
    await manager.slash(channel, "chips balance")
    question = await manager.slash(channel, "settings forget-me").reply()
    print(f"Being forgotten: {await timed(manager.click(question, 'Forget me')):.0f} ms")


async def measure(source):
    with TemporaryDirectory() as folder:
        async with Rig() as rig:
            guild, bot = home_of_the_club(rig), BotProcess(rig, folder)
            manager = rig.add_person("Ann", guild, manager=True)
            pair = [rig.add_person(name, guild) for name in ("Bob", "Cyd")]
            reports, felt = rig.add_channel(guild, "reports"), rig.add_channel(guild, "poker")
            shutil.copyfile(source, bot.database)
            await time_audit(bot.database)
            async with bot:
                clicks = []
                table = asyncio.create_task(keep_playing(rig, felt, pair, clicks))
                while len(clicks) < 60 and not table.done():
                    await asyncio.sleep(0.1)
                alone = len(clicks)
                await time_history(manager, reports)
                await time_export(rig, manager, reports)
                await time_forgetting(manager, reports)
                assert not table.done(), table.exception()
                table.cancel()
                print(f"A click at a live table, alone: {spread(clicks[:alone])}")
                print(f"The same, during all this: {spread(clicks[alone:])}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=int, nargs="*", default=[10_000], help="try 10000 1000000")
    parser.add_argument("--keep", type=Path, help="a folder in which to reuse built databases")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = asked.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for hands in asked.hands:
            print(f"\n{hands:,} hands")
            asyncio.run(measure(built(folder, hands, players=500)))


if __name__ == "__main__":
    main()
