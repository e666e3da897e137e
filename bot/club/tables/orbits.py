"""When a mixed game moves to its next variant. A night's or tournament's tables move together."""

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.tables.options import Mix
from bot.club.tables.rotation import can_deal, ready_seats
from bot.club.tables.state import Table


def has_finished_game(table: Table) -> bool:
    """Whether a mixed game's current variant has been dealt for as many hands as it should be.

    An orbit is one hand for each player who is there now, however many were there when it began.
    """
    if table.hands_of_game is None:
        return table.options.mix.is_dealers_choice
    orbit = len(ready_seats(table))
    # After exactly an orbit, the same player would pick again.
    hands = {Mix.ROTATION: orbit, Mix.DEALERS_CHOICE: 1, Mix.DEALERS_CHOICE_BY_ORBIT: orbit + 1}
    return table.options.mix in hands and table.hands_of_game >= hands[table.options.mix]


def begin_mix(state: SavedState, table: Table) -> None:
    """Set a mixed game to its first variant, or to the one that its other tables are playing.

    The other tables are those of the same night or tournament.
    """
    table.variant, table.hands_of_game = 0, None
    if others := _others_in_rotation(state, table):
        table.variant, table.hands_of_game = others[0].variant, others[0].hands_of_game


def waits_for_next_game(state: SavedState, table: Table) -> bool:
    """Whether this table must wait for another's hand to end, so that all change game together.

    That is so once every table of its night or tournament has been dealt its orbit.
    """
    others = _others_in_rotation(state, table)
    return not table.deal and any(t.deal for t in others) and _have_finished([table, *others])


def rotate_if_due(change: Change, table: Table) -> None:
    """Move a night's or tournament's tables to the next game once all have finished their orbit.

    A table on its own moves on after its own orbit. A table that finishes before the others plays
    on in the same game.
    """
    tables = [table, *_others_in_rotation(change, table)]
    if _have_finished(tables) and not any(each.deal for each in tables):
        variant = (table.variant + 1) % len(table.options.variants)
        for each in tables:
            draft = change.draft(Table, each.id)
            draft.variant, draft.hands_of_game = variant, 0


def _have_finished(tables: list[Table]) -> bool:
    return all(has_finished_game(each) for each in tables if can_deal(each) and not each.paused)


def _others_in_rotation(state: SavedState, table: Table) -> list[Table]:
    if table.event is None or table.options.mix is not Mix.ROTATION:
        return []
    same_mix = table.event, Mix.ROTATION, table.options.variants
    return [
        other
        for other in state.all(Table)
        if (other.event, other.options.mix, other.options.variants) == same_mix
        and other.id != table.id
        and not other.closing
    ]
