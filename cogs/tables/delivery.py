"""Keeps every open table's messages up to date, and closes a table whose channel is lost."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from cachetools import TTLCache
from discord import Interaction

from bot.club.core.errors import Refusal
from bot.club.nights.state import Night
from bot.club.tables import hosting
from bot.club.tables.state import Table, TableClosed
from bot.store.database import TemporaryStorageError
from cogs.common.bot import InteractionHooks, PokerBot
from cogs.common.cog import Cog
from cogs.common.replies import TOKEN_SECONDS, Token, reply
from cogs.common.retrying import RetryingJob, RetryingJobs
from cogs.common.screens import Button, Screen, rows
from cogs.common.text import lines
from cogs.tables import hand_dms, table_messages
from cogs.tables.alerts import MENTION_KEY_PREFIX
from cogs.tables.player_messages import PlayerMessages
from cogs.tables.public import my_hand_button
from cogs.tables.stray_dms import StrayDms
from cogs.tables.table_messages import TableMessages, unreachable_key

UNREACHABLE_SECONDS = 30 * 60
_TOO_SOON = "That button had only just changed. Tap it again if you meant it."
CANNOT_POST = (
    "⚠️ Discord would not let me post the table here. A manager can allow me **View Channel**, "
    "**Send Messages** and **Attach Files** under Edit Channel → Permissions, and it will appear."
)


class Delivery(Cog, InteractionHooks):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._tables: dict[int, TableMessages] = {}
        self._strays = StrayDms(bot)
        bot.club.hooks.extend([self._strays, self])
        self._closers = RetryingJobs(bot.club.background, self._close)
        # The replies to `/poker open`, by channel, for as long as they can be edited.
        self._opened: TTLCache[int, Token] = TTLCache(10_000, TOKEN_SECONDS)

    def start(self) -> None:
        self.club.background.run(self._strays.delete_after_restart)
        self.bot.channels.on_deleted.add(self._channel_deleted)
        self.bot.channels.on_refused.add(self._channel_refused)
        self.bot.channels.on_reopened.add(self._channel_reopened)
        self.club.outages.on_online.add(self._time_refused_channels_again)
        self.club.tables.follow(self._table_changed)
        self.club.nights.listeners.add(self._night_changed)
        self.bot.live_messages.remove_unclaimed(MENTION_KEY_PREFIX)
        table_messages.finish_unclaimed(self.bot)
        hand_dms.finish_unclaimed(self.bot)

    def _table_changed(self, table: Table) -> None:
        if table.id not in self._tables:
            self._tables[table.id] = TableMessages(self.bot, table, self._strays)
            # A channel's loss is told only once, and that may have been before this table opened.
            if self.bot.channels.is_deleted(table.channel):
                self._closers.request(table.id)
        self._tables[table.id].update(table)
        if table.closed:
            del self._tables[table.id]

    def _night_changed(self, night: Night) -> None:
        if night.is_ending:
            for table in [t for t in self.club.tables.values() if t.event == night.event]:
                self._table_changed(table)

    def messages_of(self, table_id: int, player: int) -> PlayerMessages:
        if table_id not in self._tables:
            raise TableClosed
        if messages := self._tables[table_id].players.get(player):
            return messages
        raise Refusal("You are not seated at this table. `Join` takes a seat.")

    def own_messages(self, interaction: Interaction, table_id: int, player: int) -> PlayerMessages:
        """The player's `PlayerMessages` at the table. Refuse if the asker is not that player."""
        owner = self.club.players.get(player)
        if owner and owner.user != interaction.user.id:
            raise Refusal("That button is another player's. `My hand` shows your own.")
        return self.messages_of(table_id, player)

    async def confirm_opening(self, interaction: Interaction, channel: int, text: str) -> None:
        """Answer `/poker open`. The answer becomes a warning if the table cannot be posted."""
        token = self._opened[channel] = await reply(interaction, text)
        if self.bot.channels.is_closed(channel):
            await token.edit(Screen(CANNOT_POST))

    async def show_solo_table(self, interaction: Interaction, table: Table, about: str) -> None:
        """Show a solo table's hand to its player, by DM or in a panel, and answer their command.

        The command has opened the table or asked for it again. `about` begins the answer.
        """
        messages = self.messages_of(table.id, table.host)
        if not messages.dms.in_use:
            await messages.open_panel(interaction, about)
            return
        messages.dms.send_again(notify=True)
        if interaction.guild_id is None:
            where = "If your cards do not come, **My hand** shows them."
            await reply(interaction, Screen(lines(about, where), rows([my_hand_button(table.id)])))
            return
        dm = self.club.player(table.host).dm_channel
        link = Button("Go to my DMs", url=f"https://discord.com/channels/@me/{dm}") if dm else None
        where = "Your cards are **in your DMs**. If they do not come, **My hand** shows them here."
        await reply(
            interaction, Screen(lines(about, where), rows([link, my_hand_button(table.id)]))
        )

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.guild_id:
            await self._follow_name(interaction.channel_id, interaction.user)

    async def came_too_soon(self, tap: Interaction) -> None:
        for table in self._tables.values():
            messages = table.by_user.get(tap.user.id)
            if messages and tap.message and messages.owns(tap.message.id):
                await messages.refuse(tap, Refusal(_TOO_SOON))
                return

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.bot.user:
            return
        table = self.club.table_in(message.channel.id)
        if table and table.id in self._tables:
            self._tables[table.id].note_chat()
            await self._follow_name(table.channel, message.author)

    async def _follow_name(self, channel: int | None, user: discord.User | discord.Member) -> None:
        """Save the new nickname of a player at this channel's table.

        Without a privileged intent, we learn of a nickname only when its owner is active.
        """
        table = self.club.table_in(channel or 0)
        for player in map(self.club.player, table.people() if table else ()):
            if player.user == user.id and player.name != user.display_name:
                with suppress(TemporaryStorageError):
                    async with self.club.change() as change:
                        if (latest := await change.player(player.id)).user:
                            await change.save_player(replace(latest, name=user.display_name))

    def _channel_deleted(self, channel: int) -> None:
        if table := self.club.table_in(channel):
            self._table_changed(table)
            self._closers.request(table.id)

    def _channel_refused(self, channel: int) -> None:
        if table := self.club.table_in(channel):
            self._close_unless_shown_soon(table.id)
            self._table_changed(table)
            if opened := self._opened.pop(channel, None):
                warn = partial(opened.edit, Screen(CANNOT_POST))
                RetryingJob(self.club.background, warn).request()

    def _channel_reopened(self, channel: int) -> None:
        if table := self.club.table_in(channel):
            self._table_changed(table)

    def _time_refused_channels_again(self, _online: bool) -> None:
        for table in self.club.tables.values():
            if self.bot.channels.is_closed(table.channel):
                self._close_unless_shown_soon(table.id)

    def _close_unless_shown_soon(self, table_id: int) -> None:
        async def close() -> None:
            self._closers.request(table_id)

        # The channel is tried again every few minutes, and only its first refusal counts.
        if not self.club.scheduler.is_set(key := unreachable_key(table_id)):
            self.club.scheduler.after(key, UNREACHABLE_SECONDS, close)

    async def _close(self, table_id: int) -> None:
        """Close a table whose channel is lost, once any hand in play has been finished by DM."""
        with suppress(TableClosed):
            async with self.club.change() as change:
                hosting.close_unreachable(change.draft(Table, table_id))


class TableCog(Cog):
    """A cog that answers through the messages of a table."""

    def __init__(self, bot: PokerBot, delivery: Delivery) -> None:
        super().__init__(bot)
        self.delivery = delivery
