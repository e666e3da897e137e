"""Opening and closing a table, removing its players, and recovering one that cannot be read."""

import json

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.core.errors import Refusal
from bot.club.tables import orbits, seating
from bot.club.tables.announcements import HandVoided
from bot.club.tables.hooks import TableHooks
from bot.club.tables.options import TableOptions
from bot.club.tables.state import TABLES, Chips, Closing, Event, Seat, Table
from bot.store import ledger, tables
from bot.store.saved import Row

MAX_TABLES_A_SERVER = 250


class PlayerNotSeated(Refusal):
    def __init__(self) -> None:
        super().__init__("That player is not seated here.")


def table_in(state: SavedState, channel: int) -> Table | None:
    return next((t for t in state.all(Table) if t.channel == channel and not t.is_solo), None)


def channels_in_use(state: SavedState) -> set[int]:
    return {table.channel for table in state.all(Table)}


async def open_table(
    change: Change,
    guild: int,
    channel: int,
    host: int,
    options: TableOptions,
    event: Event | None = None,
    number: int = 0,
) -> Table:
    if table_in(change, channel):
        raise Refusal("This channel already has a table. Join it, or open another in a thread.")
    if room_for_tables(change, guild) <= 0:
        raise Refusal(f"A server can have {MAX_TABLES_A_SERVER} tables open at once.")
    if event and event.kind == "tournament":
        chips = Chips.TOURNAMENT
    else:
        chips = Chips.PRACTICE if options.practice else Chips.WALLET
    return await add_table(change, guild, channel, host, options, chips, event, number)


def room_for_tables(change: Change, guild: int) -> int:
    """How many more tables the server may open."""
    return MAX_TABLES_A_SERVER - sum(t.guild == guild and not t.is_solo for t in change.all(Table))


async def add_table(
    change: Change,
    guild: int,
    channel: int,
    host: int,
    options: TableOptions,
    chips: Chips,
    event: Event | None = None,
    number: int = 0,
) -> Table:
    table_id = await tables.add(change.sql, guild, channel, chips.value, event, change.now)
    table = change.put(Table(table_id, guild, channel, host, options, chips, event, number))
    orbits.begin_mix(change, table)
    await change.player(host)
    for hooks in change.hooks.of(TableHooks):
        await hooks.table_opened(change, table)
    return table


def sit_out_player(table: Table, player: int) -> None:
    """Sit a player out, once any hand that they are in has ended."""
    seat = table.seat_of(player)
    if seat is None:
        raise PlayerNotSeated
    seat.sits_out_by_host = True


def kick(table: Table, player: int) -> None:
    """Remove a player, once any hand that they are in has ended."""
    if player in table.waiting:
        table.waiting.remove(player)
    elif seat := table.seat_of(player):
        seat.kicked = True
    else:
        raise PlayerNotSeated


def close(table: Table, why: Closing) -> None:
    """Close once any hand in play has ended."""
    table.closing = why


def close_solo(table: Table, why: Closing) -> None:
    """Close a table of one person against computers at once, folding the person's hand."""
    table.closing = why
    if table.seat_of(table.host):
        seating.leave(table, table.host, now=True)


def close_unreachable(table: Table) -> None:
    if not table.by_dm_only:
        close(table, Closing.UNREACHABLE)


def stop_waiting(table: Table) -> None:
    """Close a table at which nothing has happened for too long.

    Any hand in play is finished first, with turn clocks that run even if players cannot be alerted.
    """
    table.overdue = table.actor is not None
    if table.chips is Chips.TOURNAMENT:
        close_unreachable(table)
    elif table.is_solo:
        close_solo(table, Closing.IDLE)
    else:
        close(table, table.closing or Closing.IDLE)


async def recover(change: Change, row: Row) -> None:
    """Restore a table whose saved row cannot be read.

    Its hand is made void, which is safe because a hand in play has moved no chips. If the row still
    cannot be read, the table closes and its stacks are refunded from the ledger.
    """
    try:
        without_hands = json.loads(row["state"]) | {"deal": None, "last": None}
        table = TABLES.format.read(json.dumps(without_hands), row["version"])
        table.turn += 1
    except (ValueError, TypeError):
        stacks = await ledger.seat_balances(change.sql, row["guild"], row["id"])
        seats = [Seat(number, *held) for number, held in enumerate(stacks.items())]
        table = Table(row["id"], row["guild"], row["channel"], 0, TableOptions(), seats=seats)
        table.closing = Closing.DAMAGED
    change.put(table)
    for player in table.people():
        await change.player(player)
    await change.announce(table.guild, table.channel, HandVoided(table.hand_number))
