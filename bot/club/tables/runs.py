"""Keeps a table's run of wins toward a kill from one hand to the next."""

from collections.abc import Sequence

from bot.club.tables.state import Table
from bot.poker.kills import Run, run_after
from bot.store.hands import PlayedHand


def note_result(table: Table, played: PlayedHand) -> None:
    record, players = played.record, played.players
    if record.setup.rules.has_kill:
        after = run_after(record, _in_hand(table.run, players))
        table.run = after and Run(players[after.player], after.kills)


def cancel_if_over(table: Table) -> None:
    """End the run if its player has left or missed a hand, or if the game has changed.

    Sitting out is not enough, or a player could dodge a kill by coming straight back.
    """
    if table.run is None:
        return
    seat, rules = table.seat_of(table.run.player), table.rules
    is_same_game = table.last and table.last.record.setup.rules.game is rules.game
    is_left_out = table.deal and table.run.player not in table.deal.players
    if not (seat and rules.has_kill and is_same_game) or is_left_out:
        table.run = None


def killer_among(table: Table, players: Sequence[int]) -> int | None:
    """The position of the killer among the players about to be dealt in, if there is one."""
    cancel_if_over(table)
    run = _in_hand(table.run, players)
    return run.player if run and run.kills else None


def _in_hand(run: Run | None, players: Sequence[int]) -> Run | None:
    """The run with its player given as a position in the hand, or None if they are not in it."""
    return Run(players.index(run.player), run.kills) if run and run.player in players else None
