"""Playing a turn: by a tap, by a choice made ahead, by a computer, or for an absent player."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables import choices_ahead, dealing
from bot.club.tables.announcements import SatOut
from bot.club.tables.computers import level_of
from bot.club.tables.dealers import dealer_of
from bot.club.tables.state import Seat, Stale, Table
from bot.computer.players import PLAYERS
from bot.poker.games import Betting
from bot.poker.hand import Hand
from bot.poker.moves import CHECK, FOLD, Kind, Move, throw
from bot.poker.view import view_of
from bot.store.hands import Mark

TIME_OUTS_TO_SIT_OUT = 2


class UnconfirmedAllIn(Refusal):
    def __init__(self, to: int) -> None:
        super().__init__(f"Do you really want to go all-in for {to:,}?")
        self.to = to


def _accept_tap(table: Table, player: int, turn: int) -> None:
    """Refuse a tap that is not for this turn, and otherwise note that the player is present."""
    seat = table.actor
    if seat is None or seat.player != player or turn != table.turn:
        raise Stale
    # They are here, and what they tap now overrules what they chose ahead.
    seat.time_outs, seat.auto = 0, None


def _hand(table: Table) -> Hand:
    if table.deal is None:
        raise Stale
    return table.deal.hand


def bet(
    change: Change, table: Table, player: int, turn: int, move: Move, confirmed: bool = False
) -> None:
    """Fold, check, call, bet or raise for the player to act.

    At pot-limit and no-limit, an all-in raise is refused unless it is `confirmed`.
    """
    _accept_tap(table, player, turn)
    hand = _hand(table)
    hand.check(move)
    assert hand.actor is not None
    all_in = move.kind is Kind.RAISE and move.to == hand.stacks[hand.actor] + hand.bets[hand.actor]
    if all_in and not confirmed and table.rules.betting is not Betting.LIMIT:
        raise UnconfirmedAllIn(move.to)
    _play(change, table, move, Mark.TAPPED)


def draw(change: Change, table: Table, player: int, turn: int, move: Move) -> None:
    _accept_tap(table, player, turn)
    _play(change, table, move, Mark.TAPPED)


def play_auto(change: Change, table: Table) -> None:
    move = choices_ahead.move_of(table)
    assert table.actor and move
    table.actor.time_outs = 0
    _play(change, table, move, Mark.AUTO)


def play_moves_that_need_no_wait(change: Change, table: Table) -> None:
    """Play absent players' moves, folds chosen ahead, and computers' moves at a solo table."""
    while seat := table.actor:
        if seat.sitting_out:
            play_for_absent(change, table)
        elif choices_ahead.move_of(table) == FOLD:
            play_auto(change, table)
        elif table.is_solo and seat.player < 0:
            play_computer(change, table)
        else:
            return


def play_computer(change: Change, table: Table) -> None:
    seat = table.actor
    assert seat
    if table.deal is None:
        dealing.choose_game(change, table, change.rng.randrange(len(table.options.variants)))
        return
    hand = table.deal.hand
    view, rng = view_of(hand, hand.actor), dealer_of(table, change.rng).rng_for_computer(hand)
    _play(change, table, PLAYERS[level_of(seat.player)](view, rng), Mark.COMPUTER)


def play_for_absent(change: Change, table: Table, mark: Mark = Mark.AWAY) -> None:
    assert table.actor
    if table.deal is None:
        dealing.choose_game(change, table, table.variant)
    else:
        _play(change, table, _absent_move(table.actor, table.deal.hand), mark)


def play_out(change: Change, table: Table) -> None:
    """End any hand in play at once, with the moves that time-outs would make."""
    while table.deal and table.actor:
        play_for_absent(change, table)


async def time_out(change: Change, table: Table) -> None:
    seat = table.actor
    assert seat
    # Missing a choice of game costs nobody a hand.
    seat.time_outs += table.deal is not None
    if seat.leaving or seat.sits_out_next:
        seat.sitting_out = True
    elif seat.time_outs >= TIME_OUTS_TO_SIT_OUT:
        seat.sitting_out = True
        await change.announce(table.guild, table.channel, SatOut(table.id, seat.player))
    play_for_absent(change, table, Mark.TIMED_OUT)


def _absent_move(seat: Seat, hand: Hand) -> Move:
    """The move that is made for an absent player.

    At a draw they discard the cards that they marked. In a betting round they check if that is
    free, and otherwise fold. A player who asked to leave at once always folds.
    """
    legal = hand.legal()
    if legal.drawing:
        return throw(seat.marked)
    return FOLD if legal.call or (seat.leaving and seat.sitting_out) else CHECK


def choose_game(change: Change, table: Table, player: int, turn: int, variant: int) -> None:
    _accept_tap(table, player, turn)
    if table.chooser != player:
        raise Stale
    dealing.choose_game(change, table, variant)


def _play(change: Change, table: Table, move: Move, mark: Mark) -> None:
    deal, mover = table.deal, table.actor
    assert deal and mover
    dealer_of(table, change.rng).play(deal.hand, move)
    deal.marks.append(mark)
    table.turn += 1
    mover.auto, mover.on_time_bank, mover.is_new_to_game = None, False, False
    if move.kind is Kind.DRAW:
        mover.selection, mover.auto_draw = (), None
    choices_ahead.drop_lapsed(table)
