"""A night's tables: how many there are, in which channels, and who sits at which."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.core.errors import Refusal
from bot.club.nights.announcements import announce
from bot.club.nights.reseating import give_lone_player_an_opponent, let_odd_player_take_a_turn
from bot.club.nights.state import Answer, Night
from bot.club.tables import hosting, new_options, seating
from bot.club.tables.announcements import MovedAway, SeatFreed
from bot.club.tables.balancing import announce_seats, balance, emptiest, tables_needed, tables_of
from bot.club.tables.options import TableOptions
from bot.club.tables.rotation import can_deal
from bot.club.tables.state import Closing, Table, Visit
from bot.poker.games import MAX_PLAYERS
from bot.store.players import Player

MAX_TABLES = 12
MAX_WAITING = 100
NO_SEAT = -1
# The first hand waits until nobody has sat down for this long. A seated player can deal sooner.
SECONDS_TO_SIT_DOWN = 15


def table_of(tables: Iterable[Table], night: Night, player: int) -> Table | None:
    """The night's table at which the player sits or is on the waiting list, if there is one."""
    ours = (table for table in tables if table.event == night.event)
    return next((t for t in ours if t.seat_of(player) or player in t.waiting), None)


def best_table(change: Change, night: Night) -> Table | None:
    return emptiest(change, night.event, lone_player_first=True)


async def seat(
    change: Change, night: Night, table: Table, player: Player, amount: int | None
) -> None:
    await seating.join(change, table, player, amount)
    if table.channel != night.plan.channel:
        await announce_seats(change, table, [player.id], moved=False)


def admit(change: Change, night: Night, table: Table, player: int) -> None:
    """Prepare for a player to join this table, or refuse if they are at another one tonight.

    Their count of rebuys and their last stack follow them from their previous table, whichever Join
    button they used.
    """
    elsewhere = table_of(change.all(Table), night, player)
    if elsewhere and elsewhere.id != table.id:
        raise Refusal(f"You are already at {elsewhere.name} tonight: <#{elsewhere.channel}>.")
    if player in night.waiting:
        night.waiting.remove(player)
    if night.seen_at.get(player) != table.id and (visit := latest_visit(change, night, player)):
        table.visits[player] = replace(visit, seat=NO_SEAT, owes_blind=False)
    night.seen_at[player] = table.id
    if not night.played:
        night.first_deal_at = change.now + SECONDS_TO_SIT_DOWN
    add_seat_if_seven(change, night, [player])


def latest_visit(state: SavedState, night: Night, player: int) -> Visit | None:
    table = state.get(Table, night.seen_at.get(player, 0))
    return (table.visits if table else night.visits).get(player)


def add_seat_if_seven(change: Change, night: Night, arriving: Iterable[int] = ()) -> None:
    """Give the night's tables seven seats if it has exactly seven players, so one table will do.

    `arriving` are players to count who are not yet seated or waiting. Nothing changes if the host
    or the server chose the number of seats.
    """
    plan = night.plan
    is_chosen = plan.has_chosen_seats or plan.options.seats != TableOptions().seats
    if is_chosen or night.wait_for_players_until:
        return
    tables = tables_of(change, night.event)
    players = {*arriving, *night.waiting}
    for table in tables:
        players.update(table.waiting, (seat.player for seat in table.seats))
    if len(players) == MAX_PLAYERS:
        night.plan = replace(plan, options=replace(plan.options, seats=MAX_PLAYERS))
        for table in tables:
            new_options.add_seats_at_once(change.draft(Table, table.id), MAX_PLAYERS)


def _most_tables(night: Night) -> int:
    return 1 if night.no_threads else MAX_TABLES


def can_take_over_waiting_list(state: SavedState, night: Night) -> bool:
    """Whether the night could seat someone who is on the waiting list of one of its tables.

    It could if a table has a free seat, or if another table could be opened.
    """
    tables = tables_of(state, night.event)
    has_room = len(tables) < _most_tables(night) or any(table.free_seats for table in tables)
    return has_room and any(table.waiting for table in tables)


async def seat_the_waiting(change: Change, night: Night) -> None:
    """Seat the players who are waiting, and open tables as they are needed.

    When no more tables can be opened, the remaining players go on a table's own waiting list.
    """
    tables, most = tables_of(change, night.event), _most_tables(night)
    if can_take_over_waiting_list(change, night):
        for table in [change.draft(Table, table.id) for table in tables if table.waiting]:
            night.waiting = table.waiting + night.waiting
            table.waiting = []
            night.asked |= table.asked
    wanted = night.tables_to_open
    if night.waiting:
        players = sum(len(table.seats) for table in tables) + len(night.waiting)
        wanted = max(wanted, tables_needed(players, night.plan.options.seats))
    await _open_missing_tables(change, night, min(wanted, most))
    while night.waiting and (free := best_table(change, night)):
        await _seat_next(change, night, free)
    if len(tables := tables_of(change, night.event)) >= most:
        night.tables_to_open = 0
        if night.waiting:
            shortest = min(tables, key=lambda table: len(table.waiting))
            await _pass_waiting_to_table(change, night, change.draft(Table, shortest.id))
    elif len(tables) >= night.tables_to_open:
        night.tables_to_open = 0
    night.asked = {player: night.asked[player] for player in night.waiting}


async def _pass_waiting_to_table(change: Change, night: Night, table: Table) -> None:
    while night.waiting and len(table.waiting) < seating.MAX_WAITING:
        player = await change.player(night.waiting.pop(0))
        table.waiting.append(player.id)
        table.asked[player.id] = night.asked[player.id]


async def _seat_next(change: Change, night: Night, table: Table) -> None:
    player = await change.player(night.waiting.pop(0))
    asked = night.asked[player.id]
    if why_not := await seating.seat_from_waiting_list(change, table, player, asked):
        await announce(change, night, SeatFreed(table.id, player.id, why_not))
    else:
        await announce_seats(change, table, [player.id], moved=False)


async def _open_missing_tables(change: Change, night: Night, wanted: int) -> None:
    """Open tables until the night has `wanted` of them.

    If they need Discord threads that do not exist yet, list those in `night.threads_wanted`
    instead.
    """
    tables, home = tables_of(change, night.event), night.plan.channel
    night.threads_wanted = []
    room = hosting.room_for_tables(change, night.plan.guild)
    # Room for one table is kept spare, since a table that moves to a thread briefly counts twice.
    missing = min(wanted - len(tables), room - 1)
    if missing <= 0:
        return
    busy = hosting.channels_in_use(change)
    if wanted == 1 and home not in busy:
        await _open(change, night, home, 1)
    elif not night.no_threads:
        # A table in the channel is number 1, and is about to move to a thread too.
        moving = [1] if any(table.channel == home for table in tables) else []
        free = (n for n in count(1) if n not in moving and night.threads.get(n) not in busy)
        numbers = list(islice(free, missing))
        night.threads_wanted = [n for n in moving + numbers if n not in night.threads]
        if not night.threads_wanted:
            for number in numbers:
                await _open(change, night, night.threads[number], number)


async def _open(change: Change, night: Night, channel: int, number: int) -> Table:
    plan = night.plan
    return await hosting.open_table(
        change, plan.guild, channel, plan.host, plan.options, night.event, number
    )


def start_tables(change: Change, night: Night) -> None:
    """Start each table that can deal, unless people are still sitting down for the first hand."""
    if night.played:
        night.first_deal_at = None
    for table in tables_of(change, night.event):
        if not (table.running or night.first_deal_at) and can_deal(table):
            change.draft(Table, table.id).running = True


async def rebalance(change: Change, night: Night) -> None:
    """Merge and balance the tables, once those who answered Going have had time to sit down."""
    tables = tables_of(change, night.event)
    if sum(len(table.seats) for table in tables) >= len(night.answered(Answer.GOING)):
        night.wait_for_players_until = None
    if night.wait_for_players_until:
        return
    home = next((table for table in tables if table.channel == night.plan.channel), None)
    thread = night.threads.get(1)
    busy = hosting.channels_in_use(change)
    if home and not home.deal and len(tables) > 1 and thread and thread not in busy:
        in_thread = await _open(change, night, thread, 1)
        await _move_to_thread(change, change.draft(Table, home.id), in_thread)
    await balance(change, night.event)
    await give_lone_player_an_opponent(change, night)
    await let_odd_player_take_a_turn(change, night)


async def _move_to_thread(change: Change, source: Table, target: Table) -> None:
    """Move play from the channel's table to a thread's, with the same seats, button and game."""
    players = [seat.player for seat in source.seats]
    for old in list(source.seats):
        new = await seating.move(change, old.player, source, target, old.number)
        target.seats[target.seats.index(new)] = old
    target.positions, target.paused = source.positions, source.paused
    target.variant, target.hands_of_game = source.variant, source.hands_of_game
    hosting.close(source, Closing.EVENT)
    if players:
        moved_away = MovedAway([(player, target.channel) for player in players])
        await change.announce(source.guild, source.channel, moved_away)
        await announce_seats(change, target, players, moved=True)
