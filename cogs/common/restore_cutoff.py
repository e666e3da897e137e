"""Which messages are from before a restore."""

import time
from functools import partial

import discord

from bot.store import meta
from bot.store.restoring import RESTORED_AT
from cogs.common.client import Client
from cogs.common.live_messages import LiveMessages


class RestoreCutoff:
    """Tells which messages were sent before a backup was restored.

    The ids in their controls may now mean something else. The moment of the restore is kept by
    Discord's clock, since this computer's may be wrong.
    """

    def __init__(self, bot: Client, live_messages: LiveMessages) -> None:
        self._bot, self._live_messages = bot, live_messages
        self._moment: float | None = 0  # None from a restore until the next interaction
        self._started_at = time.monotonic()

    async def load(self) -> None:
        """Read the moment of the latest restore. Call this before any message is sent."""
        saved = await meta.read(self._bot.club.database.reader, RESTORED_AT)
        self._moment = None if saved == "" else float(saved or 0)
        self._started_at = time.monotonic()

    def note_interaction(self, interaction: discord.Interaction) -> None:
        """At the first interaction after a restore, work out and save when the restore happened.

        An interaction's id gives Discord's time now, and so its time when the bot started.
        """
        if self._moment is None:
            running_for = time.monotonic() - self._started_at
            self._moment = interaction.created_at.timestamp() - running_for
            save = partial(self._bot.remember, RESTORED_AT, str(self._moment))
            self._bot.club.background.run(save)

    def is_out_of_date(self, message: discord.Message) -> bool:
        if (message.edited_at or message.created_at).timestamp() >= (self._moment or 0):
            return False
        # Discord does not promise that an edit which changes nothing moves `edited_at`.
        return all(live.id != message.id for live in self._live_messages.live.values())
