"""Seating and unseating players, and moving their chips for buy-ins, rebuys and cash-outs."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables import buy_ins
from bot.club.tables.announcements import Rebought, WhyNotSeated
from bot.club.tables.buy_ins import ShortOfChips, ShortOfLastStack
from bot.club.tables.computers import computer_id
from bot.club.tables.hooks import TableHooks
from bot.club.tables.rotation import must_wait
from bot.club.tables.state import Chips, Closing, Seat, Table, Visit
from bot.poker.amounts import MAX_CHIPS
from bot.store import last_stacks, ledger
from bot.store.last_stacks import Funds
from bot.store.ledger import Account, Reason
from bot.store.players import Player

MAX_WAITING = 20


class Barred(Refusal):
    def __init__(self) -> None:
        super().__init__("A manager has barred you from playing in this server.")


class NoRebuysLeft(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__(f"You have no rebuys left: this table allows {table.options.max_rebuys}.")


def refuse_if_barred(player: Player) -> None:
    if player.barred:
        raise Barred


async def join(
    change: Change, table: Table, player: Player, amount: int | None = None, or_less: bool = False
) -> bool:
    """Buy in and sit down. At a full table, join the waiting list instead and return False.

    With `or_less`, or with no amount, a player who cannot afford the buy-in brings their whole
    wallet.
    """
    refuse_if_barred(player)
    change.cache_player(player)
    if seat := table.seat_of(player.id):
        if not seat.leaving:
            raise Refusal("You are already seated here. `My hand` shows your cards and choices.")
        seat.leaving = seat.sitting_out = seat.must_accept_stakes = False
        return True
    if table.chips is Chips.TOURNAMENT:
        raise Refusal("This is a tournament table. Enter from the tournament's lobby message.")
    if table.closing:
        raise Refusal("This table closes when the hand ends.")
    for hooks in change.hooks.of(TableHooks):
        await hooks.joining(change, table, player.id)
    visit, funds = table.visits.get(player.id), await _funds(change, table, player.id)
    asked = buy_ins.asked_for(table.options, funds, change.now, amount)
    chips = buy_ins.for_seat(table.options, funds, change.now, asked)
    if amount and chips < amount and not or_less:
        raise ShortOfChips(amount, funds.wallet)
    if visit and chips > visit.left_with and not table.may_rebuy(player.id):
        if not visit.left_with:
            raise NoRebuysLeft(table)
        chips = visit.left_with
    if not table.free_seats:
        if player.id in table.waiting:
            raise Refusal("You are already on the waiting list. `Leave` takes you off it.")
        if len(table.waiting) >= MAX_WAITING:
            raise Refusal(f"The table is full, and so is its waiting list of {MAX_WAITING}.")
        table.waiting.append(player.id)
        table.asked[player.id] = asked
        return False
    if visit and chips > visit.left_with:
        visit.rebuys += 1
    seat = sit(table, player.id, 0)
    seat.asked = asked
    await _buy(change, table, seat, chips, Reason.BUY_IN)
    return True


async def seat_from_waiting_list(
    change: Change, table: Table, player: Player, asked: int
) -> WhyNotSeated | None:
    """Buy a waiting player in for up to `asked` chips. Return why that failed, or None."""
    try:
        await join(change, table, player, asked, or_less=True)
    except Barred:
        return WhyNotSeated("barred")
    except (ShortOfChips, ShortOfLastStack) as short:
        return WhyNotSeated("short of chips", short.price, short.wallet)
    except NoRebuysLeft:
        return WhyNotSeated("no rebuys")
    except Refusal:
        return WhyNotSeated("other")
    return None


def sit(table: Table, player: int, stack: int, number: int | None = None) -> Seat:
    """Seat the player with `stack` chips, in seat `number` if given. The ledger is not touched."""
    visit, free = table.visits.get(player), table.free_seats
    if number is None:
        number = visit.seat if visit and visit.seat in free else _seat_dealt_in_soonest(table)
    assert number in free and not table.seat_of(player)
    seat = Seat(number, player, stack, owes_blind=bool(visit and visit.owes_blind))
    table.seats = sorted([*table.seats, seat], key=lambda seat: seat.number)
    table.visits[player] = Visit(
        number, rebuys=visit.rebuys if visit else 0, has_played=bool(visit and visit.has_played)
    )
    if player in table.waiting:
        table.waiting.remove(player)
    return seat


def _seat_dealt_in_soonest(table: Table) -> int:
    return min(table.free_seats, key=lambda number: must_wait(table, number))


def add_computer(table: Table, level: str) -> None:
    if table.chips is not Chips.PRACTICE:
        raise Refusal("Computers play only at practice tables: `/poker open practice:True`.")
    if not table.free_seats:
        raise Refusal("The table is full.")
    if len(table.free_seats) == 1 and all(seat.player < 0 for seat in table.seats):
        raise Refusal("The last seat is kept for a person. `Join` takes it.")
    number = _seat_dealt_in_soonest(table)
    sit(table, computer_id(number, level), table.options.buy_in, number)


def remove_computer(table: Table) -> None:
    """Remove the computer player in the highest seat, once any hand that it is in has ended."""
    staying = [seat for seat in table.seats if seat.player < 0 and not seat.kicked]
    if not staying:
        raise Refusal("No computer is staying at this table.")
    staying[-1].kicked = True


def leave(table: Table, player: int, now: bool = False) -> None:
    """Have the player leave at once, or when the hand ends if they were dealt in.

    With `now`, they fold when their turn comes.
    """
    if player in table.waiting:
        table.waiting.remove(player)
        return
    seat = table.seated(player)
    if table.chips is Chips.TOURNAMENT:
        raise Refusal(
            "Tournament chips cannot be cashed out. With `/poker sit-out` your hands are "
            "folded for you, and you keep paying blinds until your chips run out."
        )
    seat.leaving, seat.sitting_out = True, seat.sitting_out or now


def sit_out(table: Table, player: int) -> None:
    """Sit the player out, from the end of any hand that they are still playing."""
    seat = table.seated(player)
    if seat.sitting_out:
        raise Refusal("You are already sitting out. `I'm back` deals you in again.")
    seat.sits_out_next = table.is_live(player)
    seat.sitting_out = not seat.sits_out_next


def come_back(table: Table, player: int, wait_for_blind: bool = False) -> None:
    seat = table.seated(player)
    is_going = seat.sitting_out or seat.sits_out_next or seat.sits_out_by_host or seat.leaving
    if not is_going and seat.waits_for_blind == wait_for_blind:
        raise Refusal("You are not sitting out.")
    seat.sitting_out = seat.sits_out_next = seat.sits_out_by_host = seat.leaving = False
    seat.waits_for_blind, seat.must_accept_stakes = wait_for_blind, False
    seat.time_outs = 0


async def rebuy(
    change: Change, table: Table, player: int, amount: int | None = None, up_to: int | None = None
) -> int:
    """Add chips to the player's stack for the next hand, and return how many.

    With no `amount`, the stack is brought up to `up_to` chips, or else to the table's buy-in.
    """
    seat = table.seated(player)
    if table.chips is Chips.TOURNAMENT:
        raise Refusal("There are no rebuys in a tournament.")
    visit = table.visits[player]
    if not table.may_rebuy(player):
        raise NoRebuysLeft(table)
    # Chips in the pot are still theirs until they fold or lose.
    held = seat.stack if table.is_live(player) else table.behind(seat)
    is_capped = table.options.max_rebuys is not None and table.chips is Chips.WALLET
    if amount is None and is_capped and 2 * held >= table.options.buy_in:
        raise Refusal(
            f"You still have {held:,}, and rebuys are capped here. "
            "To use one now, give `/poker rebuy` an amount."
        )
    full, funds = up_to or table.options.buy_in, await _funds(change, table, player)
    chips = buy_ins.for_rebuy(table.options, held, amount, full, funds.wallet)
    visit.rebuys += 1
    await _buy(change, table, seat, chips, Reason.REBUY)
    if table.chips is Chips.WALLET:
        rebought = Rebought(player, chips, visit.rebuys, table.options.max_rebuys)
        await change.announce(table.guild, table.channel, rebought)
    return chips


async def cash_out(change: Change, table: Table, seat: Seat) -> None:
    wallet = ledger.wallet(seat.player)
    await _transfer(change, table, _account(table, seat), wallet, seat.stack, Reason.CASH_OUT)
    _vacate(table, seat)
    visit = table.visits.get(seat.player)
    # A damaged table has lost its visits.
    if table.chips is Chips.WALLET and (visit is None or visit.has_played):
        await last_stacks.save(
            change.sql, table.guild, seat.player, table.channel, table.id, seat.stack, change.now
        )


async def move(
    change: Change, player: int, source: Table, target: Table, number: int | None = None
) -> Seat:
    """Move a player and their stack to another table of the same night or tournament.

    The player must not be in a hand. `number` is the seat to take.
    """
    return await reseat(change, unseat(source, player), source, target, number)


def unseat(table: Table, player: int) -> Seat:
    """Take a player out of their seat without cashing them out, and return the seat.

    If they have chips, as in a swap or a redraw, the same change must then `reseat` them.
    """
    seat = table.seated(player)
    _vacate(table, seat)
    return seat


async def reseat(
    change: Change, old: Seat, source: Table, target: Table, number: int | None = None
) -> Seat:
    """Seat at `target` a player who was unseated from `source`, and return their new seat.

    They keep the stack of their `old` seat, and its state such as sitting out.
    """
    assert source.chips is target.chips and source.guild == target.guild
    visit = source.visits[old.player]
    target.visits.pop(old.player, None)
    new = sit(target, old.player, old.stack, number)
    new.sitting_out, new.time_outs, new.asked = old.sitting_out, old.time_outs, old.asked
    new.sits_out_next, new.sits_out_by_host = old.sits_out_next, old.sits_out_by_host
    new.must_accept_stakes = old.must_accept_stakes
    new.leaving, new.kicked, new.paid_big_blind = old.leaving, old.kicked, old.paid_big_blind
    target.visits[old.player] = Visit(new.number, rebuys=visit.rebuys, has_played=visit.has_played)
    if source is not target:
        visit.moved_to = target.channel
        accounts = _account(source, old), _account(target, new)
        await _transfer(change, source, *accounts, old.stack, Reason.TABLE_CHANGE)
    return new


def _vacate(table: Table, seat: Seat) -> None:
    assert table.position_of(seat.player) is None, "nobody leaves their seat during their hand"
    table.seats.remove(seat)
    if visit := table.visits.get(seat.player):
        visit.left_with, visit.owes_blind = seat.stack, seat.owes_blind


async def _funds(change: Change, table: Table, player: int) -> Funds:
    if table.chips is not Chips.WALLET:
        return Funds(MAX_CHIPS)
    return await last_stacks.funds(change.sql, table.guild, player, table.channel, table.id)


async def _buy(change: Change, table: Table, seat: Seat, chips: int, reason: Reason) -> None:
    await _transfer(change, table, ledger.wallet(seat.player), _account(table, seat), chips, reason)
    seat.stack += chips


def _account(table: Table, seat: Seat) -> Account:
    return ledger.seat(seat.player, table.id)


async def _transfer(
    change: Change, table: Table, source: Account, target: Account, chips: int, reason: Reason
) -> None:
    if table.chips is Chips.WALLET and chips:
        table.transfers += 1
        # A damaged table has lost its transfer counter, so its keys get another prefix.
        series = "salvage" if table.closing is Closing.DAMAGED else "table"
        key = f"{series}:{table.id}:{table.transfers}"
        posted = await change.transfer(table.guild, source, target, chips, reason, key)
        assert posted, "a table's transfers are numbered without repeats"
