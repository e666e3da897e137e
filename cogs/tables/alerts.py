"""Tells a player that it is their turn: by sending their DM again, or by a mention.

A turn is first shown by editing their message, and the alert follows if they do not tap.
`TurnTimers` says how soon.
"""

from collections.abc import Callable
from itertools import count

from cogs.common.bot import PokerBot
from cogs.common.live_message import LiveMessage, Policy
from cogs.common.screens import Screen, rows
from cogs.common.send_queue import Priority
from cogs.tables.hand_dms import HandDms
from cogs.tables.panel import Panel
from cogs.tables.player_screens import PlayerScreens
from cogs.tables.public import TimeLeft, my_hand_button
from cogs.tables.turn_timers import TurnTimers

MENTION_KEY_PREFIX = "turn:"
_mention_numbers = count()
# The deadline on show is rewritten only if it is wrong by more than this.
_SLACK_SECONDS = 2


class Alerts:
    def __init__(
        self,
        bot: PokerBot,
        screens: PlayerScreens,
        dms: HandDms,
        panel: Panel,
        redraw_table: Callable[[], object],
    ) -> None:
        """`redraw_table` is called when the clock starts, since the table shows its deadline."""
        self._bot, self._club, self._screens = bot, bot.club, screens
        self._dms, self._panel, self._redraw_table = dms, panel, redraw_table
        self._is_away = False  # whether they seem to have looked away; kept from turn to turn
        self._timers: TurnTimers | None = None  # during their turn
        self._mention: LiveMessage | None = None  # deleted when the turn ends
        self._mention_id: int | None = None  # once it has arrived
        self._mentioned_in = screens.view.channel
        dms.on_progress.add(lambda _: self._check_arrival())
        dms.destination.on_closed.add(self._dms_closed)

    def end_turn_if_over(self, alert_again: bool) -> None:
        view = self._screens.view
        if self._timers and (view.turn != self._timers.turn or alert_again or not view.mine):
            self._end_turn(self._timers)

    def begin_turn_if_theirs(self, alert_again: bool) -> None:
        view = self._screens.view
        is_own_turn = view.mine and view.actor == self._screens.player
        # A solo table has no clock, and so no alerts.
        if is_own_turn and not self._timers and not view.is_solo:
            self._begin_turn(alert_now=alert_again)
        self._show_time_left()

    def stop_clock_if_alert_was_lost(self, their_channel_has_just_failed: bool) -> bool:
        """Stop the player's turn clock if their alert went to a channel that has since failed.

        Return whether it did.
        """
        view = self._screens.view
        is_mention_lost = self._mention_id and self._bot.channels.is_closed(self._mentioned_in)
        is_own_turn = view.actor == self._screens.player and not view.closed
        if is_lost := is_own_turn and bool(their_channel_has_just_failed or is_mention_lost):
            self._club.clocks.wait_for_alert(view.id)
        return is_lost

    def note_tap(self, is_turn_seen: bool) -> None:
        """Note that the player tapped their hand's message. Start their clock if `is_turn_seen`.

        `is_turn_seen` says that the tapped message already showed this turn.
        """
        timers, self._is_away = self._timers, False
        if timers and not timers.alert_requested:
            timers.is_away = False
        if timers and is_turn_seen:
            timers.start_clock()
            self._redraw(urgent=False)
            self._redraw_table()

    def _begin_turn(self, alert_now: bool) -> None:
        view = self._screens.view
        self._timers = TurnTimers(self._club, view, self._alert, self._is_away)
        sees_edits = self._panel.is_live or (self._dms.in_use and self._dms.can_be_edited_freely)
        always = self._club.player(self._screens.player).always_alert
        # Others see a mention, so in the channel a choice made ahead makes no difference to it.
        needs_none = view.paused or (self._dms.in_use and view.has_chosen_ahead)
        if (alert_now or always or not sees_edits) and not needs_none:
            self._timers.alert_now()

    def _end_turn(self, timers: TurnTimers) -> None:
        seat = self._screens.view.mine
        self._timers, self._is_away = None, timers.is_away or bool(seat and seat.time_outs)
        timers.end()
        self._dms.end_alerts()
        self._remove_mention()

    def _show_time_left(self, afresh: bool = False) -> None:
        if self._timers is None:
            self._screens.set_time_left(None, is_reminder=False)
            return
        self._timers.set_timers()
        shown = None if afresh else self._screens.extras.time_left
        time_left = TimeLeft.to_show(self._club, self._screens.view.id, shown, _SLACK_SECONDS)
        self._screens.set_time_left(time_left, self._timers.is_reminded)

    def _redraw(self, urgent: bool, afresh: bool = False) -> None:
        self._show_time_left(afresh)
        self._dms.refresh(urgent, records_too=False)
        self._panel.refresh(urgent)

    def _alert(self) -> None:
        assert self._timers
        self._redraw(urgent=True, afresh=True)
        if self._dms.in_use and self._dms.current:
            self._dms.send_again(notify=not self._is_silent(), priority=Priority.ALERT)
        else:
            self._send_mention()

    def _is_silent(self) -> bool:
        """Whether the alert is silent. A reminder notifies even a player who chose silence."""
        is_reminder = self._screens.extras.is_reminder
        return self._club.player(self._screens.player).silent and not is_reminder

    def _dms_closed(self, _by_player: bool) -> None:
        if self._timers and not self._timers.alert_requested:
            self._timers.alert_now()

    def _send_mention(self) -> None:
        self._remove_mention()
        view, extras = self._screens.view, self._screens.extras
        user, hand = self._club.player(self._screens.player).user, view.hand
        task = "choose the next game" if hand is None else "draw" if hand.drawing else "act"
        is_reminder = extras.is_reminder and extras.time_left
        text = (
            f"⏰ your turn to {task} {extras.time_left}."
            if is_reminder
            else f"your turn to {task}."
        )
        screen = Screen(
            f"<@{user}> {text}",
            rows([my_hand_button(view.id)]),
            pings=(user,) if user else (),
            silent=self._is_silent(),
        )
        key = f"{MENTION_KEY_PREFIX}{self._bot.run_id}:{next(_mention_numbers)}"
        policy, self._mentioned_in = Policy(send=Priority.ALERT), self._channel_for_mention()
        self._mention = self._bot.live_messages.show(
            key, self._mentioned_in, lambda: screen, policy
        )
        self._mention.on_progress.add(self._mention_progressed)

    def _channel_for_mention(self) -> int:
        """The table's channel, or if that has failed, the channel of its tournament or night."""
        view = self._screens.view
        if view.event and self._bot.channels.is_closed(view.channel):
            if view.event.kind == "night" and (night := self._club.nights.get(view.event.id)):
                return night.plan.channel
            if view.event.kind == "tournament" and view.event.id in self._club.tournaments:
                return self._club.tournaments[view.event.id].channel
        return view.channel

    def _remove_mention(self) -> None:
        if self._mention:
            self._mention.remove()
        self._mention = self._mention_id = None

    def _mention_progressed(self, mention: LiveMessage) -> None:
        if mention is not self._mention:
            return
        if self._mention_id not in (None, mention.id):
            # It had been deleted, perhaps before they saw it.
            self._club.clocks.start_afresh(lambda table: table.id == self._screens.view.id)
        self._mention_id = mention.id
        self._check_arrival()

    def _check_arrival(self) -> None:
        """Start the turn clock once an alert has arrived.

        If no DM can reach the player, mention them in the channel instead.
        """
        timers, dm = self._timers, self._dms.current
        if timers is None or not timers.alert_requested:
            return
        dm = dm if self._dms.in_use and dm and not dm.is_failing_to_send else None
        if not dm and (not self._mention or self._mentioned_in != self._channel_for_mention()):
            self._send_mention()
        if not timers.clock_may_run and (self._mention_id or (dm and not dm.must_be_sent)):
            timers.start_clock()
            self._redraw(urgent=True)
            self._redraw_table()
