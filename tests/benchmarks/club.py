"""Time every slash command, the controls on its answer and the CLI, on clubs of any size.

The bot runs as its own process against the loopback stand-in, beside a live table, so each time
includes the gateway, the picture and its upload. The baselines are a plain recount of the
standings, and SQLite's own check, which only reads the file that the audit does.
"""

import argparse
import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.club_tour import Tour, timed
from tests.soak.reading import turn_of
from tests.support.big_club import build
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess

TARGET_MS = 200
GUILD = 1
MOVES = ("Check", "Call", "Stand pat")
# Past this, the CLI's export leaves out its file for each hand.
MOST_HANDS_EXPORTED = 100_000
BASELINES = {
    "a plain recount": "SELECT player, sum(net) FROM results GROUP BY player ORDER BY 2 DESC",
    "SQLite's quick check": "PRAGMA quick_check",
}


def built(folder, hands, players):
    path = folder / f"{hands}-hands-{players}-players.db"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        unfinished.unlink(missing_ok=True)
        build(unfinished, hands, GUILD, players=players, now=time.time())
        unfinished.rename(path)
    return path


def home_of_the_club(standin):
    """A server with the id that the built database has."""
    guild = standin.add_guild("Home")
    everyone = guild.roles.pop(guild.id)
    del standin.guilds[guild.id]
    guild.id = everyone.id = GUILD
    guild.roles[GUILD], standin.guilds[GUILD] = everyone, guild
    return guild


async def keep_playing(standin, channel, pair, clicks):
    """Check every hand down, noting how long each click takes to be answered."""
    await pair[0].slash(channel, "poker open", pause=0)
    for person in pair:
        await person.click(await person.wait_for(channel, button="Join"), "Join")
    await pair[0].click(await pair[0].wait_for(channel, button="Deal"), "Deal")
    used = set()

    def prompt():
        for person in pair:
            message = person.find(person.dm, button=MOVES, where=turn_of)
            if message and turn_of(message) not in used:
                return person, message
        return None

    while True:
        person, message = await standin.until(prompt, 30)
        used.add(turn_of(message))
        move = next(label for label in message.labels if label.startswith(MOVES))
        clicks.append(await timed(person.click(message, move)))
        await asyncio.sleep(0.05)


def spread(times):
    return f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"


async def time_cli(bot, hands):
    """Seconds for each command, with the bot stopped. The demo, a server, has no end to time."""
    exporting = ["--no-hands"] * (hands > MOST_HANDS_EXPORTED)
    dealt = bot.folder / "dealt"
    commands = [
        ["--help"],
        ["doctor"],
        ["audit"],
        ["backup", "copy.db"],
        ["restore", "copy.db"],
        ["export", "books", *exporting],
        ["simulate", "--players", "easy,easy", "--hands", "100", "--out", dealt.name],
    ]
    seconds = {}

    async def run(*arguments):
        began = time.monotonic()
        result = await bot.run(*arguments, timeout=1800)
        assert result.returncode == 0, result.stdout + result.stderr
        seconds[" ".join([arguments[0], *exporting * (arguments[0] == "export")])] = (
            time.monotonic() - began
        )

    for arguments in commands:
        await run(*arguments)
    await run("replay", next(dealt.glob("*.phh")))
    with closing(sqlite3.connect(bot.database)) as db:
        for name, query in BASELINES.items():
            began = time.monotonic()
            db.execute(query).fetchall()
            seconds[f"({name})"] = time.monotonic() - began
    return seconds


def print_table(tour, verbose):
    print(f"{'ms':<34}{'first':>6}{'median':>7}  controls, and the slowest")
    for name, times in tour.times.items():
        line = f"{name:<34}{times[0]:>6.0f}" + f"{median(times):>7.0f}" * (len(times) > 1)
        if controls := tour.controls.get(name):
            label = max(controls, key=controls.get)
            line = f"{line:<47}{len(controls):>4}{controls[label]:>6.0f} {label}"
        print(line + f"\n    {tour.said.get(name, '')[:90]!r}" * verbose)
    answers = [t for name in tour.said for t in (*tour.times[name], *tour.controls[name].values())]
    late = sum(taken > TARGET_MS for taken in answers)
    print(f"{len(answers)} answers, {late} over {TARGET_MS} ms, the slowest {max(answers):.0f} ms")


async def measure(source, hands, verbose):
    with TemporaryDirectory() as folder:
        async with InstrumentedStandIn() as standin:
            guild, bot = home_of_the_club(standin), BotProcess(standin, folder)
            host = standin.owner = standin.add_person("Ann", guild, manager=True)
            pair = [standin.add_person(name, guild) for name in ("Bob", "Cyd")]
            rival = standin.add_person("Hal", guild)
            felt = standin.add_channel(guild, "poker")
            shutil.copyfile(source, bot.database)
            with closing(sqlite3.connect(bot.database)) as db, db:
                latest = "SELECT player FROM results WHERE hand = (SELECT max(id) FROM hands)"
                *_, (rival_player,), (host_player,) = db.execute(f"{latest} ORDER BY player")
                db.executemany(
                    "UPDATE players SET user = ? WHERE id = ?",
                    [(host.id, host_player), (rival.id, rival_player)],
                )
            async with bot:
                clicks = []
                table = asyncio.create_task(keep_playing(standin, felt, pair, clicks))
                while len(clicks) < 60 and not table.done():
                    await asyncio.sleep(0.1)
                alone, tour = len(clicks), Tour(standin, guild, host, rival)
                await tour.run()
                assert not table.done(), table.exception()
                table.cancel()
                await bot.stop()
            print_table(tour, verbose)
            print(f"A click at a live table, alone: {spread(clicks[:alone])}")
            print(f"The same, during the tour: {spread(clicks[alone:])}")
            for name, seconds in (await time_cli(bot, hands)).items():
                print(f"{name if name[0] == '(' else f'tripledraw {name}':<34}{seconds:>6.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=int, nargs="*", default=[10_000], help="try 10000 1000000")
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--keep", type=Path, help="a folder in which to reuse built databases")
    parser.add_argument("--verbose", action="store_true", help="print how each answer begins")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = asked.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for hands in asked.hands:
            source = built(folder, hands, asked.players)
            size = source.stat().st_size / hands
            print(f"\n{hands:,} hands, {asked.players} players, {size:,.0f} bytes a hand")
            asyncio.run(measure(source, hands, asked.verbose))


if __name__ == "__main__":
    main()
