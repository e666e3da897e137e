"""The buttons and the form with which a player shows cards once a hand is over.

The choice is made in a form, which moves no message and stays open through the next deal.
"""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import Interaction

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables import showing
from bot.club.tables.decisions import mask_of
from bot.club.tables.state import Table
from bot.poker.cards import label, labels
from bot.poker.record import Record
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.replies import ask, filled_in
from cogs.common.screens import UnknownControl, control_id
from cogs.tables.seats import Seats

_FIELD, _ALL, _DISCARDS = "what", "all", "discards"


def _choices(record: Record, position: int) -> dict[str, str]:
    """The choices in the form for showing cards, as labels by value.

    A card's value is a bit mask of its place in the hand, so that no id reveals a card.
    """
    cards, hidden = record.final_cards(position), record.hidden_cards(position)
    word = "Only" if hidden == cards else "Also"
    choices = {str(mask_of(cards, (card,))): f"{word} {label(card)}" for card in hidden}
    if len(hidden) > 1:
        choices[_ALL] = f"All: {labels(cards)}"
    if record.has_hidden_discards(position):
        thrown = (record.setup.rules.game.ordered(each) for each in record.thrown_by(position))
        choices[_DISCARDS] = f"What I threw: {', '.join(map(labels, thrown))}"
    return choices


class Showing(Cog):
    def __init__(self, bot: PokerBot, seats: Seats) -> None:
        super().__init__(bot)
        self._seats = seats

    @route("show")
    async def show_all(self, tap: Interaction, table: int, number: int) -> None:
        act = partial(showing.show_cards, number=number, mask=showing.EVERY_CARD)
        await self._seats.act_at_seat(tap, table, act)

    @route("show-some")
    async def ask_what(self, tap: Interaction, table: int, number: int) -> None:
        player, last = self._seats.player_at(tap, table), self._seats.table(tap, table).last
        try:
            played, position = showing.hand_to_show_from(last, player, number)
            if not (choices := _choices(played.record, position)):
                raise Refusal("You have nothing left to show from that hand.")
        except Refusal as refusal:
            await self._seats.act_at_seat(tap, table, _refusing(refusal))
            return
        options = [discord.SelectOption(label=text, value=value) for value, text in choices.items()]
        field = discord.ui.Label[discord.ui.View](
            text="What do you show?",
            description="Everyone will see it. You can show more afterwards.",
            component=discord.ui.Select(custom_id=_FIELD, options=options),
        )
        form = control_id("show-chosen", table, number)
        await ask(tap, f"Show from hand {played.id}", form, field)

    @route("show-chosen")
    async def show_chosen(self, form: Interaction, table: int, number: int) -> None:
        chosen = filled_in(form).get(_FIELD, "")
        if chosen == _DISCARDS:
            act = partial(showing.show_discards, number=number)
        elif chosen == _ALL or chosen.isdecimal():
            mask = showing.EVERY_CARD if chosen == _ALL else int(chosen)
            act = partial(showing.show_cards, number=number, mask=mask)
        else:
            raise UnknownControl
        await self._seats.act_at_seat(form, table, act)


def _refusing(refusal: Refusal) -> Callable[[Change, Table, int], Awaitable[None]]:
    """An action for `act_at_seat` that only raises the refusal.

    That way, a tap on the hand's own message shows the refusal in that message.
    """

    async def act(*_: object) -> None:
        raise refusal

    return act
