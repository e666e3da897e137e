"""One message that is made from state and kept up to date."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import TypeAlias

import discord
from discord import Interaction

from bot.club.core.listeners import Listeners
from cogs.common.destinations import Destination
from cogs.common.failures import (
    DISCORD_FAILURES,
    THREAD_ARCHIVED,
    UNKNOWN_MESSAGE,
    UPLOADS_LIMITED,
    code_of,
    is_transient,
)
from cogs.common.replies import Token, acknowledge
from cogs.common.retrying import RetryingJob
from cogs.common.screens import UPLOADS_LIMITED_NOTE, Row, Screen
from cogs.common.send_queue import Priority
from cogs.common.sent_message import SentMessage

Render: TypeAlias = Callable[[], Screen | Awaitable[Screen]]

_MOST_NONCES = 5


@dataclass(frozen=True, slots=True)
class Policy:
    """The priorities of a live message's sends and edits, and the least time between its edits.

    An urgent edit that uses a tap's token does not wait at all.
    """

    gap: float = 0  # the least seconds between edits that have no token
    send: Priority = Priority.TABLE
    edit: Priority = Priority.TABLE
    edit_by_token: Priority = Priority.OPPONENTS_MOVE


class State(IntEnum):
    """The stages of a live message's life, in order. It never returns to an earlier one."""

    LIVE = auto()
    FINISHING = auto()  # it gets one last update, and then stays as it is
    REMOVING = auto()
    DONE = auto()


@dataclass(slots=True, eq=False)
class _Send:
    """A send that Discord has yet to confirm."""

    priority: Priority
    tries: int = 0  # once it has been tried, it may be posted without our knowing its id
    spent_nonces: int = 0  # how many were used by tries that were posted and then deleted
    is_failing: bool = False  # it was refused, or has failed twice

    @property
    def is_alert(self) -> bool:
        return self.priority is Priority.ALERT


class LiveMessage:
    """A message that is sent if it is missing, and edited whenever `render` returns something new.

    Its methods only note what is wanted. `_step` then makes the requests, in the background.
    """

    def __init__(
        self,
        key: str,
        destination: Destination,
        render: Render,
        policy: Policy,
        sent: SentMessage | None,
    ) -> None:
        self.key, self.destination, self._render, self._policy = key, destination, render, policy
        self.state, self.sent = State.LIVE, sent
        self.old_copies: list[SentMessage] = []  # still to be deleted
        self.on_progress: Listeners[LiveMessage] = Listeners()  # told after each step
        self._bot = destination.bot
        self._job = RetryingJob(self._bot.club.background, self._step)
        self._sends = [] if sent else [_Send(policy.send)]
        self._place_in_queue: asyncio.Future[None] | None = None
        self._writing = asyncio.Lock()
        # The rows of controls that were last written to Discord.
        self._rows: tuple[Row, ...] = sent.shown.rows if sent and sent.shown else ()
        self._taps = 0  # how many taps on the message are being handled
        self._is_urgent = self._uploads_limited = False

    @property
    def id(self) -> int | None:
        return self.sent.id if self.sent else None

    @property
    def must_be_sent(self) -> bool:
        return bool(self._sends)

    @property
    def is_failing_to_send(self) -> bool:
        return any(send.is_failing for send in self._sends)

    @property
    def can_edit_by_token(self) -> bool:
        """Whether a token or a tap's answer can edit the message, outside the global rate limit."""
        return bool(self._taps or (self.sent and self.sent.fresh_token))

    def show(self, render: Render, policy: Policy | None = None, urgent: bool = False) -> None:
        self._render, self._policy = render, policy or self._policy
        self.refresh(urgent)

    def refresh(self, urgent: bool = False) -> None:
        """Ask for the message to be updated. An `urgent` update skips the usual delay.

        It also does not wait behind the edits that show other people's moves.
        """
        self._is_urgent |= urgent
        if self._job.is_idle and not (urgent or self._sends):
            self._job.delay(self._bot.tuning.edit_delay)
        self._job.request(urgent)
        if urgent and self.can_edit_by_token and not self._sends:
            self._leave_queue()

    def resend(self, priority: Priority | None = None) -> None:
        """Send the message again, at the bottom of its channel, and delete the old copy."""
        # A send that has been tried may already be posted, so it cannot serve for this one.
        if not self._sends or self._sends[-1].tries:
            self._sends.append(_Send(self._policy.send))
        if priority is not None:
            self._sends[-1].priority = priority
        self._leave_queue()
        self.refresh(urgent=True)

    def cancel_resend(self) -> None:
        """Take back a `resend` that has not been tried yet, if the old copy still exists."""
        if self.sent and not self.sent.is_deleted and self._sends and not self._sends[-1].tries:
            self._sends.pop()
            self._leave_queue()
            self.refresh(urgent=True)

    def finish(self, last: Screen | None = None) -> None:
        """Update the message one last time, to `last` if that is given, and never again."""
        self.state = max(self.state, State.FINISHING)
        self.show((lambda: last) if last else self._render)

    def remove(self) -> None:
        self.state = max(self.state, State.REMOVING)
        self._leave_queue()
        self.refresh(urgent=True)

    def abandon(self) -> None:
        """Stop updating the message, without deleting it."""
        self.sent, self._sends = None, []
        self.remove()

    def mark_stale(self) -> None:
        """Force an edit, which is the only way to learn that the message was deleted unseen."""
        if self.sent:
            self.sent.shown = None
        self.refresh()

    def note_deleted(self) -> None:
        if self.sent:
            self.sent.is_deleted = True
        if self.state is State.LIVE and self.sent and self.sent.channel:
            self.resend()
        else:
            self.remove()

    @contextmanager
    def tapped(self) -> Iterator[None]:
        """Hold back edits while a tap is handled, since the tap's answer will show what changed."""
        self._taps += 1
        try:
            yield
        finally:
            self._taps -= 1
            self.refresh(urgent=True)

    async def answer(self, tap: Interaction) -> None:
        """Answer a tap on this message by updating it, and keep the tap's token for later edits."""
        # The message may have been sent again while the tap was being handled.
        sent = self.sent if tap.message and tap.message.id == self.id else None
        if sent is None or self._writing.locked():
            await acknowledge(tap)
        else:
            async with self._writing:
                with self._guarding_buttons(screen := await self._screen()):
                    await sent.edit_in_answer(screen, tap)
        if sent:
            sent.token = Token(tap, sent.id)

    async def _screen(self) -> Screen:
        rendered = self._render()
        screen = await rendered if inspect.isawaitable(rendered) else rendered
        if self._uploads_limited and screen.uploads:
            return screen.without_uploads(UPLOADS_LIMITED_NOTE)
        return screen

    def _guarding_buttons(self, screen: Screen) -> AbstractContextManager[None]:
        before, self._rows, user = self._rows, screen.rows, self.destination.user
        return self._bot.tap_guard.changing(user, before, screen.rows) if user else nullcontext()

    async def _step(self) -> None:
        is_urgent, self._is_urgent = self._is_urgent, False
        if self.state is State.DONE:
            return
        try:
            if self.destination.is_open(self.refresh):
                await self._bring_up_to_date(is_urgent)
            elif self.destination.is_gone or self.state is not State.LIVE:
                self.state = State.DONE
        except DISCORD_FAILURES as error:
            if not self._can_work_around(error):
                self._note_failure(is_for_good=not is_transient(error))
                raise
            self.refresh()
        finally:
            self.on_progress.notify(self)

    async def _bring_up_to_date(self, is_urgent: bool) -> None:
        is_removing = self.state is State.REMOVING
        # A send that has been tried is repeated even if the message is being removed, since its
        # nonce returns the id to delete.
        if self._sends and (self._sends[0].tries or not is_removing):
            await self._send(self._sends[0])
        elif self.sent and not is_removing:
            await self._edit(self.sent, is_urgent)
        if is_removing:
            self._replace_sent(None)
        while self.old_copies:
            # The lock lets any answer to a tap on the old copy be written first.
            async with self._writing:
                old = self.old_copies[-1]
            await old.delete(min(self._policy.send, Priority.TABLE))
            self.old_copies.pop()
        # A tap holds edits back, and its own answer may yet fail.
        has_more_to_do = self._sends or self._job.is_wanted or self._taps
        if is_removing or (self.state is State.FINISHING and not has_more_to_do):
            self.state = State.DONE

    def _replace_sent(self, sent: SentMessage | None) -> None:
        self.old_copies += [self.sent] if self.sent else []
        self.sent = sent

    async def _send(self, send: _Send) -> None:
        must_queue = self.destination.must_queue(send.is_alert)
        if must_queue and not (await self._wait_in_queue(send.priority) and send in self._sends):
            return
        is_retry, send.tries = send.tries > 0, send.tries + 1
        screen = await self._screen()
        if self.sent and not send.is_alert:
            # A message that is only moving down the channel notifies nobody again.
            screen = replace(screen, pings=(), role_pings=())
        spent = [send.spent_nonces] if send.spent_nonces else []
        nonce = self._bot.nonce(self.key, self.id, *spent)
        with self._guarding_buttons(screen):
            sent = await self.destination.send(screen, nonce, send.is_alert)
        self._replace_sent(sent)
        self._sends = [other for other in self._sends if other is not send]
        if is_retry or sent.shown is None:
            self.mark_stale()
        elif not sent.token:
            self._delay_next_edit(self._policy.gap)
        # A player's clock starts now, and not only once the old copy has been deleted.
        self.on_progress.notify(self)

    async def _edit(self, sent: SentMessage, is_urgent: bool) -> None:
        token = sent.fresh_token
        # An edit with no token takes a place in the global limit, so it queues only if something
        # has changed.
        if not token and not (sent.channel and await self._screen_if_changed(sent)):
            return
        # An edit that failed may have shown a player's turn, so its retry does not queue either.
        goes_at_once = token and (is_urgent or self._is_urgent or sent.shown is None)
        priority = self._policy.edit_by_token if token else self._policy.edit
        if not goes_at_once and not await self._wait_in_queue(priority):
            return
        async with self._writing:
            if not (screen := await self._screen_if_changed(sent)):
                return
            try:
                with self._guarding_buttons(screen):
                    await sent.edit(screen, token)
            except (discord.HTTPException, discord.RateLimited) as error:
                self._recover_from_edit(error, sent, token)
                return
        self._delay_next_edit(self._bot.tuning.token_gap if token else self._policy.gap)

    async def _screen_if_changed(self, sent: SentMessage) -> Screen | None:
        """The screen to show, or None if the message shows it already.

        It is also None while a tap is being handled, since the tap's answer will show the change.
        """
        screen = None if self._taps else await self._screen()
        return None if screen == sent.shown else screen

    def _leave_queue(self) -> None:
        """Give up this message's place in the send queue, because another request is now wanted."""
        if self._place_in_queue:
            self._place_in_queue.cancel()

    async def _wait_in_queue(self, priority: Priority) -> bool:
        """Wait for a turn to make a request. Return False if the place was given up meanwhile."""
        place = self._place_in_queue = self._bot.send_queue.wait(priority)
        if not place.done():
            await asyncio.wait([place])
        return not place.cancelled()

    def _delay_next_edit(self, seconds: float) -> None:
        if not self._is_urgent:
            self._job.delay(seconds)

    def _recover_from_edit(self, error: Exception, sent: SentMessage, token: Token | None) -> None:
        # Discord limits edits to messages over an hour old, and refuses them in archived threads.
        if isinstance(error, discord.RateLimited) or code_of(error) == THREAD_ARCHIVED:
            if self.state is State.LIVE:
                self.resend()
        elif code_of(error) == UNKNOWN_MESSAGE:
            self.note_deleted()
        elif token and not is_transient(error) and code_of(error) != UPLOADS_LIMITED:
            sent.token = None if sent.token is token else sent.token
            self.refresh()
        else:
            raise error

    def _can_work_around(self, error: BaseException) -> bool:
        """Adjust the next request to avoid this error, and return whether that was possible."""
        send = self._sends[0] if self._sends else None
        if code_of(error) == UPLOADS_LIMITED and not self._uploads_limited:
            self._uploads_limited = True
        elif code_of(error) == UNKNOWN_MESSAGE and send and send.spent_nonces < _MOST_NONCES:
            # An earlier try was posted under this nonce, and has been deleted.
            send.spent_nonces += 1
        else:
            return isinstance(error, discord.HTTPException) and self.destination.note_refusal(error)
        return True

    def _note_failure(self, is_for_good: bool) -> None:
        if self._sends:
            self._sends[0].is_failing = is_for_good or self._job.failures > 0
        if is_for_good and self.state is not State.LIVE:
            self.state = State.DONE
