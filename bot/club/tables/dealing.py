"""Starting a hand: the game to play, the players and the cards."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tables import orbits, rotation, runs
from bot.club.tables.dealers import dealer_of
from bot.club.tables.hooks import TableHooks
from bot.club.tables.options import Mix
from bot.club.tables.state import Chips, Deal, Table
from bot.poker.setup import seat_players


def is_due(table: Table) -> bool:
    """Whether the table is ready to deal its next hand without anyone asking it to."""
    is_busy = table.deal or table.chooser
    return table.running and not (table.is_stopped or is_busy) and rotation.can_deal(table)


async def start(change: Change, table: Table, player: int, after_hand: int) -> None:
    """Start dealing at a seated player's request.

    `after_hand` is how many hands the table had dealt when the player's button was made. The
    request is refused if another has been dealt since.
    """
    table.seated(player)
    if table.deal or table.chooser or after_hand != table.hands_dealt:
        raise Refusal("That hand has already been dealt.")
    if table.held:
        raise Refusal(table.held.explanation)
    if table.paused:
        raise Refusal("The table is paused. Its host can `/poker resume`.")
    if not rotation.can_deal(table):
        raise Refusal("It takes two players, seated with chips, to deal.")
    table.running = True
    await next_hand(change, table)


async def next_hand(change: Change, table: Table) -> None:
    """Deal the next hand if it is due, or in dealer's choice ask a player to pick the game."""
    for hooks in change.hooks.of(TableHooks):
        await hooks.before_deal(change, table)
    if not is_due(table):
        return
    if table.options.mix is Mix.ROTATION:
        orbits.rotate_if_due(change, table)
    elif orbits.has_finished_game(table):
        # The player who acts last picks, since the button may be on an empty seat.
        table.chooser = rotation.next_lineup(table).seats[-1].player
        table.turn += 1
        return
    _deal(change, table)


def choose_game(change: Change, table: Table, variant: int) -> None:
    if not 0 <= variant < len(table.options.variants):
        raise Refusal("That game is not on this table's menu.")
    table.variant, table.hands_of_game, table.chooser = variant, 0, None
    table.turn += 1
    if is_due(table):
        _deal(change, table)


def _deal(change: Change, table: Table) -> None:
    rotation.avoid_second_big_blind(table)
    lineup, rules = rotation.next_lineup(table), table.rules
    stacks = [seat.stack for seat in lineup.seats]
    players = tuple(seat.player for seat in lineup.seats)
    killer = runs.killer_among(table, players)
    setup = seat_players(rules, stacks, lineup.dead_small_blind, lineup.posting, killer)
    rotation.move_button(table, lineup)
    before = table.last.record.setup.rules if table.last else None
    same_game = before and (before.game, before.betting) == (rules.game, rules.betting)
    table.hands_dealt += 1
    table.hand_number = change.next_hand_number()
    table.deal = Deal(
        players=players,
        seats=tuple(seat.number for seat in lineup.seats),
        hand=dealer_of(table, change.rng).deal(setup),
        new_game=not same_game if before else table.options.mix is not Mix.NONE,
    )
    table.hands_of_game = (table.hands_of_game or 0) + 1
    if table.is_solo and table.chips is Chips.PRACTICE:
        # Nobody else is waiting, so the player may study the result for as long as they like.
        table.running = False
    table.turn += 1
    for seat in table.seats:
        seat.selection, seat.auto_draw, seat.auto = (), None, None
        seat.on_time_bank = seat.is_new_to_game = False
