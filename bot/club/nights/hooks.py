"""The hooks by which game nights react to tables, tournaments, outages and forgotten players."""

from bot.club.core.change import Change, ChangeHooks
from bot.club.core.outages import Outage, OutageHooks
from bot.club.nights import lifecycle, night_seating, outages
from bot.club.nights.announcements import NightRecap, announce
from bot.club.nights.state import Night, Schedule, Stage, night_at
from bot.club.players.hooks import PlayerHooks
from bot.club.standings.sessions import session_nets
from bot.club.tables.balancing import all_tables_of
from bot.club.tables.hooks import TableHooks
from bot.club.tables.state import Closing, Outcome, Table
from bot.club.tournaments.lifecycle import TournamentHooks
from bot.club.tournaments.state import Stage as TournamentStage
from bot.club.tournaments.state import Tournament
from bot.store import nights
from bot.store.hands import PlayedHand
from bot.store.players import Player


def _draft_at(change: Change, table: Table) -> Night | None:
    night = night_at(change, table)
    return night and change.draft(Night, night.id)


class NightHooks(TableHooks, TournamentHooks, OutageHooks, ChangeHooks, PlayerHooks):
    async def joining(self, change: Change, table: Table, player: int) -> None:
        if night := _draft_at(change, table):
            lifecycle.require_running(night)
            night_seating.admit(change, night, table, player)

    async def between_hands(self, change: Change, table: Table) -> None:
        if night := _draft_at(change, table):
            await lifecycle.update_tables(change, night)

    before_deal = between_hands

    async def hand_finished(self, change: Change, table: Table, hand: PlayedHand) -> None:
        if night := _draft_at(change, table):
            for player in hand.players:
                night.hands_in_a_row[player] = night.hands_in_a_row.get(player, 0) + 1

    async def table_closed(self, change: Change, table: Table) -> None:
        if night := _draft_at(change, table):
            last_here = {p: v for p, v in table.visits.items() if night.seen_at.get(p) == table.id}
            night.visits.update(last_here)
            nets = await session_nets(change.sql, night.event)
            for player in last_here.keys() & nets.keys():
                last_here[player].outcome = Outcome("night", nets[player])
            others = all_tables_of(change, night.event)
            night.stopping = night.stopping or (table.closing is Closing.HOST and not others)
        # Any table may have been keeping a night from its channel.
        for other in change.all(Night):
            if other.stage is Stage.OPEN and other.plan.guild == table.guild:
                await lifecycle.update_tables(change, change.draft(Night, other.id))

    async def tournament_ended(self, change: Change, tournament: Tournament) -> None:
        if tournament.night is None or not change.get(Night, tournament.night):
            return
        night = change.draft(Night, tournament.night)
        players = []
        if tournament.stage is TournamentStage.FINISHED:
            players = [entry.player for entry in tournament.entries]
            await announce(change, night, NightRecap(night.id))
        lifecycle.finish(change, night, players)

    def has_game_on(self, change: Change) -> bool:
        return any(night.stage is Stage.OPEN for night in change.all(Night))

    async def after_outage(self, change: Change, outage: Outage) -> None:
        for night in change.all(Night):
            if night.stage is Stage.OPEN and outage.covers(night.plan.guild):
                outages.postpone(change.draft(Night, night.id), outage)

    async def before_commit(self, change: Change) -> None:
        outages.follow_roll_calls(change)

    async def forget(self, change: Change, player: Player) -> None:
        for schedule in change.all(Schedule):
            if schedule.plan.guild == player.guild:
                draft = change.draft(Schedule, schedule.id)
                draft.regulars = [other for other in draft.regulars if other != player.id]
                for skip in draft.skips:
                    skip.answers.pop(player.id, None)
        active = [night.id for night in change.all(Night) if night.plan.guild == player.guild]
        for night_id in active + await nights.missed_in(change.sql, player.guild):
            night = await change.draft_even_if_inactive(Night, night_id)
            night.answers.pop(player.id, None)
            night.asked.pop(player.id, None)
            night.waiting = [other for other in night.waiting if other != player.id]
