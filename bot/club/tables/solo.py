"""Opening a solo table, at which one person plays computers."""

from dataclasses import replace

from bot.club.core.change import Change
from bot.club.tables import dealing, hosting, seating
from bot.club.tables.computers import computer_id
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Chips, Closing, Event, Table
from bot.store.players import Player
from bot.store.tables import NO_CHANNEL


async def open_solo(
    change: Change,
    player: Player,
    options: TableOptions,
    level: str,
    chips: Chips,
    event: Event | None = None,
) -> Table:
    """Open a table at which the player has the first button and computers have the other seats."""
    seating.refuse_if_barred(player)
    table = await hosting.add_table(
        change, player.guild, NO_CHANNEL, player.id, options, chips, event
    )
    seating.sit(table, player.id, options.buy_in, 0)
    for number in range(1, options.seats):
        seating.sit(table, computer_id(number, level), options.buy_in, number)
    table.running = True
    return table


async def start_practice(
    change: Change, player: Player, options: TableOptions, level: str, opponents: int
) -> Table:
    """Open a practice table against computers, and deal its first hand.

    Any other such table that the person has, in any server, is closed.
    """
    for table in change.all(Table):
        is_practice = table.is_solo and table.chips is Chips.PRACTICE
        if is_practice and (await change.player(table.host)).user == player.user:
            hosting.close_solo(change.draft(Table, table.id), Closing.HOST)
    options = replace(options, practice=True, seats=opponents + 1, pause=TableOptions().pause)
    table = await open_solo(change, player, options, level, Chips.PRACTICE)
    await dealing.next_hand(change, table)
    return table
