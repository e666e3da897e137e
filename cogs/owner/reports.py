"""The owner's reports: what `doctor` and `audit` say, and the live test."""

import asyncio
from pathlib import Path

import discord
from discord import Interaction

from bot.club.core.errors import Refusal
from bot.store.audit import books
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import reply
from cogs.common.screens import UnknownControl
from cogs.common.text import fitting, lines
from cogs.live_test import taps
from cogs.live_test.findings import Finding, Verdict, describe_refusal
from cogs.live_test.running import run_live_test
from cogs.owner import checkup
from cogs.owner.access import if_free, owner_route

_MARKS = {Verdict.OK: "✅", Verdict.NOTE: "ℹ️", Verdict.FIX: "❌"}
_MOST_PROBLEMS = 20


async def audit_in_thread(path: Path) -> books.Audit:
    """Audit the database in a thread, since unpacking thousands of hands would hold up play."""
    return await asyncio.to_thread(lambda: asyncio.run(books.audit(path)))


class Reports(Cog):
    def __init__(self, bot: PokerBot, job: asyncio.Lock) -> None:
        super().__init__(bot)
        self._job = job
        self._live_test = asyncio.Lock()

    @owner_route("checkup")
    async def check_up(self, interaction: Interaction) -> None:
        bot, path = self.bot, self.club.database.path
        async with if_free(self._job):
            findings = await checkup.of_storage(path)
            try:
                async for finding in checkup.of_discord(bot, await bot.application_info(), path):
                    findings.append(finding)
            except DISCORD_FAILURES as error:
                findings.append(Finding(Verdict.FIX, "Discord", describe_refusal(error, "")))
        await _report(interaction, "Check-up", findings)

    @owner_route("audit")
    async def audit(self, interaction: Interaction) -> None:
        async with if_free(self._job):
            found = await audit_in_thread(self.club.database.path)
        problems = [f"- {problem}" for problem in found.problems[:_MOST_PROBLEMS]]
        advice = "Keep a backup as evidence, and restore the newest one whose books balance."
        await _send(interaction, [found.summary(), *problems, *([] if found.ok else [advice])])

    @owner_route("live-test")
    async def live_test(self, interaction: Interaction) -> None:
        channel = self.bot.get_channel(interaction.channel_id or 0)
        if not isinstance(channel, discord.TextChannel):
            raise Refusal("Type `/owner` in the text channel where you play, and run it there.")
        if self.bot.standby.is_on:
            raise Refusal("This copy is stopped, so it cannot run the live test.")
        await reply(interaction, "Press **Tap to test** below, and do what the messages ask.")
        await _report(interaction, "Live test", await self.run_live_test(channel))

    async def run_live_test(self, channel: discord.TextChannel) -> list[Finding]:
        async with if_free(self._live_test):
            return await run_live_test(self.bot, channel)

    @route(taps.ROUTE)
    async def leave_to_the_live_test(self, interaction: Interaction, run: str, name: str) -> None:
        """Leave a tap for the running live test to answer, or refuse it if none is running."""
        if not self._live_test.locked():
            raise UnknownControl


async def _report(interaction: Interaction, title: str, findings: list[Finding]) -> None:
    """Send the findings, most serious last, since Discord shows the end of a long message."""
    faults = sum(finding.verdict is Verdict.FIX for finding in findings)
    in_order = sorted(findings, key=lambda finding: list(_MARKS).index(finding.verdict))
    listed = [f"{_MARKS[verdict]} **{subject}:** {text}" for verdict, subject, text in in_order]
    await _send(interaction, [*listed, f"**{title}: {faults or 'nothing'} to fix.**"])


async def _send(interaction: Interaction, listing: list[str]) -> None:
    while listing:
        page = fitting(listing)
        await reply(interaction, lines(*page))
        listing = listing[len(page) :]
