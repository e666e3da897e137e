"""The bot: takes Discord's events, and passes each to the part that it concerns."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import discord
from discord import Interaction, InteractionType
from discord.ext import commands

from bot.club.club import Club
from bot.club.core.listeners import Listeners
from cogs.common import suit_emojis
from cogs.common.announcer import Announcer
from cogs.common.avatars import Avatars
from cogs.common.channel_access import PERMISSIONS, ChannelAccess
from cogs.common.client import Client, Tuning
from cogs.common.command_sync import CommandSync
from cogs.common.connection import ConnectionCheck
from cogs.common.error_replies import explain
from cogs.common.live_messages import LiveMessages
from cogs.common.replies import acknowledge, response_state
from cogs.common.restore_cutoff import RestoreCutoff
from cogs.common.retrying import RetryingJob
from cogs.common.router import Router
from cogs.common.standby import Standby
from cogs.common.tap_guard import Verdict

# Discord wants an answer within three seconds, and the rest is left for the network, both ways.
ANSWER_WITHIN_SECONDS = 1.5


class Restart(NamedTuple):
    """A request to close the club and the client, and open both again in the same process."""

    # The token of the owner's tap. The tapped message is edited to say how the restart went.
    token: str
    incoming: Path | None = None  # a backup to put in place while the database is closed


def owner_of(application: discord.AppInfo) -> int | None:
    """The id of the user who owns the application, or who owns the team that it belongs to."""
    return application.team.owner_id if application.team else application.owner.id


class InteractionHooks:
    async def before_handling(self, interaction: Interaction) -> None:
        """Called when someone uses a control or a command. A control's handler waits for this."""

    async def came_too_soon(self, tap: Interaction) -> None:
        """Called for a tap that is ignored because its button has only just appeared.

        A hook may answer the tap to say so.
        """


class PokerBot(Client):
    def __init__(
        self, club: Club, build_cogs: Callable[["PokerBot"], Sequence[commands.Cog]], tuning: Tuning
    ) -> None:
        super().__init__(club, tuning)
        self.standby = Standby(self)
        self.restarts: asyncio.Queue[Restart] = asyncio.Queue()
        self.channels = ChannelAccess(self)
        self.connection_check = ConnectionCheck(self)
        club.hooks.append(self.connection_check)
        self.live_messages = LiveMessages(self, self.channels)
        self.restore_cutoff = RestoreCutoff(self, self.live_messages)
        self.router = Router(club, self.restore_cutoff)
        self.announcer = Announcer(self, self.channels)
        self.avatars = Avatars(self.http if tuning.fetch_avatars else None, club.background)
        emojis = RetryingJob(club.background, partial(suit_emojis.upload_missing, self))
        self.on_first_connect: Listeners[None] = Listeners()
        self.on_first_connect.add(lambda _: self.announcer.start())
        self.on_first_connect.add(lambda _: emojis.request())
        self._has_connected = False
        self._build_cogs = build_cogs
        self._absent_servers: set[int] = set()  # those that are unavailable or removed the bot

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await super().setup_hook()
        self.owner_id = owner_of(self.application) if self.application else None
        await self.restore_cutoff.load()
        await self.live_messages.load()
        for cog in self._build_cogs(self):
            await self.add_cog(cog)
        await self.announcer.load()
        if not self.standby.is_on:
            await CommandSync(self).start()

    async def admits(self, interaction: Interaction) -> bool:
        return await self.standby.admits(interaction)

    async def on_connect(self) -> None:
        self.live_messages.mark_stale()
        if not self._has_connected and not self.standby.is_on:
            self._has_connected = True
            self.on_first_connect.notify(None)
        self.club.set_connected(True)

    async def on_resumed(self) -> None:
        self.club.set_connected(True)

    async def on_disconnect(self) -> None:
        self.club.set_connected(False)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is InteractionType.autocomplete or not await self.admits(interaction):
            return
        response_state(interaction).received_at = self.club.clock.now()
        answer_in_time = partial(self._answer_in_time, interaction)
        timer = self.club.background.later(ANSWER_WITHIN_SECONDS, answer_in_time)
        self.channels.note_interaction(interaction)
        self.restore_cutoff.note_interaction(interaction)
        verdict = self.tap_guard.judge(interaction)
        for hooks in () if self.standby.is_on else self.club.hooks.of(InteractionHooks):
            await hooks.before_handling(interaction)
        if verdict is Verdict.TOO_SOON:
            await self._say_too_soon(interaction)
        if verdict is not Verdict.MEANT:
            await self._acknowledge(interaction)
        elif interaction.type is not InteractionType.application_command:
            await self.router.dispatch(interaction)
        if interaction.response.is_done():
            timer.cancel()

    async def _answer_in_time(self, interaction: Interaction) -> None:
        if not interaction.response.is_done():
            self.connection_check.note_kept_waiting(interaction.user.id)
            await self._acknowledge(interaction)

    async def _say_too_soon(self, tap: Interaction) -> None:
        try:
            for hooks in self.club.hooks.of(InteractionHooks):
                await hooks.came_too_soon(tap)
        except Exception as error:
            await explain(self.club, tap, error)

    async def _acknowledge(self, interaction: Interaction) -> None:
        try:
            await acknowledge(interaction)
        except Exception as error:
            await explain(self.club, interaction, error)

    async def on_message(self, message: discord.Message, /) -> None:
        """Tell the tap guard that a new message has pushed up the buttons above it.

        This replaces discord.py's handler for text commands, of which the bot has none.
        """
        if not message.flags.ephemeral:
            self.tap_guard.note_shift(message.channel.id, message.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.tap_guard.note_shift(event.channel_id, event.message_id, is_deletion=True)
        self.live_messages.note_deleted({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.live_messages.note_deleted(event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.channels.note_deleted(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.channels.note_deleted(event.thread_id)

    async def _permissions_changed(self, _: object, now: discord.Role | discord.Member) -> None:
        self.channels.reopen_allowed(now.guild)

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, now: discord.abc.GuildChannel
    ) -> None:
        self.channels.reopen_allowed(now.guild)
        if now.guild.me and not before.permissions_for(now.guild.me).view_channel:
            # Discord has told us of no deleted message while the channel was hidden from us.
            were_hidden = {now.id, *(thread.id for thread in getattr(now, "threads", ()))}
            self.live_messages.mark_stale(lambda channel: channel in were_hidden)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._absent_servers.add(guild.id)
        self.club.outages.begin_in_server(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Note that the bot has been removed from a server, and end any outage there.

        Being removed does not count as an outage.
        """
        self._absent_servers.add(guild.id)
        await self.club.outages.end_in_server(guild.id)

    async def _guild_is_back(self, guild: discord.Guild) -> None:
        self.channels.reopen_allowed(guild)
        if guild.id in self._absent_servers:
            self._absent_servers.remove(guild.id)
            self.live_messages.mark_stale(guild.get_channel_or_thread)
            self.club.clocks.start_afresh(lambda table: table.guild == guild.id)
        await self.club.outages.end_in_server(guild.id)

    on_guild_role_update = on_member_update = _permissions_changed
    on_guild_join = on_guild_available = _guild_is_back
