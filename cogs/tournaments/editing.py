"""Changing a tournament in answer to a command or a button."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import Interaction

from bot.club.club import Club
from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tournaments import lifecycle
from bot.club.tournaments.state import Tournament


@asynccontextmanager
async def editing(
    club: Club, interaction: Interaction, number: int
) -> AsyncIterator[tuple[Change, Tournament]]:
    """Begin a change with a draft of the tournament, which must be in the asker's server."""
    async with club.change() as change, lifecycle.editing(change, number) as draft:
        if draft.guild != interaction.guild_id:
            raise Refusal("That tournament is in another server.")
        yield change, draft
