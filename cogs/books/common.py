"""What several of these cogs need."""

from collections.abc import Sequence
from itertools import accumulate

import discord
from discord import Interaction
from discord.app_commands import Range

from bot.club import people
from bot.club.club import Club
from bot.club.people import Person
from bot.poker.amounts import MAX_LENGTH
from bot.poker.errors import Refusal
from bot.store.players import Player
from cogs.kit import access
from cogs.kit.screens import MAX_TEXT

Amount = Range[str, 1, MAX_LENGTH]
_ROOM_FOR_HEADINGS = 250


def fitting(lines: Sequence[str]) -> list[str]:
    """As many of the first lines as one message holds beside a heading; always at least one."""
    lengths = accumulate(len(line) + 1 for line in lines)
    count = sum(length <= MAX_TEXT - _ROOM_FOR_HEADINGS for length in lengths)
    return list(lines[: max(1, count)])


def named_person(interaction: Interaction, user: discord.User) -> Person:
    if user.bot:
        raise Refusal("That is a bot, and bots have no wallet or seat.")
    return access.person(interaction, user)


async def asker(club: Club, interaction: Interaction) -> Player:
    """The asker's player, who is enrolled if they are new."""
    if player := await access.find_player(club, interaction):
        return player
    async with club.change() as change:
        return await people.enrol(change, access.person(interaction))
