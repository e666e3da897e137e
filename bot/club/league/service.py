"""Keeps sittings, running totals and seasons in step with the tables and the calendar."""

from datetime import UTC, timedelta, timezone

from bot.club.change import Change
from bot.club.league import guests, scoring, seasons
from bot.club.league.sittings import begin_sitting, end_sitting
from bot.club.people import KeepsPeople
from bot.club.service import Service
from bot.club.tables.state import Chips, Table
from bot.club.timing import Timer
from bot.store.database import StorageTrouble
from bot.store.hands import PlayedHand
from bot.store.league import seasons as stored_seasons
from bot.store.league import sittings, tallies
from bot.store.league.sittings import LONE_TABLE
from bot.store.league.tallies import Tally
from bot.store.players import Player

# Where a new month comes first: waking then catches a server that has changed its zone.
_EARLIEST_ZONE = timezone(timedelta(hours=14))
_RETRY_SECONDS = 60


class League(Service, KeepsPeople):
    _timer: Timer | None = None

    def connected(self) -> None:
        self.club.background.run(self._follow_calendar)

    def disconnected(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _follow_calendar(self) -> None:
        club, started = self.club, self.club.clock.now()
        zones = {_EARLIEST_ZONE, UTC, *(seasons.zone_of(club, guild) for guild in club.servers)}
        wake: float = min(seasons.midnight(seasons.first_day(started, z, 1), z) for z in zones)
        try:
            for season in await stored_seasons.on_the_calendar(club.database.reader):
                if seasons.is_due(club, season):
                    await seasons.up_to_date(club, season.guild)
        except StorageTrouble:
            wake = club.clock.now() + _RETRY_SECONDS
        self.disconnected()
        if club.online:
            self._timer = club.background.later(wake - club.clock.now(), self._follow_calendar)

    async def table_opened(self, change: Change, table: Table) -> None:
        if table.chips is not Chips.PRACTICE:
            key = table.event or (LONE_TABLE, table.id)
            marked = table.options.marked
            sitting = await begin_sitting(change, table.guild, table.channel, key, marked)
            table.counts = bool(sitting.counts)

    async def hand_finished(self, change: Change, table: Table, hand: PlayedHand) -> None:
        if table.chips is Chips.PRACTICE:
            return
        played_at = hand.ended_at if table.chips is Chips.WALLET else None
        sitting = await sittings.count_hand(change.sql, table.id, hand.number, played_at)
        assert sitting, "every table that is not for practice has a sitting"
        await sittings.offer_highlights(change.sql, sitting.id, scoring.highlights(hand))
        if table.chips is Chips.WALLET:
            gains = {p: scoring.tally(hand.record, place) for place, p in enumerate(hand.players)}
            game = hand.record.setup.rules.game_key
            await tallies.add(change.sql, tallies.spans_of(sitting), game, gains)

    async def cards_shown(self, change: Change, table: Table, hand: PlayedHand, place: int) -> None:
        sitting = await sittings.at_table(change.sql, table.id)
        if table.chips is Chips.PRACTICE or sitting is None:
            return
        await sittings.offer_highlights(change.sql, sitting.id, scoring.highlights(hand))
        if table.chips is Chips.WALLET and scoring.showed_wheel(hand.record, place):
            game, gain = hand.record.setup.rules.game_key, {hand.players[place]: Tally(wheels=1)}
            await tallies.add(change.sql, tallies.spans_of(sitting), game, gain)

    async def table_closed(self, change: Change, table: Table) -> None:
        sitting = await sittings.at_table(change.sql, table.id)
        if sitting is None:
            return
        if sitting.kind == LONE_TABLE and sitting.hands:
            await change.announce(table.guild, table.channel, "recap", sitting=sitting.id)
        if sitting.kind == LONE_TABLE or sitting.ending:
            await end_sitting(change, (sitting.kind, sitting.ref))

    async def forgetting(self, change: Change, player: Player) -> None:
        await guests.forget(change, player)
