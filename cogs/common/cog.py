"""The base class of our cogs, and the `route` decorator that makes a method handle a control."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from discord import Interaction
from discord.ext import commands

from cogs.common.bot import PokerBot
from cogs.common.paging import show_own_copy
from cogs.common.retrying import RetryingJobs
from cogs.common.screens import Screen

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])


def route(name: str) -> Callable[[Handler], Handler]:
    """Make `(self, interaction, *arguments)` handle what was made with `control_id(name, ...)`.

    Each argument is read from the control's id by its annotation: int, bool, str or a StrEnum.
    Keyword-only parameters are not in the id, and serve code that calls the handler directly.
    """

    def mark(handler: Handler) -> Handler:
        vars(handler)["route"] = name
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: PokerBot) -> None:
        self.bot = bot
        self.club = bot.club
        bot.on_first_connect.add(lambda _: self.start())
        for name in dir(type(self)):
            if route_name := getattr(getattr(type(self), name), "route", None):
                bot.router.add(route_name, getattr(self, name))

    async def show_panel(self, interaction: Interaction, screen: Screen) -> None:
        """Show `screen` privately, editing the tapped message if that is already private."""
        # The guard keeps the second half of a double tap from pressing a button of the new panel.
        with self.bot.tap_guard.changing(interaction.user.id, (), screen.rows):
            await show_own_copy(interaction, screen)

    def when_channel_is_deleted(self, handle: Callable[[int], Awaitable[object]]) -> None:
        self.bot.channels.on_deleted.add(RetryingJobs(self.club.background, handle).request)

    def start(self) -> None:
        """Begin the work that needs Discord. This is called once, at the first connection."""
