"""Runs every check of the live test, in a client that is already connected."""

from collections.abc import Callable

import discord

from cogs.common.client import Client
from cogs.live_test.findings import Finding
from cogs.live_test.player_checks import PlayerChecks
from cogs.live_test.server_checks import check_server
from cogs.live_test.taps import Taps
from cogs.live_test.trial import Trial


async def run_live_test(
    client: Client,
    channel: discord.TextChannel,
    on_finding: Callable[[Finding], object] = lambda finding: None,
    on_waiting: Callable[[str], object] = lambda instruction: None,
) -> list[Finding]:
    """Run the checks and return their findings.

    What the test made is removed at the end, even if the test is cancelled. `on_finding` is given
    each finding as it is made. `on_waiting` is given what the tester must do next, which the
    messages in Discord also say.
    """
    trial = Trial(client, channel, on_finding)
    try:
        # The checks that need the tester go first, so that the tester need not wait.
        with Taps(client, on_waiting) as taps:
            await PlayerChecks(trial, taps).run()
        await check_server(trial)
    finally:
        await trial.clean_up()
    return trial.findings
