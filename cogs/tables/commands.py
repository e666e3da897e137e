"""/poker: opening a table, and joining, leaving or managing the table in this channel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.club import powers
from bot.club.club import Club
from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.players import registration
from bot.club.powers import Asker
from bot.club.tables import hosting, seating
from bot.club.tables.request import TableRequest
from bot.club.tables.state import Chips, Table, TableClosed
from bot.poker.amounts import parse_amount
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.replies import reply
from cogs.common.text import plain, timestamp
from cogs.game_settings.forms import SettingsRequest
from cogs.game_settings.options import Amount, with_table_options
from cogs.game_settings.panel import Page, SettingsOwner
from cogs.game_settings.setting import OwnerKind, Values
from cogs.game_settings.table_settings import BETTING, BUY_IN, CLOCK, GAME, PAUSE, SEATS, STAKES
from cogs.tables.delivery import Delivery, TableCog
from cogs.tables.seats import Seats


def _chips(typed: str | None) -> int | None:
    return None if typed is None else parse_amount(typed)


@contextmanager
def _naming_host(club: Club, table: Table) -> Iterator[None]:
    """Add the host's name to a refusal that says that only the host may act."""
    try:
        yield
    except powers.NotHost as refusal:
        raise Refusal(f"{refusal} The host is {plain(club.player(table.host).name)}.") from None


class TableSettings(SettingsOwner):
    """A table's part in the settings panel."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def _table(self, interaction: Interaction, number: int) -> Table:
        table = self._club.tables.get(number)
        if table is None or table.guild != interaction.guild_id:
            raise TableClosed
        return table

    def page(self, interaction: Interaction, number: int) -> Page:
        table = self._table(interaction, number)
        note = "A change applies from the next hand."
        if table.chips is Chips.WALLET:
            note += " If it costs more, the other players sit out until they accept."
        elif table.chips is Chips.PRACTICE:
            note += (
                " A new buy-in resets every stack, and new stakes or games can change the buy-in."
            )
        return Page("This table's settings", Values(OwnerKind.TABLE, table.chosen_options), note)

    async def require_may_change(self, interaction: Interaction, number: int) -> None:
        asker = await access.asking(self._club, interaction)
        table = self._table(interaction, number)
        with _naming_host(self._club, table):
            powers.require_may_change_table(asker, table)

    async def change(self, interaction: Interaction, number: int, request: SettingsRequest) -> str:
        asker = await access.asking(self._club, interaction)
        async with self._club.change() as change:
            table = change.draft(Table, number)
            options = request.table.over(table.chosen_options)
            if options != table.chosen_options:
                await powers.change_table(change, asker, table, options)
        return "The hand in play keeps the old settings." if table.next_options else ""


class PokerHooks:
    """Lets a night handle a /poker command for all its tables. Each hook returns whether it did."""

    async def join(self, interaction: Interaction, amount: int | None) -> bool:
        return False

    async def leave(self, interaction: Interaction) -> bool:
        return False

    async def pause(self, interaction: Interaction) -> bool:
        return False

    async def resume(self, interaction: Interaction) -> bool:
        return False


class Poker(TableCog):
    poker = app_commands.Group(name="poker", description="Play draw poker in this channel")

    def __init__(
        self,
        bot: PokerBot,
        delivery: Delivery,
        seats: Seats,
        hooks: PokerHooks,
        call: app_commands.Command[Any, ..., None],
    ) -> None:
        """Add `call`, the `/poker call` command, to the group.

        A later feature defines that command, but one cog must hold a whole group.
        """
        super().__init__(bot, delivery)
        self._seats, self._hooks = seats, hooks
        self.poker.add_command(call)

    def _here(self, interaction: Interaction) -> Table:
        """The table that a command means: this channel's, or else one where the asker is seated.

        That other table must be in a thread of this channel, or in a channel where the bot cannot
        post.
        """
        channel, guild = access.channel_of(interaction), interaction.guild
        if table := self.club.table_in(channel):
            return table
        threads = {t.id for t in guild.threads if t.parent_id == channel} if guild else set()
        nearby = [t for t in self.club.tables.values() if t.event and t.channel in threads]
        lost = [
            table
            for table in self.club.tables.values()
            if table.guild == interaction.guild_id and self.bot.channels.is_closed(table.channel)
        ]
        for table in nearby + lost:
            if any(self.club.player(s.player).user == interaction.user.id for s in table.seats):
                return table
        if nearby:
            links = ", ".join(f"<#{table.channel}>" for table in nearby)
            raise Refusal(f"Play is in {links}, where you have no seat.")
        raise Refusal("There is no table in this channel. `/poker open` starts one.")

    def _here_or_practice(self, interaction: Interaction) -> Table:
        try:
            return self._here(interaction)
        except Refusal:
            for table in self.club.tables.values():
                if not table.is_solo or table.chips is not Chips.PRACTICE:
                    continue
                host = self.club.player(table.host)
                if (host.guild, host.user) == (interaction.guild_id, interaction.user.id):
                    return table
            raise

    @poker.command(description="Open a table in this channel")
    @app_commands.describe(
        practice="Practice chips, with computer players",
        counts="Managers: count this table for the season",
    )
    @with_table_options(GAME, BETTING, STAKES, SEATS, CLOCK, PAUSE, BUY_IN)
    async def open(
        self,
        interaction: Interaction,
        *,
        table: TableRequest,
        practice: bool = False,
        counts: bool = False,
    ) -> None:
        access.require_may_open(self.club, interaction)
        if counts:
            access.require_manager(self.club, interaction)
        guild, channel = access.guild_of(interaction), access.channel_of(interaction)
        options = replace(table, practice=practice, counts=counts).over(
            self.club.settings(guild).table
        )
        # The command came with our current permissions here, and they were enough.
        self.bot.channels.reopen(channel)
        async with self.club.change() as change:
            host = await registration.enrol(change, access.person(interaction))
            seating.refuse_if_barred(host)
            await hosting.open_table(change, guild, channel, host.id, options)
        text = (
            "Your table is open, and you are its host. Take a seat with Join. "
            "Settings has antes, mixes and house rules."
        )
        await self.delivery.confirm_opening(interaction, channel, text)

    @poker.command(description="Take a seat")
    @app_commands.describe(buy_in="Chips to bring, if not the usual")
    async def join(self, interaction: Interaction, buy_in: Amount | None = None) -> None:
        if not await self._hooks.join(interaction, _chips(buy_in)):
            table = self._here(interaction)
            await self._seats.join(interaction, table.id, table.times_raised, amount=_chips(buy_in))

    @poker.command(description="Leave the table, with your chips")
    async def leave(self, interaction: Interaction) -> None:
        if not await self._hooks.leave(interaction):
            await self._seats.leave(interaction, self._here_or_practice(interaction).id)

    @poker.command(name="sit-out", description="Keep your seat but play no hands")
    @app_commands.describe(player="Host: sit someone else out")
    async def sit_out(self, interaction: Interaction, player: discord.User | None = None) -> None:
        if player is None or player.id == interaction.user.id:
            await self._seats.sit_out(interaction, self._here(interaction).id)
        else:
            await self._act_on(interaction, player, powers.sit_out_player, "sits out")

    @poker.command(description="Be dealt in again")
    @app_commands.describe(wait="If you owe a big blind, wait for it and do not post")
    async def back(self, interaction: Interaction, wait: bool = False) -> None:
        table = self._here(interaction)
        await self._seats.come_back(interaction, table.id, wait, table.times_raised)

    @poker.command(description="Add chips from your wallet")
    @app_commands.describe(amount="Chips to add, if not up to the buy-in")
    async def rebuy(self, interaction: Interaction, amount: Amount | None = None) -> None:
        await self._seats.rebuy(interaction, self._here(interaction).id, amount=_chips(amount))

    @poker.command(description="See your cards and choices, privately")
    async def hand(self, interaction: Interaction) -> None:
        await self._seats.my_hand(interaction, self._here_or_practice(interaction).id)

    @poker.command(description="Host: stop the clock and deal no more")
    async def pause(self, interaction: Interaction) -> None:
        if await self._hooks.pause(interaction):
            return
        table = await self._change_table(interaction, powers.pause_table)
        if table.pause_ends_at:
            text = (
                f"⏸ The table is paused. This hand's clock runs again "
                f"{timestamp(table.pause_ends_at)}, or when anyone in it types `/poker resume`."
            )
        elif table.pauses_next:
            text = "⏸ This hand has had its one pause, so the table pauses when it ends."
        else:
            text = "⏸ The table is paused. Left for half an hour, it closes."
        await reply(interaction, text, public=True)

    @poker.command(description="Play on after a pause: for the host, or anyone in the hand")
    async def resume(self, interaction: Interaction) -> None:
        if await self._hooks.resume(interaction):
            return
        await self._change_table(interaction, powers.resume_table)
        await reply(interaction, "▶ Play goes on.", public=True)

    @poker.command(description="Host: remove a player when the hand ends")
    @app_commands.describe(player="Who is to go")
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        await self._act_on(interaction, player, powers.kick, "leaves the table")

    @poker.command(description="Host: close the table when the hand ends")
    async def close(self, interaction: Interaction) -> None:
        table = await self._change_table(interaction, powers.close_table)
        when = "is closed" if table.closed else "closes when this hand ends"
        await reply(interaction, f"The table {when}.")

    async def _change_table(
        self, interaction: Interaction, act: Callable[[Change, Asker, Table], None]
    ) -> Table:
        asker, table = await access.asking(self.club, interaction), self._here(interaction)
        async with self.club.change() as change:
            with _naming_host(self.club, table):
                act(change, asker, table := change.draft(Table, table.id))
        return table

    async def _act_on(
        self,
        interaction: Interaction,
        user: discord.User,
        act: Callable[[Asker, Table, int], None],
        outcome: str,
    ) -> None:
        asker, table = await access.asking(self.club, interaction), self._here(interaction)
        player = await access.find_player(self.club, interaction, user)
        if player is None:
            raise hosting.PlayerNotSeated
        async with self.club.change() as change:
            with _naming_host(self.club, table):
                act(asker, table := change.draft(Table, table.id), player.id)
        when = "" if table.position_of(player.id) is None else " when this hand ends"
        await reply(interaction, f"{plain(player.name)} {outcome}{when}.", public=True)
