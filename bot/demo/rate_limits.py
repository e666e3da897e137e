"""Discord's rate limits: the headers of every response, and the 429 past a limit.

Discord documents only the global limit. The figures for routes are those that the authors of
client libraries have measured, chiefly hata's, and Discord may change them at any time.
"""

import hashlib
import math
import time
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from aiohttp import web

from bot.demo.account_routes import COMMANDS
from bot.demo.channel_routes import CHANNEL, MESSAGE
from bot.demo.emoji_routes import EMOJIS
from bot.demo.errors import json_response
from bot.demo.guild_routes import EVENT, EVENTS, GUILD
from bot.demo.interaction_routes import TOKEN_MESSAGE, WEBHOOK
from bot.demo.protocol import snowflake_seconds
from bot.demo.routing import Call, Proceed

# The path parameters whose every value has an allowance of its own.
MAJOR_PARAMETERS = ("channel_id", "guild_id", "webhook_token", "interaction_token")
# discord.py subtracts its requests under way from the limit, and sleeps if that leaves none. So a
# limit that is not enforced must be reported as large, and not only as unused.
UNENFORCED_REQUESTS = 1000
SWEEP_SECONDS = 10
TOO_MANY_OLD_EDITS = {
    "code": 30046,
    "message": "Maximum number of edits to messages older than 1 hour reached.",
}


class Allowance(NamedTuple):
    requests: int
    seconds: float


class Bucket(NamedTuple):
    """API routes that share one rate limit.

    Each channel, server or token in a route's path is counted separately, unless the bucket is
    `bot_wide`.
    """

    allowance: Allowance
    routes: tuple[str, ...]
    bot_wide: bool = False


def _bucket(requests: int, seconds: float, *routes: str, bot_wide: bool = False) -> Bucket:
    return Bucket(Allowance(requests, seconds), routes, bot_wide)


BUCKETS = {
    "send message": _bucket(5, 5, f"POST {CHANNEL}/messages"),
    "edit message": _bucket(5, 5, f"PATCH {MESSAGE}"),
    "delete message": _bucket(5, 5, f"DELETE {MESSAGE}"),
    "get message": _bucket(5, 5, f"GET {MESSAGE}"),
    "list messages": _bucket(5, 5, f"GET {CHANNEL}/messages"),
    "pin message": _bucket(
        5, 5, *(f"{method} {CHANNEL}/messages/pins/{{message_id}}" for method in ("PUT", "DELETE"))
    ),
    "edit channel": _bucket(5, 15, f"PATCH {CHANNEL}"),
    "create thread": _bucket(
        50, 300, f"POST {CHANNEL}/threads", f"POST {MESSAGE}/threads", bot_wide=True
    ),
    "add thread member": _bucket(5, 5, f"PUT {CHANNEL}/thread-members/{{user_id}}", bot_wide=True),
    "list events": _bucket(1, 10, f"GET {EVENTS}"),
    "get event": _bucket(1, 5, f"GET {EVENT}"),
    "create event": _bucket(5, 60, f"POST {EVENTS}"),
    "edit event": _bucket(5, 20, f"PATCH {EVENT}"),
    "delete event": _bucket(5, 20, f"DELETE {EVENT}"),
    "search members": _bucket(10, 10, f"GET {GUILD}/members/search"),
    "get member": _bucket(5, 1, f"GET {GUILD}/members/{{user_id}}"),
    "get user": _bucket(30, 30, "GET /users/{user_id}"),
    "list servers": _bucket(1, 1, "GET /users/@me/guilds"),
    "get gateway": _bucket(2, 5, "GET /gateway/bot"),
    "sync commands": _bucket(2, 60, f"PUT {COMMANDS}"),
    "list emojis": _bucket(5, 1, f"GET {EMOJIS}"),
    "create emoji": _bucket(1, 1.5, f"POST {EMOJIS}"),
    "webhook": _bucket(
        5, 2, f"POST {WEBHOOK}", *(f"{each} {TOKEN_MESSAGE}" for each in ("GET", "PATCH", "DELETE"))
    ),
}
# For a route with no limit of its own, such as answering an interaction or opening a DM.
DEFAULT_BUCKET = _bucket(1000, 1)
_BUCKET_NAMES = {route: name for name, bucket in BUCKETS.items() for route in bucket.routes}


@dataclass(slots=True)
class Window:
    """The requests counted against a rate limit, from the first one until the count resets."""

    closes: float
    used: int = 0


class RateLimits:
    """Adds rate limit headers to each response, and refuses requests past an enforced limit.

    A limit that is not enforced is reported with its real period and with requests always left, so
    a client never waits for it. `old_edits` limits the edits of old messages in each channel, and
    applies once it is set, even if nothing else is enforced.
    """

    def __init__(self, enforced: bool = False) -> None:
        self.enforced = enforced
        self.overall: tuple[int, float] = (50, 1.0)
        self.old_edits: tuple[int, float] | None = None
        self.old_message_seconds = 60 * 60
        self.refused: Counter[str] = Counter()
        self._enforced_alone: dict[str, Allowance] = {}
        self._windows: dict[tuple[str, str], Window] = {}
        self._sweep_at = 0.0

    def enforce(self, name: str, allowance: tuple[int, float] | None = None) -> None:
        """Enforce the rate limit of this name in `BUCKETS` from now on.

        `allowance`, as (requests, seconds), replaces Discord's real limit if it is given.
        """
        real = BUCKETS[name].allowance
        self._enforced_alone[name] = Allowance(*(allowance or real))
        self._windows = {key: each for key, each in self._windows.items() if key[0] != name}

    async def __call__(self, call: Call, proceed: Proceed) -> web.Response:
        now = time.monotonic()
        if now > self._sweep_at:
            self._windows = {key: each for key, each in self._windows.items() if each.closes > now}
            self._sweep_at = now + SWEEP_SECONDS
        is_counted = self.enforced and call.needs_bot_token
        if is_counted and (wait := self._wait("global", "", self.overall, now)):
            return too_many_requests(wait, "global")
        if self.old_edits and self._edits_an_old_message(call):
            wait = self._wait("old edits", call["channel_id"], self.old_edits, now)
            if wait:
                return too_many_requests(wait, "shared", **TOO_MANY_OLD_EDITS)
        return await self._within_its_bucket(call, proceed, now)

    async def _within_its_bucket(self, call: Call, proceed: Proceed, now: float) -> web.Response:
        route = f"{call.request.method} {call.route}"
        name = _BUCKET_NAMES.get(route, route)
        bucket = BUCKETS.get(name, DEFAULT_BUCKET)
        requests, seconds = self._enforced_alone.get(name, bucket.allowance)
        window = self._take(name, "" if bucket.bot_wide else _major_parameter(call), seconds, now)
        left, reset_after = requests - window.used, window.closes - now
        if not self.enforced and name not in self._enforced_alone:
            requests, left = UNENFORCED_REQUESTS, UNENFORCED_REQUESTS - 1
        if left < 0:
            self.refused[name] += 1
            response = too_many_requests(reset_after, "user")
        else:
            response = await proceed()
        response.headers.update(
            {
                "X-RateLimit-Bucket": _bucket_hash(name),
                "X-RateLimit-Limit": str(requests),
                "X-RateLimit-Remaining": str(max(left, 0)),
                "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
                "X-RateLimit-Reset-After": f"{_rounded_up(reset_after):.3f}",
            }
        )
        return response

    def _edits_an_old_message(self, call: Call) -> bool:
        if (call.request.method, call.route) != ("PATCH", MESSAGE):
            return False
        return time.time() - snowflake_seconds(call.id("message")) > self.old_message_seconds

    def _wait(self, name: str, owner: str, allowance: tuple[int, float], now: float) -> float:
        """Count a request against a limit, and return the seconds to wait, or 0 if it may pass."""
        requests, seconds = allowance
        window = self._take(name, owner, seconds, now)
        if window.used <= requests:
            return 0
        self.refused[name] += 1
        return window.closes - now

    def _take(self, name: str, owner: str, seconds: float, now: float) -> Window:
        window = self._windows.get((name, owner))
        if not window or window.closes <= now:
            window = self._windows[name, owner] = Window(now + seconds)
        window.used += 1
        return window


def too_many_requests(retry_after: float, scope: str, **fields: object) -> web.Response:
    body = {
        "message": "You are being rate limited.",
        "retry_after": _rounded_up(retry_after),
        "global": scope == "global",
    }
    response = json_response(body | fields, 429)
    response.headers["Retry-After"] = str(math.ceil(retry_after))
    response.headers["X-RateLimit-Scope"] = scope
    if scope == "global":
        response.headers["X-RateLimit-Global"] = "true"
    return response


def _major_parameter(call: Call) -> str:
    named = call.request.match_info
    return next((named[each] for each in MAJOR_PARAMETERS if each in named), "")


def _rounded_up(seconds: float) -> float:
    """Round up to a whole millisecond, so that a client that waits this long is never early."""
    return math.ceil(round(seconds * 1000, 3)) / 1000


@cache
def _bucket_hash(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
