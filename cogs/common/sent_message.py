"""A message that is on Discord, and the requests that edit or delete it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from discord import Interaction

from cogs.common.client import Client
from cogs.common.failures import DISCORD_FAILURES, UNKNOWN_MESSAGE, is_transient
from cogs.common.replies import Token, acknowledge, edit_clicked, is_fresh
from cogs.common.screens import Screen
from cogs.common.send_queue import Priority


@dataclass(slots=True)
class SentMessage:
    bot: Client
    id: int
    channel: int | None  # None for an ephemeral message, which only a token can reach
    token: Token | None = None
    shown: Screen | None = None  # what it shows now, or None if we cannot be sure
    attachments: Sequence[discord.Attachment] = ()
    is_deleted: bool = False

    @property
    def fresh_token(self) -> Token | None:
        token = self.token
        return token if token and is_fresh(token.interaction, self.bot.club.clock.now()) else None

    async def edit(self, screen: Screen, token: Token | None) -> None:
        before, self.shown = self.shown, None
        if token:
            edited = await token.edit(screen, before)
        else:
            edited = await self._in_channel().edit(**await screen.to_edit(self.bot, before))
        self.shown, self.attachments = screen, edited.attachments

    async def edit_in_answer(self, screen: Screen, tap: Interaction) -> None:
        """Edit the message as the answer to a tap on it.

        The answer carries no upload, since that could outlast Discord's three seconds.
        """
        before, self.shown = self.shown, None
        if not before or before.uploads != screen.uploads:
            # The old picture would mislead, and the new one follows in an edit.
            screen, self.attachments = screen.without_uploads(), ()
        try:
            await edit_clicked(tap, replace(screen, picture=None, files=()), self.attachments)
            self.shown = screen
        except discord.HTTPException as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            await acknowledge(tap)

    async def delete(self, priority: Priority) -> None:
        if self.is_deleted:
            return
        if token := self.fresh_token:
            with suppress(*DISCORD_FAILURES):
                await token.delete()
                return
        if self.channel:
            await self.bot.send_queue.wait(priority)
            try:
                await self._in_channel().delete()
            except discord.HTTPException as error:
                if is_transient(error):
                    raise

    def _in_channel(self) -> discord.PartialMessage:
        assert self.channel
        return self.bot.get_partial_messageable(self.channel).get_partial_message(self.id)
