"""Shows a group of settings as a pop-up form, and reads the changes from a submitted form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import discord

from bot.club.tables.request import TableRequest
from cogs.game_settings.setting import Setting, Values


class SettingsRequest(NamedTuple):
    table: TableRequest
    terms: Mapping[str, Any]  # by the fields of `Terms`
    format: str | None  # of a night


def form_field(setting: Setting, values: Values) -> discord.ui.Label[Any]:
    current = setting.text(values)
    control: discord.ui.Item[Any]
    if setting.choices:
        options = [
            discord.SelectOption(label=label, value=value, default=value == current)
            for value, label in setting.choices.items()
        ]
        control = discord.ui.Select(custom_id=setting.name, options=options)
    else:
        control = discord.ui.TextInput(
            custom_id=setting.name,
            default=current or None,
            # While a value is set, the default shown could be wrong once it is removed.
            placeholder=None if current else setting.default_text(values) or None,
            required=setting.default is None,
            max_length=setting.max_length,
        )
    return discord.ui.Label(text=setting.label, description=setting.hint or None, component=control)


def changed_fields(
    settings: Mapping[str, Setting], values: Values, fields: Mapping[str, str]
) -> dict[str, str]:
    """The fields that the host changed, and any others that those changes would reset."""
    known = {name: text for name, text in fields.items() if name in settings}
    changed = {name: text for name, text in known.items() if text != settings[name].text(values)}
    kept = {
        name: text
        for name, text in known.items()
        if settings[name].read(values) is not None and changed.keys() & settings[name].kept_with
    }
    return kept | changed


def read_request(settings: Mapping[str, Setting], fields: Mapping[str, str]) -> SettingsRequest:
    table, terms = {}, {}
    for name in (name for name in settings if name in fields):
        setting = settings[name]
        value = setting.value_of(fields[name])
        if setting.term:
            terms[setting.term] = value
        else:
            table[name] = value
    night_format = table.pop("format", None)
    cleared = frozenset(name for name, value in table.items() if value is None)
    return SettingsRequest(TableRequest(**table, cleared=cleared), terms, night_format)
