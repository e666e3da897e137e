"""Messages. They are immutable: an edit makes a new value with the same id."""

import re
from dataclasses import dataclass, field, replace
from typing import Self

from bot.demo import limits
from bot.demo.emojis import EMOJI_MARKUP, custom_emojis
from bot.demo.errors import ApiError
from bot.demo.models import Channel, User
from bot.demo.protocol import Component, Flag, Json, Permission, snowflake, snowflake_time, walk

DEFAULT, THREAD_NOTICE, REPLY, COMMAND_ANSWER = 0, 18, 19, 20


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    size: int
    content_type: str
    url: str
    description: str | None = None
    width: int | None = None
    height: int | None = None

    def to_json(self) -> Json:
        return vars(self) | {"id": str(self.id), "proxy_url": self.url}


@dataclass(frozen=True, eq=False)
class Message:
    channel: Channel = field(repr=False)
    author: User = field(repr=False)
    id: int = field(default_factory=snowflake)
    version: int = 0
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list, repr=False)
    attachments: tuple[Attachment, ...] = field(default=(), repr=False)
    flags: int = 0
    only_for: User | None = None
    # The ids of the users and roles whose mentions were allowed; the server's id for @everyone.
    pings: frozenset[int] = frozenset()
    edited_at: str | None = None
    pinned: bool = False
    interaction_metadata: Json | None = field(default=None, repr=False)
    replies_to: int | None = None  # the id of a message in the same channel
    is_thread_notice: bool = False

    @property
    def controls(self) -> list[Json]:
        """The message's buttons and menus, other than link buttons."""
        return [each for each in walk(self.components) if each.get("custom_id")]

    @property
    def labels(self) -> list[str]:
        """The labels of the buttons that can be pressed."""
        return [
            each.get("label") or ""
            for each in self.controls
            if each["type"] == Component.BUTTON and not each.get("disabled")
        ]

    @property
    def text(self) -> str:
        """All the text in the message: its content, its embeds and its pictures' alt text."""
        parts = [self.content]
        for embed in self.embeds:
            parts += limits.embed_texts(embed)
        parts += [each["content"] for each in walk(self.components) if "content" in each]
        parts += [each.description or "" for each in self.attachments]
        return "\n".join(filter(None, parts))

    @property
    def readable_text(self) -> str:
        """The message's `text`, with each custom emoji written as `:name:`."""
        return EMOJI_MARKUP.sub(r"\1", self.text)

    def mentions(self, user: User) -> bool:
        """Whether the message pings the user: by name, by one of their roles, or by @everyone."""
        guild = self.channel.guild
        roles = [guild.id, *(role.id for role in guild.members.get(user, ()))] if guild else []
        return not self.pings.isdisjoint([user.id, *roles])

    def users_to_notify(self) -> list[User]:
        """The users whom this message notifies: a DM's recipient, or whoever is mentioned."""
        channel = self.channel
        if self.flags & (Flag.SILENT | Flag.EPHEMERAL):
            return []
        if channel.recipient:
            return [channel.recipient] if self.author.bot else []
        members = channel.guild.members if channel.guild and self.pings else ()
        return [
            user
            for user in members
            if user is not self.author and self.mentions(user) and channel.allows_chat(user)
        ]

    def control(self, name: str) -> Json | None:
        """Find an enabled button or menu by custom id, or how its label or placeholder starts."""
        usable = [each for each in self.controls if not each.get("disabled")]
        exact = [each for each in usable if name in (each["custom_id"], each.get("label"))]
        close = [
            each
            for each in usable
            if (each.get("label") or each.get("placeholder") or "").startswith(name)
        ]
        return next(iter(exact + close), None)

    def updated(self, body: Json, attachments: tuple[Attachment, ...]) -> Self:
        """A copy of the message with the fields in a request's `body`, and these attachments.

        An `ApiError` is raised if the result breaks Discord's limits.
        """
        content = (body.get("content", self.content) or "").strip()
        message = replace(
            self,
            content=content,
            embeds=body.get("embeds", self.embeds) or [],
            components=with_ids(body.get("components", self.components) or []),
            attachments=attachments,
            pings=self._pings(content, body) if "content" in body else self.pings,
        )
        limits.check_message(content, message.embeds, message.components, self.flags)
        filled = content or message.embeds or message.components or attachments
        if not filled and not self.flags & Flag.LOADING:
            raise ApiError(50006)
        return message

    def _pings(self, content: str, body: Json) -> frozenset[int]:
        allowed = body.get("allowed_mentions")
        if allowed is None:
            allowed = {"parse": ["users", "roles", "everyone"]}
        parsed = allowed.get("parse") or ()
        pings: set[int] = set()
        for kind, pattern in ("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>"):
            listed = {int(each) for each in allowed.get(kind) or ()}
            limits.at_most(f"allowed_mentions.{kind}", listed, 0 if kind in parsed else 100)
            named = set(map(int, re.findall(pattern, content)))
            pings |= named if kind in parsed else named & listed
        if guild := self.channel.guild:
            if not self.channel.permissions(self.author) & Permission.MENTION_EVERYONE:
                pings -= {role.id for role in guild.roles.values() if not role.mentionable}
            elif "everyone" in parsed and re.search("@everyone|@here", content):
                pings.add(guild.id)
        return frozenset(pings)

    @property
    def _type(self) -> int:
        if self.is_thread_notice:
            return THREAD_NOTICE
        if self.interaction_metadata and "name" in self.interaction_metadata:
            return COMMAND_ANSWER
        return REPLY if self.replies_to else DEFAULT

    def to_json(self) -> Json:
        guild = self.channel.guild
        people = guild.members if guild and self.pings else ()
        files = {f"attachment://{each.filename}": each for each in self.attachments}
        embeds = [{"type": "rich", **embed} for embed in self.embeds]
        embedded = set()
        for embed in embeds:
            for slot in "image", "thumbnail":
                if shown := files.get((embed.get(slot) or {}).get("url", "")):
                    embed[slot] = {"url": shown.url, "description": shown.description}
                    embedded.add(shown)
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": self._type,
            "author": self.author.to_json(),
            "content": self.content,
            "embeds": embeds,
            "components": self.components,
            "attachments": [each.to_json() for each in self.attachments if each not in embedded],
            "flags": int(self.flags),
            "timestamp": snowflake_time(self.id),
            "edited_timestamp": self.edited_at,
            "mentions": [user.to_json() for user in people if user.id in self.pings],
            "mention_roles": [str(each) for each in self.pings if guild and each in guild.roles],
            "mention_everyone": bool(guild and guild.id in self.pings),
            "pinned": self.pinned,
            "tts": False,
        }
        if self.interaction_metadata:
            application = str(self.author.id)
            payload |= {"webhook_id": application, "application_id": application}
            payload["interaction_metadata"] = self.interaction_metadata
        if self.replies_to:
            reference = {"message_id": str(self.replies_to), "channel_id": str(self.channel.id)}
            payload["message_reference"] = {"type": 0, **reference, **self.channel.guild_id_field}
        return payload


def with_ids(components: list[Json]) -> list[Json]:
    """Give each component an id, and make emoji ids strings, as Discord does."""
    for number, component in enumerate(walk(components), start=1):
        component.setdefault("id", number)
        for emoji in custom_emojis(component):
            emoji["id"] = str(emoji["id"])
    return components
