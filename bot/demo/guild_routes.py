"""The routes for servers, their members and their scheduled events."""

from datetime import UTC, datetime

from bot.demo import limits
from bot.demo.errors import ApiError
from bot.demo.models import Guild
from bot.demo.protocol import Intent, Json, Permission, snowflake
from bot.demo.routing import Call, Routes
from bot.demo.world import World

routes = Routes()
GUILD = "/guilds/{guild_id}"
EVENTS = GUILD + "/scheduled-events"
EVENT = EVENTS + "/{guild_scheduled_event_id}"
SCHEDULED, ACTIVE, COMPLETED, CANCELLED = 1, 2, 3, 4
NEXT_STATUSES = {SCHEDULED: (SCHEDULED, ACTIVE, CANCELLED), ACTIVE: (ACTIVE, COMPLETED)}
EXTERNAL = 3


def _guild(world: World, call: Call) -> Guild:
    guild = world.guilds.get(call.id("guild"))
    if not guild or world.bot not in guild.members:
        raise ApiError(10004)
    return guild


@routes.on("GET", GUILD)
def get_guild(world: World, call: Call) -> Json:
    return _guild(world, call).to_json()


@routes.on("GET", GUILD + "/roles")
def list_roles(world: World, call: Call) -> list[Json]:
    return [role.to_json() for role in _guild(world, call).roles.values()]


@routes.on("GET", GUILD + "/channels")
def list_channels(world: World, call: Call) -> list[Json]:
    channels = _guild(world, call).channels.values()
    return [each.to_json() for each in channels if not each.parent and each.permissions(world.bot)]


@routes.on("GET", GUILD + "/threads/active")
def list_active_threads(world: World, call: Call) -> Json:
    threads = _guild(world, call).active_threads()
    return {"threads": [thread.to_json() for thread in threads], "members": []}


@routes.on("GET", GUILD + "/members/search")
def search_members(world: World, call: Call) -> list[Json]:
    guild, asked = _guild(world, call), call.request.query
    limits.filled("query", asked.get("query"), 100)
    start = asked["query"].casefold()
    found = [
        guild.member_json(user)
        for user in guild.members
        if user.name.casefold().startswith(start) or user.username.casefold().startswith(start)
    ]
    return found[: int(asked.get("limit", 1))]


@routes.on("GET", GUILD + "/members/{user_id}")
def get_member(world: World, call: Call) -> Json:
    guild, user = _guild(world, call), world.users.get(call.id("user"))
    if not user or user not in guild.members:
        raise ApiError(10007)
    return guild.member_json(user)


def _guild_for_events(world: World, call: Call) -> Guild:
    guild = _guild(world, call)
    if not guild.permissions(world.bot) & (Permission.CREATE_EVENTS | Permission.MANAGE_EVENTS):
        raise ApiError(50013)
    return guild


def _event(guild: Guild, call: Call) -> Json:
    if event := guild.events.get(call.id("guild_scheduled_event")):
        return event
    raise ApiError(10070)


def _open_events(guild: Guild) -> list[Json]:
    return [event for event in guild.events.values() if event["status"] in NEXT_STATUSES]


def _save_event(world: World, guild: Guild, old: Json, changes: Json, change: str) -> Json:
    event = old | changes
    limits.filled("name", event.get("name"), 100)
    limits.at_most("description", event.get("description"), 1000)
    limits.require(event.get("privacy_level") == 2, "privacy_level: Must be 2.")
    limits.require(
        event.get("entity_type") == EXTERNAL, "entity_type: Only external events are supported."
    )
    limits.filled("location", (event.get("entity_metadata") or {}).get("location"), 100)
    limits.require(event.get("scheduled_end_time"), "scheduled_end_time: Required.")
    start = datetime.fromisoformat(event["scheduled_start_time"])
    end = datetime.fromisoformat(event["scheduled_end_time"])
    limits.require(start < end, "Cannot schedule event to end before starting.")
    if "scheduled_start_time" in changes:
        limits.require(start > datetime.now(UTC), "Cannot schedule event in the past.")
    guild.events[int(event["id"])] = event
    world.emit(f"GUILD_SCHEDULED_EVENT_{change}", event, guild, Intent.SCHEDULED_EVENTS)
    return event


@routes.on("GET", EVENTS)
def list_events(world: World, call: Call) -> list[Json]:
    return _open_events(_guild(world, call))


@routes.on("POST", EVENTS)
def create_event(world: World, call: Call) -> Json:
    guild = _guild_for_events(world, call)
    if len(_open_events(guild)) >= 100:
        raise ApiError(30038)
    blank = {
        "id": str(snowflake()),
        "guild_id": str(guild.id),
        "creator_id": str(world.bot.id),
        "creator": world.bot.to_json(),
        "status": SCHEDULED,
    }
    return _save_event(world, guild, blank, call.body, "CREATE")


@routes.on("GET", EVENT)
def get_event(world: World, call: Call) -> Json:
    return _event(_guild(world, call), call)


@routes.on("PATCH", EVENT)
def edit_event(world: World, call: Call) -> Json:
    guild = _guild_for_events(world, call)
    event = _event(guild, call)
    if event["status"] not in NEXT_STATUSES:
        raise ApiError(180000)
    status = call.body.get("status", event["status"])
    limits.require(status in NEXT_STATUSES[event["status"]], "status: Invalid transition.")
    return _save_event(world, guild, event, call.body, "UPDATE")


@routes.on("DELETE", EVENT)
def delete_event(world: World, call: Call) -> None:
    guild = _guild_for_events(world, call)
    event = guild.events.pop(int(_event(guild, call)["id"]))
    world.emit("GUILD_SCHEDULED_EVENT_DELETE", event, guild, Intent.SCHEDULED_EVENTS)
