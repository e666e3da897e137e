"""One run of the live test: its findings so far, and what it must remove at the end.

No request is ever cancelled. We could not remove what a cancelled request had made, and discord.py
can block all later requests of a client after one is cancelled.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import discord

from bot.errors import UserError
from cogs.common.client import Client
from cogs.common.failures import DISCORD_FAILURES, describe_failure
from cogs.common.screens import Screen
from cogs.live_test.findings import REPORT_IT, Finding, Verdict, describe_refusal

T = TypeVar("T")

NAME = "tripledraw test"
TO_POST = "View Channel, Send Messages and Attach Files"
# A check needs this long because discord.py waits out a rate limit after the request that uses it
# up, and for events that takes 10 seconds.
CHECK_SECONDS = 40
REMOVAL_SECONDS = 15


def new_nonce() -> str:
    return secrets.token_hex(12)


def expect(condition: object, otherwise: str) -> None:
    """Fail the check with the message `otherwise` unless the condition is true."""
    if not condition:
        raise UserError(f"{otherwise}: {REPORT_IT}.")


def expect_new_picture(before: discord.Message, after: discord.Message) -> None:
    is_replaced = len(after.attachments) == 1 and after.attachments != before.attachments
    expect(is_replaced, "The edit did not replace the picture")


class Trial:
    def __init__(
        self, client: Client, channel: discord.TextChannel, on_finding: Callable[[Finding], object]
    ) -> None:
        self.client, self.channel = client, channel
        self.findings: list[Finding] = []
        self._on_finding = on_finding
        self._made: list[tuple[str, Callable[[], Awaitable[object]]]] = []
        self._unfinished: dict[asyncio.Future[Any], str] = {}

    def report(self, verdict: Verdict, subject: str, text: str) -> None:
        self.findings.append(Finding(verdict, subject, text))
        self._on_finding(self.findings[-1])

    async def check(
        self, subject: str, attempt: Coroutine[Any, Any, str], permissions: str = ""
    ) -> bool:
        """Run one check, report its outcome under `subject`, and return whether it passed.

        The attempt returns a sentence that says what worked, or raises what went wrong.
        `permissions` names the Discord permissions that it needs.
        """
        verdict = Verdict.FIX
        try:
            text = await self._wait_for(attempt, subject, CHECK_SECONDS)
            verdict = Verdict.OK
        except UserError as problem:
            text = str(problem)
        except DISCORD_FAILURES as error:
            text = describe_refusal(error, permissions)
        self.report(verdict, subject, text)
        return verdict is Verdict.OK

    async def send(
        self, name: str, channel: discord.abc.Messageable, screen: Screen, nonce: str | None = None
    ) -> discord.Message:
        parts = await screen.to_send(self.client)
        message: discord.Message = await channel.send(**parts, nonce=nonce or new_nonce())
        self.remove_later(name, message.delete)
        return message

    def remove_later(self, name: str, remove: Callable[[], Awaitable[object]]) -> None:
        self._made.append((name, remove))

    async def clean_up(self) -> None:
        """Remove all that was made, newest first. This runs to its end even after Ctrl-C."""
        removing = asyncio.create_task(self._remove_all())
        with suppress(asyncio.CancelledError):
            await asyncio.shield(removing)
        if left := await removing:
            self.report(Verdict.FIX, "Clean-up", f"Delete by hand: {', '.join(left)}.")
        else:
            self.report(Verdict.OK, "Clean-up", "All that the test made is deleted or archived.")

    async def _remove_all(self) -> list[str]:
        """Remove what the test made, and return the names of whatever could not be removed."""
        if self._unfinished:
            await asyncio.wait(self._unfinished, timeout=REMOVAL_SECONDS)
        left = [f"anything made by the check {name}" for name in self._unfinished.values()]
        while self._made:
            name, remove = self._made.pop()
            try:
                await self._wait_for(remove(), name, REMOVAL_SECONDS)
            except DISCORD_FAILURES as error:
                if not isinstance(error, discord.NotFound):
                    left.append(f"the {name} ({describe_failure(error)})")
        return left

    async def _wait_for(self, work: Awaitable[T], name: str, seconds: float) -> T:
        """Wait like `asyncio.wait_for`, but let the work go on after a time-out or cancellation."""
        task = asyncio.ensure_future(work)
        self._unfinished[task] = name
        task.add_done_callback(self._note_end)
        await asyncio.wait([task], timeout=seconds)
        if not task.done():
            raise TimeoutError
        return task.result()

    def _note_end(self, task: asyncio.Future[Any]) -> None:
        del self._unfinished[task]
        # Nobody may be waiting any more, and asyncio logs a failure that has not been read.
        if not task.cancelled():
            task.exception()
