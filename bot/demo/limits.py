"""Checks a request against Discord's limits on sizes and formats."""

import re
from collections.abc import Sized

from bot.demo.errors import ApiError
from bot.demo.protocol import Component, Flag, Json, walk

FILE_BYTES = 10 * 1024 * 1024
LINK_STYLE = 5
SUBCOMMAND, GROUP = 1, 2


def require(condition: object, message: str) -> None:
    if not condition:
        raise ApiError(50035, message)


def at_most(name: str, value: Sized | None, most: int) -> None:
    require(len(value or ()) <= most, f"{name}: Must be {most} or fewer in length.")


def filled(name: str, value: Sized | None, most: int) -> None:
    require(1 <= len(value or ()) <= most, f"{name}: Must be between 1 and {most} in length.")


def distinct(name: str, values: list[str]) -> None:
    require(len(set(values)) == len(values), f"{name} cannot be duplicated")


def check_message(content: str, embeds: list[Json], components: list[Json], flags: int) -> None:
    at_most("content", content, 2000)
    at_most("embeds", embeds, 10)
    at_most("embed text", "".join(text for embed in embeds for text in embed_texts(embed)), 6000)
    for embed in embeds:
        _check_embed(embed)
    if flags & Flag.COMPONENTS_V2:
        require(not content and not embeds, "content and embeds cannot be used with this flag")
        at_most("components", list(walk(components)), 40)
    else:
        at_most("components", components, 5)
        require(all(row["type"] == Component.ROW for row in components), "components: Rows only.")
    _check_components(components)


def embed_texts(embed: Json) -> list[str]:
    texts = [(embed.get("author") or {}).get("name"), embed.get("title"), embed.get("description")]
    texts += [each.get(key) for each in embed.get("fields") or () for key in ("name", "value")]
    texts.append((embed.get("footer") or {}).get("text"))
    return [text for text in texts if text]


def _check_embed(embed: Json) -> None:
    at_most("embed.title", embed.get("title"), 256)
    at_most("embed.description", embed.get("description"), 4096)
    at_most("embed.author.name", (embed.get("author") or {}).get("name"), 256)
    at_most("embed.footer.text", (embed.get("footer") or {}).get("text"), 2048)
    at_most("embed.fields", embed.get("fields"), 25)
    for each in embed.get("fields") or ():
        at_most("embed.field.name", each.get("name"), 256)
        at_most("embed.field.value", each.get("value"), 1024)


def check_modal(modal: Json) -> None:
    filled("title", modal.get("title"), 45)
    filled("custom_id", modal.get("custom_id"), 100)
    filled("components", modal.get("components"), 5)
    for each in walk(modal["components"]):
        require(not each.get("disabled"), "A modal cannot hold a disabled component.")
        if each["type"] == Component.LABEL:
            require(not each["component"].get("label"), "A labelled component has no label itself.")
    _check_components(modal["components"])


def _check_components(components: list[Json]) -> None:
    every = list(walk(components))
    distinct("Component custom id", [each["custom_id"] for each in every if each.get("custom_id")])
    for each in every:
        match each["type"]:
            case Component.ROW:
                buttons = all(item["type"] == Component.BUTTON for item in each["components"])
                filled("row", each["components"], 5 if buttons else 1)
            case Component.BUTTON:
                at_most("button.label", each.get("label"), 80)
                require(each.get("label") or each.get("emoji"), "button.label: Required.")
                key, most = ("url", 512) if each["style"] == LINK_STYLE else ("custom_id", 100)
                filled(f"button.{key}", each.get(key), most)
            case Component.LABEL:
                filled("label", each.get("label"), 45)
                at_most("label.description", each.get("description"), 100)
            case Component.TEXT_INPUT:
                at_most("input.label", each.get("label"), 45)
                at_most("input.placeholder", each.get("placeholder"), 100)
                at_most("input.value", each.get("value"), each.get("max_length") or 4000)
            case Component.SELECT:
                _check_select(each)
        at_most("custom_id", each.get("custom_id"), 100)
        emoji = each.get("emoji")
        require(not emoji or emoji.get("id") or not emoji["name"].isascii(), "Invalid emoji")


def _check_select(select: Json) -> None:
    options = select.get("options") or []
    filled("select.options", options, 25)
    at_most("select.placeholder", select.get("placeholder"), 150)
    distinct("The option value", [option["value"] for option in options])
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(least <= most <= len(options), "select: min_values or max_values is out of range.")
    at_most("select.defaults", [option for option in options if option.get("default")], most)
    for option in options:
        filled("option.label", option["label"], 100)
        filled("option.value", option["value"], 100)
        at_most("option.description", option.get("description"), 100)


def check_choices(choices: list[Json]) -> None:
    at_most("choices", choices, 25)
    for choice in choices:
        filled("choice.name", choice["name"], 100)
        at_most("choice.value", str(choice["value"]), 100)


def check_commands(commands: list[Json]) -> None:
    slash = [command for command in commands if command.get("type", 1) == 1]
    at_most("commands", slash, 100)
    distinct("Command name", [command["name"] for command in slash])
    for command in slash:
        at_most(f"All the text of /{command['name']}", _check_command(command), 8000)


def _check_command(command: Json) -> str:
    """Check a slash command or one of its options against Discord's limits.

    Return all of its names, descriptions and choices joined, since their total length is limited
    too.
    """
    name, options = command["name"], command.get("options") or []
    choices = command.get("choices") or []
    require(re.fullmatch(r"[-_\w]{1,32}", name) and name == name.lower(), f"{name}: Invalid name.")
    filled(f"{name}.description", command.get("description"), 100)
    at_most(f"{name}.options", options, 25)
    distinct(f"{name}: Option name", [option["name"] for option in options])
    needed = [bool(option.get("required")) for option in options]
    require(needed == sorted(needed, reverse=True), f"{name}: Required options must come first.")
    require(not (choices and command.get("autocomplete")), f"{name}: Choices or autocomplete.")
    check_choices(choices)
    texts = [name, command["description"], *(f"{c['name']}{c['value']}" for c in choices)]
    return "".join([*texts, *map(_check_command, options)])
