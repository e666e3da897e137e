"""All that one player at one table is sent: their DMs or their panel, and their alerts."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from discord import Interaction

from bot.club.tables.buy_ins import ShortOfChips
from bot.club.tables.state import Stale, Table
from bot.club.tables.view import TableView, table_view
from bot.errors import UserError
from cogs.common.bot import PokerBot
from cogs.common.replies import answer_with_nothing
from cogs.tables.alerts import Alerts
from cogs.tables.hand_dms import HandDms
from cogs.tables.panel import Panel
from cogs.tables.player_screens import PlayerScreens
from cogs.tables.private import MessageExtras, Note
from cogs.tables.records import records_may_differ


class PlayerMessages:
    def __init__(
        self,
        bot: PokerBot,
        table: Table,
        player: int,
        extras: MessageExtras,
        redraw_table: Callable[[], object],
    ) -> None:
        self._bot, self._player = bot, player
        self._screens = PlayerScreens(player, table_view(table, player), extras)
        self.dms = HandDms(bot, self._screens)
        self.panel = Panel(bot, self._screens)
        self.alerts = Alerts(bot, self._screens, self.dms, self.panel, redraw_table)

    def update(self, table: Table, extras: MessageExtras, after_long_stop: bool) -> None:
        """Bring the player's messages up to date, using only their own view of the table.

        With `after_long_stop`, a long pause or outage has just ended, so the player to act is
        alerted again.
        """
        before, view = self._screens.view, table_view(table, self._player)
        has_news = extras.about_table != self._screens.extras.about_table
        urgent = has_news or self._is_urgent(before, view)
        has_changed = self._screens.update(view, extras)
        has_lost_channel = self.dms.take_over_if_channel_failed()
        alert_again = self.alerts.stop_clock_if_alert_was_lost(has_lost_channel) or after_long_stop
        self.alerts.end_turn_if_over(alert_again)
        was_waiting_for_dms = self.dms.waits_for_first_dm
        self.dms.send_if_new_hand()
        if was_waiting_for_dms and self.dms.in_use:
            self.panel.close()
        self.alerts.begin_turn_if_theirs(alert_again)
        if has_changed or urgent:
            self.dms.refresh(urgent, records_too=records_may_differ(before, view))
            self.panel.refresh(urgent)

    def show_cards_after_leaving(self, table: Table) -> None:
        """Add newly shown cards to the last DM of a player who has left, changing nothing else."""
        last = table_view(table, self._player).last
        assert last
        self._screens.update(replace(self._screens.view, last=last), self._screens.extras)
        self.dms.rewrite_parting_record(last.number)

    def _is_urgent(self, before: TableView, view: TableView) -> bool:
        """Whether the player was or is to act, or their cards, seat or table's status changed."""

        def own_part(view: TableView) -> object:
            return (
                view.hand and view.hand.cards,
                view.mine,
                view.paused,
                view.roll_call,
                view.closing,
            )

        return self._player in (before.actor, view.actor) or own_part(before) != own_part(view)

    def owns(self, message_id: int) -> bool:
        return message_id == self.panel.id or self.dms.find(message_id) is not None

    @property
    def note(self) -> Note | None:
        return self._screens.extras.note

    def show_note(self, note: Note | None) -> None:
        self._screens.set_note(note)
        self.dms.refresh(urgent=True, records_too=False)
        self.panel.refresh(urgent=True)

    async def open_panel(self, interaction: Interaction, text: str = "") -> None:
        if text:
            self._screens.set_note(Note(text))
        self.alerts.note_tap(is_turn_seen=True)
        await self.panel.open(interaction)

    async def handle(self, tap: Interaction, act: Callable[[], Awaitable[Note | None]]) -> None:
        """Do what a tap on one of this player's private messages asks, and show the outcome."""
        tapped, message = tap.message, None
        if tapped and tapped.flags.ephemeral:
            message = self.panel.tapped(tap, tapped.id)
        elif tapped and tap.guild_id:
            # No such button is ever public, and answering one would show everyone the cards.
            raise Stale
        elif tapped:
            message = self.dms.find(tapped.id)
        # A tap on an earlier hand or turn is no sign that they know of this one.
        self.alerts.note_tap(bool(tapped and self._screens.is_turn_shown_in(tapped)))
        if message is None:
            await self._act(act)
            await self._answer_untracked_message(tap)
            return
        with message.tapped():
            await self._act(act)
            await message.answer(tap)
        self.dms.keep_for_follow_up(tap)

    async def refuse(self, tap: Interaction, refusal: UserError) -> None:
        async def act() -> None:
            raise refusal

        await self.handle(tap, act)

    async def _act(self, act: Callable[[], Awaitable[Note | None]]) -> None:
        """Run a tap's action, and show the note or refusal that it gives in the hand's message."""
        try:
            note = await act()
        except ShortOfChips:
            raise  # its reply offers a refill
        except UserError as refusal:
            note = Note(f"⚠️ {refusal}")
        if note or (self.note and not self.note.stays):
            self.show_note(note)

    async def _answer_untracked_message(self, tap: Interaction) -> None:
        """Answer a tap on a replaced or deleted message, or on one whose id is not yet known."""
        if self.dms.current or self.panel.is_live:
            await answer_with_nothing(tap)
        else:
            await self.open_panel(tap)
