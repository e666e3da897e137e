"""From a control's id to its handler, and the one place where any handler's errors end."""

import inspect
import logging
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, get_type_hints

from discord import Interaction, Message, app_commands

from bot.club.tables.buy_ins import ShortOfChips
from bot.errors import UserError
from cogs.common.failures import DISCORD_FAILURES, describe_failure
from cogs.common.replies import reply
from cogs.common.screens import PREFIX, Button, Screen, UnknownControl, control_id, rows

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[object]]
Reader = Callable[[str], object]
_APOLOGY = "Something went wrong on our side. No chips are lost: please try again."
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
    def __init__(self, is_out_of_date: Callable[[Message], bool]) -> None:
        self._is_out_of_date = is_out_of_date
        self._routes: dict[str, tuple[Handler, inspect.Signature, list[Reader]]] = {}

    def add(self, name: str, handler: Handler) -> None:
        assert name not in self._routes, f"two handlers for {name}"
        hints = get_type_hints(handler)
        signature = inspect.signature(handler)
        kinds = [hints[argument] for argument in list(signature.parameters)[1:]]
        self._routes[name] = handler, signature, [_READERS.get(kind, kind) for kind in kinds]

    def resolve(self, custom_id: str) -> tuple[Handler, list[object]]:
        try:
            name, *written = custom_id.removeprefix(f"{PREFIX}:").split(":")
            handler, signature, readers = self._routes[name]
            signature.bind(None, *written)
            return handler, [read(text) for read, text in zip(readers, written, strict=False)]
        except (KeyError, TypeError, ValueError):
            raise UnknownControl from None

    async def dispatch(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        try:
            if interaction.message and self._is_out_of_date(interaction.message):
                raise UserError(_FROM_BEFORE_A_RESTORE)
            handler, arguments = self.resolve(data["custom_id"])
            await handler(interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)


def _may_offer_refill(interaction: Interaction) -> bool:
    """A DM belongs to no server, so there the servers of the asker's tables decide."""
    client: Any = interaction.client  # its module imports this one
    club, user = client.club, interaction.user.id
    at_tables = (club.player(s.player) for table in club.tables.values() for s in table.seats)
    guilds = (
        [interaction.guild_id]
        if interaction.guild_id
        else [p.guild for p in at_tables if p.user == user]
    )
    return any(club.settings(guild).refill_to for guild in guilds)


async def explain(interaction: Interaction, error: BaseException) -> None:
    """Tell the person, privately, why nothing happened."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    say = partial(reply, interaction)
    try:
        if isinstance(error, ShortOfChips) and _may_offer_refill(interaction):
            await say(Screen(str(error), rows([Button("Refill my wallet", control_id("refill"))])))
        elif isinstance(error, UserError):
            await say(str(error))
        elif isinstance(error, app_commands.TransformerError):
            await say("One of those options is not something that I can use here.")
        elif isinstance(error, DISCORD_FAILURES):
            log.warning("Discord did not take an answer: %s", describe_failure(error))
        else:
            log.error("A command or button failed", exc_info=error)
            await say(_APOLOGY)
    except DISCORD_FAILURES as failure:
        log.warning("Discord did not take an answer: %s", describe_failure(failure))
