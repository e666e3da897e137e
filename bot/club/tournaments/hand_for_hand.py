"""On the bubble each table plays one hand and waits for the others, so stalling gains nothing."""

from bot.club.core.collection import SavedState
from bot.club.tables.balancing import tables_of
from bot.club.tables.state import Table
from bot.club.tournaments.prizes import prizes_of
from bot.club.tournaments.state import Round, Tournament


def is_needed(tournament: Tournament) -> bool:
    """Whether play must be hand for hand: the tournament is on the bubble with several tables.

    On the bubble, the next player out is the last to get no prize.
    """
    paid = len(prizes_of(tournament))
    on_bubble = bool(tournament.pool) and len(tournament.remaining) == paid + 1
    return on_bubble and len(tournament.tables) > 1


def next_exit_order(tournament: Tournament) -> int:
    """A number that orders the next knockout after all earlier ones, for `Exit.order`.

    Players who go out in the same round of hand-for-hand play get the same number.
    """
    if tournament.round:
        return tournament.round.order
    return 1 + max(entry.out.order if entry.out else 0 for entry in tournament.entries)


def tables_in_a_hand(state: SavedState, tournament: Tournament) -> list[int]:
    """The ids of the tournament's tables that have a hand in play.

    This includes a table that has lost its channel, and is finishing its hand by DM.
    """
    return [table.id for table in state.all(Table) if table.deal and table.id in tournament.tables]


def begin_round(state: SavedState, tournament: Tournament) -> None:
    """Begin a round of hand-for-hand play, in which each table plays one hand.

    If hands are already in play, they make up the round, and the other tables wait for them.
    """
    playing = tables_in_a_hand(state, tournament)
    waiting = [table for table in tournament.tables if playing and table not in playing]
    tournament.round = Round(next_exit_order(tournament), waiting)


def is_round_over(state: SavedState, tournament: Tournament) -> bool:
    assert tournament.round
    can_deal = {table.id for table in tables_of(state, tournament.event) if len(table.seats) > 1}
    return can_deal <= set(tournament.round.finished) and not tables_in_a_hand(state, tournament)
