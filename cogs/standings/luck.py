"""The Luck page of /stats: a player's own cards beside the exact odds."""

import asyncio

from discord import Interaction

from bot.club.history.hands import latest_of_player
from bot.computer.luck import Event, Luck, luck_of
from cogs.common.access import find_player, guild_of
from cogs.common.cog import Cog, route
from cogs.common.replies import reply
from cogs.common.screens import Button, control_id
from cogs.common.text import counted, lines

MOST_HANDS = 1_000

_TITLES = {
    Event.GOOD_CARD_DEALT: "Good cards dealt",
    Event.PAIR_DEALT: "Deals with a pair or more",
    Event.GOOD_CARD_DRAWN: "Good cards drawn",
    Event.PAIRING_CARD_DRAWN: "Cards drawn that paired you",
    Event.ONE_CARD_DRAW_MADE: "One-card draws that made a strong hand",
}
_METHOD = (
    "-# Good cards are 2 to 7 in the 2-7 games, A to 6 where aces are low, and 9 to A where high"
    " wins. The odds count every card that you had not seen."
)


def luck_button() -> Button:
    return Button("My luck", control_id("luck"))


class LuckPage(Cog):
    @route("luck")
    async def luck(self, interaction: Interaction) -> None:
        """Always show the page of whoever tapped, since it counts their hidden cards."""
        player = await find_player(self.club, interaction)
        guild = guild_of(interaction)
        hands = await latest_of_player(self.club, guild, player.id, MOST_HANDS) if player else []
        if not hands:
            await reply(interaction, "You have not finished a hand here yet.")
            return
        await reply(interaction, _page(await asyncio.to_thread(luck_of, hands), len(hands)))


def _page(luck: list[Luck], hands: int) -> str:
    latest = "latest " if hands == MOST_HANDS else ""
    if all(line.is_within_chance for line in luck):
        verdict = "✅ All of it is within what chance allows."
    else:
        verdict = "⚠️ Not all of it is within range. A fair deal does this to about 1 player in 100."
    return lines(
        f"**Your luck** in your {latest}{counted(hands, 'hand')} here",
        verdict,
        *map(_line, luck),
        _METHOD,
    )


def _line(luck: Luck) -> str:
    warning = "" if luck.is_within_chance else "⚠️ "
    return (
        f"{warning}{_TITLES[luck.event]}: **{luck.hits:,}** of {luck.tries:,}\n"
        f"-# Expected {luck.expected:,.1f} · chance allows {luck.least:,} to {luck.most:,}"
    )
