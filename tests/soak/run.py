"""The real process under seeded failures: `python -m tests.soak.run --hands 10000 --kills 200`.

The seed fixes the players' choices and the order of failures. Cards and timing differ every run.
"""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from cachetools import TTLCache

from bot.demo.interactions import TOKEN_SECONDS
from tests.soak.checks import Checks
from tests.soak.coverage import Coverage, never_happened
from tests.soak.failures import FailureInjector, return_to_dms
from tests.soak.games import add_games
from tests.soak.hosts import host_actions
from tests.soak.live_buttons import LiveButtons
from tests.soak.memory import ObjectCounts, PeakMemory
from tests.soak.old_release import RELEASE, add_old_games, speed_up_usual_table
from tests.soak.outages import LongOutages, dates_from
from tests.soak.plan import BEHAVIOR, QUICK_BEHAVIOR, Plan, failure_schedule
from tests.soak.readers import READER_ACTIONS
from tests.soak.recorder import Recorder
from tests.soak.simulation import Simulation
from tests.soak.stored_hands import StoredHands, query
from tests.soak.stuck_tables import stuck_tables
from tests.store.releases.test_releases import unpack
from tests.support.loopback.faults import FAULTS
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess
from tests.support.loopback.schema import ApiDescription
from tests.support.loopback.snapshot import restore_snapshot

# On average, at each game.
SECONDS_BETWEEN_HOST_COMMANDS, SECONDS_BETWEEN_READERS = 40, 20
# Under the clock, since the players wait meanwhile.
SECONDS_FOR_MESSAGES_TO_CATCH_UP = 8


class Soak:
    def __init__(self, plan, standin, bot, dates, description, say):
        self.plan, self.standin, self.bot, self.say = plan, standin, bot, say
        behavior = QUICK_BEHAVIOR if plan.quick else BEHAVIOR
        self.simulation, self.recorder = (
            Simulation(standin, behavior, plan.seed),
            Recorder(standin, description),
        )
        self.injector = FailureInjector(standin, bot, self.simulation, self.recorder, plan.seed)
        self.outages = LongOutages(self.injector, dates, plan.quick)
        self.live_buttons = LiveButtons(standin, bot.database)
        self.problems, self.memory, self.seconds = [], PeakMemory(), Counter()
        self.objects = ObjectCounts()
        Coverage(self.simulation)
        self._old_hands = add_old_games(self.simulation, bot.database, time.time())
        add_games(self.simulation, plan.tables)

    def hands(self):
        return query(self.bot.database, "SELECT coalesce(max(id), 0) FROM hands")[0][0]

    async def _until_hand(self, number):
        while self.hands() < number:
            assert self.bot.running, self.bot.output[-3000:]
            self.simulation.check()
            await asyncio.sleep(0.1)

    async def _restart(self, while_starting):
        with self._timed("restarts"):
            await (self.injector.kill_while_starting if while_starting else self.injector.kill)()
        with self._timed("messages catching up"):
            await self._check_live_buttons()

    @contextmanager
    def _timed(self, name):
        began = time.monotonic()
        yield
        self.seconds[name] += time.monotonic() - began

    def _spent(self):
        return {name: round(seconds) for name, seconds in self.seconds.items()}

    async def _check_live_buttons(self):
        """With the players waiting, and no request failing, so that the messages can catch up."""
        faults, give_up_at = (
            self.standin.faults,
            time.monotonic() + SECONDS_FOR_MESSAGES_TO_CATCH_UP,
        )
        rates, faults.rates = faults.rates, {}
        self.simulation.may_play.clear()
        while (problems := self.live_buttons.problems()) and time.monotonic() < give_up_at:
            await asyncio.sleep(0.1)
        for problem in problems:
            if problem not in self.problems:
                self.problems.append(problem)
                self.say(problem)
        self.simulation.counts["checks of live buttons"] += 1
        self.simulation.may_play.set()
        faults.rates = rates

    async def play(self):
        plan, injector = self.plan, self.injector
        faults = ("429", "503", "reset", "lost") if plan.quick else FAULTS
        await speed_up_usual_table(self.simulation.games[0])
        injector.fail_requests(0.004, faults)
        async with self.simulation as simulation:
            faster = 4 if plan.quick else 1
            for game in simulation.games:
                simulation.repeat(game, host_actions(game), SECONDS_BETWEEN_HOST_COMMANDS / faster)
                simulation.repeat(game, READER_ACTIONS, SECONDS_BETWEEN_READERS / faster)
                simulation.repeat(game, [return_to_dms], SECONDS_BETWEEN_READERS / faster)
            tasks = [injector.disrupt_channels(0.3 if plan.quick else 1), self._record_progress()]
            tasks = list(map(asyncio.create_task, tasks))
            try:
                for hand, failure in failure_schedule(plan, injector, self.outages, self._restart):
                    with self._timed("play"):
                        await self._until_hand(hand)
                    await asyncio.sleep(injector.random.uniform(0, 0.3))
                    await failure()
                await self._until_hand(plan.hands)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
            self.standin.faults.calm()
            with self._timed("last hands"):
                simulation.closing = True
                channels = {channel.id for channel in simulation.game_in}
                self.problems += await stuck_tables(self.bot.database, injector.deleted, channels)
            await self._check_live_buttons()

    async def _record_progress(self):
        while True:
            await asyncio.sleep(10)
            size = self.memory.take(self.bot.process.pid)
            kills = self.injector.counts["kill -9"]
            self.say(f"{self.hands():,} hands, {kills} kills, {size} MB, seconds: {self._spent()}")
            # A process that is still starting would be ended by the signal that asks for a count.
            if kills >= self.plan.kills and self.standin.gateway.connected:
                await self.objects.take_if_due(self.bot, self.hands())
            # Our own growing records must not pause us for long enough to miss a deadline.
            gc.collect()
            gc.freeze()

    async def report(self):
        bot, injector = self.bot, self.injector
        self.memory.take(bot.process.pid)
        if code := await bot.stop():
            self.problems.append(f"The bot stopped with code {code}")
        audit, stored = (
            await bot.run("audit", "--every-hand", timeout=300),
            StoredHands(bot.database),
        )
        if audit.returncode:
            self.problems.append(f"The audit failed: {audit.stderr}")
        checks = Checks(
            stored, self.simulation, self.recorder, injector.was_disturbed, injector.deleted
        )
        checks.check_log(bot.output)
        if late := [c for c in self.simulation.unanswered if not injector.was_disturbed(c)]:
            self.say(f"Seconds after a failure: {[injector.seconds_since(c) for c in late]}")
        for hand in self._old_hands - {(hand.table, hand.id) for hand in stored.finished}:
            self.problems.append(f"Hand {hand}, left by release {RELEASE}, was not finished")
        games = Counter(f"hands of {h.record.setup.rules.game_key}" for h in stored.finished)
        events = "SELECT event_kind, count(DISTINCT event_id), count(*) FROM hands JOIN tables t"
        events += " ON t.id = table_id WHERE event_kind IS NOT NULL GROUP BY 1"
        figures = {
            "hands": len(stored.finished),
            **games,
            "events, hands": {kind: counts for kind, *counts in query(bot.database, events)},
            "failures": dict(injector.counts),
            "faults": dict(self.standin.faults.injected),
            "requests": self.recorder.requests,
            "refusals": {" ".join(map(str, k)): n for k, n in self.standin.log.refusals.items()},
            "seconds": self._spent(),
            "memory": self.memory.describe(),
            "objects": self.objects.describe(),
            **dict(sorted((self.simulation.counts + checks.counts).items())),
        }
        self.problems += self.memory.problems() + self.objects.problems()
        self.problems += self.outages.checks.problems
        self.problems += [f"This never happened: {name}" for name in never_happened(figures)]
        return figures, self.problems + checks.problems


async def soak(plan, folder, description=None, say=lambda text: None):
    """Return the figures and the problems."""
    env = {"TRIPLEDRAW_REQUESTS_A_SECOND": "100000"}
    if not plan.quick:
        # Hundreds of starts should not each compile every library.
        env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    saved = unpack(RELEASE, folder / "tripledraw.db")
    with dates_from(saved["taken_at"], folder) as dates:
        async with InstrumentedStandIn(seed=plan.seed, keep_requests=100) as standin:
            # The audience of a request can be told only while its token is remembered.
            standin.interactions = TTLCache(sys.maxsize, TOKEN_SECONDS)
            standin.messages_a_channel = 60
            restore_snapshot(standin, saved)
            bot = BotProcess(standin, folder, command=dates.command, env=env)
            run = Soak(plan, standin, bot, dates, description, say)
            async with bot:
                try:
                    async with asyncio.timeout(60 * plan.minutes):
                        await run.play()
                except TimeoutError:
                    run.problems.append(f"Out of time at hand {run.hands():,}")
                figures, problems = await run.report()
    if description:
        figures["kinds of request validated"] = len(description.checked)
    return figures, problems + (description.problems if description else [])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("hands", "kills", "tables", "seed", "minutes"):
        parser.add_argument(f"--{name}", type=int, default=getattr(Plan, name))
    parser.add_argument("--keep", type=Path, help="an empty folder for the database and the log")
    options = vars(parser.parse_args())
    data, keep = os.environ.get("TRIPLEDRAW_TEST_DATA"), options.pop("keep")
    description = ApiDescription(Path(data, "discord/openapi.json")) if data else None
    with tempfile.TemporaryDirectory() as scratch:
        folder, say = Path(keep or scratch).resolve(), partial(print, flush=True)
        figures, problems = asyncio.run(soak(Plan(**options), folder, description, say))
    for name, figure in figures.items():
        print(f"{name}: {figure}")
    print(f"{len(problems)} problems", *problems[:100], sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
