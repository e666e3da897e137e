"""Interactions: a person's command, click or form, and the bot's answers to it."""

import asyncio
import secrets
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Self

from cachetools import TTLCache

from bot.demo import limits
from bot.demo.errors import ApiError
from bot.demo.messages import Message, with_ids
from bot.demo.models import Channel, User
from bot.demo.protocol import Flag, Json, Permission, snowflake
from bot.demo.routing import Upload
from bot.demo.world import World

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
STORED_INTERACTIONS = 50_000
# Unlike an ordinary message, one sent with a token mentions no roles unless it asks to.
DEFAULT_MENTIONS: Json = {"allowed_mentions": {"parse": ["users"]}}
DM_PERMISSIONS = Permission.EMBED_LINKS | Permission.ATTACH_FILES | Permission.MENTION_EVERYONE


class InteractionKind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL = 5


class Answer(IntEnum):
    MESSAGE = 4
    THINKING = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Unanswered(Exception):
    """The bot did not answer within three seconds, so the person saw "This interaction failed"."""


class InteractionWorld(World):
    """The stand-in's servers, channels and messages, and also its interactions, by token."""

    def __init__(self, token: str) -> None:
        super().__init__(token)
        self.interactions: TTLCache[str, Interaction] = TTLCache(STORED_INTERACTIONS, TOKEN_SECONDS)
        # Discord is reported to remove a message's files if an UPDATE answer has no `attachments`.
        self.update_drops_attachments = False


@dataclass(eq=False)
class Interaction:
    """A person's command, click or form. Awaiting it waits for the bot's first answer."""

    world: InteractionWorld = field(repr=False)
    kind: InteractionKind
    user: User
    channel: Channel = field(repr=False)
    data: Json
    source: Message | None = field(default=None, repr=False)
    command: str = ""
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)
    sent_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None
    answer: Answer | None = None
    original: Message | None = field(default=None, repr=False)
    posted: list[Message] = field(default_factory=list, repr=False)
    modal: Json | None = None
    choices: list[Json] = field(default_factory=list)
    _expired_early: bool = field(default=False, repr=False)
    _answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def age(self) -> float:
        return time.monotonic() - self.sent_at

    @property
    def expired(self) -> bool:
        return self._expired_early or self.age > TOKEN_SECONDS

    def expire(self) -> None:
        """Make this interaction's token expire now, as it would after 15 minutes."""
        self._expired_early = True

    @property
    def replies(self) -> list[Message]:
        """The messages that the bot has posted in answer to this interaction, with any edits.

        Deleted messages and the "thinking" message are left out.
        """
        messages = map(self.world.current, self.posted)
        return [each for each in messages if each and not each.flags & Flag.LOADING]

    async def reply(self, timeout: float = 10) -> Message:
        """Wait for the first message that the bot posts in answer to this interaction."""
        await self
        return (await self.world.until(lambda: self.replies, timeout))[0]

    def __await__(self) -> Generator[Any, None, Self]:
        return self._wait().__await__()

    async def _wait(self) -> Self:
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS - self.age):
                await self._answered.wait()
        if not self.answer:
            raise Unanswered(self.command or self.data.get("custom_id"))
        return self

    def send(self) -> Self:
        self.world.interactions[self.token] = self
        self.user.acted_at = self.sent_at
        self.world.emit("INTERACTION_CREATE", self._to_json(), self.channel.guild)
        return self

    def _common_json(self) -> Json:
        owner = self.channel.guild.id if self.channel.guild else 0
        owners = {"0": str(owner)}
        return {"id": str(self.id), "type": self.kind, "authorizing_integration_owners": owners}

    def _to_json(self) -> Json:
        channel, guild = self.channel, self.channel.guild
        bot_permissions = channel.permissions(self.world.bot) if guild else DM_PERMISSIONS
        payload: Json = self._common_json() | {
            "application_id": str(self.world.bot.id),
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(channel.id),
            "channel": channel.to_json(),
            "context": 0 if guild else 1,
            "locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": limits.FILE_BYTES,
            "app_permissions": f"{bot_permissions:d}",
        }
        if self.source:
            payload["message"] = self.source.to_json()
        if not guild:
            return payload | {"user": self.user.to_json()}
        held = {"permissions": str(channel.permissions(self.user))}
        return payload | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": guild.member_json(self.user) | held,
        }

    def allows(self, answer: int) -> bool:
        match answer:
            case Answer.CHOICES:
                return self.kind is InteractionKind.AUTOCOMPLETE
            case Answer.MODAL:
                return self.kind in (InteractionKind.COMMAND, InteractionKind.COMPONENT)
            case Answer.UPDATE | Answer.DEFERRED_UPDATE:
                return self.kind in (InteractionKind.COMPONENT, InteractionKind.MODAL)
        return (
            answer in (Answer.MESSAGE, Answer.THINKING)
            and self.kind is not InteractionKind.AUTOCOMPLETE
        )

    def accept(self, answer: Answer, data: Json, files: dict[str, Upload]) -> None:
        match answer:
            case Answer.MESSAGE:
                self.original = self.post(data, files)
            case Answer.THINKING:
                self.original = self.post({"flags": (data.get("flags") or 0) | Flag.LOADING}, {})
            case Answer.DEFERRED_UPDATE:
                if not self.source:
                    raise ApiError(10008)
                self.original = self.source
            case Answer.UPDATE:
                if self.world.update_drops_attachments:
                    data = {"attachments": []} | data
                self.original = self.edit(self._current(self.source), data, files)
            case Answer.CHOICES:
                limits.check_choices(data["choices"])
                self.choices = data["choices"]
            case Answer.MODAL:
                limits.check_modal(data)
                self.modal = data | {"components": with_ids(data["components"])}
        self.answer, self.answered_at = answer, time.monotonic()
        self._answered.set()
        self.world.changed()

    def post(self, body: Json, files: dict[str, Upload]) -> Message:
        interaction_metadata = self._common_json() | {"user": self.user.to_json()}
        if self.command and not self.answer:
            interaction_metadata["name"] = self.command
        only_for = self.user if (body.get("flags") or 0) & Flag.EPHEMERAL else None
        blank = Message(
            self.channel,
            self.world.bot,
            only_for=only_for,
            interaction_metadata=interaction_metadata,
            replies_to=self.source.id if self.source else None,
        )
        self.posted.append(self.world.post(blank, DEFAULT_MENTIONS | body, files))
        return self.posted[-1]

    def edit(self, message: Message, body: Json, files: dict[str, Upload]) -> Message:
        return self.world.edit(message, DEFAULT_MENTIONS | body, files)

    def _current(self, message: Message | None) -> Message:
        if found := message and self.world.current(message):
            return found
        raise ApiError(10008)

    def find_message(self, name: str) -> Message:
        """Find a message that this interaction's token may edit or delete.

        `name` is "@original", or the id of a message that answered this interaction.
        """
        if name == "@original":
            return self._current(self.original)
        own = [self.original, *self.posted]
        return self._current(next((each for each in own if each and str(each.id) == name), None))

    @property
    def placeholder(self) -> Message | None:
        """The "thinking" message of a deferred answer, until a follow-up or an edit replaces it."""
        message = self.original and self.world.current(self.original)
        return message if message and message.flags & Flag.LOADING else None
