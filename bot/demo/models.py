"""Users, roles, servers and channels, and how permissions are worked out."""

import math
from dataclasses import dataclass, field

from bot.demo.protocol import EVERY_PERMISSION, Json, Permission, now, snowflake, snowflake_time

TEXT, DM, VOICE, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 2, 11, 12
OBFUSCATED_FLAG, OBFUSCATED_NAME = 1 << 17, "___hidden___"


@dataclass(eq=False)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False
    accepts_dms: bool = True
    avatar: str | None = None
    # The time of their latest command, tap or message, by `time.monotonic`.
    acted_at: float = -math.inf

    @property
    def username(self) -> str:
        return self.name if self.bot else f"user{self.id % 100_000}"

    def to_json(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.username,
            "global_name": None if self.bot else self.name,
            "discriminator": "0001" if self.bot else "0",
            "avatar": self.avatar,
            "bot": self.bot,
            "public_flags": 0,
        }


@dataclass(eq=False)
class Role:
    name: str
    permissions: int = 0
    id: int = field(default_factory=snowflake)
    mentionable: bool = True

    def to_json(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(int(self.permissions)),
            "position": 0 if self.name == "@everyone" else 1,
            "mentionable": self.mentionable,
        }


@dataclass(eq=False)
class Guild:
    name: str
    id: int = field(default_factory=snowflake)
    owner_id: int = field(default_factory=snowflake)
    roles: dict[int, Role] = field(default_factory=dict, repr=False)
    members: dict[User, list[Role]] = field(default_factory=dict, repr=False)
    channels: dict[int, "Channel"] = field(default_factory=dict, repr=False)
    events: dict[int, Json] = field(default_factory=dict, repr=False)
    # Discord can stop all file uploads in a server.
    uploads_limited: bool = False

    def permissions(self, user: User) -> int:
        if user not in self.members:
            return 0
        held = int(self.roles[self.id].permissions)
        for role in self.members[user]:
            held |= int(role.permissions)
        is_admin = held & Permission.ADMINISTRATOR or user.id == self.owner_id
        return EVERY_PERMISSION if is_admin else held

    def member_json(self, user: User) -> Json:
        return {
            "user": user.to_json(),
            "roles": [str(role.id) for role in self.members.get(user, ())],
            "joined_at": snowflake_time(user.id),
            "nick": None,
            "flags": 0,
            "deaf": False,
            "mute": False,
        }

    def active_threads(self) -> list["Channel"]:
        return [each for each in self.channels.values() if each.parent and not each.archived]

    def to_json(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "icon": None,
            "owner_id": str(self.owner_id),
            "roles": [role.to_json() for role in self.roles.values()],
            "emojis": [],
            "features": [],
            "preferred_locale": "en-US",
        }

    def guild_create_json(self, bot: User) -> Json:
        """The server as a GUILD_CREATE event gives it, with only the bot listed as a member."""
        return self.to_json() | {
            "member_count": len(self.members),
            "members": [self.member_json(bot)],
            "channels": [
                each.gateway_json(bot) for each in self.channels.values() if not each.parent
            ],
            "threads": [thread.to_json() for thread in self.active_threads()],
            "guild_scheduled_events": list(self.events.values()),
        }


@dataclass(eq=False)
class Channel:
    """A text or voice channel, a thread (which has a parent) or a DM (which has a recipient)."""

    name: str
    type: int = TEXT
    id: int = field(default_factory=snowflake)
    guild: Guild | None = None
    recipient: User | None = None
    parent: "Channel | None" = None
    owner_id: int = 0
    archived: bool = False
    locked: bool = False
    archive_minutes: int = 1440
    # The permissions that are allowed and denied here, by the id of a role or a member.
    overwrites: dict[int, tuple[int, int]] = field(default_factory=dict)

    def permissions(self, user: User) -> int:
        if self.parent:
            return self.parent.permissions(user)
        if not self.guild:
            return EVERY_PERMISSION if user.bot or user is self.recipient else 0
        held = self.guild.permissions(user)
        if held in (0, EVERY_PERMISSION):
            return held
        for ids in [self.guild.id], [role.id for role in self.guild.members[user]], [user.id]:
            rules = [self.overwrites[each] for each in ids if each in self.overwrites]
            for _, denied in rules:
                held &= ~int(denied)
            for allowed, _ in rules:
                held |= int(allowed)
        return held if held & Permission.VIEW_CHANNEL else 0

    def allows_chat(self, user: User) -> bool:
        """Whether the user can see the channel's messages. A voice channel also needs Connect."""
        needed = Permission.CONNECT if self.type == VOICE else Permission.VIEW_CHANNEL
        return bool(self.permissions(user) & needed)

    @property
    def guild_id_field(self) -> Json:
        """A dict with the channel's `guild_id` to merge into a payload. It is empty for a DM."""
        return {"guild_id": str(self.guild.id)} if self.guild else {}

    def to_json(self) -> Json:
        common = {"id": str(self.id), "type": self.type, "flags": 0, **self.guild_id_field}
        if self.recipient:
            return common | {"recipients": [self.recipient.to_json()]}
        if self.parent:
            return common | {
                "name": self.name,
                "parent_id": str(self.parent.id),
                "owner_id": str(self.owner_id),
                "message_count": 0,
                "member_count": 1,
                "thread_metadata": {
                    "archived": self.archived,
                    "locked": self.locked,
                    "auto_archive_duration": self.archive_minutes,
                    "archive_timestamp": now(),
                    "create_timestamp": snowflake_time(self.id),
                },
            }
        roles = self.guild.roles if self.guild else {}
        overwrites = [
            {"id": str(who), "type": int(who not in roles), "allow": f"{yes:d}", "deny": f"{no:d}"}
            for who, (yes, no) in self.overwrites.items()
        ]
        if self.type == VOICE:
            common |= {"bitrate": 64_000, "user_limit": 0}
        return common | {"name": self.name, "position": 0, "permission_overwrites": overwrites}

    def gateway_json(self, bot: User) -> Json:
        """The channel as a gateway event gives it, obfuscated if the bot cannot view it."""
        if not self.guild or self.parent or self.permissions(bot):
            return self.to_json()
        deny = f"{Permission.VIEW_CHANNEL:d}"
        overwrite = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": deny}
        return self.to_json() | {
            "name": OBFUSCATED_NAME,
            "flags": OBFUSCATED_FLAG,
            "permission_overwrites": [overwrite],
        }
