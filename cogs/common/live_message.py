"""One message that is made from state and kept up to date."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from typing import TypeAlias

import discord
from discord import Interaction

from cogs.common.client import Client
from cogs.common.destinations import Destination, Sent
from cogs.common.failures import (
    DISCORD_FAILURES,
    THREAD_ARCHIVED,
    UNKNOWN_MESSAGE,
    UPLOADS_LIMITED,
    is_transient,
)
from cogs.common.rate_limiter import Priority
from cogs.common.replies import Token, acknowledge, edit_clicked, is_fresh
from cogs.common.retrying import RetryingJob
from cogs.common.screens import UPLOADS_LIMITED_NOTE, Row, Screen

Render: TypeAlias = Callable[[], Screen | Awaitable[Screen]]


async def _is_reached(place: asyncio.Future[None]) -> bool:
    """False if the place is given up, because something more urgent has come up meanwhile."""
    if not place.done():
        await asyncio.wait([place])
    return not place.cancelled()


class LiveMessage:
    """Sends the message if it is missing, and edits it when `render` returns something new."""

    def __init__(
        self, bot: Client, key: str, destination: Destination, render: Render, sent: Sent | None
    ) -> None:
        self.key, self.destination, self.render, self.sent = key, destination, render, sent
        # For requests that count against the global limit. Edits by a token do not.
        self.send_priority = self.edit_priority = Priority.TABLE
        self.gap = 0.0  # the least seconds between such edits
        self.yields_for = 0.0  # seconds for which a busy bot may put later edits of others first
        self.mentions_again = False  # whether sending it again notifies those that it mentions
        self.on_progress: Callable[[], object] = lambda: None  # after each step, also a failed one
        self.has_failed = False  # the latest send failed for good, or on a retry
        self.is_done = False
        self.on_old_copies_deleted: Callable[[], object] = lambda: None
        self._bot = bot
        self._job = RetryingJob(bot.club.background, self._step)
        self._writing = asyncio.Lock()  # one write at a time
        self._sends_wanted, self._sends_made = int(sent is None), 0
        self._unconfirmed_send: int | None = None  # a send that failed but may have been posted
        self._rejected_nonces = 0
        self._to_delete: list[Sent] = []
        self._rows: tuple[Row, ...] = sent.shown.rows if sent and sent.shown else ()  # last written
        self._place_in_queue: asyncio.Future[None] | None = None
        self._place_in_limiter: asyncio.Future[None] | None = None
        self._taps = 0
        self._is_urgent = False  # something urgent has come up since the latest step began
        self._finishing = self._removing = self._is_deleted = self._uploads_limited = False

    @property
    def id(self) -> int | None:
        return self.sent.id if self.sent else None

    @property
    def must_be_sent(self) -> bool:
        return self._sends_made < self._sends_wanted

    @property
    def token(self) -> Token | None:
        token = self.sent.token if self.sent else None
        return token if token and is_fresh(token.interaction, self._bot.club.clock.now()) else None

    @property
    def can_edit_by_token(self) -> bool:
        """Whether a token or a tap's answer can edit it, outside the global rate limit."""
        return bool(self.token or self._taps)

    def refresh(self, urgent: bool = False) -> None:
        self._is_urgent |= urgent
        if self._job.is_idle and not (urgent or self.must_be_sent):
            self._job.rest(self._bot.tuning.edit_delay)
        self._job.request(urgent)
        if self._place_in_queue and urgent:
            self._place_in_queue.cancel()
        if self._place_in_limiter and (self.token or self.must_be_sent or self._removing):
            self._place_in_limiter.cancel()

    def resend(self) -> None:
        """Send it again, at the bottom of its channel, and delete the old one."""
        self._sends_wanted += 1
        self.refresh(urgent=True)

    def cancel_resend(self) -> None:
        if self.sent and not self._is_deleted and self._unconfirmed_send is None:
            self._sends_wanted = self._sends_made

    def finish(self, last: Screen | None = None) -> None:
        """Bring it up to date one last time, and leave it there."""
        if last:
            self.render = lambda: last
        self._finishing = True
        self.refresh()

    def remove(self) -> None:
        self._removing = True
        self.refresh(urgent=True)

    def abandon(self) -> None:
        """Stop updating the message, without deleting it."""
        self.sent, self._unconfirmed_send = None, None
        self.remove()

    def mark_stale(self) -> None:
        """Force an edit, which is the only way to learn that the message was deleted unseen."""
        if self.sent:
            self.sent.shown = None
        self.refresh()

    def note_deleted(self) -> None:
        self._is_deleted = True
        is_ephemeral = self.sent and not self.sent.channel
        if self._finishing or is_ephemeral:
            self.remove()
        else:
            self.resend()

    @contextmanager
    def tapped(self) -> Iterator[None]:
        """Hold back edits, since the tap's own answer is about to show what changed."""
        self._taps += 1
        try:
            yield
        finally:
            self._taps -= 1
            self.refresh(urgent=True)

    async def answer(self, tap: Interaction) -> None:
        """Show the present state in answer to a tap on this message, whose token then edits it."""
        # It may have been sent again while the tap was being handled.
        sent = self.sent if tap.message and tap.message.id == self.id else None
        if sent is None or self._writing.locked():
            await acknowledge(tap)
        else:
            async with self._writing:
                await self._answer(tap, sent)
        if sent:
            sent.token = Token(tap, sent.id)

    async def _answer(self, tap: Interaction, sent: Sent) -> None:
        screen, shown, sent.shown = await self._screen(), sent.shown, None
        if not shown or shown.uploads != screen.uploads:
            # The old picture would mislead, and the new one follows in an edit.
            screen, sent.attachments = screen.without_uploads(), ()
        try:
            with self._changing_buttons(screen):
                await edit_clicked(tap, screen.without_uploads(), sent.attachments)
            sent.shown = screen
        except discord.HTTPException as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            await acknowledge(tap)

    async def _screen(self) -> Screen:
        rendered = self.render()
        screen = await rendered if inspect.isawaitable(rendered) else rendered
        if self._uploads_limited and screen.uploads:
            return screen.without_uploads(UPLOADS_LIMITED_NOTE)
        return screen

    def _changing_buttons(self, screen: Screen) -> AbstractContextManager[None]:
        before, self._rows, user = self._rows, screen.rows, self.destination.user
        return self._bot.tap_guard.changing(user, before, screen.rows) if user else nullcontext()

    async def _step(self) -> None:
        is_urgent, self._is_urgent = self._is_urgent, False
        try:
            if self.destination.is_open(self.refresh):
                await self._bring_up_to_date(is_urgent)
            elif self.destination.is_gone or self._finishing or self._removing:
                self.is_done = True
        except DISCORD_FAILURES as error:
            if not self._can_work_around(error):
                self.has_failed = self.must_be_sent and (
                    self._job.failures > 0 or not is_transient(error)
                )
                self.is_done = not is_transient(error) and (self._finishing or self._removing)
                raise
            self.refresh()
        finally:
            if not self._to_delete or self.is_done:
                self.on_old_copies_deleted()
            self.on_progress()
            if self.is_done:
                self._drop_callbacks()

    def _drop_callbacks(self) -> None:
        """They refer back to this object, which only a rare full collection could then free."""
        self.on_progress = self.on_old_copies_deleted = lambda: None
        self._job.end()

    def _can_work_around(self, error: BaseException) -> bool:
        if not isinstance(error, discord.HTTPException):
            return False
        if error.code == UPLOADS_LIMITED and not self._uploads_limited:
            self._uploads_limited = True
        elif error.code == UNKNOWN_MESSAGE and self._rejected_nonces < 5:
            # An earlier try was posted under this nonce, and has been deleted.
            self._rejected_nonces += 1
        else:
            return self.destination.note_refusal(error)
        return True

    async def _bring_up_to_date(self, is_urgent: bool) -> None:
        finishing, removing = self._finishing, self._removing
        # A send with no answer may have been posted: the same nonce returns its id to delete.
        if self.must_be_sent and (not removing or self._unconfirmed_send is not None):
            await self._send()
        elif not removing:
            await self._edit(is_urgent)
        if removing and self.sent:
            self._to_delete += [] if self._is_deleted else [self.sent]
            self.sent = None
        while self._to_delete:
            async with self._writing:
                old = self._to_delete[-1]  # once any answer to a tap on it has been written
            await self._delete(old)
            self._to_delete.pop()
        # A tap holds edits back, and its own answer may yet fail.
        has_more_to_do = self.must_be_sent or self._job.is_wanted or self._taps > 0
        self.is_done = removing or (finishing and not has_more_to_do)

    async def _send(self) -> None:
        is_retry = self._unconfirmed_send is not None
        retries = [self._rejected_nonces] if self._rejected_nonces else []
        nonce = self._bot.nonce(self.key, self.id, *retries)
        with ExitStack() as during_request:

            async def render() -> Screen:
                if self._unconfirmed_send is None:
                    self._unconfirmed_send = self._sends_wanted
                screen = await self._screen()
                if self.sent and not self.mentions_again:
                    screen = replace(screen, pings=(), role_pings=())
                during_request.enter_context(self._changing_buttons(screen))
                return screen

            sent = await self.destination.send(render, nonce, self.send_priority)
        if self.sent and not self._is_deleted:
            self._to_delete.append(self.sent)
        self.sent, self._is_deleted, self.has_failed = sent, False, False
        self._sends_made, self._unconfirmed_send = self._unconfirmed_send or 0, None
        self._rejected_nonces = 0
        if is_retry or sent.shown is None:
            self.mark_stale()
        elif not self.must_be_sent and not sent.token:
            self._rest(self.gap)
        self.on_progress()

    async def _needs_edit(self, sent: Sent) -> bool:
        return not self._taps and sent.shown != await self._screen()

    async def _edit(self, is_urgent: bool) -> None:
        sent, token = self.sent, self.token
        if not sent or not (token or sent.channel) or not await self._needs_edit(sent):
            return
        # If we cannot be sure what it shows, the edit that failed may have been a prompt.
        may_wait = not (is_urgent or self._is_urgent or (token and sent.shown is None))
        if may_wait and not await self._wait_in_queue(by_token=bool(token)):
            return
        if not token and not await self._wait_for_rate_limit():
            return
        async with self._writing:
            if not await self._needs_edit(sent):
                return
            screen, shown, sent.shown = await self._screen(), sent.shown, None
            try:
                with self._changing_buttons(screen):
                    edit = token.edit if token else self._edit_as_bot
                    sent.attachments = (await edit(screen, shown)).attachments
            except (discord.HTTPException, discord.RateLimited) as error:
                self._note_failed_edit(error, sent, token)
                return
            sent.shown = screen
        self._rest(self._bot.tuning.token_gap if token else self.gap)

    def _rest(self, seconds: float) -> None:
        if not self._is_urgent:
            self._job.rest(seconds)

    async def _wait_in_queue(self, by_token: bool) -> bool:
        # Tidying waits in the rate limiter instead, where it holds up no table's picture.
        if not by_token and self.edit_priority is Priority.TIDYING:
            return True
        queue = self._bot.token_edits if by_token else self._bot.channel_edits
        self._place_in_queue = queue.reserve(self.yields_for)
        return await _is_reached(self._place_in_queue)

    async def _wait_for_rate_limit(self) -> bool:
        self._place_in_limiter = self._bot.rate_limiter.reserve(self.edit_priority)
        return await _is_reached(self._place_in_limiter)

    async def _edit_as_bot(self, screen: Screen, shown: Screen | None) -> discord.Message:
        assert self.sent and self.sent.channel
        channel = self._bot.get_partial_messageable(self.sent.channel)
        changes = await screen.to_edit(self._bot, shown)
        return await channel.get_partial_message(self.sent.id).edit(**changes)

    def _note_failed_edit(
        self, error: discord.HTTPException | discord.RateLimited, sent: Sent, token: Token | None
    ) -> None:
        # Discord limits edits to messages over an hour old, and refuses them in archived threads.
        if isinstance(error, discord.RateLimited) or error.code == THREAD_ARCHIVED:
            if not self._finishing:
                self.resend()
        elif error.code == UNKNOWN_MESSAGE:
            self.note_deleted()
        elif token and not is_transient(error) and error.code != UPLOADS_LIMITED:
            sent.token = None if sent.token is token else sent.token
            self.refresh()
        else:
            raise error

    async def _delete(self, sent: Sent) -> None:
        if sent.token and is_fresh(sent.token.interaction, self._bot.club.clock.now()):
            with suppress(*DISCORD_FAILURES):
                await sent.token.delete()
                return
        if sent.channel:
            await self._bot.rate_limiter.wait(min(self.send_priority, Priority.TABLE))
            try:
                channel = self._bot.get_partial_messageable(sent.channel)
                await channel.get_partial_message(sent.id).delete()
            except discord.HTTPException as error:
                if is_transient(error):
                    raise
