"""The `Club`, which joins every feature's saved state, timers and hooks to `ClubCore`."""

from collections.abc import Iterable
from functools import partial
from random import Random

from bot.club.calls import lifecycle as call_lifecycle
from bot.club.calls.state import CALLS
from bot.club.core.club_core import ClubCore
from bot.club.core.timing import Clock
from bot.club.daily import days
from bot.club.daily.attempts import DailyHooks
from bot.club.nights import timeline
from bot.club.nights.hooks import NightHooks
from bot.club.nights.state import NIGHTS, SCHEDULES, Night, Schedule
from bot.club.nights.wrong_date import WrongDateCheck
from bot.club.servers.settings import SERVERS, ServerSettings, settings_of
from bot.club.standings import seasons
from bot.club.standings.hooks import StandingsHooks
from bot.club.tables import flow, hosting, roll_calls
from bot.club.tables import timeline as table_timeline
from bot.club.tables.clocks import TableClocks
from bot.club.tables.computers import computer_player
from bot.club.tables.idleness import IdleTables
from bot.club.tables.state import TABLES, Table, TableClosed
from bot.club.tables.view import TableView, table_view
from bot.club.tournaments import lifecycle as tournament_lifecycle
from bot.club.tournaments.hooks import TournamentTableHooks
from bot.club.tournaments.state import TOURNAMENTS
from bot.store import players
from bot.store.daily import Daily
from bot.store.database import Database
from bot.store.players import Player
from bot.store.standings.seasons import Season


class Club(ClubCore):
    def __init__(self, database: Database, clock: Clock, rng: Random) -> None:
        super().__init__(database, clock, rng)
        # Listeners are told in this order, so an event's message is posted above its table's.
        self.servers = self.add_collection(SERVERS)
        self.seasons = self.add_collection(seasons.SEASONS)
        self.schedules = self.add_collection(SCHEDULES)
        self.nights = self.add_collection(NIGHTS)
        self.tournaments = self.add_collection(TOURNAMENTS)
        self.dailies = self.add_collection(days.DAILIES)
        self.calls = self.add_collection(CALLS)
        self.tables = self.add_collection(TABLES)

        # The tables' hooks run first, because the standings take chips that the tables return to
        # wallets.
        self.hooks += [flow.TableFlow(), roll_calls.TableOutages(), StandingsHooks()]
        self.hooks += [
            TournamentTableHooks(),
            NightHooks(),
            DailyHooks(),
            call_lifecycle.CallHooks(),
        ]

        self.clocks = TableClocks(self)
        IdleTables(self, self.clocks)
        schedule = self.scheduler.schedule_collection
        schedule(self.tables, table_timeline.due_at, table_timeline.advance_table)
        schedule(self.seasons, partial(seasons.next_step_at, self), seasons.advance_season)
        schedule(self.schedules, partial(timeline.schedule_due_at, self), timeline.advance_schedule)
        schedule(self.nights, partial(timeline.night_due_at, self), timeline.advance_night)
        schedule(self.dailies, partial(days.ends_at, self), days.end_day)
        schedule(self.calls, lambda call: call.lapses_at, call_lifecycle.lapse)
        schedule(
            self.tournaments,
            tournament_lifecycle.due_at,
            tournament_lifecycle.advance_tournament,
        )

        WrongDateCheck(self)
        self.servers.listeners.add(self._follow_time_zone)
        self.nights.listeners.add(lambda night: self.scheduler.reschedule(Schedule, night.schedule))
        self.tables.listeners.add(self._review_night)
        self.committed.on_player.add(self._redraw_tables_of)

    def _follow_time_zone(self, settings: ServerSettings) -> None:
        """Reschedule the end of the server's season and daily deals after its settings change.

        Both end at the server's midnight, which moves with its time zone.
        """
        if daily := days.daily_in(self, settings.id):
            self.scheduler.reschedule(Daily, daily.id)
        for season in self.seasons.values():
            if season.guild == settings.id:
                self.scheduler.reschedule(Season, season.id)

    def _review_night(self, table: Table) -> None:
        """Work out again when the table's game night is due, if the table has a waiting list.

        The night may be able to seat those players at another table.
        """
        if table.waiting and table.event and table.event.kind == "night":
            self.scheduler.reschedule(Night, table.event.id)

    def _redraw_tables_of(self, player: Player) -> None:
        for table in self.tables.values():
            if player.id in table.people():
                self.tables.listeners.notify(table)

    def settings(self, guild: int) -> ServerSettings:
        return settings_of(self, guild)

    def table_in(self, channel: int) -> Table | None:
        return hosting.table_in(self, channel)

    def view(self, table_id: int, viewer: int | None = None) -> TableView:
        if table_id not in self.tables:
            raise TableClosed
        return table_view(self.tables[table_id], viewer)

    def player(self, player_id: int) -> Player:
        """Look up a computer player, or a person at a table in play, without the database."""
        return computer_player(player_id) if player_id < 0 else self.players[player_id]

    async def name_of(self, player_id: int) -> str:
        return (await self.look_up([player_id]))[player_id].name

    async def look_up(self, player_ids: Iterable[int]) -> dict[int, Player]:
        """These players by id, with their present names, whether or not they are at a table."""
        wanted = list(player_ids)
        people = await players.by_ids(self.database.reader, [p for p in wanted if p > 0])
        return people | {p: computer_player(p) for p in wanted if p < 0}
