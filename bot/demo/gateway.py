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

from bot.demo.models import Guild, User
from bot.demo.protocol import Intent, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION = 0, 1, 2, 6, 7, 9
HELLO, HEARTBEAT_ACK = 10, 11
BAD_TOKEN, DISALLOWED_INTENTS = 4004, 4014
PRIVILEGED = Intent.MEMBERS | Intent.PRESENCES | Intent.MESSAGE_CONTENT
REPLAYABLE_EVENTS = 2000


def socket_url(site: str) -> str:
    """The gateway's WebSocket URL for the stand-in at `site`: ws for http, and wss for https."""
    return f"ws{site.removeprefix('http')}/gateway"


@dataclass(eq=False)
class Connection:
    """A bot's WebSocket connection, and its unsent frames, each with the time it was queued."""

    request: web.Request
    socket: web.WebSocketResponse
    queue: asyncio.Queue[tuple[float, str]] = field(default_factory=asyncio.Queue)

    def send(self, op: int, data: object = None) -> None:
        self.send_frame(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    def send_frame(self, frame: str) -> None:
        self.queue.put_nowait((time.monotonic(), frame))


@dataclass(eq=False)
class Session:
    """A bot's login to the gateway, which outlives its connection so that it can be resumed."""

    intents: int
    shard: list[int]
    connection: Connection | None
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    sent: deque[str] = field(default_factory=lambda: deque(maxlen=REPLAYABLE_EVENTS))

    def covers(self, guild: Guild | None) -> bool:
        return (guild.id >> 22 if guild else 0) % self.shard[1] == self.shard[0]

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.connection:
            self.connection.send_frame(frame)


@dataclass(eq=False)
class Gateway:
    token: str
    bot: User
    guilds: dict[int, Guild]
    on_change: Callable[[], None]
    heartbeat_seconds: float = 41.25
    heartbeat_ack_delay: float = 0
    logins: int = 0
    resumes: int = 0
    sessions: dict[str, Session] = field(default_factory=dict)
    connections: set[Connection] = field(default_factory=set)
    # This is awaited before each frame, with the time it was queued. False drops the frame.
    before_send: Callable[[Connection, float], Awaitable[bool]] | None = None

    @property
    def connected(self) -> bool:
        return any(session.connection for session in self.sessions.values())

    def has_intent(self, intent: int) -> bool:
        return any(session.intents & intent for session in self.sessions.values())

    def dispatch(self, event: str, data: Json, guild: Guild | None, intent: int = 0) -> None:
        for session in self.sessions.values():
            if session.intents & intent == intent and session.covers(guild):
                session.dispatch(event, data)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        connection = Connection(request, web.WebSocketResponse(timeout=1, compress=False))
        await connection.socket.prepare(request)
        self.connections.add(connection)
        writer = asyncio.create_task(self._write(connection))
        connection.send(HELLO, {"heartbeat_interval": int(self.heartbeat_seconds * 1000)})
        closed_normally = False
        try:
            while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, frame.json())
            closed_normally = frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001)
        finally:
            writer.cancel()
            self.connections.discard(connection)
            for session in [
                each for each in self.sessions.values() if each.connection is connection
            ]:
                session.connection = None
                if closed_normally:
                    del self.sessions[session.id]
            self.on_change()
        return connection.socket

    async def _write(self, connection: Connection) -> None:
        compressed = connection.request.query.get("compress") == "zlib-stream"
        stream = zlib.compressobj(1)
        with suppress(ConnectionError):
            while True:
                queued_at, frame = await connection.queue.get()
                if self.before_send and not await self.before_send(connection, queued_at):
                    continue
                if compressed:
                    packed = stream.compress(frame.encode()) + stream.flush(zlib.Z_SYNC_FLUSH)
                    await connection.socket.send_bytes(packed)
                else:
                    await connection.socket.send_str(frame)

    async def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame.get("d", {})
        if op == HEARTBEAT:
            await asyncio.sleep(self.heartbeat_ack_delay)
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
            await connection.socket.close(code=BAD_TOKEN, message=b"Authentication failed.")
        elif op == IDENTIFY and data["intents"] & PRIVILEGED:
            await connection.socket.close(code=DISALLOWED_INTENTS, message=b"Disallowed intent(s).")
        elif op == IDENTIFY:
            self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)

    def _identify(self, connection: Connection, data: Json) -> None:
        session = Session(data["intents"], data.get("shard") or [0, 1], connection)
        # A new login discards the shard's disconnected sessions, which will not be resumed.
        self.sessions = {
            key: old
            for key, old in self.sessions.items()
            if old.connection or old.shard != session.shard
        }
        self.sessions[session.id] = session
        self.logins += 1
        guilds = [g for g in self.guilds.values() if self.bot in g.members and session.covers(g)]
        ready = {
            "v": 10,
            "user": self.bot.to_json(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": socket_url(str(connection.request.url.origin())),
            "shard": session.shard,
            "application": {"id": str(self.bot.id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds if session.intents & Intent.GUILDS else ():
            session.dispatch(
                "GUILD_CREATE", guild.guild_create_json(self.bot) | {"unavailable": False}
            )
        self.on_change()

    def _resume(self, connection: Connection, data: Json) -> None:
        session = self.sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if not session or not 0 <= missed <= len(session.sent):
            connection.send(INVALID_SESSION, False)
            return
        session.connection = connection
        self.resumes += 1
        for frame in list(session.sent)[len(session.sent) - missed :]:
            connection.send_frame(frame)
        session.dispatch("RESUMED", {})
        self.on_change()
