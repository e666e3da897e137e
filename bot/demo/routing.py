"""An API request from the bot, and the list of handlers that requests are routed to."""

import json
import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from aiohttp import web

from bot.demo.errors import ApiError

_BOUNDARY = re.compile(r'multipart/form-data;.*\bboundary="?([^";]+)')
_PART_FIELD = re.compile(r'; (name|filename)="((?:[^"\\]|\\.)*)"')


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes = field(repr=False)


@dataclass
class Call:
    """One HTTP request from the bot. `route` is its path as Discord's API description writes it."""

    request: web.Request
    route: str
    body: Any = None
    files: dict[str, Upload] = field(default_factory=dict)

    @classmethod
    async def read(cls, request: web.Request, route: str) -> Self:
        call = cls(request, route)
        try:
            # `request.content_type` is slow with a boundary that it has not seen before.
            if boundary := _BOUNDARY.match(request.headers.get("Content-Type", "")):
                for name, filename, data in _form_parts(await request.read(), boundary[1]):
                    if name == "payload_json":
                        call.body = json.loads(data)
                    else:
                        index = name.removeprefix("files[").removesuffix("]")
                        call.files[index] = Upload(filename or "file", data)
            elif request.body_exists:
                call.body = await request.json()
        except ValueError:
            raise ApiError(50109) from None
        return call

    @property
    def needs_bot_token(self) -> bool:
        """Whether the request needs the bot's token, and so counts toward the global limit."""
        return not self.route.startswith(("/interactions/", "/webhooks/"))

    @property
    def file_bytes(self) -> int:
        return sum(len(upload.data) for upload in self.files.values())

    def __getitem__(self, name: str) -> str:
        return self.request.match_info[name]

    def id(self, name: str) -> int:
        text = self[f"{name}_id"]
        if not text.isdecimal():
            raise ApiError(50035, f"{name}_id is not a snowflake")
        return int(text)


def _form_parts(body: bytes, boundary: str) -> Iterator[tuple[str, str, bytes]]:
    """Yield the name, file name and bytes of each part of a multipart request body.

    aiohttp's own reader is not used, because under load it is so slow that it would distort timings
    of the bot.
    """
    for part in (b"\r\n" + body).split(f"\r\n--{boundary}".encode())[1:-1]:
        headers, _, data = part.partition(b"\r\n\r\n")
        fields = dict(_PART_FIELD.findall(headers.decode()))
        yield fields.get("name", ""), fields.get("filename", ""), data


Handler = Callable[[Any, Call], object]
Proceed = Callable[[], Awaitable[web.Response]]
Layer = Callable[[Call, Proceed], Awaitable[web.Response]]


class Routes(list[tuple[str, str, Handler]]):
    """Handlers by method and path. A handler returns the JSON to send, or None for 204."""

    def on(self, method: str, route: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.append((method, route, handler))
            return handler

        return register
