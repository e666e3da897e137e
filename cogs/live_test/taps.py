"""The buttons and the form of one run of the live test, and the tester's use of them."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Self

from discord import ButtonStyle, Interaction

from cogs.common.client import Client
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import acknowledge
from cogs.common.screens import Button, control_id

# When the full bot runs the test, its handler for this route leaves each tap to the test.
ROUTE = "live-test"
TAP_SECONDS = 120


class NoTap(Exception):
    """The tester did not do in time what they were asked to."""


class Taps:
    """Collects the tester's taps for as long as `with Taps(...)` lasts.

    They are queued, since a tap can arrive before the test begins to wait for it.
    """

    def __init__(self, client: Client, on_waiting: Callable[[str], object]) -> None:
        self._client, self._on_waiting = client, on_waiting
        self._prefix = control_id(ROUTE, secrets.token_hex(8), "")
        self._arrived: asyncio.Queue[tuple[str, Interaction]] = asyncio.Queue()

    def __enter__(self) -> Self:
        self._client.add_listener(self._note, "on_interaction")
        return self

    def __exit__(self, *_: object) -> None:
        self._client.remove_listener(self._note, "on_interaction")

    def id(self, name: str) -> str:
        return self._prefix + name

    def button(self, label: str, name: str) -> Button:
        return Button(label, self.id(name), ButtonStyle.primary)

    async def next(self, instruction: str, *names: str) -> tuple[str, Interaction]:
        """Wait until the tester uses a control in `names`, and return its name and the tap.

        `instruction` tells the tester what to do. `NoTap` is raised if they take too long.
        """
        self._on_waiting(f"{instruction} within {TAP_SECONDS} seconds.")
        deadline = asyncio.get_running_loop().time() + TAP_SECONDS
        while True:
            try:
                async with asyncio.timeout_at(deadline):
                    name, tap = await self._arrived.get()
            except TimeoutError:
                raise NoTap(instruction) from None
            if name in names:
                return name, tap
            # Any other tap is the second half of a double tap.
            self._client.club.background.run(partial(_acknowledge_quietly, tap))

    async def _note(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        if (control := data.get("custom_id", "")).startswith(self._prefix):
            self._arrived.put_nowait((control.removeprefix(self._prefix), interaction))


async def _acknowledge_quietly(tap: Interaction) -> None:
    with suppress(*DISCORD_FAILURES):
        await acknowledge(tap)
