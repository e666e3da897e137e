"""Passes the use of a button, menu or form to its handler, unless it is out of date."""

import inspect
import re
from collections.abc import Awaitable, Callable
from typing import Any, get_type_hints

from discord import Interaction

from bot.club.club import Club
from bot.errors import UserError
from cogs.common import form_corrections
from cogs.common.error_replies import explain
from cogs.common.restore_cutoff import RestoreCutoff
from cogs.common.screens import PREFIX, UnknownControl
from cogs.common.standby import is_owner_panel

Handler = Callable[..., Awaitable[object]]
Reader = Callable[[str], object]
_FROM_BEFORE_A_RESTORE = (
    "That message is out of date, because the bot has since been restored from a backup. "
    "Nothing was done. Use a newer message, or type the command again."
)


def _whole_number(text: str) -> int:
    # Ids and amounts must fit SQLite's integers.
    if not re.fullmatch(r"-?[0-9]{1,19}", text) or abs(int(text)) >= 2**63:
        raise ValueError(text)
    return int(text)


_READERS: dict[type, Reader] = {
    int: _whole_number,
    bool: lambda text: bool(_whole_number(text)),
}


class Router:
    def __init__(self, club: Club, cutoff: RestoreCutoff) -> None:
        self._club, self._cutoff = club, cutoff
        self._routes: dict[str, tuple[Handler, list[Reader]]] = {}
        self._forms = form_corrections.FormCorrections(club.clock)
        self.add(form_corrections.ROUTE, self._forms.open_again)

    def add(self, name: str, handler: Handler) -> None:
        assert name not in self._routes, f"two handlers for {name}"
        hints = get_type_hints(handler)
        _, *parameters = inspect.signature(handler).parameters.values()
        arguments = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
        self._routes[name] = handler, [_READERS.get(hints[each], hints[each]) for each in arguments]

    def resolve(self, custom_id: str) -> tuple[Handler, list[object]]:
        try:
            name, *written = custom_id.removeprefix(f"{PREFIX}:").split(":")
            handler, readers = self._routes[name]
            return handler, [read(text) for read, text in zip(readers, written, strict=True)]
        except (KeyError, ValueError):
            raise UnknownControl from None

    async def dispatch(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        try:
            # The owner's controls name nothing in the database, and must outlast a restore.
            message = None if is_owner_panel(interaction) else interaction.message
            if message and self._cutoff.is_out_of_date(message):
                raise UserError(_FROM_BEFORE_A_RESTORE)
            handler, arguments = self.resolve(data["custom_id"])
            self._forms.keep_if_submitted(interaction, data["custom_id"])
            await handler(interaction, *arguments)
            self._forms.note_if_opened(interaction)
        except Exception as error:
            await explain(self._club, interaction, error)
