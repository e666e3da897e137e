"""Causes the soak's kills, outages and disruptions, and records when each was in effect."""

import asyncio
import math
import time
from collections import Counter
from contextlib import contextmanager
from random import Random

from bot.demo.interactions import ANSWER_SECONDS
from tests.soak.game_channel import CallChannel, GameChannel
from tests.support.loopback.faults import FAULTS

IN_A_CHANNEL = ("delete message", "delete message", "archive", "deny", "close DMs")
ON_THE_GATEWAY = ("drop", "reconnect", "lose session")


async def return_to_dms(game):
    """Closed DMs move a player to the channel for good, so in time nobody would be left on DMs."""
    for player in [each for each in game.players if each.by_dm and each.has_panel]:
        if not (player.is_present.is_set() and player.person.accepts_dms):
            continue
        await game.simulation.answer_to(
            player.person.slash(game.channel, "settings set", cards="dm")
        )
        game.simulation.counts["returns to DMs"] += 1


class FailureInjector:
    def __init__(self, standin, bot, simulation, recorder, seed):
        self.standin, self.bot, self.simulation, self.recorder = standin, bot, simulation, recorder
        self.random = Random(seed)
        self.counts = Counter()
        self.deleted = set()  # channels
        self._spans = []
        # A short soak may end before a deleted channel's hand does, and the old release's must end.
        self._kept_channels = set(standin.channels)

    def was_disturbed(self, click):
        return (
            self.recorder.was_faulted(click.id)
            or click.channel in self.deleted
            or any(
                start - ANSWER_SECONDS <= click.at <= end and guild in (None, click.guild)
                for start, end, guild in self._spans
            )
        )

    def seconds_since(self, click):
        """From the end of the last kill or outage before it."""
        ended = max((end for _, end, _ in self._spans if end < click.at), default=-math.inf)
        return round(click.at - ended, 1)

    @contextmanager
    def in_effect(self, kind, guild=None):
        span = [time.monotonic(), math.inf, guild]
        self._spans.append(span)
        self.counts[kind] += 1
        yield
        span[1] = time.monotonic()
        self.recorder.forget_refusals()

    def fail_requests(self, share, faults=FAULTS):
        # Failing the login would only end the process, which says so and is started again.
        self.standin.faults.applies_to = lambda _: self.standin.gateway.connected
        self.standin.faults.rates = dict.fromkeys(faults, share / len(faults))

    async def kill(self):
        with self.in_effect("kill -9"):
            await self.bot.kill()
            await self.standin.until(lambda: not self.standin.gateway.connected)
            self.recorder.forget_refusals()
            await self.bot.start()

    async def kill_while_starting(self):
        with self.in_effect("kill -9 while starting"):
            await self.bot.restart(wait=False)
            await asyncio.sleep(self.random.uniform(0.3, 1.2))
        await self.kill()

    async def disrupt_gateway(self, kind):
        gateway = self.standin.gateway
        with self.in_effect(f"gateway: {kind}"):
            before = gateway.logins + gateway.resumes
            self.standin.disruptions.cause_random([kind])
            await self.standin.until(lambda: gateway.logins + gateway.resumes > before, 120)

    async def outage(self, fault, seconds):
        with self.in_effect(f"outage: {fault}"):
            self.standin.faults.outage = fault
            await asyncio.sleep(seconds)
            self.standin.faults.outage = None

    async def remove_bot(self, seconds):
        guild = self.random.choice(self.simulation.games).guild
        with self.in_effect("bot removed", guild.id):
            invite = self.standin.disruptions.remove_bot(guild)
            await asyncio.sleep(seconds)
            invite()

    async def delete_channel(self):
        standin = self.standin
        channels = [c for c in self._table_channels() if c.parent or c in self._ring_channels()]
        channels = [c for c in channels if c.id not in self._kept_channels]
        before = set(standin.channels)
        self.counts[standin.disruptions.cause_random(["delete channel"], channels)] += 1
        self.deleted |= before - standin.channels.keys()

    def _ring_channels(self):
        kinds = (GameChannel, CallChannel)
        return [game.channel for game in self.simulation.games if type(game) in kinds]

    def _table_channels(self):
        return list(
            {
                message.channel: 0
                for v in self.simulation.games
                for message in v.public_messages.values()
            }
        )

    async def disrupt_channels(self, every):
        """Delete messages, archive threads, deny permissions and close DMs, and later undo it."""
        try:
            while True:
                for _ in range(4):
                    kind = self.random.choice(IN_A_CHANNEL)
                    channels = [c for c in self._table_channels() if c.parent or kind != "archive"]
                    if channels and self.standin.disruptions.cause_random([kind], channels):
                        self.counts[kind] += 1
                        if kind == "deny":
                            self.recorder.forget_refusals()
                    await asyncio.sleep(self.random.expovariate(1 / every))
                self._undo_disruptions()
        finally:
            self._undo_disruptions()

    def _undo_disruptions(self):
        self.standin.disruptions.undo()
        self.recorder.forget_refusals()
