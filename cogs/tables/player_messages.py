"""All that one player at one table is sent: their DM or panel, and their alerts."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import FIFOCache
from discord import Interaction

from bot.club.tables.announcements import DmsClosed
from bot.club.tables.state import Stale, Table
from bot.club.tables.view import TableView, table_view
from bot.store.database import TemporaryStorageError
from bot.store.hands import Mark, PlayedHand
from bot.store.history import StoredHand
from cogs.common.bot import PokerBot
from cogs.common.destinations import DirectMessages
from cogs.common.replies import acknowledge, reply
from cogs.common.screens import Screen
from cogs.common.text import lines
from cogs.tables.attention import Attention
from cogs.tables.controls import shows_turn
from cogs.tables.hand_dms import HandDms
from cogs.tables.mentions import TurnMention
from cogs.tables.panels import Panel
from cogs.tables.private import Surroundings, private_screen, seconds_to_yield
from cogs.tables.public import TimeLeft
from cogs.tables.records import OwnRecord, own_net, own_record, records_may_differ, void_record
from cogs.tables.turn_alerts import TurnAlerts

# The time on show is not rewritten for less than this.
_SLACK_SECONDS = 2


class PlayerMessages:
    def __init__(
        self,
        bot: PokerBot,
        table: Table,
        player: int,
        around: Surroundings,
        on_clock: Callable[[], object],
    ) -> None:
        self._bot, self._club, self._player = bot, bot.club, player
        self._around, self._on_clock = around, on_clock
        self._view = table_view(table, player)
        self._attention = Attention()
        self._direct = DirectMessages(bot, player, self._dms_closed)
        self._dms = HandDms(
            bot, self._view, player, self._direct, self._dm_screen, self._check_alert
        )
        self._panel = Panel(bot, self._panel_screen)
        self._panel_note = ""
        # Whatever they chose, a hand during which the channel failed comes by DM, if DMs arrive.
        self._channel_failed = self._dms_failed = False
        self._panel_hand = table.hands_dealt  # the hand whose table message the panel is below
        self._mention: TurnMention | None = None
        self._turn: TurnAlerts | None = None
        self._turn_began = 0, 0  # the table's turn, and how many moves the hand had then
        # Their latest hands by number, each with its id in the history.
        self._results: FIFOCache[int, tuple[PlayedHand, int]] = FIFOCache(3)
        self._screens: dict[int | None, Screen] = {}  # by hand number; None is the panel's

    @property
    def by_dm(self) -> bool:
        instead = self._channel_failed and not self._dms_failed
        return (self._club.player(self._player).by_dm or instead) and not self._direct.is_closed

    def update(self, table: Table, around: Surroundings, after_long_stop: bool) -> None:
        before, view = self._view, table_view(table, self._player)
        notes_changed = around.notes != self._around.notes
        self._view = view
        self._around = replace(around, time_left=self._around.time_left)
        self._panel_note = self._panel_note if view.turn == before.turn else ""
        if view.last and self._player in view.last.players:
            self._results[view.last.number] = view.last, view.last_id
        alert_again = self._follow_channel(before) or after_long_stop
        if self._turn and (view.turn != self._turn_began[0] or alert_again or not view.mine):
            self._end_turn(table)
        self._begin_dm(view)
        if view.is_solo:
            # There is no clock, so no alert, and no table message to push the panel up.
            self._panel_hand = view.number
        elif view.actor == self._player and view.mine and not self._turn:
            self._begin_turn(table, alert_now=alert_again)
        is_urgent = notes_changed or _is_urgent(before, view, self._player)
        self._redraw(is_urgent, records_too=records_may_differ(before, view))

    def _follow_channel(self, before: TableView) -> bool:
        """Turn to DMs if the channel has failed. True if their turn's alert was lost with it."""
        view, was_by_dm = self._view, self.by_dm
        is_closed = self._bot.channels.is_closed(view.channel)
        is_news = is_closed and not self._channel_failed
        self._channel_failed = is_closed or (self._channel_failed and view.number == before.number)
        was_mentioned = self._mention and self._mention.has_arrived
        is_lost = (is_news and not was_by_dm) or (is_closed and was_mentioned)
        if not is_lost or view.actor != self._player or view.closed:
            return False
        self._club.clocks.wait_for_alert(view.id)
        return True

    def _redraw(self, urgent: bool, records_too: bool = False) -> None:
        time_left = None
        if self._turn:
            self._turn.follow_clock()
            time_left, deadline = self._around.time_left, self._club.clocks.deadline(self._view.id)
            is_running = self._club.clocks.is_running(self._view.id)
            if (
                not time_left
                or not deadline
                or (is_running and abs(deadline - time_left.deadline) > _SLACK_SECONDS)
            ):
                time_left = TimeLeft.until(deadline, self._club.clock.now())
        is_reminder = bool(self._turn and self._turn.is_reminded)
        self._around = replace(self._around, time_left=time_left, is_reminder=is_reminder)
        self._screens.clear()
        yields_for = seconds_to_yield(self._view)
        self._dms.refresh(self._view, urgent, yields_for, records_too)
        self._panel.refresh(urgent, yields_for)

    def _begin_dm(self, view: TableView) -> None:
        hand, seat = view.hand, view.mine
        if seat and hand and hand.me is not None:
            is_playing = hand.me in hand.live and not seat.sitting_out
            self._dms.begin(view.number, send=self.by_dm and is_playing)
        elif seat and view.actor == self._player:
            self._dms.begin(view.number + 1, send=self.by_dm)
        elif seat and view.is_solo:
            # The computers can end a hand in the change that deals it.
            self._dms.begin(view.number, send=self.by_dm)
        elif not self._dms.number and self._dms.is_from_earlier_run(view.number):
            self._dms.begin(view.number, send=False)

    def _record(self, number: int) -> OwnRecord | None:
        if number not in self._results:
            return None
        (played, hand_id), view = self._results[number], self._view
        is_latest = bool(view.last and view.last.number == number and not view.closed)
        stored = StoredHand(hand_id, view.guild, view.channel, view.chips, played)
        return own_record(stored, self._player, self._around.names, is_latest)

    def _dm_screen(self, number: int) -> Screen:
        if number not in self._screens:
            record = self._record(number)
            if number == self._dms.number:
                screen = private_screen(self._view, self._player, self._around, record)
            else:
                screen = record.screen if record else void_record(number)
            self._screens[number] = screen
        return self._screens[number]

    def _panel_screen(self) -> Screen:
        view = self._view
        if None not in self._screens:
            record = self._record(view.number)
            # The table's own message has the showdown picture.
            record = record and record._replace(result=record.result.without_uploads())
            screen = private_screen(view, self._player, self._around, record)
            if view.hand and not view.hand.street and view.number - 1 in self._results:
                net = own_net(self._results[view.number - 1][0], self._player)
                screen = replace(screen, text=lines(screen.text, f"-# Last hand: {net}"))
            # It is about to be sent again, so its picture would be uploaded twice.
            screen = screen if self._panel_hand == view.number else screen.without_uploads()
            self._screens[None] = replace(screen, text=lines(self._panel_note, screen.text))
        return self._screens[None]

    def note_table_posted(self) -> None:
        """A new message from the table has pushed the panel up the channel."""
        self._panel_hand = self._view.number
        self._screens.clear()
        self._panel.move_to_bottom()

    def _begin_turn(self, table: Table, alert_now: bool) -> None:
        view, dm = self._view, self._dms.current
        self._turn = TurnAlerts(self._club, view, self._alert)
        self._turn_began = view.turn, len(table.deal.marks) if table.deal else -1
        self._attention.note_turn(self._club.clock.now())
        sees_edits = (
            bool(dm and (dm.can_edit_by_token or dm.must_be_sent))
            if self.by_dm
            else self._panel.is_live
        )
        is_watching = (
            sees_edits
            and self._attention.is_watching(self._club.clock.now())
            and not self._club.player(self._player).always_alert
        )
        # Others see a mention, so in the channel a choice made ahead makes no difference to it.
        if view.paused or (self.by_dm and view.has_chosen_ahead) or (is_watching and not alert_now):
            self._turn.alert_unless_tapped()
        else:
            self._turn.alert_now()

    def _end_turn(self, table: Table) -> None:
        assert self._turn
        turn, self._turn = self._turn, None
        turn.end()
        self._dms.end_alerts()
        if self._mention:
            self._mention.remove()
        self._mention = None
        hand, index = table.deal or table.last, self._turn_began[1]
        mark = hand.marks[index] if hand and 0 <= index < len(hand.marks) else None
        if turn.was_missed:
            self._attention.note_miss()
        if mark in (Mark.TAPPED, Mark.AUTO):
            self._attention.note_move(self._club.clock.now(), mark is Mark.AUTO, turn.is_alerted)

    def _alert(self) -> None:
        assert self._turn
        self._around = replace(self._around, time_left=None)
        self._redraw(urgent=True)
        if self.by_dm and self._dms.current:
            # A reminder notifies even a player who chose silence.
            notify = self._turn.is_reminded or not self._club.player(self._player).silent
            self._dms.alert(notify)
        else:
            self._mention_in_channel()

    def _mention_in_channel(self) -> None:
        assert self._turn
        if self._mention:
            self._mention.remove()
        reminder = self._around.time_left if self._turn.is_reminded else None
        self._mention = TurnMention(self._bot, self._view, reminder, self._check_alert)

    def _check_alert(self) -> None:
        """Start the clock once an alert has arrived, and use the channel if the DM cannot."""
        turn, dm = self._turn, self._dms.current
        if turn is None or not turn.is_alerted:
            return
        by_dm = self.by_dm and dm and not dm.has_failed
        if not by_dm and not self._mention:
            self._mention_in_channel()
        arrived = self._mention.has_arrived if self._mention else False
        if not turn.has_reached_player and (arrived or (by_dm and dm and not dm.must_be_sent)):
            turn.note_reached_player()
            self._redraw(urgent=True)
            self._on_clock()

    def _dms_closed(self, by_player: bool) -> None:
        self._dms_failed = True
        if self._turn and not self._turn.is_alerted:
            self._turn.alert_now()
        self._club.background.run(partial(self._switch_to_channel, by_player))

    async def _switch_to_channel(self, by_player: bool) -> None:
        with suppress(TemporaryStorageError):
            async with self._club.change() as change:
                player, view = await change.player(self._player), self._view
                if player.by_dm:
                    await change.save_player(replace(player, by_dm=not by_player))
                    await change.announce(view.guild, view.channel, DmsClosed(view.id, player.id))
            if by_player:
                # From here on the saved choice rules, so `/settings` can turn DMs on again.
                self._dms.abandon()
                self._direct.is_closed = False

    def note_interaction(self, interaction: Interaction, is_choice: bool = False) -> None:
        """The player has done something where their hand is shown."""
        in_dm, in_turn = interaction.guild_id is None, self._turn is not None
        if in_dm != self.by_dm:
            return
        if is_choice:
            self._attention.note_choice(self._club.clock.now())
        # Whether a mention comes must not depend on what they have chosen ahead.
        if in_dm or in_turn or not is_choice:
            self._attention.note_tap(self._club.clock.now(), in_turn)

    def _note_seen(self) -> None:
        if self._turn:
            self._turn.note_tap()
            self._redraw(urgent=False)
            self._on_clock()

    def send_dm_again(self) -> None:
        self._dms.send_again()

    def owns(self, message_id: int) -> bool:
        panel = self._panel.message
        return bool(self._dms.find(message_id) or (panel and panel.id == message_id))

    async def open_panel(self, interaction: Interaction, note: str = "") -> None:
        self._panel_note, self._panel_hand = note, self._view.number
        self._screens.clear()
        self.note_interaction(interaction)
        self._note_seen()
        await self._panel.open(interaction)

    async def handle(self, tap: Interaction, act: Callable[[], Awaitable[object]]) -> None:
        """Do what a tap on one of this player's private messages asks, and show the outcome."""
        assert tap.message
        is_panel = tap.message.flags.ephemeral
        if tap.guild_id and not is_panel:
            # No such button is ever public, and answering one would show everyone the cards.
            raise Stale
        self._bot.tap_guard.note_moves_other_messages(tap)
        self.note_interaction(tap, is_choice=True)
        message = self._panel.tapped(tap) if is_panel else self._dms.find(tap.message.id)
        if message is None:
            await self._handle_on_old_message(tap, act)
            return
        with message.tapped():
            # A tap on an earlier hand or turn is no sign that they know of this one.
            if shows_turn(tap.message, self._view):
                self._note_seen()
            try:
                await act()
                refusal = ""
            except Stale as stale:
                refusal = str(stale)
            await message.answer(tap)
        self._direct.note_tap(tap)
        if refusal:
            await reply(tap, refusal)

    async def _handle_on_old_message(
        self, tap: Interaction, act: Callable[[], Awaitable[object]]
    ) -> None:
        """The tapped message is an earlier release's, was just replaced, or is still being sent."""
        assert tap.message
        dm = self._dms.current
        try:
            await act()
            note = ""
        except Stale as stale:
            note = f"⚠️ {stale}"
        if not (dm or self._panel.is_live):
            await self.open_panel(tap, note)
            return
        await (reply(tap, note) if note else acknowledge(tap))
        if not tap.message.flags.ephemeral:
            self._direct.note_tap(tap)


def _is_urgent(before: TableView, view: TableView, player: int) -> bool:
    """Whether the change should not wait behind other people's moves."""

    def own_part(view: TableView) -> object:
        cards = view.hand and view.hand.cards
        return cards, view.mine, view.actor == player, view.paused, view.closing

    return own_part(before) != own_part(view) or view.actor == player
