"""A table's part in the settings panel, and what its players are told of a change."""

from typing import assert_never

from discord import Interaction

from bot.club import powers
from bot.club.club import Club
from bot.club.tables.announcements import OptionsAnnouncement, OptionsChanged, StakesRaised
from bot.club.tables.state import Chips, Table, TableClosed
from cogs.common import access
from cogs.common.cog import Cog
from cogs.common.mentions import mentioning
from cogs.common.screens import Screen, rows
from cogs.common.text import lines
from cogs.game_settings.forms import SettingsRequest
from cogs.game_settings.panel import GameSettings, Page, SettingsOwner
from cogs.game_settings.setting import Kind, Values
from cogs.game_settings.wording import changes
from cogs.tables.public import back_button
from cogs.tables.wording import describe_options


class TableSettings(SettingsOwner):
    def __init__(self, club: Club) -> None:
        self._club = club

    def _table(self, interaction: Interaction, number: int) -> Table:
        table = self._club.tables.get(number)
        if table is None or table.guild != interaction.guild_id:
            raise TableClosed
        return table

    def page(self, interaction: Interaction, number: int) -> Page:
        table = self._table(interaction, number)
        note = "A change applies from the next hand."
        if table.chips is Chips.WALLET:
            note += " If it costs more, the other players sit out until they accept."
        return Page("This table's settings", Values(Kind.TABLE, table.chosen_options), note)

    async def require_may_change(self, interaction: Interaction, number: int) -> None:
        asker = await access.asking(self._club, interaction)
        powers.require_may_change_table(asker, self._table(interaction, number))

    async def change(self, interaction: Interaction, number: int, request: SettingsRequest) -> str:
        asker = await access.asking(self._club, interaction)
        async with self._club.change() as change:
            table = change.draft(Table, number)
            options = request.table.over(table.chosen_options)
            if options != table.chosen_options:
                await powers.change_table(change, asker, table, options)
        return "The hand in play keeps the old settings." if table.next_options else ""


class TableSettingsChanges(Cog):
    async def cog_load(self) -> None:
        self.sibling(GameSettings).owners[Kind.TABLE] = TableSettings(self.club)
        self.bot.announcer.add_wording(OptionsAnnouncement, self.word)

    async def word(self, announcement: OptionsAnnouncement, _guild: int) -> Screen | None:
        match announcement:
            case OptionsChanged(before, after, after_this_hand):
                changed = changes(Values(Kind.TABLE, before), Values(Kind.TABLE, after))
                when = "change after this hand" if after_this_hand else "have changed"
                return Screen(lines(f"The table's settings {when}:", changed)) if changed else None
            case StakesRaised(number, sat_out, no_longer_waiting):
                if (table := self.club.tables.get(number)) is None:
                    return None
                text = lines(
                    f"This table now costs more: {describe_options(table.options)}.",
                    "If you have a seat, you sit out until you accept with **I'm back**."
                    * bool(sat_out),
                    "If you were waiting for one, **Join** again." if no_longer_waiting else "",
                )
                back = rows([back_button(table)] * bool(sat_out))
                return await mentioning(self.club, sat_out + no_longer_waiting, text, back, True)
            case _:
                assert_never(announcement)
