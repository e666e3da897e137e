"""The hooks by which tournaments react to their tables, to outages and to forgetting a player."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.core.outages import Outage, OutageHooks
from bot.club.players.hooks import PlayerHooks
from bot.club.tables.hooks import TableHooks
from bot.club.tables.state import Table
from bot.club.tournaments import knockouts, lifecycle, outages, tournament_seating
from bot.club.tournaments.state import Tournament
from bot.store.hands import PlayedHand
from bot.store.players import Player


def _tournament_at(change: Change, table: Table) -> int | None:
    # This goes by the table's id, since a table whose row was unreadable has lost its event.
    return next((t.id for t in change.all(Tournament) if table.id in t.tables), None)


class TournamentTableHooks(TableHooks, OutageHooks, PlayerHooks):
    async def hand_finished(self, change: Change, table: Table, hand: PlayedHand) -> None:
        if tournament_id := _tournament_at(change, table):
            async with lifecycle.editing(change, tournament_id) as tournament:
                await knockouts.hand_finished(change, tournament, table, hand)

    async def between_hands(self, change: Change, table: Table) -> None:
        if tournament_id := _tournament_at(change, table):
            await lifecycle.advance_tournament(change, change.draft(Tournament, tournament_id))

    before_deal = between_hands

    async def table_closed(self, change: Change, table: Table) -> None:
        if tournament_id := _tournament_at(change, table):
            async with lifecycle.editing(change, tournament_id) as tournament:
                tournament_seating.table_closed(tournament, table)

    async def player_is_back(self, change: Change, table: Table, player: int) -> None:
        if tournament_id := _tournament_at(change, table):
            async with lifecycle.editing(change, tournament_id) as tournament:
                await outages.note_player_is_back(change, tournament, player)

    def has_game_on(self, change: Change) -> bool:
        return bool(change.all(Tournament))

    async def after_outage(self, change: Change, outage: Outage) -> None:
        for each in change.all(Tournament):
            if outage.covers(each.guild):
                outages.postpone(change.draft(Tournament, each.id), outage, change.now)
                async with lifecycle.editing(change, each.id) as tournament:
                    if outage.is_long:
                        await outages.call_players(change, tournament)

    def refuse_if_busy(self, change: Change, player: Player) -> None:
        for tournament in change.all(Tournament):
            if player.id in tournament.people:
                raise Refusal(
                    f"The tournament in <#{tournament.channel}> has you as a player or its host. "
                    "Withdraw, or wait until it ends."
                )
