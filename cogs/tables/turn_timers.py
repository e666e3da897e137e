"""When the player to act is alerted, and when their clock starts."""

from collections.abc import Callable

from bot.club.club import Club
from bot.club.tables.view import TableView

ALERT_AFTER_SECONDS = 20
# For a player whose last turn needed an alert, and who has not tapped without one since.
ALERT_SOON_AFTER_SECONDS = 4
REMINDER_SECONDS = 15
SHORTEST_CLOCK_WITH_REMINDER = 15


class TurnTimers:
    """The timers for one turn's first alert and its reminder.

    The turn clock does not start until an alert has arrived or the player has tapped.
    """

    def __init__(
        self, club: Club, view: TableView, send_alert: Callable[[], object], is_away: bool
    ) -> None:
        self._club, self._table, self.turn, self._send_alert = club, view.id, view.turn, send_alert
        self._clock = view.options.clock
        self._alert_key, self._reminder_key = ("alert", self), ("reminder", self)
        self.alert_requested = self.is_reminded = self.clock_may_run = False
        self.is_away = is_away  # as far as we can tell, from their last turn and from this one
        self._reminder_is_for: float | None = None  # the moment at which the clock runs out

    def alert_now(self) -> None:
        self.alert_requested = True
        self._club.scheduler.cancel(self._alert_key)
        self._send_alert()

    def start_clock(self) -> None:
        """Let the clock run, and restart the wait for an alert that has not yet been sent."""
        self.clock_may_run = True
        self._club.scheduler.cancel(self._alert_key)
        self.set_timers()

    def set_timers(self) -> None:
        """Set or cancel the timers for the turn clock, the alert and the reminder, as needed.

        Call this after each change to the table, since a pause stops them.
        """
        clocks, scheduler = self._club.clocks, self._club.scheduler
        if self.clock_may_run:
            clocks.start_clock(self._table, self.turn)
        if self.alert_requested or self._club.tables[self._table].paused:
            scheduler.cancel(self._alert_key)
        elif not scheduler.is_set(self._alert_key):
            usual = ALERT_SOON_AFTER_SECONDS if self.is_away else ALERT_AFTER_SECONDS
            seconds = min(usual, (clocks.seconds_left(self._table) or self._clock) / 3)
            scheduler.after(self._alert_key, seconds, self._alert_after_wait)
        if (runs_out_at := clocks.runs_out_at(self._table)) != self._reminder_is_for:
            self._set_reminder(runs_out_at)

    def end(self) -> None:
        self._club.scheduler.cancel(self._alert_key)
        self._set_reminder(None)

    async def _alert_after_wait(self) -> None:
        self.is_away = True
        self.alert_now()

    def _set_reminder(self, runs_out_at: float | None) -> None:
        self._reminder_is_for, self.is_reminded = runs_out_at, False
        self._club.scheduler.cancel(self._reminder_key)
        if runs_out_at and self._clock >= SHORTEST_CLOCK_WITH_REMINDER:
            wait = runs_out_at - self._club.clock.elapsed() - min(REMINDER_SECONDS, self._clock / 3)
            if wait >= 1:
                self._club.scheduler.after(self._reminder_key, wait, self._remind)

    async def _remind(self) -> None:
        self.is_reminded = True
        self.alert_now()
