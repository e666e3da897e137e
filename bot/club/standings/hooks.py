"""The hooks that update sessions and players' totals as tables open, finish hands and close."""

from bot.club.core.change import Change, ChangeHooks
from bot.club.players.hooks import PlayerHooks
from bot.club.standings import guests, hand_stats, resets
from bot.club.standings.announcements import TableRecap
from bot.club.standings.highlights import highlights
from bot.club.standings.sessions import begin_session, end_session
from bot.club.tables.hooks import TableHooks
from bot.club.tables.state import Chips, Table
from bot.store.hands import PlayedHand
from bot.store.players import Player
from bot.store.standings import matchups, sessions, snows, tallies
from bot.store.standings.sessions import LONE_TABLE
from bot.store.standings.tallies import Tally


class StandingsHooks(ChangeHooks, TableHooks, PlayerHooks):
    async def before_commit(self, change: Change) -> None:
        await resets.collect_owed(change)

    async def table_opened(self, change: Change, table: Table) -> None:
        if not table.chips.are_free:
            key = table.event or (LONE_TABLE, table.id)
            marked = table.options.marked
            stakes = table.options if table.chips is Chips.WALLET else None
            session = await begin_session(
                change, table.guild, table.channel, key, marked, table=stakes
            )
            table.counts = bool(session.counts)

    async def hand_finished(self, change: Change, table: Table, hand: PlayedHand) -> None:
        if table.chips.are_free:
            return
        played_at = hand.ended_at if table.chips is Chips.WALLET else None
        session = await sessions.count_hand(change.sql, table.id, hand.id, played_at)
        assert session, "every table whose chips are not free has a session"
        await sessions.offer_highlights(change.sql, session.id, highlights(hand))
        if table.chips is Chips.WALLET:
            gains = {
                p: hand_stats.tally(hand.record, position)
                for position, p in enumerate(hand.players)
            }
            game = hand.record.setup.rules.game_key
            await tallies.add(change.sql, tallies.spans_of(session), game, gains)
            await matchups.add(change.sql, session.id, hand)
            await snows.add(change.sql, session.id, hand)

    async def cards_shown(
        self, change: Change, table: Table, hand: PlayedHand, position: int
    ) -> None:
        session = await sessions.at_table(change.sql, table.id)
        if session is None:
            return
        await sessions.offer_highlights(change.sql, session.id, highlights(hand))
        if table.chips is not Chips.WALLET:
            return
        await snows.add(change.sql, session.id, hand)
        if hand_stats.showed_wheel(hand.record, position):
            game = hand.record.setup.rules.game_key
            gain = {hand.players[position]: Tally(wheels=1)}
            await tallies.add(change.sql, tallies.spans_of(session), game, gain)

    async def table_closed(self, change: Change, table: Table) -> None:
        session = await sessions.at_table(change.sql, table.id)
        if session is None:
            return
        if session.kind == LONE_TABLE and session.hands:
            await change.announce(table.guild, table.channel, TableRecap(session.id))
        if session.kind == LONE_TABLE or session.ending:
            await end_session(change, session.event)

    async def forget(self, change: Change, player: Player) -> None:
        await guests.forget(change, player)
