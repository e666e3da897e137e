"""On the bubble each table plays one hand and waits for the others, so stalling gains nothing."""

from bot.club.core.collection import SavedState
from bot.club.tables.balancing import tables_of
from bot.club.tables.state import Table
from bot.club.tournaments.prizes import prizes_of
from bot.club.tournaments.state import Round, Tournament


def is_needed(tournament: Tournament) -> bool:
    """Whether several tables are in play, and the next player out is the last without a prize."""
    paid = len(prizes_of(tournament))
    on_bubble = bool(tournament.pool) and len(tournament.remaining) == paid + 1
    return on_bubble and len(tournament.tables) > 1


def next_exit_order(tournament: Tournament) -> int:
    """The `Exit.order` of the next player to go out. The hands of one round count as one hand."""
    if tournament.round:
        return tournament.round.order
    return 1 + max(entry.out.order if entry.out else 0 for entry in tournament.entries)


def tables_in_a_hand(state: SavedState, tournament: Tournament) -> list[int]:
    """The ids of the tournament's tables that have a hand in play.

    This includes a table that has lost its channel, and is finishing its hand by DM.
    """
    return [table.id for table in state.all(Table) if table.deal and table.id in tournament.tables]


def begin_round(state: SavedState, tournament: Tournament) -> None:
    """Begin a round. Any hands in play make up that round, and the other tables wait for them."""
    playing = tables_in_a_hand(state, tournament)
    waiting = [table for table in tournament.tables if playing and table not in playing]
    tournament.round = Round(next_exit_order(tournament), waiting)


def is_round_over(state: SavedState, tournament: Tournament) -> bool:
    assert tournament.round
    can_deal = {table.id for table in tables_of(state, tournament.event) if len(table.seats) > 1}
    return can_deal <= set(tournament.round.finished) and not tables_in_a_hand(state, tournament)
