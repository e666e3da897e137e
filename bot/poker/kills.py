"""Who must post the kill blind in the next hand, from the results of the hands before it."""

from typing import NamedTuple

from bot.poker.moves import Kind
from bot.poker.record import Record

BIG_BETS_IN_A_SCOOP_THAT_KILLS = 5


class Run(NamedTuple):
    """A player's streak of won hands, which can lead to a kill pot.

    Only one player can have one at a time, since the others won nothing in those hands.
    """

    player: int
    kills: bool  # if not, they have won the first of the two hands that make a kill


def run_after(record: Record, before: Run | None) -> Run | None:
    """The winning streak that stands after this hand, given the one that stood before it.

    Both streaks name their player by their position in this hand.
    """
    rules = record.setup.rules
    winners = {award.player for pot in record.result.pots for award in pot.awards}
    going_on = before if before and before.player in winners else None
    if len(winners) > 1:
        return going_on
    (winner,) = winners
    if going_on and going_on.kills:
        return going_on
    if rules.game.is_split:
        is_large = record.pot >= BIG_BETS_IN_A_SCOOP_THAT_KILLS * rules.big_bet
        return Run(winner, kills=True) if is_large else None
    return Run(winner, kills=going_on is not None and _had_a_bet_called(record))


def _had_a_bet_called(record: Record) -> bool:
    """Whether two players put in more than the blinds in one round, by calling or by raising."""
    first_in: dict[int, int] = {}  # by round
    for action in record.log:
        blind = 0 if action.street else record.setup.first_bet
        is_beyond = action.kind in (Kind.CALL, Kind.BET, Kind.RAISE) and action.to > blind
        if is_beyond and first_in.setdefault(action.street, action.player) != action.player:
            return True
    return False
