"""The WebSocket over which events reach the bot."""

import asyncio
import json
import secrets
import time
import zlib
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from bot.demo.places import Guild, User
from bot.demo.wire import Intent, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION = 0, 1, 2, 6, 7, 9
HELLO, HEARTBEAT_ACK = 10, 11
BAD_TOKEN, DISALLOWED_INTENTS = 4004, 4014
PRIVILEGED = Intent.MEMBERS | Intent.PRESENCES | Intent.MESSAGE_CONTENT
REPLAYABLE_EVENTS = 2000


@dataclass(eq=False)
class Link:
    """One connection, and the frames waiting to go down it, each with the time it was queued."""

    request: web.Request
    socket: web.WebSocketResponse
    outbox: asyncio.Queue[tuple[float, str]] = field(default_factory=asyncio.Queue)

    def send(self, op: int, data: object = None) -> None:
        self.send_frame(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    def send_frame(self, frame: str) -> None:
        self.outbox.put_nowait((time.monotonic(), frame))


@dataclass(eq=False)
class Session:
    """A login, which outlives its connection so that it can be resumed."""

    intents: int
    shard: list[int]
    link: Link | None
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    sent: deque[str] = field(default_factory=lambda: deque(maxlen=REPLAYABLE_EVENTS))

    def covers(self, guild: Guild | None) -> bool:
        return (guild.id >> 22 if guild else 0) % self.shard[1] == self.shard[0]

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.link:
            self.link.send_frame(frame)


@dataclass(eq=False)
class Gateway:
    token: str
    bot: User
    guilds: dict[int, Guild]
    on_change: Callable[[], None]
    heartbeat_seconds: float = 41.25
    logins: int = 0
    resumes: int = 0
    sessions: dict[str, Session] = field(default_factory=dict)
    links: set[Link] = field(default_factory=set)
    # Awaited before each frame with the time it was queued; False drops the frame.
    gate: Callable[[Link, float], Awaitable[bool]] | None = None

    @property
    def connected(self) -> bool:
        return any(session.link for session in self.sessions.values())

    def dispatch(self, event: str, data: Json, guild: Guild | None, intent: int = 0) -> None:
        for session in self.sessions.values():
            if session.intents & intent == intent and session.covers(guild):
                session.dispatch(event, data)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        link = Link(request, web.WebSocketResponse(timeout=1, compress=False))
        await link.socket.prepare(request)
        self.links.add(link)
        writer = asyncio.create_task(self._write(link))
        link.send(HELLO, {"heartbeat_interval": int(self.heartbeat_seconds * 1000)})
        said_goodbye = False
        try:
            while (frame := await link.socket.receive()).type is WSMsgType.TEXT:
                await self._receive(link, frame.json())
            said_goodbye = frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001)
        finally:
            writer.cancel()
            self.links.discard(link)
            for session in [each for each in self.sessions.values() if each.link is link]:
                session.link = None
                if said_goodbye:
                    del self.sessions[session.id]
            self.on_change()
        return link.socket

    async def _write(self, link: Link) -> None:
        compressed = link.request.query.get("compress") == "zlib-stream"
        stream = zlib.compressobj(1)
        with suppress(ConnectionError):
            while True:
                queued_at, frame = await link.outbox.get()
                if self.gate and not await self.gate(link, queued_at):
                    continue
                if compressed:
                    packed = stream.compress(frame.encode()) + stream.flush(zlib.Z_SYNC_FLUSH)
                    await link.socket.send_bytes(packed)
                else:
                    await link.socket.send_str(frame)

    async def _receive(self, link: Link, frame: Json) -> None:
        op, data = frame["op"], frame.get("d", {})
        if op == HEARTBEAT:
            link.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
            await link.socket.close(code=BAD_TOKEN, message=b"Authentication failed.")
        elif op == IDENTIFY and data["intents"] & PRIVILEGED:
            await link.socket.close(code=DISALLOWED_INTENTS, message=b"Disallowed intent(s).")
        elif op == IDENTIFY:
            self._identify(link, data)
        elif op == RESUME:
            self._resume(link, data)

    def _identify(self, link: Link, data: Json) -> None:
        session = Session(data["intents"], data.get("shard") or [0, 1], link)
        # Whoever logs in afresh will not come back for a session left behind.
        self.sessions = {
            key: old for key, old in self.sessions.items() if old.link or old.shard != session.shard
        }
        self.sessions[session.id] = session
        self.logins += 1
        guilds = [g for g in self.guilds.values() if self.bot in g.members and session.covers(g)]
        ready = {
            "v": 10,
            "user": self.bot.to_json(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": f"ws://{link.request.host}{link.request.path}",
            "shard": session.shard,
            "application": {"id": str(self.bot.id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds if session.intents & Intent.GUILDS else ():
            session.dispatch("GUILD_CREATE", guild.arrival_json(self.bot) | {"unavailable": False})
        self.on_change()

    def _resume(self, link: Link, data: Json) -> None:
        session = self.sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if not session or not 0 <= missed <= len(session.sent):
            link.send(INVALID_SESSION, False)
            return
        session.link = link
        self.resumes += 1
        for frame in list(session.sent)[len(session.sent) - missed :]:
            link.send_frame(frame)
        session.dispatch("RESUMED", {})
        self.on_change()
