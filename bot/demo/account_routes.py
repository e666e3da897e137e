"""The routes for the bot's own account: logging in, its commands, and opening DMs."""

import hashlib

from bot.demo import limits
from bot.demo.errors import ApiError
from bot.demo.gateway import socket_url
from bot.demo.images import read_image
from bot.demo.models import User
from bot.demo.protocol import Json, snowflake
from bot.demo.routing import Call, Routes
from bot.demo.world import World

routes = Routes()
COMMANDS = "/applications/{application_id}/commands"
LOGINS_A_DAY = 1000
# Discord names the team itself, as if it were a user, as the owner of a team's application.
_TEAM = User("team", id=2 << 22)


@routes.on("GET", "/users/@me")
def get_self(world: World, call: Call) -> Json:
    return world.bot.to_json()


@routes.on("PATCH", "/users/@me")
def edit_self(world: World, call: Call) -> Json:
    if "avatar" in call.body:
        world.bot.avatar = call.body["avatar"] and _hash(read_image(call.body["avatar"]).data)
    return world.bot.to_json()


def _hash(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:32]


@routes.on("GET", "/users/{user_id}")
def get_user(world: World, call: Call) -> Json:
    if user := world.users.get(call.id("user")):
        return user.to_json()
    raise ApiError(10013)


@routes.on("GET", "/applications/@me")
@routes.on("GET", "/oauth2/applications/@me")
def get_application(world: World, call: Call) -> Json:
    return _application(world)


def _application(world: World) -> Json:
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": world.description,
        "icon": world.icon and _hash(world.icon),
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": (_TEAM if world.teammates else world.owner).to_json(),
        "team": _team(world) if world.teammates else None,
        "verify_key": "",
        "flags": 0,
        "interactions_endpoint_url": world.interactions_url,
        "approximate_guild_count": sum(world.bot in g.members for g in world.guilds.values()),
    }


def _team(world: World) -> Json:
    members = [
        {"user": user.to_json(), "team_id": str(_TEAM.id), "membership_state": 2, "role": "admin"}
        for user in (*world.teammates, world.owner)
    ]
    team = {"id": str(_TEAM.id), "name": _TEAM.name, "icon": None}
    return team | {"owner_user_id": str(world.owner.id), "members": members}


@routes.on("PATCH", "/applications/@me")
def edit_application(world: World, call: Call) -> Json:
    limits.at_most("description", call.body.get("description"), 400)
    if "icon" in call.body:
        world.icon = call.body["icon"] and read_image(call.body["icon"]).data
    world.description = call.body.get("description", world.description)
    world.changed()
    return _application(world)


@routes.on("GET", "/gateway")
@routes.on("GET", "/gateway/bot")
def get_gateway(world: World, call: Call) -> Json:
    allowance = {
        "total": LOGINS_A_DAY,
        "remaining": LOGINS_A_DAY - world.gateway.logins,
        "reset_after": 24 * 60 * 60 * 1000,
        "max_concurrency": 1,
    }
    return {"url": socket_url(world.url), "shards": 1, "session_start_limit": allowance}


@routes.on("GET", COMMANDS)
def list_commands(world: World, call: Call) -> list[Json]:
    return world.commands


@routes.on("PUT", COMMANDS)
def replace_commands(world: World, call: Call) -> list[Json]:
    limits.check_commands(call.body)
    old = {command["name"]: command for command in world.commands}
    world.commands = [_registered(world, each, old.get(each["name"], {})) for each in call.body]
    world.changed()
    return world.commands


def _registered(world: World, command: Json, old: Json) -> Json:
    """The slash command with the fields that Discord assigns when it is registered.

    `old` is the command as it was last registered, if it was. A command keeps its id, and keeps its
    version until it changes.
    """
    needed = command.get("default_member_permissions")
    new = (
        {"type": 1, "description": ""}
        | _without_defaults(command)
        | {
            "id": old.get("id") or str(snowflake()),
            "application_id": str(world.bot.id),
            "version": old.get("version"),
            "default_member_permissions": None if needed is None else str(needed),
        }
    )
    return old if new == old else new | {"version": str(snowflake())}


def _without_defaults(command: Json) -> Json:
    """Drop a command's optional fields that are empty or false.

    A bot then cannot rely on getting its commands back exactly as it sent them.
    """
    options = [_without_defaults(option) for option in command.get("options") or ()]
    optional = ("options", "choices", "required", "autocomplete")
    fields = command | {"options": options}
    return {key: value for key, value in fields.items() if value or key not in optional}


@routes.on("POST", "/users/@me/channels")
def open_dm(world: World, call: Call) -> Json:
    user = (world.users | {world.owner.id: world.owner}).get(int(call.body["recipient_id"]))
    if not user or user.bot:
        raise ApiError(50033)
    world.quarantine.check(user)
    return world.dm(user).to_json()


@routes.on("GET", "/users/@me/guilds")
def list_guilds(world: World, call: Call) -> list[Json]:
    query = call.request.query
    after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
    return [
        {"id": str(guild.id), "name": guild.name, "permissions": str(guild.permissions(world.bot))}
        for guild in world.guilds.values()
        if world.bot in guild.members and after < guild.id < before
    ][: int(query.get("limit", 200))]
