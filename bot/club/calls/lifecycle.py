"""Making, answering and ending a call for players. It seats nobody and moves no chips."""

from dataclasses import replace

from bot.club.calls.state import CALLS, Call, CallAnswered, CallBlocked
from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.core.errors import Refusal
from bot.club.core.outages import Outage, OutageHooks
from bot.club.players.hooks import PlayerHooks
from bot.club.tables import hosting
from bot.club.tables.balancing import WhyNoThreads
from bot.club.tables.options import TableOptions
from bot.club.tables.seating import refuse_if_barred
from bot.club.tables.state import Chips, Table
from bot.store import calls
from bot.store.players import Player
from bot.store.saved import Row

USUAL_PLAYERS = 3
USUAL_HOURS = 2


def call_in(state: SavedState, channel: int) -> Call | None:
    return next((call for call in state.all(Call) if call.channel == channel), None)


async def make(
    change: Change, caller: Player, channel: int, options: TableOptions, wanted: int, hours: float
) -> Call:
    refuse_if_barred(caller)
    table = hosting.table_in(change, channel)
    if table and _is_as_asked(table, options, [caller.id]):
        raise Refusal("This channel already has a table for that game. `/poker join` takes a seat.")
    options = replace(options, seats=max(options.seats, wanted))
    call_id = await calls.add(change.sql, caller.guild)
    lapses_at = change.now + 3600 * hours
    return change.put(Call(call_id, caller.guild, channel, options, wanted, lapses_at, [caller.id]))


async def answer(change: Change, call: Call, player: Player) -> None:
    if player.guild != call.guild:
        raise CALLS.gone()
    refuse_if_barred(player)
    if player.id not in call.players:
        call.players.append(player.id)
    if call.is_answered:
        await _take_table_in(change, call, call.channel)


async def take_thread(
    change: Change, call: Call, thread: int | None, why_not: WhyNoThreads | None
) -> None:
    """Open the table for a call for players in the thread that Discord made, and end the call.

    If `thread` is None, the call's own channel is tried again. If that is still in use, the players
    are told `why_not`, the reason that no thread was made.
    """
    await _take_table_in(change, call, thread or call.channel)
    if call.is_active:
        call.is_active = False
        blocked = CallBlocked(call.channel, call.players, why_not or WhyNoThreads.REFUSED)
        await change.announce(call.guild, call.channel, blocked)


async def _take_table_in(change: Change, call: Call, channel: int) -> None:
    """End a call for players by opening its table in this channel, or using a matching one.

    If the channel has another game, nothing changes.
    """
    table = hosting.table_in(change, channel)
    if table is None:
        table = await hosting.open_table(change, call.guild, channel, call.players[0], call.options)
    elif not _is_as_asked(table, call.options, call.players):
        return
    call.is_active, call.table_channel = False, channel
    await change.announce(call.guild, channel, CallAnswered(table.id, call.players))


def _is_as_asked(table: Table, options: TableOptions, players: list[int]) -> bool:
    """Whether the table is a ring game with these games and stakes, and seats for `players`."""

    def games(chosen: TableOptions) -> object:
        return chosen.mix, [chosen.rules(variant) for variant in chosen.variants]

    is_ring = table.chips is Chips.WALLET and not (table.event or table.closing)
    has_room = sum(not table.seat_of(player) for player in players) <= len(table.free_seats)
    return is_ring and has_room and games(table.chosen_options) == games(options)


def withdraw(call: Call, player: int) -> None:
    """Take a player off a call for players. If they made the call, it ends."""
    if player == call.players[0]:
        call.is_active = False
    elif player in call.players:
        call.players.remove(player)


async def lapse(_change: Change, call: Call) -> None:
    call.is_active = False


async def recover(change: Change, row: Row) -> None:
    """End a call for players whose database row cannot be read."""
    change.put(Call(row["id"], row["guild"], 0, TableOptions(), 1, 0, [], is_active=False))


class CallHooks(OutageHooks, PlayerHooks):
    def has_game_on(self, change: Change) -> bool:
        return bool(change.all(Call))

    async def after_outage(self, change: Change, outage: Outage) -> None:
        for call in change.all(Call):
            if outage.covers(call.guild):
                change.draft(Call, call.id).lapses_at += outage.seconds

    async def forget(self, change: Change, player: Player) -> None:
        for call in change.all(Call):
            if player.id in call.players:
                withdraw(change.draft(Call, call.id), player.id)

    async def bar(self, change: Change, player: Player) -> None:
        await self.forget(change, player)
