"""A tournament's tables: who sits where, at what stakes, and whether they deal."""

from dataclasses import replace

from bot.club.core.change import Change
from bot.club.tables import balancing, hosting, orbits, seating
from bot.club.tables.balancing import WhyNoThreads
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Closing, Hold, Table
from bot.club.tournaments import entries, hand_for_hand, pauses
from bot.club.tournaments.announcements import AllSittingOut, FinalTable, HandForHand
from bot.club.tournaments.levels import options_at
from bot.club.tournaments.state import Stage, Tournament

# The seconds between hands at a table where everyone sits out. Such a hand takes no time, so
# without a pause a level would have hundreds of them.
ABSENT_TABLE_PAUSE = 30
MAX_LOST_CHANNELS = 20


def tables_wanted(tournament: Tournament) -> int:
    """How many more tables are needed to seat everyone, or 0 if no thread can be made for them."""
    return 0 if tournament.no_threads else _tables_missing(tournament)


def _tables_missing(tournament: Tournament) -> int:
    if tournament.stage is not Stage.RUNNING or not tournament.unseated:
        return 0
    needed = balancing.tables_needed(len(tournament.remaining), tournament.terms.table.seats)
    return max(0, needed - len(tournament.tables))


async def open_tables(change: Change, tournament: Tournament, channels: list[int]) -> None:
    """Open the tables that the tournament still needs, one in each of `channels` that is free."""
    for channel in _free(change, channels)[: tables_wanted(tournament)]:
        await _open(change, tournament, channel)


async def reopen_lost_tables(change: Change, tournament: Tournament) -> None:
    """Reopen the tables whose channels were lost, to be played by DM.

    This is for when no other channel can be had.
    """
    for channel in _free(change, tournament.lost_channels)[: _tables_missing(tournament)]:
        table = await _open(change, tournament, channel)
        table.by_dm_only = True


def _free(change: Change, channels: list[int]) -> list[int]:
    taken = hosting.channels_in_use(change)
    return [channel for channel in dict.fromkeys(channels) if channel not in taken]


async def _open(change: Change, tournament: Tournament, channel: int) -> Table:
    tournament.tables_opened += 1
    table = await hosting.open_table(
        change,
        tournament.guild,
        channel,
        tournament.host,
        options_at(tournament.terms, tournament.step),
        tournament.event,
        tournament.tables_opened,
    )
    table.running = True
    tournament.tables[table.id] = channel
    if tournament.plan:
        # The new table begins as far into the level as the others, or as the one it replaces.
        counts = tournament.hands_in_level
        counts[table.id] = max(counts.values(), default=0)
    return table


def table_closed(tournament: Tournament, table: Table) -> None:
    """Note that a table has closed.

    Whoever still sat there waits for a new seat, with the chips that they had after their last
    whole hand.
    """
    del tournament.tables[table.id]
    for entry in tournament.entries:
        if entry.table == table.id:
            entry.table = None
    if table.closing is Closing.UNREACHABLE:
        tournament.lost_channels.append(table.channel)
    if table.closing is not Closing.EVENT:
        gave_up = len(tournament.lost_channels) >= MAX_LOST_CHANNELS
        tournament.no_threads = WhyNoThreads.KEEP_BEING_DELETED if gave_up else None


async def update_tables(change: Change, tournament: Tournament) -> None:
    """Seat and balance the players, and give each table the tournament's stakes and pauses.

    Doing so twice changes nothing more.
    """
    if not tables_wanted(tournament):
        await _seat_the_waiting(change, tournament)
    # A player who moved during a round could be dealt two of its hands, or none.
    if not tournament.unseated and not (tournament.round and tournament.round.finished):
        await balancing.balance(change, tournament.event)
    await _update_hand_for_hand(change, tournament)
    await _note_who_is_away(change, tournament)
    tables = balancing.tables_of(change, tournament.event)
    options = options_at(tournament.terms, tournament.step, len(tournament.remaining) == 2)
    # A table that has lost its channel is still finishing its hand, and must heed a pause.
    for table in balancing.all_tables_of(change, tournament.event):
        _apply_to_table(change, tournament, table, options)
    if _is_down_to_one(tournament) and tables and not tables[0].is_final:
        change.draft(Table, tables[0].id).is_final = True
        final = FinalTable(tournament.id, tables[0].channel)
        await change.announce(tournament.guild, tournament.channel, final)


async def _update_hand_for_hand(change: Change, tournament: Tournament) -> None:
    if not hand_for_hand.is_needed(tournament):
        if tournament.round and not tournament.round.finished:
            tournament.round = None
        return
    tables = balancing.tables_of(change, tournament.event)
    if tournament.round or len(tables) < 2:
        return
    hand_for_hand.begin_round(change, tournament)
    if not tournament.bubble_announced:
        tournament.bubble_announced = True
        for table in tables:
            bubble = HandForHand(len(tournament.remaining))
            await change.announce(tournament.guild, table.channel, bubble)


def _is_down_to_one(tournament: Tournament) -> bool:
    """Whether several tables have become one, and no more entries can bring a second."""
    has_room = tournament.terms.reentries or not entries.why_closed(tournament)
    can_grow = tournament.unseated or (has_room and entries.is_registration_open(tournament))
    return not can_grow and len(tournament.tables) == 1 and tournament.tables_opened > 1


async def _seat_the_waiting(change: Change, tournament: Tournament) -> None:
    rng = change.rng
    arrivals: dict[int, list[int]] = {}
    waiting = tournament.unseated
    for entry in rng.sample(waiting, len(waiting)):
        table = balancing.emptiest(change, tournament.event)
        if table is None:
            break
        # Once play has begun a newcomer takes the big blind soonest, and so dodges none.
        has_begun = table.positions is not None
        number = balancing.next_big_blind_seat(table) if has_begun else rng.choice(table.free_seats)
        seat = seating.sit(table, entry.player, entry.stack, number)
        seat.sitting_out, seat.paid_big_blind = entry.away, entry.paid_big_blind
        entry.table = table.id
        arrivals.setdefault(table.id, []).append(entry.player)
    for table_id, players in arrivals.items():
        await balancing.announce_seats(change, change.draft(Table, table_id), players, moved=False)


async def _note_who_is_away(change: Change, tournament: Tournament) -> None:
    for table in balancing.tables_of(change, tournament.event):
        for seat in table.seats:
            entry = tournament.entry_of(seat.player)
            assert entry
            # A barred player is sat out only once their hand has ended.
            barred = (await change.player(seat.player)).barred and not table.is_live(seat.player)
            if barred and not seat.sitting_out:
                change.draft(Table, table.id).seated(seat.player).sitting_out = True
            entry.table, entry.away = table.id, seat.sitting_out or barred
    was_deserted = tournament.deserted
    tournament.deserted = all(entry.away for entry in tournament.remaining)
    if tournament.deserted and not was_deserted:
        await change.announce(tournament.guild, tournament.channel, AllSittingOut(tournament.id))
    stopped = tournament.deserted and not tournament.paused
    tournament.stopped_at = (tournament.stopped_at or change.now) if stopped else None


def _apply_to_table(
    change: Change, tournament: Tournament, table: Table, options: TableOptions
) -> None:
    if table.deal:
        options = table.options
    elif all(seat.sitting_out for seat in table.seats):
        options = replace(options, pause=max(options.pause, ABSENT_TABLE_PAUSE))
    held = _why_held(tournament, table)
    if not held and orbits.waits_for_next_game(change, table):
        held = Hold.NEXT_GAME
    wanted = options, tournament.paused, tournament.roll_call, held
    if wanted != (table.options, table.paused, table.roll_call, table.held):
        draft = change.draft(Table, table.id)
        draft.options, draft.paused, draft.roll_call, draft.held = wanted


def _why_held(tournament: Tournament, table: Table) -> Hold | None:
    if tournament.has_deal_on_offer:
        return Hold.DEAL_OFFERED
    if tournament.pause:
        return Hold.BREAK if tournament.pause.is_scheduled else Hold.TOURNAMENT_PAUSED
    if pauses.is_break_due(tournament):
        return Hold.BREAK
    if tournament.deserted:
        return Hold.ALL_SITTING_OUT
    if tournament.round and table.id in tournament.round.finished:
        return Hold.HAND_FOR_HAND
    return Hold.TOO_FEW_PLAYERS if len(table.seats) < 2 else None
