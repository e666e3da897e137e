"""Finds a channel or a thread for each table that a tournament needs."""

from contextlib import suppress

from bot.club.tournaments import lifecycle, tournament_seating
from bot.club.tournaments.state import Ending, Stage, Tournament, TournamentOver, tournament_in
from cogs.common.cog import Cog
from cogs.common.retrying import RetryingJobs
from cogs.common.threads import threads_named


class TournamentTableChannels(Cog):
    def start(self) -> None:
        self._finders = RetryingJobs(self.club.background, self._find_tables)
        self.club.tournaments.follow(self._changed)
        self.when_channel_is_deleted(self._channel_deleted)

    def _changed(self, tournament: Tournament) -> None:
        if tournament_seating.tables_wanted(tournament):
            self._finders.request(tournament.id)

    async def _find_tables(self, tournament_id: int) -> None:
        """Open the tables that a tournament needs: a lone one in its channel, others in threads."""
        seen = self.club.tournaments.get(tournament_id)
        if seen is None or not (wanted := tournament_seating.tables_wanted(seen)):
            return
        home = seen.channel
        why_not = None
        channels = [home] if home not in seen.lost_channels and not self.club.table_in(home) else []
        if wanted > 1 or seen.tables or not channels:
            numbers = range(seen.tables_opened + 1, seen.tables_opened + wanted + 1)
            names = [f"Tournament {seen.id} · table {number}" for number in numbers]
            threads, why_not = await threads_named(self.bot, home, names)
            channels = threads or channels
        with suppress(TournamentOver):
            async with self.club.change() as change, lifecycle.editing(change, seen.id) as draft:
                await tournament_seating.open_tables(change, draft, channels)
                none_opened = draft.tables_opened == seen.tables_opened
                if none_opened and not why_not and tournament_seating.tables_wanted(draft):
                    # Another table has just taken that channel; a new name gives a new thread.
                    draft.tables_opened += 1
                draft.no_threads = why_not

    async def _channel_deleted(self, channel: int) -> None:
        tournament = tournament_in(self.club, channel)
        if tournament is None:
            return
        with suppress(TournamentOver):
            async with self.club.change() as change:
                draft = change.draft(Tournament, tournament.id)
                if draft.stage is Stage.LOBBY:
                    await lifecycle.cancel(change, draft, Ending.NO_TABLE)
