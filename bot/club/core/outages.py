"""Time in which people could not play, which must never count against them.

The cause makes no difference: the bot was stopped, its computer slept, Discord was out of reach, or
nothing could be saved. No timer runs during an outage. Before anything else happens afterwards,
each feature puts off its saved deadlines by the time that was lost.
"""

import json
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from bot.club.core.change import Change, ChangeHooks
from bot.club.core.listeners import Hooks, Listeners
from bot.club.core.timing import Background, Clock, Timer
from bot.store import meta
from bot.store.database import TemporaryStorageError
from bot.store.sql import Sql

# After a longer outage the players have probably gone, so play waits for them.
LONG_SECONDS = 2 * 60
# While a game is on, the time is saved this often, so that a start can tell how long it was down.
CHECK_SECONDS = 15
_RETRY_SAVING_SECONDS = 2
# A check that is later than this, or a date that is further out, counts as an outage.
_SLACK_SECONDS = 5
# During an outage in one server, its deadlines are put off at most this often.
_SERVER_STEP_SECONDS = 1
_SAVED_AS = "last playable"


class Cause(Enum):
    STOPPED = auto()
    DISCONNECTED = auto()
    REQUESTS_FAIL = auto()
    CANNOT_SAVE = auto()
    ASLEEP = auto()  # or the date was set forward, which looks the same
    STANDBY = auto()  # the bot runs, but must not play: it is being moved, restored or replaced


# These causes end as soon as the lost time has been saved.
_ENDED_BY_SAVING = {Cause.CANNOT_SAVE, Cause.ASLEEP}


class Outage(NamedTuple):
    seconds: float  # measured by the date, so it is negative if the date was set back
    # True once for each long outage, when it first passes `LONG_SECONDS`.
    is_long: bool
    guild: int | None = None  # set if the outage was in one server only

    def covers(self, guild: int) -> bool:
        return self.guild in (None, guild)


class OutageHooks:
    def has_game_on(self, change: Change) -> bool:
        """Whether the feature has anything open that an outage would affect."""
        return False

    async def after_outage(self, change: Change, outage: Outage) -> None:
        """Postpone the feature's saved deadlines by the length of the outage.

        This is for deadlines that measure a duration. Those set for a calendar date stay as they
        are.
        """


class _Moment(NamedTuple):
    date: float
    elapsed: float


@dataclass(slots=True)
class _ServerOutage:
    # This and the next field are measured by `Clock.elapsed`.
    began: float
    made_up_to: float

    def note_made_up(self, elapsed: float) -> None:
        self.made_up_to = elapsed


class Outages(ChangeHooks):
    def __init__(
        self,
        clock: Clock,
        background: Background,
        hooks: Hooks,
        open_change: Callable[[], AbstractAsyncContextManager[Change]],
    ) -> None:
        self._clock, self._background, self._hooks = clock, background, hooks
        self._open_change = open_change
        self.causes = {Cause.DISCONNECTED}
        # These are told False when an outage begins, and True when it ends.
        self.on_online: Listeners[bool] = Listeners()
        # These are told of a cause each time that it occurs, even during an outage.
        self.on_cause: Listeners[Cause] = Listeners()
        # All time up to this moment was playable or has been made up for. It is None while no game
        # is on.
        self._checked: _Moment | None = None
        self._is_losing_time = True  # whether the time since `_checked` counts as lost
        self._lost_before = 0.0  # seconds of this outage that have already been made up for
        self._next_check: Timer | None = None
        self._servers: dict[int, _ServerOutage] = {}  # the servers with an outage of their own

    async def load(self, sql: Sql) -> None:
        if saved := await meta.read(sql, _SAVED_AS):
            date, self._lost_before = json.loads(saved)
            self._checked = _Moment(date, self._clock.elapsed())

    def begin(self, cause: Cause) -> None:
        self.look_for_gap()
        if self._checked and not self._is_losing_time:
            self._checked = self._now()
        self._is_losing_time, was_online = True, not self.causes
        self.causes.add(cause)
        self.on_cause.notify(cause)
        if was_online:
            self.on_online.notify(False)
        self._check_later()

    def end(self, cause: Cause) -> None:
        if cause in self.causes:
            self.causes.remove(cause)
            if not self.causes:
                self.on_online.notify(True)
            self._check_later()

    def look_for_gap(self) -> None:
        """Count time as lost if the machine has slept or its date changed since the last check."""
        if self._checked is None or self._is_losing_time:
            return
        by_date, elapsed = self._seconds_since(self._checked)
        usual = min(elapsed, CHECK_SECONDS)
        has_slept = max(by_date, elapsed) - usual > _SLACK_SECONDS
        if has_slept or usual - by_date > _SLACK_SECONDS:
            self._checked = _Moment(self._checked.date + usual, self._checked.elapsed + usual)
            self._is_losing_time = True
        if has_slept:
            self.begin(Cause.ASLEEP)

    async def make_up_lost_time(self) -> None:
        """Have each feature put off its deadlines by the time that has been lost.

        This runs before every change, so that no change acts on a deadline that passed during an
        outage.
        """
        self.look_for_gap()
        if self._checked is None and Cause.CANNOT_SAVE not in self.causes:
            self._is_losing_time = bool(self.causes)
        elif self._is_losing_time:
            async with self._open_change() as change:
                # Another change may have done it while this one waited for the lock.
                if self._is_losing_time:
                    await self._make_up(change)
        if any(self._is_behind(server) for server in self._servers.values()):
            async with self._open_change() as change:
                for guild in list(self._servers):
                    await self._make_up_in_server(change, guild)

    def begin_in_server(self, guild: int) -> None:
        """Note that Discord has an outage in one server.

        Timers keep running, but that server's deadlines are postponed before each change.
        """
        now = self._clock.elapsed()
        self._servers.setdefault(guild, _ServerOutage(now, now))

    async def end_in_server(self, guild: int) -> None:
        if guild not in self._servers:
            return
        with suppress(TemporaryStorageError):
            await self.make_up_lost_time()
            async with self._open_change() as change:
                await self._make_up_in_server(change, guild)
        self._servers.pop(guild, None)

    def is_in_server(self, guild: int) -> bool:
        return guild in self._servers

    def _is_behind(self, server: _ServerOutage) -> bool:
        return self._clock.elapsed() - server.made_up_to >= _SERVER_STEP_SECONDS

    async def _make_up_in_server(self, change: Change, guild: int) -> None:
        if server := self._servers.get(guild):
            now = self._clock.elapsed()
            is_long = server.made_up_to <= server.began + LONG_SECONDS < now
            await self._tell_features(change, Outage(now - server.made_up_to, is_long, guild))
            change.after_commit(partial(server.note_made_up, now))

    async def before_commit(self, change: Change) -> None:
        """Save the present time when a game opens, and every `CHECK_SECONDS` while one is open.

        The next start of the bot uses it to tell how long the bot was down.
        """
        # The computer may have slept during this change, and saving the time would hide that.
        self.look_for_gap()
        if self._checked and (self._is_losing_time or self._seconds_to_next_check() > 0):
            return
        if any(hooks.has_game_on(change) for hooks in self._hooks.of(OutageHooks)):
            await self._save(change, self._now(), lost=0)
        elif self._checked:
            await meta.remove(change.sql, _SAVED_AS)
            change.after_commit(partial(self._note_checked, None, 0))

    async def _make_up(self, change: Change) -> None:
        lost, now = self._lost_before, self._now()
        # The outage may have gone on while this change waited for the lock. What begins after it,
        # such as a roll call, must not be dated to before that wait.
        change.now = now.date
        if self._checked:
            by_date = now.date - self._checked.date
            lost += max(0, by_date, now.elapsed - self._checked.elapsed)
            is_long = self._lost_before <= LONG_SECONDS < lost
            await self._tell_features(change, Outage(by_date, is_long))
        await self._save(change, now, lost if self.causes - _ENDED_BY_SAVING else 0)
        change.after_commit(self._note_made_up)

    async def _tell_features(self, change: Change, outage: Outage) -> None:
        for hooks in self._hooks.of(OutageHooks):
            await hooks.after_outage(change, outage)

    async def _save(self, change: Change, moment: _Moment, lost: float) -> None:
        await meta.save(change.sql, _SAVED_AS, json.dumps([moment.date, lost]))
        change.after_commit(partial(self._note_checked, moment, lost))

    def _note_checked(self, moment: _Moment | None, lost: float) -> None:
        self._checked, self._lost_before = moment, lost
        self._check_later()

    def _note_made_up(self) -> None:
        for server in self._servers.values():
            server.note_made_up(self._clock.elapsed())
        self._is_losing_time = bool(self.causes - _ENDED_BY_SAVING)
        for cause in _ENDED_BY_SAVING:
            self.end(cause)
        self._check_later()

    def _now(self) -> _Moment:
        """The present moment.

        `Change.now` is from before the wait for the lock, so with it a long wait would look as if
        the computer had slept.
        """
        return _Moment(self._clock.now(), self._clock.elapsed())

    def _seconds_since(self, moment: _Moment) -> tuple[float, float]:
        return self._clock.now() - moment.date, self._clock.elapsed() - moment.elapsed

    def _seconds_to_next_check(self) -> float:
        assert self._checked
        return self._checked.elapsed + CHECK_SECONDS - self._clock.elapsed()

    def _check_later(self) -> None:
        """Set a timer for the next check for lost time.

        It does not use the scheduler, because an outage stops the scheduler.
        """
        if self._next_check:
            self._next_check.cancel()
        if self.causes - _ENDED_BY_SAVING:
            return
        if self._is_losing_time:
            seconds: float = _RETRY_SAVING_SECONDS if Cause.CANNOT_SAVE in self.causes else 0
        elif self._checked:
            seconds = self._seconds_to_next_check()
        else:
            return
        self._next_check = self._background.later(seconds, self._check)

    async def _check(self) -> None:
        with suppress(TemporaryStorageError):
            await self.make_up_lost_time()
            # Any change saves the time if that is due, so an empty one will do.
            async with self._open_change():
                pass
            self._check_later()
