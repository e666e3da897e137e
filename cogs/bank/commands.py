"""/chips: wallets, refills and managers' corrections."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.club.bank import wallets
from bot.club.core.errors import Refusal
from bot.club.players import registration
from bot.club.tables.state import Chips, Table
from bot.errors import Malformed
from bot.poker.amounts import parse_amount
from bot.store.players import Player
from cogs.bank.statements import balance_screen, log_screen
from cogs.common import access
from cogs.common.access import asker
from cogs.common.cog import Cog, route
from cogs.common.members import named_person
from cogs.common.replies import reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import counted, lines, plain, timestamp
from cogs.game_settings.options import Amount
from cogs.tables.seat_buttons import join_button, rebuy_button

Why = Range[str, 1, wallets.MAX_REASON]
_CORRECTION = {"player": "Whose wallet", "amount": "Such as 500 or 2k", "reason": "For the log"}
_BUTTONS_A_ROW = 5


def _unsigned_amount(typed: str) -> int:
    if typed.strip().startswith(("-", "−", "–", "+")):
        raise Malformed(
            "Type the amount without a sign, such as 1000. "
            "`/chips grant` adds that many chips, and `/chips take` removes them."
        )
    return parse_amount(typed)


class Bank(Cog):
    chips = app_commands.Group(name="chips", description="Your wallet of play chips")

    async def _whose(self, interaction: Interaction, user: discord.User | None) -> Player:
        if user is None or user.id == interaction.user.id:
            return await asker(self.club, interaction)
        player = await access.find_player(self.club, interaction, user)
        if player and not await registration.awaits_wallet(self.club.database.reader, player):
            return player
        raise Refusal(f"{plain(user.display_name)} has no wallet here yet.")

    @chips.command(description="See a wallet, and the chips in play")
    @app_commands.describe(player="Whose wallet, if not yours")
    async def balance(self, interaction: Interaction, player: discord.User | None = None) -> None:
        whose = await self._whose(interaction, player)
        is_own = whose.user == interaction.user.id
        await reply(interaction, await balance_screen(self.club, whose, is_own))

    @chips.command(description="See every change to your wallet")
    @app_commands.describe(player="Managers: whose wallet, if not yours")
    async def log(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await reply(
            interaction, await self._log(interaction, await self._whose(interaction, player))
        )

    @route("chips-log")
    async def turn_log(self, interaction: Interaction, player_id: int, skip: int) -> None:
        # A negative id would name a computer player.
        player = (await self.club.look_up([max(0, player_id)])).get(player_id)
        if player is None or player.guild != access.guild_of(interaction):
            raise Refusal("There is no such wallet in this server.")
        await update(interaction, await self._log(interaction, player, skip))

    async def _log(self, interaction: Interaction, player: Player, skip: int = 0) -> Screen:
        if player.user != interaction.user.id:
            access.require_manager(self.club, interaction)
        return await log_screen(self.club, player, skip)

    @chips.command(description="Nearly broke? Get more chips, once a day")
    async def refill(self, interaction: Interaction) -> None:
        table = self.club.table_in(access.channel_of(interaction))
        await self._refill(interaction, await asker(self.club, interaction), table)

    @route("refill")
    async def refill_by_button(self, interaction: Interaction) -> None:
        if interaction.guild_id:
            table = self.club.table_in(access.channel_of(interaction))
            await self._refill(interaction, await asker(self.club, interaction), table)
            return
        # A DM belongs to no server, so the player's seats say which servers can be meant. In each,
        # the seat with the smallest stack comes last and is the one kept.
        by_server = {table.guild: (player, table) for player, table in self._seats(interaction)}
        if len(by_server) == 1:
            await self._refill(interaction, *next(iter(by_server.values())))
            return
        choices = [
            Button(self._server_name(guild), control_id("refill-at", table.id))
            for guild, (_, table) in by_server.items()
        ]
        await reply(interaction, Screen("In which server?", rows(choices[:_BUTTONS_A_ROW])))

    @route("refill-at")
    async def refill_at(self, interaction: Interaction, table_id: int) -> None:
        await self._refill(interaction, *self._seats(interaction, table_id)[0])

    def _server_name(self, guild: int) -> str:
        server = self.bot.get_guild(guild)
        return server.name[:80] if server else f"Server {guild}"

    def _seats(self, interaction: Interaction, at: int | None = None) -> list[tuple[Player, Table]]:
        """The asker's player and table for each seat that uses wallet chips, largest stack first.

        If `at` is given, only the table with that id is considered.
        """
        seats = [
            (player, table)
            for table in self.club.tables.values()
            if table.chips is Chips.WALLET
            and at in (None, table.id)
            and interaction.guild_id in (None, table.guild)
            for player in (self.club.player(seat.player) for seat in table.seats)
            if player.user == interaction.user.id
        ]
        if not seats:
            raise Refusal("You have left that table. Use `/chips refill` in the server.")
        return sorted(seats, key=lambda seat: -seat[1].seated(seat[0].id).stack)

    async def _refill(self, interaction: Interaction, player: Player, table: Table | None) -> None:
        try:
            async with self.club.change() as change:
                added = await wallets.refill(change, await change.player(player.id))
        except wallets.AlreadyRefilled as refusal:
            raise Refusal(f"{refusal} The next is {timestamp(refusal.until)}.") from None
        onward = None
        if table and table.chips is Chips.WALLET:
            rebuy = rebuy_button(table, is_needed=True)
            onward = rebuy if table.seat_of(player.id) else join_button(table)
        text = f"**{counted(added, 'chip')}** went into your wallet. You can refill once a day."
        await reply(interaction, Screen(text, rows([onward])))

    @chips.command(description="Managers: give a player chips")
    @app_commands.describe(**_CORRECTION)
    async def grant(
        self, interaction: Interaction, player: discord.User, amount: Amount, reason: Why
    ) -> None:
        await self._correct(interaction, player, amount, reason, is_grant=True)

    @chips.command(description="Managers: take chips from a wallet")
    @app_commands.describe(**_CORRECTION)
    async def take(
        self, interaction: Interaction, player: discord.User, amount: Amount, reason: Why
    ) -> None:
        await self._correct(interaction, player, amount, reason, is_grant=False)

    async def _correct(
        self, interaction: Interaction, user: discord.User, amount: str, why: str, is_grant: bool
    ) -> None:
        access.require_manager(self.club, interaction)
        chips, person = _unsigned_amount(amount), named_person(interaction, user)
        async with self.club.change() as change:
            manager = await registration.enrol(change, access.person(interaction))
            player = await registration.enrol(change, person)
            wallet = await wallets.correct(
                change, manager, player, chips if is_grant else -chips, why, interaction.id
            )
        verb, direction = ("granted", "to") if is_grant else ("took", "from")
        text = lines(
            f"{plain(manager.name)} {verb} **{counted(chips, 'chip')}** {direction} "
            f"{plain(player.name)}, whose wallet now holds {wallet:,}.",
            f"Reason: {plain(why)}",
            "-# This does not change anyone's winnings in the standings. `/season adjust` does.",
        )
        await reply(interaction, text, public=True)
