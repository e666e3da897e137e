"""All of one table's messages: the public one for each hand, and each player's private ones."""

from functools import partial
from math import inf

from bot.club.nights.state import night_at
from bot.club.tables.state import Table
from bot.club.tables.view import TableView, table_view
from card_images.scenes import SeatScene
from cogs.common.bot import PokerBot
from cogs.common.live_message import LiveMessage, Render
from cogs.common.screens import Screen
from cogs.common.text import counted
from cogs.tables.names import PlayerNames
from cogs.tables.player_messages import PlayerMessages
from cogs.tables.private import MessageExtras
from cogs.tables.public import TimeLeft, table_screen
from cogs.tables.records import (
    has_cards_on_show,
    public_record,
    records_may_differ,
    stored_record,
    void_record,
)
from cogs.tables.scenes import seats_left_out
from cogs.tables.stray_dms import StrayDms
from cogs.tables.turn_timers import ALERT_AFTER_SECONDS

KEY_PREFIX = "hand:"
BURIED_BY_MESSAGES = 5
SECONDS_BETWEEN_MOVES_DOWN = 10
# After a longer pause or outage the player to act has looked away, and is alerted again.
SECONDS_TO_LOOK_AWAY = 30
# A watching player's clock can start this much later than shown. That is not worth an edit.
_SLACK_SECONDS = ALERT_AFTER_SECONDS + 2


def unreachable_key(table: int) -> tuple[str, int]:
    """The key of the timer that closes a table whose message cannot be posted in its channel.

    Posting the message cancels the timer.
    """
    return "unreachable", table


def finish_unclaimed(bot: PokerBot) -> None:
    """Edit the channel messages of hands that ended just before a restart to show the results."""
    for key, channel in bot.live_messages.unclaimed(KEY_PREFIX):
        table, number = map(int, key.removeprefix(KEY_PREFIX).split(":"))
        render = partial(stored_record, bot, table, number, None)
        bot.live_messages.show(key, channel, render).finish()


class TableMessages:
    def __init__(self, bot: PokerBot, table: Table, strays: StrayDms) -> None:
        self._bot, self._club, self._table, self._strays = bot, bot.club, table, strays
        self._view = table_view(table, None)
        self.players: dict[int, PlayerMessages] = {}
        self.by_user: dict[int | None, PlayerMessages] = {}  # the same, by their ids on Discord
        self._gone: list[PlayerMessages] = []  # of players who have left since the last hand
        self._messages: dict[int, LiveMessage] = {}  # by hand number
        self._names = PlayerNames(self._club.player, (), bot.avatars)
        self._left_out: tuple[SeatScene, ...] = ()  # seated, but not in the last hand
        self._time_left: TimeLeft | None = None
        self._screen: Screen | None = None
        self._posted: int | None = None
        self._stopped_at: float | None = None
        self._chat = 0
        self._moved_down_at = -inf

    def update(self, table: Table) -> None:
        before, self._table, self._view = self._view, table, table_view(table, None)
        names = PlayerNames(self._club.player, table.people(), self._bot.avatars)
        has_new_names = names.together != self._names.together
        self._names = names if has_new_names else self._names
        after_long_stop = self._has_been_stopped_long()
        if table.turn != before.turn or table.paused != before.paused or after_long_stop:
            self._time_left = None
        extras = MessageExtras(self._names, self._notes())
        people = {seat.player for seat in table.seats if seat.player > 0}
        for player in people - self.players.keys():
            self.players[player] = PlayerMessages(self._bot, table, player, extras, self._redraw)
            self.players[player].dms.destination.on_send_in_doubt.add(self._strays.delete_soon)
        # The player to act goes first, so that their message is first in every queue.
        for player in sorted(self.players, key=lambda player: player != self._view.actor):
            self.players[player].update(table, extras, after_long_stop)
        self._update_those_gone(before, people)
        self.players = {player: self.players[player] for player in people}
        self.by_user = {self._club.player(player).user: self.players[player] for player in people}
        if table.is_solo:
            return
        self._redraw()
        # A marked card or a move chosen ahead changes nothing that the channel is shown.
        if has_new_names or self._view != before or not self._messages:
            self._screen = None
            self._update_messages(before)

    def _update_those_gone(self, before: TableView, seated: set[int]) -> None:
        """Update the last DMs of players who have left, since cards can still be shown in them."""
        last = self._view.last
        if not (last and before.last and last.number == before.last.number):
            self._gone = []
        elif last != before.last:
            for messages in self._gone:
                messages.show_cards_after_leaving(self._table)
        left = (messages for player, messages in self.players.items() if player not in seated)
        self._gone += [messages for messages in left if messages.dms.has_parting_record]

    def _notes(self) -> tuple[str, ...]:
        """Lines that tell the players of a night's last orbit, or of a channel we cannot use.

        Neither is in the table's own state.
        """
        table, notes = self._table, []
        night = night_at(self._club, table)
        if night and night.last_hands is not None and not table.closing:
            to_come = night.last_hands.get(table.id, 0) - table.hands_dealt
            more = f"{counted(to_come, 'more hand')}" if to_come > 0 else "the last hand"
            notes.append(f"Last orbit of the night: {more}.")
        if self._bot.channels.is_deleted(table.channel):
            notes.append("⚠️ The table's channel has been deleted, so play goes on here.")
        elif self._bot.channels.is_closed(table.channel):
            notes.append(f"⚠️ I cannot post in <#{table.channel}>: ask a manager to allow me there.")
        return tuple(notes)

    def _has_been_stopped_long(self) -> bool:
        """Whether play has just resumed after a long pause or outage. It is True once for each."""
        now = self._club.clock.elapsed()
        if self._table.paused or self._table.roll_call or not self._club.online:
            self._stopped_at = self._stopped_at or now
            return False
        stopped_at, self._stopped_at = self._stopped_at, None
        return stopped_at is not None and now - stopped_at > SECONDS_TO_LOOK_AWAY

    def _redraw(self) -> None:
        """Update the turn's deadline in the table's message, if it is missing or far from right."""
        table, shown = self._table, self._time_left
        if self._club.tables.get(table.id) is not table:
            return
        self._time_left = TimeLeft.to_show(self._club, table.id, shown, _SLACK_SECONDS)
        if self._time_left is shown:
            return
        self._screen = None
        if current := self._messages.get(table.hands_dealt):
            current.refresh()

    def _render(self) -> Screen:
        if self._screen is None:
            self._screen = table_screen(
                self._view, self._names, self._time_left, self._to_mention()
            )
        return self._screen

    def _to_mention(self) -> tuple[int, ...]:
        """The users to mention when the game changes: those who are not told by DM."""
        view = self._view
        if not (view.has_game_changed and view.hand and not view.hand.street):
            return ()
        in_channel = [player for player, each in self.players.items() if not each.dms.in_use]
        dealt_in = [self._club.player(player) for player in in_channel if player in view.players]
        return tuple(player.user for player in dealt_in if player.user and not player.silent)

    def _key(self, number: int) -> str:
        return f"{KEY_PREFIX}{self._table.id}:{number}"

    def _show(self, number: int, render: Render) -> LiveMessage:
        message = self._bot.live_messages.show(self._key(number), self._table.channel, render)
        if number not in self._messages:
            message.on_progress.add(self._note_progress)
        self._messages[number] = message
        return message

    def _note_progress(self, message: LiveMessage) -> None:
        if not message.sent or not message.sent.shown:
            return
        self._club.scheduler.cancel(unreachable_key(self._table.id))
        if message is self._messages.get(self._view.hands_dealt) and message.id != self._posted:
            self._posted = message.id
            for player in self.players.values():
                player.panel.move_below_table()

    def _update_messages(self, before: TableView) -> None:
        view = self._view
        if not self._messages or (before.last and before.last.id) != (view.last and view.last.id):
            self._left_out = seats_left_out(view, self._names.with_avatar)
        # The hand before is void, unless its record is found below.
        if not self._messages and self._key(view.hands_dealt - 1) in self._bot.live_messages.saved:
            self._show(view.hands_dealt - 1, void_record)
        if view.hands_dealt != before.hands_dealt:
            self._show(before.hands_dealt, partial(void_record, before.hand_number))
            self._chat = 0
        current = self._show(view.hands_dealt, self._render)
        for number in self._messages.keys() - {view.hands_dealt}:
            played = view.last if view.last and view.last.number == number else None
            if played and records_may_differ(before, view):
                in_full = has_cards_on_show(played.record)
                render = partial(public_record, played, self._names, self._left_out, in_full)
                self._show(number, render)
            # The latest result can still change, since a player may yet show their cards.
            if not played or view.closed:
                self._messages.pop(number).finish()
        if view.closed:
            current.finish()
        elif before.hand and not view.hand:
            current.refresh(urgent=True)

    def note_chat(self) -> None:
        """Move the table back to the bottom once chat has pushed it up."""
        self._chat += 1
        if self._chat == BURIED_BY_MESSAGES:
            wait = self._moved_down_at + SECONDS_BETWEEN_MOVES_DOWN - self._club.clock.elapsed()
            self._club.background.later(wait, self._move_down)

    async def _move_down(self) -> None:
        if self._chat >= BURIED_BY_MESSAGES and not self._view.closed:
            self._chat, self._moved_down_at = 0, self._club.clock.elapsed()
            self._messages[self._view.hands_dealt].resend()
