"""Changing a night's seats between hands: swaps, seat redraws, and finding an opponent."""

from collections.abc import Sequence
from itertools import permutations

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.nights.state import Night
from bot.club.tables import orbits, seating
from bot.club.tables.balancing import announce_seats, tables_of
from bot.club.tables.rotation import can_deal, ready_seats
from bot.club.tables.state import Hold, Table

# Heads-up, each player pays each blind once.
HANDS_BETWEEN_TURNS = 2


def ask_for_swap(change: Change, night: Night, players: tuple[int, int]) -> None:
    _refuse_if_pending(night)
    if players[0] == players[1]:
        raise Refusal("A swap takes two different players.")
    if not _all_seated(tables_of(change, night.event), players):
        raise Refusal("Both players must be seated at tonight's tables.")
    night.swap = players


def ask_for_redraw(change: Change, night: Night) -> None:
    _refuse_if_pending(night)
    if sum(len(table.seats) for table in tables_of(change, night.event)) < 2:
        raise Refusal("It takes two seated players to redraw the seats.")
    night.redraw = True


def _refuse_if_pending(night: Night) -> None:
    if night.swap or night.redraw:
        raise Refusal("Seats are already about to change. Try again when these hands end.")


def _all_seated(tables: list[Table], players: tuple[int, int]) -> bool:
    return all(any(table.seat_of(player) for table in tables) for player in players)


async def apply_seat_change(change: Change, night: Night) -> bool:
    """Make any swap or redraw that was asked for, and set which tables must wait to deal.

    Return False if the seats cannot change yet, because one of their tables has a hand in play.
    """
    tables = tables_of(change, night.event)
    if night.swap and not _all_seated(tables, night.swap):
        night.swap = None
    affected = [t for t in tables if night.redraw or any(map(t.seat_of, night.swap or ()))]
    must_wait = any(table.deal for table in affected)
    for table in tables:
        held = Hold.NEXT_GAME if orbits.waits_for_next_game(change, table) else None
        held = Hold.RESEATING if must_wait and table in affected else held
        held = Hold.NIGHT_PAUSED if night.paused_at else held
        if table.held != held:
            change.draft(Table, table.id).held = held
    if must_wait:
        return False
    if night.redraw:
        players = [seat.player for table in affected for seat in table.seats]
        drawn = players.copy()
        change.rng.shuffle(drawn)
        await _exchange(change, affected, players, drawn)
    elif night.swap:
        await _exchange(change, affected, night.swap, night.swap[::-1])
    night.swap, night.redraw = None, False
    return True


async def give_lone_player_an_opponent(change: Change, night: Night) -> None:
    """Swap two players between tables, so that a table with only one active player can deal.

    An active player has chips and is not sitting out. Each table keeps its number of players.
    """
    idle = [table for table in tables_of(change, night.event) if not table.deal]
    for short_table, other in permutations(idle, 2):
        ready_here, ready_there = ready_seats(short_table), ready_seats(other)
        if len(ready_here) != 1 or not ready_there:
            continue
        absent_here = [seat for seat in short_table.seats if seat not in ready_here]
        if absent_there := [seat for seat in other.seats if seat not in ready_there]:
            pair = ready_here[0].player, absent_there[0].player
        elif absent_here and len(ready_there) > 2:
            pair = absent_here[0].player, ready_there[0].player
        else:
            continue
        await _exchange(change, [short_table, other], pair, pair[::-1])
        return


def odd_player(tables: list[Table]) -> int | None:
    """The id of a player who has no opponent at their table while another table can play."""
    alone = [ready[0].player for ready in map(ready_seats, tables) if len(ready) == 1]
    return alone[0] if alone and any(map(can_deal, tables)) else None


async def let_odd_player_take_a_turn(change: Change, night: Night) -> None:
    """Swap a player who has no opponent with whoever has played the most hands in a row."""
    tables = tables_of(change, night.event)
    if (waiting := odd_player(tables)) is None:
        return
    playing = [table for table in tables if can_deal(table) and not table.paused]
    hands = {
        s.player: night.hands_in_a_row.get(s.player, 0) for t in playing for s in ready_seats(t)
    }
    if min(hands.values(), default=0) < HANDS_BETWEEN_TURNS:
        return
    pair = waiting, max(hands, key=lambda player: hands[player])
    affected = [table for table in tables if any(map(table.seat_of, pair))]
    if not any(table.deal for table in affected):
        night.hands_in_a_row.update(dict.fromkeys(pair, 0))
        await _exchange(change, affected, pair, pair[::-1])


async def _exchange(
    change: Change, tables: list[Table], players: Sequence[int], replacements: Sequence[int]
) -> None:
    """Reseat players, so that `replacements[i]` takes the seat that `players[i]` had."""
    drafts = [change.draft(Table, table.id) for table in tables]
    table_of = {seat.player: table for table in drafts for seat in table.seats}
    unseated = {player: seating.unseat(table_of[player], player) for player in players}
    for player, replacement in zip(players, replacements, strict=True):
        source, target = table_of[replacement], table_of[player]
        await seating.reseat(change, unseated[replacement], source, target, unseated[player].number)
    for table in drafts:
        table.chooser = None
        if arrivals := [seat.player for seat in table.seats if seat.player in unseated]:
            await announce_seats(change, table, arrivals, moved=True)
