"""Keeping the slash commands that Discord lists the same as the bot's own."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.store import meta
from cogs.common.client import Client, Trouble
from cogs.common.failures import DISCORD_FAILURES, describe_failure, is_transient
from cogs.common.retrying import RetryingJob

log = logging.getLogger(__name__)

LONGEST_DELAY_OF_A_START = 2  # seconds
SECONDS_AFTER_A_REFUSAL = 60 * 60
# `meta` holds two digests under these names: one of the commands that we last sent, and one of the
# ids and versions that Discord gave them.
_SENT, _REGISTERED = "commands", "registered commands"
_REMEDIES = {
    30034: "Discord allows 200 new commands a day, so check that no other program uses this token",
    50035: "This is a fault in tripledraw, so please report it",
}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _versions(registered: Sequence[Any]) -> str:
    """A digest of the commands' ids and versions.

    The commands themselves cannot be compared, since Discord fills in and drops fields. It does
    give a command a new version whenever the command changes.
    """
    return _digest(sorted((command["id"], command.get("version")) for command in registered))


class CommandSync:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._job = RetryingJob(bot.club.background, self._try)
        self._tried = asyncio.Event()

    async def start(self) -> None:
        """Start syncing the slash commands, and wait briefly for the sync only if they changed."""
        has_changed = await self._has_changed()
        self._job.request()
        if has_changed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._tried.wait(), LONGEST_DELAY_OF_A_START)

    def _commands(self) -> list[Any]:
        return [command.to_dict(self._bot.tree) for command in self._bot.tree.get_commands()]

    def _own_digest(self) -> str:
        return _digest([self._bot.application_id, self._commands()])

    async def _has_changed(self) -> bool:
        return self._own_digest() != await meta.read(self._bot.club.database.reader, _SENT)

    async def _try(self) -> None:
        try:
            await self._sync_if_different()
        except DISCORD_FAILURES as error:
            if is_transient(error) or not isinstance(error, discord.HTTPException):
                if not self._job.failures:
                    cause = describe_failure(error)
                    log.warning("The slash commands could not be synced (%s); retrying.", cause)
                raise
            remedy = _REMEDIES.get(error.code, "Use Check-up in `/owner`, or `tripledraw doctor`")
            text = (
                f"Discord refused the slash commands ({describe_failure(error)}): "
                f"{error.text.rstrip('.')}. {remedy}. Buttons and the commands that it already "
                "lists still work, and the bot tries again in an hour."
            )
            log.warning("%s", text)
            self._bot.on_trouble.notify(Trouble("commands refused", text))
            self._job.delay(SECONDS_AFTER_A_REFUSAL)
            self._job.request()
        finally:
            self._tried.set()

    async def _sync_if_different(self) -> None:
        bot, database = self._bot, self._bot.club.database
        assert bot.application_id
        if not await self._has_changed():
            listed = await bot.http.get_global_commands(bot.application_id)
            if _versions(listed) == await meta.read(database.reader, _REGISTERED):
                return
            log.info("Discord's list of slash commands is not the bot's own, and is replaced.")
        registered = await bot.http.bulk_upsert_global_commands(
            bot.application_id, self._commands()
        )
        async with database.transaction() as sql:
            await meta.save(sql, _SENT, self._own_digest())
            await meta.save(sql, _REGISTERED, _versions(registered))
