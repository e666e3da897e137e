"""The host's swaps and redraws, which wait for the hands that they would disturb."""

from bot.club.change import Change
from bot.club.events.balancing import announce_seats, tables_of
from bot.club.nights.state import Night
from bot.club.tables import seating
from bot.club.tables.state import Table
from bot.poker.errors import Refusal

HELD = "Seats change when the other hands end."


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


async def carry_out(change: Change, night: Night) -> bool:
    """Change the seats, or hold their tables and give False while one has a hand in play."""
    tables = tables_of(change, night.event)
    if night.swap and not _all_seated(tables, night.swap):
        night.swap = None
    affected = [t for t in tables if night.redraw or any(map(t.seat_of, night.swap or ()))]
    must_wait = any(table.deal for table in affected)
    for table in tables:
        held = HELD if must_wait and table in affected else ""
        if table.held != held:
            change.table(table.id).held = held
    if must_wait:
        return False
    drafts = [change.table(table.id) for table in affected]
    places = [
        (table, seat.number, seat.player)
        for table in drafts
        for seat in table.seats
        if night.redraw or seat.player in (night.swap or ())
    ]
    lifted = [(seating.lift(table, player), table) for table, _, player in places]
    if night.redraw:
        change.club.rng.shuffle(lifted)
    else:
        lifted.reverse()
    for (old, source), (target, number, _) in zip(lifted, places, strict=True):
        await seating.arrive(change, old, source, target, number)
    for table in drafts:
        table.chooser = None
        moved = [s.player for s in table.seats if night.redraw or s.player in (night.swap or ())]
        if moved:
            await announce_seats(change, table, moved, moved=True)
    night.swap, night.redraw = None, False
    return True
