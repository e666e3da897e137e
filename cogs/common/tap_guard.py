"""Tells which taps cannot have been meant for the button that they hit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

from cachetools import TTLCache
from discord import ActionRow, ComponentType, Interaction

from bot.club.core.timing import Clock
from cogs.common.replies import ResponseState, response_state
from cogs.common.screens import Button, Row

_MOST_REMEMBERED = 100_000


class GuardSeconds(NamedTuple):
    # How long a player needs to see a new button, or the answer to their tap.
    to_see: float = 0.7
    # For this long after a move, a tap on the same row or outside the hand is a repeat.
    after_move: float = 2
    # How long a player needs to follow buttons that another message has moved.
    after_shift: float = 1


class Verdict(Enum):
    MEANT = auto()
    REPEAT = auto()  # the second half of a double tap
    TOO_SOON = auto()  # the button has only just appeared


class _Shift(NamedTuple):
    """The arrival or deletion of a message, which moves the messages above it."""

    at: float
    is_deletion: bool


class _Tap(NamedTuple):
    id: int
    channel: int | None
    message: int
    button: str
    row: int  # counted from the bottom, where chat is anchored
    is_public: bool
    answer: ResponseState


def _tap_of(interaction: Interaction) -> _Tap | None:
    """The details of a tap on a button, or None for any other interaction."""
    data: Any = interaction.data
    if not interaction.message or data.get("component_type") != ComponentType.button.value:
        return None
    message, button = interaction.message, data["custom_id"]
    rows = (
        index
        for index, row in enumerate(reversed(message.components))
        if isinstance(row, ActionRow) and any(each.custom_id == button for each in row.children)
    )
    where = interaction.channel_id, message.id, button, next(rows, -1)
    is_public = bool(interaction.guild_id) and not message.flags.ephemeral
    return _Tap(interaction.id, *where, is_public, response_state(interaction))


def _is_second_half(first: _Tap, tap: _Tap) -> bool:
    """Whether `tap`, which came just after `first`, is the second half of a double tap."""
    if tap.channel != first.channel:
        return False
    # A reply or an announcement pushes the chat up, and what was lower comes under the thumb.
    is_lower = (tap.message, -tap.row) > (first.message, -first.row)
    if is_lower and first.answer.is_new_message:
        return True
    # Ids rise with time, so a greater one is of a message that came after the first tap.
    return tap.button == first.button or tap.message > first.id


def _repeats_move(move: _Tap, tap: _Tap) -> bool:
    # A hand's message shrinks when it is over, which brings other messages under the thumb.
    is_outside_hand = tap.is_public or tap.message < move.message
    return tap.channel == move.channel and (tap.row == move.row or is_outside_hand)


def _buttons(rows: tuple[Row, ...]) -> dict[str, str]:
    """Each button's id, mapped to its `stands_for` if it has one, and otherwise to the id again."""
    buttons = (each for row in rows for each in row if isinstance(each, Button))
    return {each.id: each.stands_for or each.id for each in buttons if each.id}


class TapGuard:
    def __init__(self, clock: Clock, seconds: GuardSeconds) -> None:
        self._clock, self._seconds, now = clock, seconds, clock.elapsed
        # Each user's latest tap, and their latest move with its time.
        self._latest = TTLCache[int, _Tap](_MOST_REMEMBERED, seconds.to_see, now)
        self._moves = TTLCache[int, tuple[float, _Tap]](_MOST_REMEMBERED, seconds.after_move, now)
        # The buttons that are being sent, and those that have just arrived, by user and id.
        self._appearing: Counter[tuple[int, str]] = Counter()
        self._new = TTLCache[tuple[int, str], None](_MOST_REMEMBERED, seconds.to_see, now)
        # By channel: when each message came or went.
        self._shifts = TTLCache[int, dict[int, _Shift]](_MOST_REMEMBERED, max(seconds), now)

    def judge(self, interaction: Interaction) -> Verdict:
        if (tap := _tap_of(interaction)) is None:
            return Verdict.MEANT
        user = interaction.user.id
        first, (_, move) = self._latest.get(user), self._moves.get(user, (0, None))
        if (move and _repeats_move(move, tap)) or (first and _is_second_half(first, tap)):
            return Verdict.REPEAT
        if (user, tap.button) in self._appearing or (user, tap.button) in self._new:
            return Verdict.TOO_SOON
        self._latest[user] = tap
        return Verdict.MEANT

    def note_move(self, interaction: Interaction) -> None:
        """Note that this tap has played a move, or chosen one in advance."""
        if tap := _tap_of(interaction):
            self._moves[interaction.user.id] = self._clock.elapsed(), tap

    def note_shift(self, channel: int, message: int, is_deletion: bool = False) -> None:
        """A message has come or gone, which moves every message above it."""
        now, shifts = self._clock.elapsed(), self._shifts.get(channel, {})
        recent = {id_: each for id_, each in shifts.items() if now - each.at < self._shifts.ttl}
        self._shifts[channel] = recent | {message: _Shift(now, is_deletion)}

    def _shifts_below(self, channel: int | None, message: int) -> list[_Shift]:
        return [each for id_, each in self._shifts.get(channel or 0, {}).items() if id_ > message]

    def has_just_shifted(self, tap: Interaction, by_deletion_only: bool = False) -> bool:
        """Whether the tapped message moved on screen too recently for the player to have noticed.

        With `by_deletion_only`, only a move that a deleted message caused counts.
        """
        shifts = self._shifts_below(tap.channel_id, tap.message.id) if tap.message else []
        since = self._clock.elapsed() - self._seconds.after_shift
        return any(each.at > since for each in shifts if each.is_deletion or not by_deletion_only)

    def may_repeat_move(self, tap: Interaction) -> bool:
        """Whether this tap may be a repeat of the tap with which the player has just acted.

        That is so if messages have moved on screen since then, because a second tap in the same
        place could have hit another row.
        """
        moved_at, move = self._moves.get(tap.user.id, (inf, None))
        # The tapped message may be a newer copy, which nothing has moved.
        shifts = self._shifts_below(tap.channel_id, move.message) if move else []
        return any(each.at >= moved_at for each in shifts)

    @contextmanager
    def changing(
        self, user: int, before: tuple[Row, ...], after: tuple[Row, ...]
    ) -> Iterator[None]:
        """Wrap a request that changes the buttons of one user's message.

        A tap on a new button is then too soon until the user has had time to see it.
        """
        known = set(_buttons(before).values())
        keys = Counter((user, id_) for id_, what in _buttons(after).items() if what not in known)
        self._appearing += keys
        try:
            yield
        finally:
            self._appearing -= keys
            self._new.update(dict.fromkeys(keys))
