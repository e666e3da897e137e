"""What several of these cogs need."""

from collections.abc import Sequence
from itertools import accumulate

from discord import Interaction
from discord.app_commands import Range

from bot.club import people
from bot.club.club import Club
from bot.poker.amounts import MAX_LENGTH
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


async def asker(club: Club, interaction: Interaction) -> Player:
    """The asker's player, who is enrolled if they are new."""
    player = await access.find_player(club, interaction)
    if player and not await people.awaits_wallet(club.database.reader, player):
        return player
    async with club.change() as change:
        return await people.enrol(change, access.person(interaction))
