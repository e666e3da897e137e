"""A player's DMs from one table: one for each hand, which ends as that hand's record."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.club.tables.view import TableView
from cogs.common.bot import PokerBot
from cogs.common.destinations import DirectMessages
from cogs.common.live_message import LiveMessage
from cogs.common.rate_limiter import Priority
from cogs.common.screens import Screen
from cogs.tables.records import stored_record
from cogs.tables.stray_dms import StrayDms

KEY_PREFIX = "dm:"


def finish_unclaimed(bot: PokerBot) -> None:
    """Leave as records the DMs of hands that ended just before a restart, and delete strays."""
    seated = {seat.player for table in bot.club.tables.values() for seat in table.seats}
    players = {player for player in seated if player > 0 and bot.club.player(player).by_dm}
    # With those who have just left, and those on DMs because their channel had failed.
    players |= {_parse_key(key)[1] for key in bot.live_messages.saved if key.startswith(KEY_PREFIX)}
    for player in players:
        StrayDms(bot, player).delete_soon()
    for key, channel in bot.live_messages.unclaimed(KEY_PREFIX):
        table, player, number = _parse_key(key)
        render = partial(stored_record, bot, table, number, player)
        bot.live_messages.show(key, channel, render).finish()


def _parse_key(key: str) -> tuple[int, ...]:
    """The table, the player and the hand's number."""
    return tuple(map(int, key.removeprefix(KEY_PREFIX).split(":")))


class HandDms:
    def __init__(
        self,
        bot: PokerBot,
        table: TableView,
        player: int,
        destination: DirectMessages,
        render: Callable[[int], Screen],
        on_progress: Callable[[], object],
    ) -> None:
        """`render` is given the number of the hand that a DM is for."""
        self._bot, self._prefix = bot, f"{KEY_PREFIX}{table.id}:{player}:"
        self._priority = Priority.SOLO_CARDS if table.is_solo else Priority.CARDS
        self.destination, self._render, self._on_progress = destination, render, on_progress
        self._messages: dict[int, LiveMessage] = {}
        self.number = 0  # of the latest
        self._notifies = False
        destination.on_send_in_doubt = StrayDms(bot, player).delete_soon

    @property
    def current(self) -> LiveMessage | None:
        message = self._messages.get(self.number)
        return None if message is None or message.is_done else message

    def find(self, message_id: int) -> LiveMessage | None:
        return next((each for each in self._messages.values() if each.id == message_id), None)

    def is_from_earlier_run(self, number: int) -> bool:
        return f"{self._prefix}{number}" in self._bot.live_messages.saved

    def begin(self, number: int, send: bool) -> None:
        """Make this the hand that the latest DM is for."""
        self._notifies = self._notifies and number == self.number
        self.number = number
        if not self.current and (send or self.is_from_earlier_run(number)):
            message = self._messages[number] = self._bot.live_messages.show(
                f"{self._prefix}{number}",
                self.destination,
                partial(self._screen, number),
                self._bot.tuning.tokenless_gap,
            )
            message.send_priority, message.edit_priority = self._priority, Priority.TIDYING
            message.on_progress = self._on_progress

    def _screen(self, number: int) -> Screen:
        return replace(self._render(number), silent=not self._notifies)

    def alert(self, notify: bool) -> None:
        """Send the same message again, so that its buttons stay at the bottom."""
        assert self.current
        self._notifies, self.current.send_priority = notify, Priority.ALERT
        self.current.resend()

    def send_again(self) -> None:
        """At the player's own request, so it notifies but has no hurry."""
        if self.current:
            self._notifies = True
            self.current.resend()

    def end_alerts(self) -> None:
        self._notifies = False
        if self.current:
            self.current.send_priority = self._priority
            self.current.cancel_resend()

    def abandon(self) -> None:
        """The player no longer takes DMs, so these cannot be updated."""
        for message in self._messages.values():
            message.abandon()
        self._messages.clear()

    def refresh(self, view: TableView, urgent: bool, yields_for: float, records_too: bool) -> None:
        if self.current:
            self.current.yields_for = yields_for
        for number, message in list(self._messages.items()):
            # A record can change until the next hand ends, since cards can be shown until then.
            may_change = number == self.number or (view.last and view.last.number == number)
            if number == self.number or records_too:
                message.refresh(urgent)
            if view.mine is None or not may_change:
                message.finish(self._screen(number))
                del self._messages[number]
