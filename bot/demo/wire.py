"""Discord's vocabulary: ids, flags, permissions, errors, and a request as it arrives."""

import itertools
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum, IntFlag
from typing import Any, Self

from aiohttp import BodyPartReader, web

Json = dict[str, Any]

DISCORD_EPOCH_MS = 1_420_070_400_000
_counter = itertools.count()


class Flag(IntFlag):
    EPHEMERAL = 1 << 6
    LOADING = 1 << 7
    SILENT = 1 << 12
    COMPONENTS_V2 = 1 << 15


class Permission(IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_GUILD = 1 << 5
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    USE_APPLICATION_COMMANDS = 1 << 31
    MANAGE_EVENTS = 1 << 33
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    CREATE_PRIVATE_THREADS = 1 << 36
    SEND_MESSAGES_IN_THREADS = 1 << 38
    CREATE_EVENTS = 1 << 44
    PIN_MESSAGES = 1 << 51


EVERY_PERMISSION = (1 << 53) - 1


class Intent(IntFlag):
    GUILDS = 1 << 0
    MEMBERS = 1 << 1
    PRESENCES = 1 << 8
    GUILD_MESSAGES = 1 << 9
    DIRECT_MESSAGES = 1 << 12
    MESSAGE_CONTENT = 1 << 15
    SCHEDULED_EVENTS = 1 << 16


class Component(IntEnum):
    ROW = 1
    BUTTON = 2
    SELECT = 3
    TEXT_INPUT = 4
    USER_SELECT = 5
    ROLE_SELECT = 6
    MENTIONABLE_SELECT = 7
    CHANNEL_SELECT = 8
    TEXT = 10
    LABEL = 18
    RADIO_GROUP = 21
    CHECKBOX_GROUP = 22
    CHECKBOX = 23


ERRORS = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    10070: (404, "Unknown Guild Scheduled Event"),
    30038: (400, "Maximum number of uncompleted guild scheduled events reached (100)"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50033: (400, "Invalid Recipient(s)"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON."),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    180000: (400, "Cannot update a finished event"),
}


class ApiError(Exception):
    """A refusal with one of Discord's error codes."""

    def __init__(self, code: int, detail: str = "") -> None:
        self.code, self.detail = code, detail
        self.status, self.message = ERRORS[code]
        super().__init__(f"{self.message} {detail}".strip())

    def response(self) -> web.Response:
        body: Json = {"code": self.code, "message": self.message}
        if self.detail:
            body["errors"] = {"_errors": [{"code": "INVALID", "message": self.detail}]}
        return json_response(body, self.status)


def json_response(body: object, status: int = 200) -> web.Response:
    # discord.py reads a body as JSON only if its type has no charset after it.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def snowflake() -> int:
    """Make a new id, which like Discord's holds the time."""
    return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(_counter) % (1 << 22)


def made_at(made: int) -> str:
    """Give the time inside an id, as ISO text."""
    return datetime.fromtimestamp(((made >> 22) + DISCORD_EPOCH_MS) / 1000, UTC).isoformat()


def now() -> str:
    return datetime.now(UTC).isoformat()


def walk(components: list[Json]) -> Iterator[Json]:
    """Yield every component, each before those inside it."""
    for component in components:
        yield component
        inner = [component[key] for key in ("component", "accessory") if key in component]
        yield from walk([*component.get("components", ()), *inner])


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes = field(repr=False)


@dataclass
class Call:
    """One request from the bot; `route` is its path as Discord's API description writes it."""

    request: web.Request
    route: str
    body: Any = None
    files: dict[str, Upload] = field(default_factory=dict)

    @classmethod
    async def read(cls, request: web.Request, route: str) -> Self:
        call = cls(request, route)
        try:
            if request.content_type == "multipart/form-data":
                async for part in await request.multipart():
                    assert isinstance(part, BodyPartReader)
                    data = bytes(await part.read())
                    if part.name == "payload_json":
                        call.body = json.loads(data)
                    else:
                        index = (part.name or "").removeprefix("files[").removesuffix("]")
                        call.files[index] = Upload(part.filename or "file", data)
            elif request.body_exists:
                call.body = await request.json()
        except ValueError:
            raise ApiError(50109) from None
        return call

    @property
    def needs_bot_token(self) -> bool:
        """Whether it is made with the bot's token, and so counts against the global limit."""
        return not self.route.startswith(("/interactions/", "/webhooks/"))

    def __getitem__(self, name: str) -> str:
        return self.request.match_info[name]

    def id(self, name: str) -> int:
        text = self[f"{name}_id"]
        if not text.isdecimal():
            raise ApiError(50035, f"{name}_id is not a snowflake")
        return int(text)


Handler = Callable[[Any, Call], object]


class Routes(list[tuple[str, str, Handler]]):
    """Handlers by method and path. A handler returns the JSON to send, or None for 204."""

    def on(self, method: str, route: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.append((method, route, handler))
            return handler

        return register
