"""The stand-in itself: Discord's HTTP API and gateway, on the loopback address only."""

import logging
import ssl
from collections.abc import Iterable
from functools import partial
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler as WebHandler

from bot.demo import (
    account_routes,
    channel_routes,
    emoji_routes,
    guild_routes,
    interaction_routes,
    limits,
)
from bot.demo.errors import ApiError, json_response
from bot.demo.gateway import socket_url
from bot.demo.interactions import InteractionWorld
from bot.demo.models import Guild, Role
from bot.demo.people import Person
from bot.demo.protocol import Permission
from bot.demo.rate_limits import RateLimits
from bot.demo.routing import Call, Handler, Layer, Proceed
from bot.demo.world import content_type

log = logging.getLogger(__name__)

HOST = "127.0.0.1"
API = "/api/v10"
ROUTES = [*account_routes.routes, *guild_routes.routes, *channel_routes.routes]
ROUTES += [*emoji_routes.routes, *interaction_routes.routes]


class StandIn(InteractionWorld):
    """A local imitation of Discord, which a bot reaches at `api_url` and `gateway_url`.

    Use it as `async with StandIn() as discord`.
    """

    def __init__(
        self, port: int = 0, token: str = "stand-in.dummy.token", tls: ssl.SSLContext | None = None
    ) -> None:
        super().__init__(token)
        self.port, self._tls = port, tls
        self.limits = RateLimits()
        # These are wrapped around every API request, the outermost first.
        self.layers: list[Layer] = [self.limits]
        self.app = web.Application(
            middlewares=[self._reject_other_sites], client_max_size=3 * limits.FILE_BYTES
        )
        for method, route, handler in ROUTES:
            self.app.router.add_route(method, API + route, partial(self._serve, route, handler))
        self.app.router.add_route("*", API + "/{rest:.*}", self._unknown)
        self.app.router.add_get("/gateway", self.gateway.serve)
        self.app.router.add_get(r"/attachments/{id:\d{1,20}}/{name}", self._attachment)
        self.app.router.add_get(r"/emojis/{id:\d{1,20}}", self._emoji)
        self._runner = web.AppRunner(self.app, access_log=None, shutdown_timeout=0.1)

    @property
    def api_url(self) -> str:
        return self.url + API

    @property
    def gateway_url(self) -> str:
        return socket_url(self.url)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, HOST, self.port, ssl_context=self._tls).start()
        except OSError:
            await self._runner.cleanup()
            raise
        self.port = self._runner.addresses[0][1]
        self.url = f"{'https' if self._tls else 'http'}://{HOST}:{self.port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def add_person(
        self, name: str, *guilds: Guild, manager: bool = False, roles: Iterable[Role] = ()
    ) -> Person:
        """Make a simulated person who is a member of these servers.

        A `manager` has the Manage Server permission in each.
        """
        person = Person(self, name)
        self.users[person.id] = person
        for guild in guilds:
            guild.members[person] = [role for role in roles if role.id in guild.roles]
            if manager:
                guild.members[person] += [self.add_role(guild, "Manager", Permission.MANAGE_GUILD)]
        return person

    @web.middleware
    async def _reject_other_sites(
        self, request: web.Request, handler: WebHandler
    ) -> web.StreamResponse:
        """Refuse requests from other sites' pages, DNS rebinding included."""
        port = "" if self.port == 80 else f":{self.port}"
        ours = request.host in (HOST + port, "localhost" + port)
        origin = f"{request.scheme}://{request.host}"
        if not ours or request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden(text=f"This stand-in answers only its own page, {self.url}")
        return await handler(request)

    async def _serve(self, route: str, handler: Handler, request: web.Request) -> web.Response:
        try:
            call = await Call.read(request, route)
        except ApiError as error:
            return error.response()
        except ConnectionError:
            # The bot disconnected while sending its request.
            return web.Response(status=400)
        proceed: Proceed = partial(self._handle, handler, call)
        for layer in reversed(self.layers):
            proceed = partial(layer, call, proceed)
        return await proceed()

    async def _handle(self, handler: Handler, call: Call) -> web.Response:
        try:
            token = call.request.headers.get("Authorization")
            if call.needs_bot_token and token != f"Bot {self.token}":
                raise ApiError(0)
            result = handler(self, call)
        except ApiError as error:
            return error.response()
        return web.Response(status=204) if result is None else json_response(result)

    async def _unknown(self, request: web.Request) -> web.Response:
        log.warning("The stand-in has no route for %s %.40s", request.method, request.path)
        return json_response({"code": 0, "message": "404: Not Found"}, 404)

    async def _attachment(self, request: web.Request) -> web.Response:
        data = self.files.get(int(request.match_info["id"]))
        if data is None:
            raise web.HTTPNotFound
        return _file_response(data, content_type(request.match_info["name"]))

    async def _emoji(self, request: web.Request) -> web.Response:
        emoji = self.emojis.get(int(request.match_info["id"]))
        if not emoji:
            raise web.HTTPNotFound
        return _file_response(emoji.image, emoji.content_type)


def _file_response(data: bytes, kind: str) -> web.Response:
    # Whatever the file is, it must not run as a page of ours.
    headers = {"Content-Security-Policy": "sandbox", "Cache-Control": "max-age=86400"}
    return web.Response(body=data, content_type=kind, headers=headers)
