"""The automatic steps after any change to a table, such as settling a hand or freeing seats.

They run within the same transaction as the change.
"""

from contextlib import suppress

from bot.club.core.change import Change, ChangeHooks
from bot.club.core.errors import Refusal
from bot.club.tables import (
    first_hands,
    new_options,
    pauses,
    roll_calls,
    rotation,
    runs,
    seating,
    turns,
    unused_seats,
)
from bot.club.tables.announcements import SeatFreed
from bot.club.tables.hooks import TableHooks
from bot.club.tables.state import TABLES, Chips, Closing, Table
from bot.poker.record import Record
from bot.store import hands, ledger
from bot.store.hands import PlayedHand
from bot.store.ledger import Reason


class TableFlow(ChangeHooks):
    async def before_commit(self, change: Change) -> None:
        await advance_tables(change)


async def advance_tables(change: Change) -> None:
    """Take the automatic steps at every table that this change has drafted.

    Hooks may edit other tables, so this repeats until nothing changes.
    """
    advanced: dict[int, str] = {}

    def is_settled(table: Table) -> bool:
        return table.id in advanced and advanced[table.id] == TABLES.format.dump(table)

    while unsettled := [t for t in change.drafted(Table) if not (t.closed or is_settled(t))]:
        for table in unsettled:
            await _advance(change, table)
            advanced[table.id] = TABLES.format.dump(table)
            if not (table.deal or table.closed):
                for hooks in change.hooks.of(TableHooks):
                    await hooks.between_hands(change, table)


async def _advance(change: Change, table: Table) -> None:
    if table.closing or not table.actor:
        table.chooser = None
    await first_hands.note_after_deal(change, table)
    turns.play_moves_that_need_no_wait(change, table)
    hand_ended = bool(table.deal and table.deal.hand.is_over)
    if hand_ended:
        await _settle(change, table)
    if not table.deal:
        pauses.between_hands(table)
    roll_calls.update(table, change.now)
    await _release_seats(change, table)
    if table.is_solo and not table.seat_of(table.host):
        table.closing = table.closing or Closing.HOST
    if table.closing and not table.deal:
        await _close(change, table)
        return
    if hand_ended:
        await _top_up(change, table)
    await new_options.apply_between_hands(change, table)
    await _seat_the_waiting(change, table)
    runs.cancel_if_over(table)
    unused_seats.note_wanted(table, change.now)
    if not table.deal and not rotation.can_deal(table):
        rotation.forgive_blinds(table)
    if table.chooser and not table.actor:
        table.chooser = None


async def _settle(change: Change, table: Table) -> None:
    """Pay out and store the hand that has just ended."""
    deal = table.deal
    assert deal and table.positions
    record = Record.of(deal.hand)
    played = PlayedHand(
        table.id,
        table.hands_dealt,
        int(change.now),
        deal.players,
        deal.seats,
        table.options.seats,
        table.positions.button,
        record,
        tuple(deal.marks),
        table.hand_number,
    )
    nets = {player: record.net(position) for position, player in enumerate(deal.players)}
    for player, net in nets.items():
        table.seated(player).stack += net
        table.visits[player].has_played = True
    if table.chips is Chips.WALLET:
        amounts = {ledger.seat(player, table.id): net for player, net in nets.items()}
        key = f"hand:{table.id}:{played.number}"
        await ledger.post(change.sql, table.guild, amounts, Reason.HAND, key, change.now)
    await hands.add(change.sql, table.guild, table.chips.value, played)
    table.deal, table.last, table.overdue = None, played, False
    runs.note_result(table, played)
    for hooks in change.hooks.of(TableHooks):
        await hooks.hand_finished(change, table, played)


async def _release_seats(change: Change, table: Table) -> None:
    """Sit out or cash out the players who were only waiting to be out of the hand in play."""
    for seat in list(table.seats):
        if (seat.sits_out_next or seat.sits_out_by_host) and not table.is_live(seat.player):
            seat.sits_out_next, seat.sits_out_by_host, seat.sitting_out = False, False, True
        if table.position_of(seat.player) is not None:
            continue
        is_spent = table.chips is Chips.WALLET and not (seat.stack or table.may_rebuy(seat.player))
        if seat.leaving or seat.kicked or is_spent:
            await seating.cash_out(change, table, seat)
    # At a practice table a person never waits for a computer's seat.
    if table.waiting and not table.free_seats and not table.deal:
        for seat in [seat for seat in table.seats if seat.player < 0][: len(table.waiting)]:
            await seating.cash_out(change, table, seat)


async def _top_up(change: Change, table: Table) -> None:
    """Refill stacks that are below half a buy-in.

    This is done for computers, solo players and people who have turned on top-ups.
    """
    for seat in table.seats:
        full = min(table.options.buy_in, seat.asked or table.options.buy_in)
        if seat.sitting_out or 2 * seat.stack >= full:
            continue
        if seat.player < 0 or table.is_solo:
            await seating.rebuy(change, table, seat.player)
        elif (await change.player(seat.player)).top_up:
            with suppress(Refusal):
                await seating.rebuy(change, table, seat.player, up_to=full)


async def _seat_the_waiting(change: Change, table: Table) -> None:
    while table.waiting and table.free_seats and not table.closing:
        player = await change.player(table.waiting.pop(0))
        asked = table.asked[player.id]
        why_not = await seating.seat_from_waiting_list(change, table, player, asked)
        await change.announce(table.guild, table.channel, SeatFreed(table.id, player.id, why_not))
    table.asked = {player: table.asked[player] for player in table.waiting}


async def _close(change: Change, table: Table) -> None:
    for seat in list(table.seats):
        await seating.cash_out(change, table, seat)
    table.closed, table.paused = True, False
    await change.save(table)
    for hooks in change.hooks.of(TableHooks):
        await hooks.table_closed(change, table)
