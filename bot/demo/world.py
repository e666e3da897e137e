"""The stand-in's servers, channels, messages and files, and the events sent when they change."""

import asyncio
import math
import mimetypes
import re
import struct
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from cachetools import FIFOCache, TTLCache

from bot.demo import limits
from bot.demo.emojis import Emoji, custom_emojis
from bot.demo.errors import ApiError
from bot.demo.gateway import Gateway
from bot.demo.messages import Attachment, Message
from bot.demo.models import DM, TEXT, VOICE, Channel, Guild, Role, User
from bot.demo.protocol import Flag, Intent, Json, Permission, now, snowflake, walk
from bot.demo.quarantine import Quarantine
from bot.demo.routing import Upload

T = TypeVar("T")

NONCE_SECONDS = 2 * 60
STORED_NOTIFICATIONS = 200
STORED_FILE_BYTES = 64 * 1024 * 1024

EVERYONE_PERMISSIONS = (
    Permission.VIEW_CHANNEL
    | Permission.SEND_MESSAGES
    | Permission.READ_MESSAGE_HISTORY
    | Permission.SEND_MESSAGES_IN_THREADS
    | Permission.CONNECT
    | Permission.USE_APPLICATION_COMMANDS
)
BOT_PERMISSIONS = (
    Permission.EMBED_LINKS
    | Permission.ATTACH_FILES
    | Permission.CREATE_PUBLIC_THREADS
    | Permission.CREATE_EVENTS
)


class World:
    # A channel forgets its oldest messages once it has more than this many.
    messages_a_channel = 200

    def __init__(self, token: str) -> None:
        self.token = token
        self.url = ""
        self.bot = User("tripledraw", bot=True)
        self.interactions_url: str | None = None
        self.quarantine = Quarantine()
        # Discord is reported to announce a thread that has no starting message in its channel.
        self.announces_threads = False
        self.users: dict[int, User] = {self.bot.id: self.bot}
        self.owner = User("Owner", id=1 << 22)
        # If there are any, the application belongs to a team of the owner and these people.
        self.teammates: list[User] = []
        self.description = ""
        self.icon: bytes | None = None
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.history: dict[Channel, dict[int, Message]] = {}
        self.commands: list[Json] = []
        self.emojis: dict[int, Emoji] = {}
        # The messages that notified each user, as they were when sent, oldest first.
        self.notifications: defaultdict[User, deque[Message]] = defaultdict(
            lambda: deque(maxlen=STORED_NOTIFICATIONS)
        )
        self.nonces: TTLCache[str, Message] = TTLCache(math.inf, NONCE_SECONDS)
        self.files: FIFOCache[int, bytes] = FIFOCache(STORED_FILE_BYTES, getsizeof=len)
        self.gateway = Gateway(token, self.bot, self.guilds, self.changed)
        # Each is called with "CREATE", "UPDATE" or "DELETE", and the message.
        self.listeners: list[Callable[[str, Message], None]] = []
        self._dms: dict[User, Channel] = {}
        self._change = asyncio.Event()

    @property
    def dms_barred(self) -> bool:
        """Whether Discord's anti-spam quarantine keeps the bot from sending a DM to anyone new."""
        return self.quarantine.is_active

    @dms_barred.setter
    def dms_barred(self, barred: bool) -> None:
        self.quarantine.is_active = barred

    def changed(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    async def until(self, condition: Callable[[], T | None], timeout: float | None = 10) -> T:
        """Wait until `condition` returns a true value, and return that value.

        It is checked again whenever anything in the stand-in changes.
        """
        async with asyncio.timeout(timeout):
            while not (found := condition()):
                await self._change.wait()
        return found

    def emit(self, event: str, data: Json, guild: Guild | None, intent: int = 0) -> None:
        if not guild or self.bot in guild.members:
            self.gateway.dispatch(event, data, guild, intent)
        self.changed()

    def add_guild(self, name: str) -> Guild:
        guild = Guild(name)
        everyone = Role("@everyone", EVERYONE_PERMISSIONS, guild.id, mentionable=False)
        own = Role(self.bot.name, BOT_PERMISSIONS, mentionable=False)
        guild.roles = {everyone.id: everyone, own.id: own}
        guild.members[self.bot] = [own]
        self.guilds[guild.id] = guild
        self.emit("GUILD_CREATE", guild.guild_create_json(self.bot), guild, Intent.GUILDS)
        return guild

    def add_role(self, guild: Guild, name: str, permissions: int = 0) -> Role:
        role = Role(name, permissions)
        guild.roles[role.id] = role
        data = {"guild_id": str(guild.id), "role": role.to_json()}
        self.emit("GUILD_ROLE_CREATE", data, guild, Intent.GUILDS)
        return role

    def add_channel(self, guild: Guild, name: str, *, voice: bool = False) -> Channel:
        return self.open_channel(Channel(name, VOICE if voice else TEXT, guild=guild))

    def dm(self, user: User) -> Channel:
        if user not in self._dms:
            self._dms[user] = self.open_channel(Channel(user.name, DM, recipient=user))
        return self._dms[user]

    def open_channel(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        self.history[channel] = {}
        if channel.guild:
            channel.guild.channels[channel.id] = channel
            self.emit_channel(channel, "CREATE")
        return channel

    def emit_channel(self, channel: Channel, change: str = "UPDATE") -> None:
        """Tell the bot of a change to a channel or thread."""
        event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
        fresh = {"newly_created": True} if event == "THREAD_CREATE" else {}
        self.emit(event, channel.gateway_json(self.bot) | fresh, channel.guild, Intent.GUILDS)

    def delete_channel(self, channel: Channel) -> None:
        assert channel.guild
        for each in list(channel.guild.channels.values()):
            if channel in (each, each.parent):
                del self.channels[each.id], self.history[each], channel.guild.channels[each.id]
        self.emit_channel(channel, "DELETE")

    def archive(self, thread: Channel, archived: bool = True) -> None:
        thread.archived = archived
        self.emit_channel(thread)

    def current(self, message: Message) -> Message | None:
        """Give a message as it is now, or None if it is gone."""
        return self.history.get(message.channel, {}).get(message.id)

    def original_was_deleted(self, message: Message) -> bool:
        """Whether the message replies to one that has since been deleted.

        Discord's app heads such a reply with "Original message was deleted".
        """
        history = self.history.get(message.channel, {})
        return message.replies_to is not None and message.replies_to not in history

    def post(self, blank: Message, body: Json, files: dict[str, Upload]) -> Message:
        channel = blank.channel
        if channel not in self.history:
            raise ApiError(10003)
        flags = blank.flags | (body.get("flags") or 0)
        if not blank.only_for:
            flags &= ~Flag.EPHEMERAL.value
        self._check_emojis(body)
        message = replace(blank, flags=flags).updated(body, self._attach(blank, body, files))
        if channel.locked and not message.only_for:
            raise ApiError(160005)
        if channel.archived and not message.only_for:
            self.archive(channel, False)
        for user in message.users_to_notify():
            self.notifications[user].append(message)
        self.record("CREATE", message)
        history = self.history[channel]
        if len(history) > self.messages_a_channel:
            del history[next(iter(history))]
        return message

    def edit(self, old: Message, body: Json, files: dict[str, Upload]) -> Message:
        if (old.channel.archived or old.channel.locked) and not old.only_for:
            raise ApiError(50083 if old.channel.archived else 160005)
        flags = old.flags & ~Flag.LOADING.value | (body.get("flags") or 0) & Flag.COMPONENTS_V2
        edited_at = None if old.flags & Flag.LOADING else now()
        draft = replace(old, flags=flags, version=old.version + 1, edited_at=edited_at)
        self._check_emojis(body)
        message = draft.updated(body, self._attach(old, body, files))
        self.record("UPDATE", message)
        return message

    def delete(self, message: Message) -> None:
        self.record("DELETE", message)

    def record(self, change: str, message: Message) -> None:
        channel = message.channel
        # Private replies reach a bot as though they were DMs.
        guild = None if message.only_for else channel.guild
        if change == "DELETE":
            del self.history[channel][message.id]
        else:
            self.history[channel][message.id] = message
        intent = Intent.GUILD_MESSAGES if guild else Intent.DIRECT_MESSAGES
        if self.gateway.has_intent(intent) and channel.allows_chat(self.bot):
            self.emit(f"MESSAGE_{change}", self._event_json(change, message, guild), guild, intent)
        for listener in self.listeners:
            listener(change, message)
        self.changed()

    def _event_json(self, change: str, message: Message, guild: Guild | None) -> Json:
        where = message.channel.guild_id_field if guild else {}
        if change == "DELETE":
            return {"id": str(message.id), "channel_id": str(message.channel.id), **where}
        data = message.to_json() | where
        if guild and not message.author.bot and self.bot.id not in message.pings:
            data |= {"content": "", "attachments": []}
        if guild:
            data["member"] = guild.member_json(message.author)
        return data

    def _check_emojis(self, body: Json) -> None:
        """Refuse a button or menu option with a custom emoji that the application lacks."""
        for component in walk(body.get("components") or []):
            for emoji in custom_emojis(component):
                limits.require(int(emoji["id"]) in self.emojis, "emoji.id: Invalid emoji")

    def _attach(self, old: Message, body: Json, files: dict[str, Upload]) -> tuple[Attachment, ...]:
        """The files that a message has after this request.

        If the request lists attachments, only the old ones on that list are kept.
        """
        if files and old.channel.guild and old.channel.guild.uploads_limited:
            raise ApiError(400001)
        listed = {str(each["id"]): each for each in body.get("attachments") or ()}
        kept = [a for a in old.attachments if "attachments" not in body or str(a.id) in listed]
        known = {str(each.id) for each in kept} | files.keys()
        limits.require(listed.keys() <= known, "attachments: Attachment data not found.")
        limits.at_most("attachments", [*kept, *files], 10)
        for index, upload in files.items():
            kept.append(self.store_file(upload, listed.get(index, {}).get("description")))
        return tuple(kept)

    def store_file(self, upload: Upload, description: str | None = None) -> Attachment:
        limits.at_most("attachment.description", description, 1024)
        if len(upload.data) > limits.FILE_BYTES:
            raise ApiError(40005)
        number, name = snowflake(), re.sub(r"[^\w.-]", "_", upload.filename, flags=re.ASCII)
        self.files[number] = upload.data
        url = f"{self.url}/attachments/{number}/{name}"
        size, dimensions = len(upload.data), png_dimensions(upload.data)
        return Attachment(number, name, size, content_type(name), url, description, *dimensions)


def content_type(filename: str) -> str:
    return mimetypes.guess_type(filename)[0] or "application/octet-stream"


def png_dimensions(data: bytes) -> tuple[int | None, int | None]:
    """A PNG's width and height in pixels, or two Nones for any other file.

    The demo's page uses them to keep room for the picture while it loads.
    """
    if data.startswith(b"\x89PNG") and len(data) >= 24:
        return struct.unpack_from(">II", data, 16)
    return None, None
