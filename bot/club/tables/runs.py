"""Tracks a player's consecutive wins in a kill game, which decide who must post the kill blind."""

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
    """Clear the run of wins toward a kill if its player left or missed a hand, or the game changed.

    Sitting out alone does not clear it, since a player could then avoid the kill blind by coming
    straight back.
    """
    if table.run is None:
        return
    seat, rules = table.seat_of(table.run.player), table.rules
    is_same_game = table.last and table.last.record.setup.rules.game is rules.game
    is_left_out = table.deal and table.run.player not in table.deal.players
    if not (seat and rules.has_kill and is_same_game) or is_left_out:
        table.run = None


def killer_among(table: Table, players: Sequence[int]) -> int | None:
    """The index in `players` of whoever must post the kill blind in the next hand, if anyone."""
    cancel_if_over(table)
    run = _in_hand(table.run, players)
    return run.player if run and run.kills else None


def _in_hand(run: Run | None, players: Sequence[int]) -> Run | None:
    """The run of wins with its player's id replaced by their index in `players`, or else None."""
    return Run(players.index(run.player), run.kills) if run and run.player in players else None
