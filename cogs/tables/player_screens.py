"""What one player's messages from one table say at this moment."""

from dataclasses import replace

from cachetools import FIFOCache
from discord import Message

from bot.club.tables.view import TableView
from bot.store.history import StoredHand
from card_images.scenes import SeatScene
from cogs.common.screens import Screen
from cogs.common.send_queue import Priority
from cogs.tables.controls import control_ids
from cogs.tables.private import MessageExtras, Note, private_screen
from cogs.tables.public import TimeLeft
from cogs.tables.records import OwnRecord, own_record, void_record
from cogs.tables.scenes import seats_left_out


def _moves_made(view: TableView) -> tuple[int, int | None]:
    """A value that changes after each of the viewer's moves, and when a hand begins or ends."""
    hand = view.hand
    return view.hands_dealt, hand and sum(action.player == hand.me for action in hand.log)


class PlayerScreens:
    """Makes the screens of one player's messages, and caches them until their view changes."""

    def __init__(self, player: int, view: TableView, extras: MessageExtras) -> None:
        self.player, self.view, self.extras = player, view, extras
        self._finished: FIFOCache[int, StoredHand] = FIFOCache(3)  # their latest hands, by number
        # Who sat out each of those hands. It is fixed when the hand ends, so no picture is redrawn.
        self._left_out: FIFOCache[int, tuple[SeatScene, ...]] = FIFOCache(3)
        self._latest: dict[int, Screen] = {}

    def update(self, view: TableView, extras: MessageExtras) -> bool:
        """Store the player's new view of the table, and return whether their screens may change."""
        shown = self.view, self.extras.names, self.extras.about_table
        if self._latest and shown == (view, extras.names, extras.about_table):
            return False
        note = self.extras.note if _moves_made(view) == _moves_made(self.view) else None
        self.view, self.extras = view, replace(extras, time_left=self.extras.time_left, note=note)
        if view.last and self.player in view.last.players:
            stored = StoredHand(view.guild, view.channel, view.chips, view.last)
            self._finished[view.last.number] = stored
            if view.last.number not in self._left_out:
                self._left_out[view.last.number] = seats_left_out(view, extras.names.with_avatar)
        self._latest.clear()
        return True

    def set_time_left(self, time_left: TimeLeft | None, is_reminder: bool) -> None:
        if (time_left, is_reminder) != (self.extras.time_left, self.extras.is_reminder):
            self.extras = replace(self.extras, time_left=time_left, is_reminder=is_reminder)
            self._latest.clear()

    def set_note(self, note: Note | None) -> None:
        if note != self.extras.note:
            self.extras = replace(self.extras, note=note)
            self._latest.clear()

    def is_turn_shown_in(self, message: Message) -> bool:
        """Whether the message says that it is the player's turn, and has their current buttons."""
        rows = self.latest(self.view.hands_dealt).rows[-3:]
        moves = {each.id for row in rows for each in row if not getattr(each, "stands_for", None)}
        return "Your turn" in message.content.partition("\n")[0] and moves <= control_ids(message)

    @property
    def priority_of_moves(self) -> Priority:
        """The priority of this player's edits, which is lower once they are out of the hand."""
        hand = self.view.hand
        is_out = hand and hand.me not in hand.live
        return Priority.MOVE_AFTER_FOLDING if is_out else Priority.OPPONENTS_MOVE

    def latest(self, number: int) -> Screen:
        """The player's newest message: the hand in play, or else the result of hand `number`."""
        if number not in self._latest:
            record = self._own_record(number)
            self._latest[number] = private_screen(self.view, self.player, self.extras, record)
        return self._latest[number]

    def record(self, number: int) -> Screen:
        """The final screen of an earlier hand's DM: the hand's result, or that it was void."""
        record = self._own_record(number)
        return record.screen if record else void_record()

    def panel(self) -> Screen:
        """The player's private message in the channel, which is reused for every hand."""
        view, screen = self.view, self.latest(self.view.hands_dealt)
        # The table's own message has the showdown picture.
        return screen if view.hand or view.is_solo else replace(screen, picture=None)

    def _own_record(self, number: int) -> OwnRecord | None:
        view, stored = self.view, self._finished.get(number)
        is_latest = bool(view.last and view.last.number == number and not view.closed)
        left_out = self._left_out.get(number, ())
        return stored and own_record(stored, self.player, self.extras.names, left_out, is_latest)
