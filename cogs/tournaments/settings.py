"""A tournament's part in the settings panel."""

from dataclasses import replace

from discord import Interaction

from bot.club import powers
from bot.club.club import Club
from bot.club.tournaments.request import with_changes
from bot.club.tournaments.state import Tournament, TournamentOver
from bot.club.tournaments.terms import MAX_ENTRIES, Terms
from cogs.common import access
from cogs.common.threads import NO_THREADS_BECAUSE, why_no_threads
from cogs.game_settings.forms import SettingsRequest
from cogs.game_settings.panel import Page, SettingsOwner
from cogs.game_settings.setting import OwnerKind, Values
from cogs.tournaments.editing import editing


def values_of(terms: Terms) -> Values:
    return Values(OwnerKind.TOURNAMENT, terms.table, terms)


def within_one_table(interaction: Interaction, terms: Terms) -> tuple[Terms, str]:
    """Limit a tournament's entries to one table's seats if this channel can have no threads.

    Return the terms, and a note that says why if they were limited.
    """
    why = why_no_threads(interaction.channel, interaction.app_permissions)
    seats = terms.table.seats
    if not why or terms.most <= seats:
        return terms, ""
    note = f"It is for one table of {seats}, since {NO_THREADS_BECAUSE[why]}."
    return replace(terms, most=seats), note


class TournamentSettings(SettingsOwner):
    def __init__(self, club: Club) -> None:
        self._club = club

    def _tournament(self, interaction: Interaction, number: int) -> Tournament:
        tournament = self._club.tournaments.get(number)
        if tournament is None or tournament.guild != interaction.guild_id:
            raise TournamentOver
        return tournament

    def page(self, interaction: Interaction, number: int) -> Page:
        tournament = self._tournament(interaction, number)
        small_print = (
            "These settings can change until the start. Once someone has entered, the buy-in can "
            "only go down, and any change gives the other players a minute to leave."
        )
        if tournament.night:
            small_print += " The night's later dates keep their own settings."
        return Page("This tournament's settings", values_of(tournament.terms), small_print)

    async def require_may_change(self, interaction: Interaction, number: int) -> None:
        asker = await access.asking(self._club, interaction)
        powers.require_may_change_tournament(asker, self._tournament(interaction, number))

    async def change(self, interaction: Interaction, number: int, request: SettingsRequest) -> str:
        asker = await access.asking(self._club, interaction)
        note = ""
        async with editing(self._club, interaction, number) as (change, tournament):
            old = tournament.terms
            terms = with_changes(old, {**request.terms, "table": request.table.over(old.table)})
            # At a night, those who do not fit wait for a seat.
            if not tournament.night:
                terms, note = self._fitted(interaction, old, terms)
            if terms != old:
                await powers.change_tournament(change, asker, tournament, terms)
        return note

    def _fitted(self, interaction: Interaction, old: Terms, new: Terms) -> tuple[Terms, str]:
        """Limit the new terms as `within_one_table` does, and return them with its note.

        If the entries were already limited to one table, the limit follows the new number of seats.
        """
        is_limited = why_no_threads(interaction.channel, interaction.app_permissions)
        if is_limited and new.most == old.most == old.table.seats:
            new = replace(new, most=MAX_ENTRIES)
        return within_one_table(interaction, new)
