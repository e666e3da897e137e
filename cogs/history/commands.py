"""/history, and the buttons that open a finished hand or a player's luck."""

import asyncio
import re
from functools import partial

from discord import Interaction, User, app_commands
from discord.app_commands import Range

from bot.club.history import hands
from bot.club.history.filters import ANY_POT, HandFilter, parse_least_pot
from bot.computer.luck import Event, Luck, luck_of
from bot.computer.thread import work_out
from bot.errors import Malformed
from bot.poker.games import GAMES
from bot.store import history
from bot.store.history import NEWEST, StoredHand
from bot.store.players import Player
from cogs.coach.fair_play import check_may_have_help
from cogs.common import access
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.replies import picked, reply, update
from cogs.common.screens import Screen, UnknownControl
from cogs.common.text import counted, lines
from cogs.common.visibility import ChannelVisibility
from cogs.history.coaching import coach_screen, worst_decisions_screen
from cogs.history.filter_controls import read_filter
from cogs.history.hand_list import list_screen
from cogs.history.opened_hand import OpenedHand, review_screen
from cogs.history.replay import step_screen

LUCK_HANDS = 1_000
COACHED_HANDS = 300  # about six hours at one table

_LUCK_TITLES = {
    Event.GOOD_CARD_DEALT: "Good cards dealt",
    Event.PAIR_DEALT: "Deals with a pair or more",
    Event.GOOD_CARD_DRAWN: "Good cards drawn",
    Event.PAIRING_CARD_DRAWN: "Cards drawn that paired you",
    Event.ONE_CARD_DRAW_MADE: "One-card draws that made a strong hand",
}

_LUCK_METHOD = (
    "-# Good cards are 2 to 7 in the 2-7 games, A to 6 where aces are low, and 9 to A where high"
    " wins. The odds count every card that you had not seen."
)


async def _show_privately(interaction: Interaction, screen: Screen) -> None:
    """Replace the message that was clicked if it is private, or else send a private reply."""
    message = interaction.message
    is_private = interaction.guild_id is None or (message and message.flags.ephemeral)
    await (update if is_private else reply)(interaction, screen)


class History(Cog):
    def __init__(self, bot: PokerBot, visibility: ChannelVisibility) -> None:
        super().__init__(bot)
        self._visibility = visibility

    @app_commands.command(description="Browse finished hands, and step through one")
    @app_commands.describe(
        mine="Only the hands that you were dealt into",
        game="Only one game",
        opponent="Only the hands that this player was dealt into",
        pot="Only pots of this size or more, such as 1,000, 1.5k or 20bb",
        hand="Open the hand with this number",
    )
    @app_commands.choices(
        game=[app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]
    )
    async def history(
        self,
        interaction: Interaction,
        mine: bool = False,
        game: str | None = None,
        opponent: User | None = None,
        pot: Range[str, 1, 40] | None = None,
        hand: Range[str, 1, 40] | None = None,
    ) -> None:
        if hand is None:
            least_pot = parse_least_pot(pot) if pot else ANY_POT
            wanted = HandFilter(mine, game, opponent.id if opponent else None, least_pot)
            await reply(interaction, await self._list(interaction, wanted, NEWEST, False))
            return
        if game or opponent or pot:
            raise Malformed("`hand` opens one hand, so leave out `game`, `opponent` and `pot`.")
        guild = access.guild_of(interaction)
        number = hands.parse_hand_number(hand)
        stored = await history.by_id(self.club.database.reader, guild, number)
        await reply(interaction, review_screen(await self._open_stored(interaction, stored), 0))

    @route("hands")
    async def turn_list(
        self,
        interaction: Interaction,
        mine: bool,
        game: str,
        opponent: int,
        pot: str,
        beyond: int,
        newer: bool,
    ) -> None:
        wanted = read_filter(mine, game, opponent, pot)
        await _show_privately(interaction, await self._list(interaction, wanted, beyond, newer))

    @route("hands-game")
    async def pick_game(
        self, interaction: Interaction, mine: bool, game: str, opponent: int, pot: str
    ) -> None:
        game = "".join(picked(interaction))
        await self.turn_list(interaction, mine, game, opponent, pot, NEWEST, False)

    @route("hands-opponent")
    async def pick_opponent(
        self, interaction: Interaction, mine: bool, game: str, opponent: int, pot: str
    ) -> None:
        user = "".join(picked(interaction))
        if not re.fullmatch(r"[0-9]{1,19}", user) or int(user) >= 2**63:
            raise UnknownControl
        await self.turn_list(interaction, mine, game, int(user), pot, NEWEST, False)

    @route("hands-pot")
    async def pick_pot(
        self, interaction: Interaction, mine: bool, game: str, opponent: int, pot: str
    ) -> None:
        pot = "".join(picked(interaction))
        await self.turn_list(interaction, mine, game, opponent, pot, NEWEST, False)

    async def _list(
        self, interaction: Interaction, wanted: HandFilter, beyond: int, newer: bool
    ) -> Screen:
        player = await access.find_player(self.club, interaction)
        viewer = player.id if player else None
        guild = access.guild_of(interaction)
        find_hidden = self._find_hidden(interaction)
        return await list_screen(self.club, guild, viewer, find_hidden, wanted, beyond, newer)

    def _find_hidden(self, interaction: Interaction) -> hands.FindHidden:
        return partial(self._visibility.hidden, interaction)

    async def _open(self, interaction: Interaction, table: int, number: int) -> OpenedHand:
        stored = await history.find(self.club.database.reader, table, number)
        return await self._open_stored(interaction, stored)

    async def _open_stored(self, interaction: Interaction, found: StoredHand | None) -> OpenedHand:
        stored, viewer = await hands.open_hand(
            self.club,
            found,
            interaction.user.id,
            interaction.guild_id,
            self._find_hidden(interaction),
        )
        return OpenedHand(stored, viewer, await self.club.look_up(stored.played.players))

    async def _step(self, interaction: Interaction, table: int, number: int, step: int) -> Screen:
        hand = await self._open(interaction, table, number)

        def faces(player: int) -> tuple[Player, bytes | None]:
            return hand.people[player], self.bot.avatars.of(hand.people[player])

        return step_screen(hand, step, faces)

    @route("open-hand")
    async def pick(self, interaction: Interaction) -> None:
        """Open the chosen hand in a new message, so that the list stays on its page."""
        named = re.fullmatch(r"([0-9]{1,15}):([0-9]{1,15})", "".join(picked(interaction)))
        if not named:
            raise Malformed("That is not one of the hands on the list.")
        await reply(interaction, await self._step(interaction, int(named[1]), int(named[2]), 0))

    @route("step")
    async def step(
        self, interaction: Interaction, table: int, number: int, step: int, button: str
    ) -> None:
        """Show one step of a hand. `button` only keeps the ids of the buttons distinct."""
        await _show_privately(interaction, await self._step(interaction, table, number, step))

    @route("review")
    async def review(self, interaction: Interaction, table: int, number: int) -> None:
        await reply(interaction, review_screen(await self._open(interaction, table, number), 0))

    @route("review-page")
    async def turn_log(self, interaction: Interaction, table: int, number: int, page: int) -> None:
        hand = await self._open(interaction, table, number)
        await _show_privately(interaction, review_screen(hand, page))

    @route("coach")
    async def coach(self, interaction: Interaction, table: int, number: int, page: int) -> None:
        await _show_privately(interaction, await self._coach(interaction, table, number, page))

    @route("open-coach")
    async def open_coach(self, interaction: Interaction, table: int, number: int) -> None:
        await reply(interaction, await self._coach(interaction, table, number, 0))

    async def _coach(self, interaction: Interaction, table: int, number: int, page: int) -> Screen:
        check_may_have_help(self.club, interaction.user.id, "The coach")
        hand = await self._open(interaction, table, number)
        return await work_out(coach_screen, hand, page)

    @route("my-decisions")
    async def worst_decisions(self, interaction: Interaction, kind: str, number: int) -> None:
        check_may_have_help(self.club, interaction.user.id, "The coach")
        found = await hands.own_at_event(
            self.club, (kind, number), interaction.user.id, COACHED_HANDS
        )
        await reply(interaction, await work_out(worst_decisions_screen, *found))

    @route("phh")
    async def download(self, interaction: Interaction, table: int, number: int) -> None:
        hand = await self._open(interaction, table, number)
        file = f"hand-{hand.played.id}.phh", hands.as_phh(hand.played, hand.people).encode()
        text = f"Hand #{hand.stored.id} as PHH."
        if hand.position is not None:
            text += " It holds your own cards, so mind whom you give it to."
        await reply(interaction, Screen(text, files=(file,)))

    @route("luck")
    async def luck(self, interaction: Interaction) -> None:
        """Show how the asker's cards in their latest hands compare with the odds.

        Nobody can see another player's figures, because they include cards that were never shown.
        """
        player = await access.find_player(self.club, interaction)
        played = player and await hands.latest_of_player(
            self.club, player.guild, player.id, LUCK_HANDS
        )
        if not played:
            await reply(interaction, "You have not finished a hand here yet.")
            return
        await reply(interaction, _luck_text(await asyncio.to_thread(luck_of, played), len(played)))


def _luck_text(luck: list[Luck], hands: int) -> str:
    latest = "latest " if hands == LUCK_HANDS else ""
    if all(line.is_within_chance for line in luck):
        verdict = "✅ All of it is within what chance allows."
    else:
        verdict = "⚠️ Not all of it is within range. A fair deal does this to about 1 player in 100."
    return lines(
        f"**Your luck** in your {latest}{counted(hands, 'hand')} here",
        verdict,
        *map(_luck_line, luck),
        _LUCK_METHOD,
    )


def _luck_line(luck: Luck) -> str:
    warning = "" if luck.is_within_chance else "⚠️ "
    return (
        f"{warning}{_LUCK_TITLES[luck.event]}: **{luck.hits:,}** of {luck.tries:,}\n"
        f"-# Expected {luck.expected:,.1f} · chance allows {luck.least:,} to {luck.most:,}"
    )
