"""Validates a person's input as Discord's app does, and builds the interaction's data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from bot.demo.limits import GROUP, SUBCOMMAND
from bot.demo.models import Channel, User
from bot.demo.protocol import Component, Json, Permission
from bot.demo.routing import Upload
from bot.demo.world import World

LARGEST_NUMBER = 2**53 - 1
LONGEST_TEXT = 6000


class NotPossible(Exception):
    """Something that Discord's app would not let a person do."""


class Option(IntEnum):
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    CHANNEL = 7
    ROLE = 8
    MENTIONABLE = 9
    NUMBER = 10
    ATTACHMENT = 11


MENU_OF = {
    Component.USER_SELECT: Option.USER,
    Component.ROLE_SELECT: Option.ROLE,
    Component.MENTIONABLE_SELECT: Option.MENTIONABLE,
    Component.CHANNEL_SELECT: Option.CHANNEL,
}


def offered_commands(world: World, user: User, channel: Channel) -> dict[str, list[Json]]:
    """Map the full name of each slash command that the user can run here to its definitions.

    The definitions are those of the top command, any group and any subcommand, in that order.
    """
    held = channel.permissions(user)
    offered: dict[str, list[Json]] = {}
    for command in world.commands:
        contexts = command.get("contexts") or [0, 1][: 1 + command.get("dm_permission", True)]
        needed = command["default_member_permissions"]
        needed = 0 if needed is None else int(needed) or Permission.ADMINISTRATOR
        here = (0 if channel.guild else 1) in contexts
        if command["type"] == 1 and here and held & needed == needed:
            offered |= {" ".join(step["name"] for step in path): path for path in _paths(command)}
    return offered


def _paths(command: Json) -> Iterator[list[Json]]:
    below = [each for each in command.get("options") or () if each["type"] in (SUBCOMMAND, GROUP)]
    if not below:
        yield [command]
    for each in below:
        yield from ([command, *path] for path in _paths(each))


@dataclass
class Form:
    """One command, menu or modal being filled in. Values may be objects, or text as typed."""

    world: World
    user: User
    channel: Channel
    resolved: dict[str, Json] = field(default_factory=dict)

    def command(self, name: str, values: Mapping[str, object], focused: str = "") -> Json:
        path = offered_commands(self.world, self.user, self.channel).get(name)
        if not path:
            raise NotPossible(f"There is no command /{name} for you here.")
        specs = {spec["name"]: spec for spec in path[-1].get("options") or ()}
        if unknown := values.keys() - specs.keys():
            raise NotPossible(f"/{name} has no option {min(unknown)}.")
        if focused and not specs[focused].get("autocomplete"):
            raise NotPossible(f"{focused} offers no suggestions.")
        options = []
        for key, spec in specs.items():
            option = {"name": key, "type": spec["type"]}
            if key == focused:
                options.append(option | {"value": str(values[key]), "focused": True})
            elif key in values:
                options.append(option | {"value": self._value(spec, values[key])})
            elif spec.get("required") and not focused:
                raise NotPossible(f"/{name} needs {key}.")
        for step in reversed(path[1:]):
            options = [{"name": step["name"], "type": step["type"], "options": options}]
        top = {key: path[0][key] for key in ("id", "name", "type")}
        return self._with_resolved(top | {"options": options})

    def _value(self, spec: Json, value: object) -> object:
        name, kind, text = spec["name"], spec["type"], str(value).strip()
        if choices := spec.get("choices"):
            for choice in choices:
                if text.lower() in (choice["name"].lower(), str(choice["value"]).lower()):
                    return choice["value"]
            raise NotPossible(f"{name} is one of: {', '.join(c['name'] for c in choices)}.")
        match kind:
            case Option.STRING:
                return _sized(name, text, {"min_length": 1} | spec)
            case Option.BOOLEAN:
                if text.lower() not in ("true", "false"):
                    raise NotPossible(f"{name} is True or False.")
                return text.lower() == "true"
            case Option.INTEGER | Option.NUMBER:
                return _number(spec, text.replace(",", ""))
            case Option.ATTACHMENT:
                if not isinstance(value, Upload):
                    raise NotPossible(f"{name} needs a file.")
                return self._resolve("attachments", self.world.store_file(value).to_json())
        return self._entity(kind, value)

    def _entity(self, kind: int, value: object) -> str:
        """Return the id of a user, role or channel that is given as an object, an id or a name.

        Its details are added to the interaction's `resolved` data.
        """
        guild = self.channel.guild
        wanted = str(getattr(value, "id", value)).lstrip("@#").lower()

        def named(number: int, name: str) -> bool:
            return wanted in (str(number), name.lstrip("@").lower())

        for user in self.world.users.values() if kind in (Option.USER, Option.MENTIONABLE) else ():
            if named(user.id, user.name):
                if guild and user in guild.members:
                    member = guild.member_json(user)
                    member["permissions"] = str(self.channel.permissions(user))
                    self.resolved.setdefault("members", {})[member.pop("user")["id"]] = member
                return self._resolve("users", user.to_json())
        for role in guild.roles.values() if guild and kind >= Option.ROLE else ():
            if named(role.id, role.name):
                return self._resolve("roles", role.to_json())
        for channel in guild.channels.values() if guild and kind == Option.CHANNEL else ():
            if named(channel.id, channel.name):
                held = {"permissions": str(channel.permissions(self.user))}
                return self._resolve("channels", channel.to_json() | held)
        raise NotPossible(f"There is no {Option(kind).name.lower()} {value} here.")

    def _resolve(self, kind: str, entity: Json) -> str:
        self.resolved.setdefault(kind, {})[entity["id"]] = entity
        return str(entity["id"])

    def _with_resolved(self, data: Json) -> Json:
        return data | ({"resolved": self.resolved} if self.resolved else {})

    def menu(self, menu: Json, picks: list[object]) -> Json:
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "id": menu["id"]}
        return self._with_resolved(data | {"values": self._picks(menu, picks)})

    def _picks(self, menu: Json, picks: list[object]) -> list[str]:
        several = menu["type"] == Component.CHECKBOX_GROUP
        least = menu.get("min_values", 1)
        most = menu.get("max_values") or (len(menu["options"]) if several else 1)
        if not least <= len(picks) <= most:
            raise NotPossible(f"Choose between {least} and {most}.")
        if menu["type"] in MENU_OF:
            return [self._entity(MENU_OF[menu["type"]], pick) for pick in picks]
        values = {
            each[key]: each["value"] for key in ("label", "value") for each in menu["options"]
        }
        if missing := [pick for pick in picks if pick not in values]:
            raise NotPossible(f"The menu does not offer {missing[0]}.")
        return [values[pick] for pick in picks]

    def modal(self, modal: Json, values: Mapping[str, object]) -> Json:
        """Fill a modal from values keyed by each field's custom id or label."""
        unused, rows = dict(values), []
        for row in modal["components"]:
            filled = {"type": row["type"], "id": row["id"]}
            if row["type"] == Component.LABEL:
                filled["component"] = self._field(row["component"], row["label"], unused)
            elif row["type"] == Component.ROW:
                filled["components"] = [
                    self._field(each, each["label"], unused) for each in row["components"]
                ]
            rows.append(filled)
        if unused:
            raise NotPossible(f"The form has no field {min(unused)}.")
        return self._with_resolved({"custom_id": modal["custom_id"], "components": rows})

    def _field(self, spec: Json, label: str, values: dict[str, object]) -> Json:
        value = values.pop(spec["custom_id"], values.pop(label, None))
        filled = {key: spec[key] for key in ("type", "id", "custom_id")}
        if spec["type"] == Component.CHECKBOX:
            return filled | {"value": bool(spec.get("default") if value is None else value)}
        if value is None:
            chosen = [each["value"] for each in spec.get("options", ()) if each.get("default")]
            value = spec.get("value") or chosen
        empty = value in ("", [])
        if empty and spec.get("required", True):
            raise NotPossible(f"{label} is required.")
        if spec["type"] == Component.TEXT_INPUT:
            return filled | {"value": "" if empty else _sized(label, str(value), spec)}
        picks = [] if empty else self._picks(spec, value if isinstance(value, list) else [value])
        if spec["type"] == Component.RADIO_GROUP:
            return filled | {"value": next(iter(picks), None)}
        return filled | {"values": picks}


def _sized(name: str, text: str, spec: Json) -> str:
    least, most = spec.get("min_length") or 0, spec.get("max_length") or LONGEST_TEXT
    if not least <= len(text) <= most:
        raise NotPossible(f"{name} takes {least} to {most} characters.")
    return text


def _number(spec: Json, text: str) -> float:
    whole = spec["type"] == Option.INTEGER
    try:
        number = int(text) if whole else float(text)
    except ValueError:
        kind = "whole number" if whole else "number"
        raise NotPossible(f"{spec['name']} is a {kind}.") from None
    least, most = spec.get("min_value", -LARGEST_NUMBER), spec.get("max_value", LARGEST_NUMBER)
    if not least <= number <= most:
        raise NotPossible(f"{spec['name']} is from {least:,} to {most:,}.")
    return number
