"""When a mix changes game. The tables of one night or tournament change together."""

from bot.club.core.change import Change
from bot.club.core.collection import SavedState
from bot.club.tables.options import Mix
from bot.club.tables.rotation import can_deal, ready_seats
from bot.club.tables.state import Table


def has_finished_game(table: Table) -> bool:
    """Whether the mix's current game has had all of its hands.

    An orbit is one hand for each player who is there now, however many began it.
    """
    if table.hands_of_game is None:
        return table.options.mix.is_dealers_choice
    orbit = len(ready_seats(table))
    # After exactly an orbit, the same player would pick again.
    hands = {Mix.ROTATION: orbit, Mix.DEALERS_CHOICE: 1, Mix.DEALERS_CHOICE_BY_ORBIT: orbit + 1}
    return table.options.mix in hands and table.hands_of_game >= hands[table.options.mix]


def begin_mix(state: SavedState, table: Table) -> None:
    """Start with the first game, or wherever the event's other tables have got to."""
    table.variant, table.hands_of_game = 0, None
    if others := _others_in_rotation(state, table):
        table.variant, table.hands_of_game = others[0].variant, others[0].hands_of_game


def waits_for_next_game(state: SavedState, table: Table) -> bool:
    """Whether every table has been dealt its orbit, and another is still playing a hand."""
    others = _others_in_rotation(state, table)
    return not table.deal and any(t.deal for t in others) and _have_finished([table, *others])


def rotate_if_due(change: Change, table: Table) -> None:
    """Move the event's tables to the next game once all of them have finished their orbit.

    Until then, a table that has finished plays on in the same game.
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
