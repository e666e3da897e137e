"""Settings, and changes to them, in words."""

from cogs.common.text import dotted, lines
from cogs.game_settings.groups import groups_for, settings_for
from cogs.game_settings.setting import Values


def current(values: Values, is_manager: bool) -> str:
    """The current settings, with one line for each group."""
    return lines(
        *(
            f"**{title}:** {dotted(*(each.summary(values) for each in settings)) or 'standard'}"
            for title, settings in groups_for(values, is_manager).values()
        )
    )


def changes(before: Values, after: Values) -> str:
    """One line for each setting that differs; empty if none does."""
    old = settings_for(before)
    changed = []
    for name, setting in settings_for(after).items():
        if old.get(name) is not setting:
            continue
        was, now = setting.shown(before), setting.shown(after)
        if now and now != was:
            changed.append(f"- {setting.label}: **{now}**" + (f" (was {was})" if was else ""))
    return lines(*changed)
