"""`/practice` and `/daily` on the real process, 80 ms from the stand-in, with Discord's limits.

It times each command to its first cards, and then live tables: alone, and while many people
play the daily deals.
"""

import argparse
import asyncio
import gc
import tempfile
import time
from random import Random

from tests.benchmarks.regulars import store_as_regulars
from tests.soak.player import Behavior
from tests.soak.reading import turn_of
from tests.soak.simulation import Simulation
from tests.soak.timings import Timings, load_average, spread
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess

ROUND_TRIP = 0.08
LIVE_TABLES = 4
# Each round has three newcomers, and the bot sends only twenty first DMs at once.
ROUNDS = 6
SECONDS = 40
SECONDS_TO_ARRIVE = 10
THINKING = (2, 5)
MOVES = ("Check", "Call", "Draw ", "Stand pat")
SIX_STRONG = {"level": "strong", "opponents": 6, "game": "badeucy"}


async def to_first_cards(person, channel, command, **options):
    before = {message.id for message in person.sees(person.dm)}
    asked = person.slash(channel, command, **options)
    await person.wait_for(
        person.dm, where=lambda new: new.id not in before and new.attachments, timeout=120
    )
    seconds = time.monotonic() - asked.sent_at
    await asked
    return seconds


async def time_commands(standin, guild, channel):
    """Opening a DM for the first time takes a second round trip."""
    times = {}
    for number in range(ROUNDS):
        known, new, by_dm = (standin.add_person(f"{kind} {number}", guild) for kind in "ABC")
        cases = {
            "/practice, a first DM": (2, known, channel, "practice", {}),
            "/practice": (1, known, channel, "practice", {}),
            "/practice, six strong": (1, known, channel, "practice", SIX_STRONG),
            "/practice in a DM": (1, by_dm, by_dm.dm, "practice", {}),
            "/daily, a first DM": (2, new, channel, "daily", {}),
            "/daily": (1, known, channel, "daily", {}),
        }
        for name, (trips, person, where, command, options) in cases.items():
            seconds = await to_first_cards(person, where, command, **options)
            times.setdefault(name, []).append(seconds - trips * ROUND_TRIP)
        await asyncio.sleep(0.5)
    for name, seconds in times.items():
        print(f"{name}, to the cards, beyond Discord's round trips: {spread(seconds)}")


async def play_daily(person, channel, rng, first_cards, answers):
    await asyncio.sleep(rng.uniform(0, SECONDS_TO_ARRIVE))
    first_cards.append(await to_first_cards(person, channel, "daily"))
    while not person.find(person.dm, button="Share result"):
        await asyncio.sleep(rng.uniform(*THINKING))
        if message := person.find(person.dm, button=MOVES, where=turn_of):
            move = next(label for label in message.labels if label.startswith(MOVES))
            await (click := person.click(message, move))
            answers.append(click.answered_at - click.sent_at - ROUND_TRIP)


def report(title, timings):
    print(f"{title}: {timings.moves} actions, {load_average()}")
    print(f"  Answers, less the round trip: {spread([t - ROUND_TRIP for t in timings.answers])}")
    print(f"  Next prompts: {spread(timings.prompts)}")
    print(f"  Table pictures behind by: {spread(timings.staleness)}", flush=True)


async def measure(people, folder):
    async with InstrumentedStandIn(
        round_trip=ROUND_TRIP, rate_limits=True, keep_requests=100
    ) as standin:
        simulation = Simulation(standin, Behavior(thinking=(1.1, 1.6), retry_seconds=10))
        guild = standin.add_guild("Club")
        channel = standin.add_channel(guild, "daily")
        crowd = [standin.add_person(f"Member {number}", guild) for number in range(people)]
        for _ in range(LIVE_TABLES):
            simulation.add_game(guild, 6)
        async with BotProcess(standin, folder) as bot:
            store_as_regulars(simulation, bot.database, [(person, guild) for person in crowd])
            await asyncio.sleep(8)
            await time_commands(standin, guild, channel)
            timings = Timings(simulation)
            async with simulation:
                await asyncio.sleep(20)
                # The stand-in's own pauses to collect garbage would be charged to the bot.
                gc.disable()
                timings.reset()
                await asyncio.sleep(SECONDS)
                report("Live tables alone", timings)
                timings.reset()
                rng, first_cards, answers = Random(1), [], []
                playing = [
                    asyncio.create_task(play_daily(person, channel, rng, first_cards, answers))
                    for person in crowd
                ]
                done, left = await asyncio.wait(playing, timeout=SECONDS)
                report(f"With {people} playing the daily", timings)
                print(f"  Their first cards: {spread(first_cards)}")
                print(f"  Their {len(answers):,} answers, less the round trip: {spread(answers)}")
                for task in left:
                    task.cancel()
                for task in done:
                    task.result()
            assert bot.running


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=int, nargs="?", default=200)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(parser.parse_args().people, folder))


if __name__ == "__main__":
    main()
