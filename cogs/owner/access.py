"""Who may use the owner's panel, and the one long job that it runs at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar, cast

from discord import Interaction

from bot.club.core.errors import Refusal
from cogs.common.bot import PokerBot, owner_of
from cogs.common.cog import Cog, route
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import acknowledge
from cogs.common.screens import Button, control_id
from cogs.common.standby import OWNER

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])


async def require_owner(bot: PokerBot, interaction: Interaction) -> None:
    """Refuse anyone but the application's owner.

    Discord is asked each time, since an application can be given to someone else.
    """
    with suppress(*DISCORD_FAILURES):
        bot.owner_id = owner_of(await bot.application_info())
    if interaction.user.id != bot.owner_id:
        raise Refusal("Only the owner of this bot's application can use that.")


def owner_route(name: str) -> Callable[[Handler], Handler]:
    """Mark a handler as `route` does, and refuse anyone but the application's owner."""

    def mark(handler: Handler) -> Handler:
        @wraps(handler)
        async def checked(cog: Cog, interaction: Interaction, *arguments: Any) -> None:
            # If two copies have received the tap, only the one that answers first goes on.
            await acknowledge(interaction)
            await require_owner(cog.bot, interaction)
            await handler(cog, interaction, *arguments)

        return route(f"{OWNER}-{name}")(cast(Handler, checked))

    return mark


def owner_control(name: str, *arguments: int | str) -> str:
    return control_id(f"{OWNER}-{name}", *arguments)


BACK = Button("Back", owner_control("panel"))


def if_free(job: asyncio.Lock) -> asyncio.Lock:
    """Return the lock, or refuse if it is held, so that a double tap does nothing twice."""
    if job.locked():
        raise Refusal("I am still busy with a check, backup or restore. Try again when it is done.")
    return job
