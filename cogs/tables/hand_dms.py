"""A player's DMs from one table. Each hand gets one, which shows its result once it is over."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import Interaction

from bot.club.core.listeners import Listeners
from bot.club.tables.announcements import DmsClosed
from bot.club.tables.view import TableView
from bot.store.database import TemporaryStorageError
from cogs.common.bot import PokerBot
from cogs.common.destinations import DirectMessages
from cogs.common.live_message import LiveMessage, Policy, State
from cogs.common.screens import Screen
from cogs.common.send_queue import Priority
from cogs.tables.player_screens import PlayerScreens
from cogs.tables.records import stored_record

KEY_PREFIX = "dm:"


def finish_unclaimed(bot: PokerBot) -> None:
    """Edit the DMs of hands that ended just before a restart, so that they show their results."""
    for key, channel in bot.live_messages.unclaimed(KEY_PREFIX):
        table, player, number = parse_key(key)
        render = partial(stored_record, bot, table, number, player)
        bot.live_messages.show(key, channel, render).finish()


def parse_key(key: str) -> tuple[int, ...]:
    """The table, the player and the hand's number in the key of a DM."""
    return tuple(map(int, key.removeprefix(KEY_PREFIX).split(":")))


class HandDms:
    def __init__(self, bot: PokerBot, screens: PlayerScreens) -> None:
        self._bot, self._screens, self._player = bot, screens, screens.player
        self.destination = DirectMessages(bot, self._player)
        self.destination.on_closed.add(self._closed)
        self.on_progress: Listeners[LiveMessage] = Listeners()
        self._messages: dict[int, LiveMessage] = {}  # by hand number
        self._number = 0  # of the latest
        self._parting: LiveMessage | None = None  # their last, once they have left the table
        self._notifies = False
        # Whatever they chose, a hand during which the channel failed comes by DM, if DMs arrive.
        self._channel_failed_in: int | None = None
        self._were_refused = False
        # Too many new people have been written to just now, so this one plays in the channel.
        self.waits_for_first_dm = False

    @property
    def _are_wanted(self) -> bool:
        replace_channel = self._channel_failed_in is not None and not self._were_refused
        is_chosen = self._bot.club.player(self._player).by_dm
        return (is_chosen or replace_channel) and not self.destination.is_closed

    @property
    def in_use(self) -> bool:
        return self._are_wanted and not self.waits_for_first_dm

    @property
    def current(self) -> LiveMessage | None:
        message = self._messages.get(self._number)
        return message if message and message.state is not State.DONE else None

    @property
    def can_be_edited_freely(self) -> bool:
        """Whether a recent tap's token can update the player's DM, outside the global limit."""
        dm = self.current
        if dm and dm.must_be_sent:
            return not (dm.is_failing_to_send or self.destination.must_queue(is_alert=False))
        return bool(dm and dm.can_edit_by_token)

    def find(self, message_id: int) -> LiveMessage | None:
        return next((each for each in self._messages.values() if each.id == message_id), None)

    def take_over_if_channel_failed(self) -> bool:
        """Switch the player to DMs for the rest of a hand if the bot cannot post in the channel.

        Return True if the channel has failed just now, and the player had been playing there.
        """
        view, was_in_channel = self._screens.view, not self.in_use
        had_not_failed = self._channel_failed_in is None
        if self._bot.channels.is_closed(view.channel):
            self._channel_failed_in = view.hands_dealt
            return had_not_failed and was_in_channel
        if self._channel_failed_in != view.hands_dealt:
            self._channel_failed_in = None
        return False

    def send_if_new_hand(self) -> None:
        """Begin a new DM if the player has been dealt a new hand, or must choose the next game."""
        view = self._screens.view
        hand, seat = view.hand, view.mine
        if seat and hand and hand.me is not None:
            self._ensure_dm(
                view.hands_dealt, is_playing=hand.me in hand.live and not seat.sitting_out
            )
        elif seat and view.actor == self._player:
            self._ensure_dm(view.hands_dealt + 1, is_playing=True)
        elif seat and view.is_solo:
            # The computers can end a hand in the change that deals it.
            self._ensure_dm(view.hands_dealt, is_playing=True)
        elif view.closed and view.visit and view.visit.outcome and not self._number:
            # They were dealt no hand at this seat, so no earlier DM can give their result.
            self._ensure_dm(view.hands_dealt + 1, is_playing=True)
        elif not self._number and self._key(view.hands_dealt) in self._bot.live_messages.saved:
            self._ensure_dm(view.hands_dealt, is_playing=False)

    def _key(self, number: int) -> str:
        return f"{KEY_PREFIX}{self._screens.view.id}:{self._player}:{number}"

    def _ensure_dm(self, number: int, is_playing: bool) -> None:
        bot, key, is_new_hand = self._bot, self._key(number), number != self._number
        if is_new_hand:
            wants_silence = bot.club.player(self._player).silent
            self._notifies = self._screens.view.has_game_changed and not wants_silence
        self._number = number
        must_send = is_playing and self._are_wanted and not self.current
        if must_send and self.destination.is_new and (is_new_hand or not self.waits_for_first_dm):
            self.waits_for_first_dm = not bot.new_dms.take()
        if (must_send and self.in_use) or (not self.current and key in bot.live_messages.saved):
            render, policy = partial(self._screen, number), self._policy()
            self._messages[number] = bot.live_messages.show(key, self.destination, render, policy)
            self._messages[number].on_progress.add(self._progressed)

    def _policy(self) -> Policy:
        return Policy(
            gap=self._bot.tuning.tokenless_gap,
            send=Priority.SOLO_CARDS if self._screens.view.is_solo else Priority.CARDS,
            edit=Priority.BACKGROUND,
            edit_by_token=self._screens.priority_of_moves,
        )

    def _screen(self, number: int) -> Screen:
        screens = self._screens
        screen = screens.latest(number) if number == self._number else screens.record(number)
        return replace(screen, silent=not self._notifies)

    def refresh(self, urgent: bool, records_too: bool) -> None:
        view = self._screens.view
        for number, message in list(self._messages.items()):
            # A record can change until the next hand ends, since cards can be shown until then.
            may_change = number == self._number or (view.last and view.last.number == number)
            if number == self._number or records_too:
                message.show(partial(self._screen, number), self._policy(), urgent)
            if view.mine is None or not may_change:
                self._messages.pop(number).finish(self._screen(number))
                if view.last and view.last.number == number:
                    self._parting = message

    @property
    def has_parting_record(self) -> bool:
        return self._parting is not None

    def rewrite_parting_record(self, number: int) -> None:
        """Edit the last DM of a player who has left the table. `number` is that DM's hand.

        The id of a finished message is not saved, so after a restart the DM stays as it is.
        """
        message, screen = self._parting, self._screen(number)
        if message and message.state is State.DONE and message.sent:
            render, sent = partial(self._screen, number), message.sent
            message = self._parting = LiveMessage(
                "", self.destination, render, self._policy(), sent
            )
        if message:
            message.finish(screen)

    def send_again(self, notify: bool, priority: Priority | None = None) -> None:
        """Replace the current DM with a new copy, to put its buttons at the bottom of the chat.

        `notify` says whether the copy notifies the player.
        """
        if self.current:
            self._notifies = notify
            self.destination.forget_tap_on(self.current.id)
            self.current.resend(priority)

    def end_alerts(self) -> None:
        self._notifies = False
        if self.current:
            self.current.cancel_resend()

    def keep_for_follow_up(self, tap: Interaction) -> None:
        if tap.message and self.find(tap.message.id):
            self.destination.keep_for_follow_up(tap)

    def _progressed(self, message: LiveMessage) -> None:
        for old in message.old_copies:
            self.destination.forget_tap_on(old.id)
        self.on_progress.notify(message)

    def _closed(self, by_player: bool) -> None:
        self._were_refused = True
        view = self._screens.view
        self._bot.club.background.run(partial(self._switch_to_channel, view, by_player))

    async def _switch_to_channel(self, view: TableView, by_player: bool) -> None:
        with suppress(TemporaryStorageError):
            async with self._bot.club.change() as change:
                player = await change.player(self._player)
                if player.by_dm:
                    await change.save_player(replace(player, by_dm=not by_player))
                    await change.announce(view.guild, view.channel, DmsClosed(view.id, player.id))
            if by_player:
                while self._messages:
                    self._messages.popitem()[1].abandon()
                # From here on the saved choice rules, so `/settings` can turn DMs on again.
                self.destination.reopen()
