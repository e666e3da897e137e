"""The few table settings that a command takes as options."""

import inspect
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.club.tables.request import TableRequest
from bot.poker.amounts import MAX_LENGTH
from cogs.game_settings.setting import DEFAULT_CHOICE, Between, Setting

Amount = Range[str, 1, MAX_LENGTH]


def _parameter(setting: Setting) -> inspect.Parameter:
    annotation: Any = str if setting.choices else Amount
    if isinstance(setting.parse, Between):
        least, most, _ = setting.parse
        annotation = Range.__class_getitem__((int, least, most))  # type: ignore[attr-defined]
    return inspect.Parameter(
        setting.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _choices(setting: Setting) -> list[Choice[str]]:
    offered = setting.choices.items()
    return [Choice(name=label, value=value) for value, label in offered if value != DEFAULT_CHOICE]


def with_table_options(*settings: Setting) -> Callable[[Callable[..., Awaitable[None]]], Any]:
    """Replace a command's `table: TableRequest` parameter with an option for each setting.

    This must be the decorator nearest to the `def`.
    """

    def decorate(command: Callable[..., Awaitable[None]]) -> Any:
        @wraps(command)
        async def gather(*arguments: Any, **options: Any) -> None:
            request = TableRequest(**{s.name: options.pop(s.name, None) for s in settings})
            await command(*arguments, **options, table=request)

        signature = inspect.signature(command)
        parameters = list(signature.parameters.values())
        at = list(signature.parameters).index("table")
        parameters[at : at + 1] = map(_parameter, settings)
        vars(gather)["__signature__"] = signature.replace(parameters=parameters)
        app_commands.describe(**{s.name: s.hint or s.label for s in settings})(gather)
        app_commands.choices(**{s.name: _choices(s) for s in settings if s.choices})(gather)
        return gather

    return decorate
