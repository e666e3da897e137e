"""Joining, leaving and the like, whether asked by button or by command."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from discord import ButtonStyle, Interaction

from bot.club import powers
from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.players import registration
from bot.club.tables import dealing, rotation, seating
from bot.club.tables.computers import LEVELS
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Chips, Stale, Table, TableClosed
from bot.store.players import Player
from cogs.common import access
from cogs.common.cog import route
from cogs.common.replies import acknowledge, answer_with_nothing, reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.tables.delivery import TableCog
from cogs.tables.welcome import learn_rows, welcome
from cogs.tables.wording import describe_dealt_in, describe_options

_POSTING = (rotation.DealtIn.NEXT_POSTING, rotation.DealtIn.AFTER_BUTTON_POSTING)


def leaving_screen(table: Table, player: int) -> Screen:
    """The answer to Leave, for a player who was dealt into the hand in play."""
    text = "You leave when this hand ends."
    if not table.is_live(player) or table.seated(player).sitting_out:
        return Screen(text)
    now = control_id("leave-now", table.id, table.hands_dealt)
    return Screen(
        f"{text} Play it out as usual.",
        rows([Button("Leave now (folds)", now, ButtonStyle.danger)]),
    )


def _with_when_dealt_in(text: str, table: Table | None, player: int) -> str:
    """The text, followed by when the player will be dealt in if they are waiting for that."""
    when = rotation.when_dealt_in(table, player) if table else None
    return f"{text} {describe_dealt_in(when)}".rstrip()


class Seats(TableCog):
    def table(self, interaction: Interaction, table_id: int) -> Table:
        table = self.club.tables.get(table_id)
        if table is None or interaction.guild_id not in (None, table.guild):
            raise TableClosed
        return table

    def player_at(self, interaction: Interaction, table_id: int) -> int:
        """The asker's player id, looked up among the table's players because a DM has no server."""
        table, people = self.table(interaction, table_id), self.club.players
        for player in table.people():
            if people[player].user == interaction.user.id:
                return player
        left = (p for p in table.visits if p in people and people[p].user == interaction.user.id)
        raise table.not_seated(next(left, 0))

    async def act_at_seat(
        self,
        interaction: Interaction,
        table_id: int,
        act: Callable[[Change, Table, int], Awaitable[Screen | str | None]],
    ) -> None:
        """Run `act` in a change, and reply with whatever it returns.

        It is given the change, the table's draft and the asker's player id. A tap on the player's
        own hand gets no reply, since that message shows the outcome. `act` returns None if the
        table's messages show the outcome, since a reply would move their buttons.
        """
        player, told = self.player_at(interaction, table_id), []

        async def commit() -> None:
            async with self.club.change() as change:
                told.append(await act(change, change.draft(Table, table_id), player))

        is_seated = self.club.tables[table_id].seat_of(player)
        messages = self.delivery.messages_of(table_id, player) if is_seated else None
        if messages and interaction.message and messages.owns(interaction.message.id):
            await messages.handle(interaction, commit)
        else:
            await commit()
            await (reply(interaction, told[0]) if told[0] else answer_with_nothing(interaction))

    @route("join")
    async def join(
        self,
        interaction: Interaction,
        table_id: int,
        times_raised: int,
        *,
        amount: int | None = None,
    ) -> None:
        """Seat the asker at the table, or put them on its waiting list.

        `times_raised` is how often the stakes had risen when the button was made. The join is
        refused if they have risen since. `amount` is the buy-in in chips, if the asker chose one.
        """
        self.table(interaction, table_id)
        async with self.club.change() as change:
            table, player = (
                change.draft(Table, table_id),
                await registration.enrol(change, access.person(interaction)),
            )
            if times_raised != table.times_raised:
                raise Stale(
                    f"This table has just changed to {describe_options(table.options)}. "
                    "If that suits you, press **Join** again."
                )
            is_seated = await seating.join(change, table, player, amount)
            if not player.welcomed:
                await change.save_player(replace(player, welcomed=True))
        # At a night, the same change can seat them at another of its tables.
        at_night = (t for t in self.club.tables.values() if table.event and t.event == table.event)
        other = next((t for t in at_night if t.id != table_id and t.seat_of(player.id)), None)
        if other:
            chips, table_id = other.behind(other.seated(player.id)), 0
            text = f"You are at **{other.name}**, in <#{other.channel}>, with **{chips:,}** chips."
        elif is_seated:
            stack, buy_in = table.seated(player.id).stack, table.options.buy_in
            text = f"You are seated with **{stack:,}** chips."
            if amount is None and stack < buy_in and table.position_of(player.id) is None:
                text += f" That is all you can bring; a full buy-in here is {buy_in:,}."
            elif amount is None and stack > buy_in and table.position_of(player.id) is None:
                text += " That is what you left with, less than an hour ago."
        elif table.event:
            text = "This table is full. You will be mentioned at the first free seat tonight."
        elif player.id in table.waiting:
            position = table.waiting.index(player.id) + 1
            text = f"The table is full. You are number {position} on the waiting list"
            text += f", for up to {table.asked[player.id]:,} chips."
        else:
            text = "A computer has given you its seat."
        await self.greet(interaction, table_id, table.options, player, text)

    async def greet(
        self,
        interaction: Interaction,
        table_id: int,
        options: TableOptions,
        player: Player,
        text: str,
    ) -> None:
        """Answer a Join with `text`: in a newcomer's welcome, in the player's panel, or by itself.

        `player` must be as they were before joining, which marks them as welcomed.
        """
        table = self.club.tables.get(table_id)
        in_full = _with_when_dealt_in(text, table, player.id)
        if not player.welcomed:
            game = table.rules.game if table else None
            await reply(interaction, welcome(in_full, table_id, options, game))
        elif not player.by_dm and table and table.seat_of(player.id):
            # The panel itself says when they will play.
            await self.delivery.messages_of(table_id, player.id).open_panel(interaction, text)
        else:
            await reply(interaction, in_full + " Your cards come by DM." * player.by_dm)

    @route("where")
    async def choose_where(self, interaction: Interaction, table_id: int, by_dm: bool) -> None:
        async with self.club.change() as change:
            player = await registration.enrol(change, access.person(interaction))
            await change.save_player(replace(player, by_dm=by_dm))
        how = (
            "by DM" if by_dm else "in the channel: a mention calls you, and **My hand** shows them"
        )
        text = f"Your cards come {how}. `/settings show` changes that."
        table = self.club.tables.get(table_id)
        await acknowledge(interaction)
        # An edit that names no attachments leaves the picture as it is.
        screen = Screen(text, learn_rows(table.options) if table else ())
        changes = await screen.to_edit(self.bot)
        await interaction.edit_original_response(content=changes["content"], view=changes["view"])
        if not by_dm and table and table.seat_of(player.id):
            await self.delivery.messages_of(table_id, player.id).open_panel(interaction)

    @route("hand")
    async def my_hand(self, interaction: Interaction, table_id: int) -> None:
        player = self.player_at(interaction, table_id)
        table = self.table(interaction, table_id)
        if player in table.waiting:
            raise Refusal(
                "You are on the waiting list. You will be mentioned when you have a seat."
            )
        table.seated(player)
        await self.delivery.messages_of(table_id, player).open_panel(interaction)

    @route("deal")
    async def deal(self, interaction: Interaction, table_id: int, after_hand: int) -> None:
        player = self.player_at(interaction, table_id)

        async def commit() -> None:
            async with self.club.change() as change:
                await dealing.start(change, change.draft(Table, table_id), player, after_hand)

        if self.table(interaction, table_id).is_solo:
            await self.delivery.messages_of(table_id, player).handle(interaction, commit)
            return
        await commit()
        if self.club.player(player).by_dm:
            await acknowledge(interaction)
        else:
            await self.my_hand(interaction, table_id)

    @route("leave")
    async def leave(self, interaction: Interaction, table_id: int) -> None:
        async def act(change: Change, table: Table, player: int) -> Screen | str:
            seat = table.seat_of(player)
            seating.leave(table, player)
            if seat is None:
                return "You are off the waiting list."
            if table.position_of(player) is not None:
                return leaving_screen(table, player)
            if table.chips is not Chips.WALLET or not seat.stack:
                return "You have left the table."
            text = f"You have left the table. {seat.stack:,} chips are back in your wallet."
            if seat.stack > table.options.buy_in and table.visits[player].has_played:
                text += " If you join again within the hour, they come back with you."
            return text

        await self.act_at_seat(interaction, table_id, act)

    @route("leave-now")
    async def leave_now(self, interaction: Interaction, table_id: int, number: int) -> None:
        player = self.player_at(interaction, table_id)
        async with self.club.change() as change:
            table = change.draft(Table, table_id)
            if table.hands_dealt != number:
                raise Stale
            seating.leave(table, player, now=True)
        await update(interaction, "You fold when your turn comes, and leave when the hand ends.")

    @route("sitout")
    async def sit_out(self, interaction: Interaction, table_id: int) -> None:
        async def act(change: Change, table: Table, player: int) -> str:
            seating.sit_out(table, player)
            when = "sit out when this hand ends" if table.is_live(player) else "are sitting out"
            return f"You {when}. `/poker back` deals you in again."

        await self.act_at_seat(interaction, table_id, act)

    @route("back")
    async def come_back(
        self, interaction: Interaction, table_id: int, wait: bool, times_raised: int
    ) -> None:
        async def act(change: Change, table: Table, player: int) -> str:
            if times_raised != table.times_raised:
                raise Refusal(
                    f"This table has since changed to {describe_options(table.options)}. "
                    "If that suits you, press **I'm back** on the table's message."
                )
            if not table.is_live(player):
                seating.refuse_if_barred(await change.player(player))
            seating.come_back(table, player, wait)
            text = _with_when_dealt_in("Welcome back.", table, player)
            if rotation.when_dealt_in(table, player) in _POSTING:
                text += " To wait for the big blind instead: `/poker back wait:True`."
            return text

        await self.act_at_seat(interaction, table_id, act)

    @route("resume")
    async def resume(self, interaction: Interaction, table_id: int) -> None:
        async def act(change: Change, table: Table, player: int) -> str:
            if not table.pause_ends_at:
                raise Stale("The hand is no longer paused.")
            powers.resume_table(change, powers.Asker(player), table)
            return "▶ Play goes on."

        await self.act_at_seat(interaction, table_id, act)

    @route("rebuy")
    async def rebuy(
        self, interaction: Interaction, table_id: int, *, amount: int | None = None
    ) -> None:
        async def act(change: Change, table: Table, player: int) -> str:
            chips = await seating.rebuy(change, table, player, amount)
            later = "" if table.position_of(player) is None else " They play from the next hand."
            return _with_when_dealt_in(f"You added **{chips:,}** chips.{later}", table, player)

        await self.act_at_seat(interaction, table_id, act)

    @route("computer")
    async def add_computer(self, interaction: Interaction, table_id: int, level: str) -> None:
        if level not in LEVELS:
            raise Refusal("There is no such computer player.")
        await self._change_computers(
            interaction, table_id, partial(seating.add_computer, level=level)
        )

    @route("uncomputer")
    async def remove_computer(self, interaction: Interaction, table_id: int) -> None:
        await self._change_computers(interaction, table_id, seating.remove_computer)
        await reply(interaction, "One computer leaves, once any hand that it is in has ended.")

    async def _change_computers(
        self, interaction: Interaction, table_id: int, act: Callable[[Table], None]
    ) -> None:
        player = self.player_at(interaction, table_id)
        async with self.club.change() as change:
            table = change.draft(Table, table_id)
            if player != table.host:
                table.seated(player)
            act(table)
        await acknowledge(interaction)
