"""Time the club's reports through slash commands, beside a live table, as history grows.

The bot runs as its own process against the loopback stand-in, so each time includes the gateway,
the picture and its upload. The baseline is a recount of the standings from the stored results.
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

from tests.loopback.process import BotProcess
from tests.loopback.rig import Rig
from tests.support.big_club import build

TARGET_MS = 200
GUILD = 1
REPEATS = 7
COMMANDS = [
    ("leaderboard", {}),
    ("leaderboard", {"period": "all time"}),
    ("leaderboard", {"period": "season 1", "game": "badeucy"}),
    ("leaderboard", {"period": "latest night"}),
    ("leaderboard", {"by": "rate", "period": "all time"}),
    ("leaderboard", {"by": "chips"}),
    ("leaderboard", {"by": "hands"}),
    ("stats", {}),
    ("stats", {"period": "this season"}),
    ("season show", {}),
    ("history", {}),
    ("chips balance", {}),
    ("chips log", {}),
]
MOVES = ("Check", "Call", "Stand pat")


def built(folder, hands, players):
    path = folder / f"{hands}-hands-{players}-players.db"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        unfinished.unlink(missing_ok=True)
        build(unfinished, hands, GUILD, players=players, now=time.time())
        unfinished.rename(path)
    return path


def home_of_the_club(rig):
    """A server with the id that the built database has."""
    guild = rig.add_guild("Home")
    everyone = guild.roles.pop(guild.id)
    del rig.guilds[guild.id]
    guild.id = everyone.id = GUILD
    guild.roles[GUILD], rig.guilds[GUILD] = everyone, guild
    return guild


def recount_ms(db):
    start = time.perf_counter()
    db.execute("SELECT player, sum(net) FROM results GROUP BY player ORDER BY 2 DESC").fetchall()
    return 1000 * (time.perf_counter() - start)


async def timed(interaction):
    await interaction
    return 1000 * (interaction.answered_at - interaction.sent_at)


async def keep_playing(rig, channel, pair, clicks):
    """Check every hand down, noting how long each click takes to be answered."""
    await pair[0].slash(channel, "poker open", pause=0)
    for person in pair:
        await person.click(await person.wait_for(channel, button="Join"), "Join")
    await pair[0].click(await pair[0].wait_for(channel, button="Deal"), "Deal")
    used = set()

    def prompt():
        for person in pair:
            message = person.find(person.dm, button=MOVES)
            if message and (person, str(message.controls)) not in used:
                return person, message
        return None

    while True:
        person, message = await rig.until(prompt, 30)
        used.add((person, str(message.controls)))
        move = next(label for label in message.labels if label.startswith(MOVES))
        clicks.append(await timed(person.click(message, move)))
        await asyncio.sleep(0.05)


def spread(times):
    return f"{median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"


async def time_commands(rig, asker, channel):
    slowest, known = 0, {command["name"] for command in rig.commands}
    print(f"{'':<52}{'first':>7}{'median':>8}{'most':>7}")
    for command, options in COMMANDS:
        if command.split()[0] not in known:
            continue
        times = []
        for _ in range(REPEATS):
            asked = asker.slash(channel, command, **options)
            times.append(await timed(asked))
            text = (await asked.reply()).text
            assert "went wrong" not in text and "no results" not in text.lower(), text
        name = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        print(f"{name:<52}{times[0]:>7.0f}{median(times):>8.0f}{max(times):>7.0f}")
        slowest = max(slowest, *times)
    return slowest


async def measure(source, hands, players):
    with TemporaryDirectory() as folder:
        async with Rig() as rig:
            guild, bot = home_of_the_club(rig), BotProcess(rig, folder)
            asker, *pair = (rig.add_person(name, guild) for name in ("Ann", "Bob", "Cyd"))
            reports, felt = rig.add_channel(guild, "reports"), rig.add_channel(guild, "poker")
            shutil.copyfile(source, bot.database)
            with closing(sqlite3.connect(bot.database)) as db, db:
                latest = "SELECT max(player) FROM results WHERE hand = (SELECT max(id) FROM hands)"
                db.execute(f"UPDATE players SET user = ? WHERE id = ({latest})", [asker.id])
                print(
                    f"\n{hands:,} hands, {players} players: {source.stat().st_size / hands:,.0f} "
                    f"bytes a hand; a plain recount takes {recount_ms(db):,.0f} ms"
                )
            async with bot:
                clicks = []
                table = asyncio.create_task(keep_playing(rig, felt, pair, clicks))
                while len(clicks) < 60 and not table.done():
                    await asyncio.sleep(0.1)
                alone = len(clicks)
                slowest = await time_commands(rig, asker, reports)
                assert not table.done(), table.exception()
                table.cancel()
                print(f"A click at a live table, alone: {spread(clicks[:alone])}")
                print(f"The same, during these reports: {spread(clicks[alone:])}")
                return slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=int, nargs="*", default=[10_000], help="try 10000 1000000")
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--keep", type=Path, help="a folder in which to reuse built databases")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = asked.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        slowest = max(
            asyncio.run(measure(built(folder, hands, asked.players), hands, asked.players))
            for hands in asked.hands
        )
    print(f"\nSlowest answer: {slowest:.0f} ms, against a target of {TARGET_MS} ms")


if __name__ == "__main__":
    main()
