"""What one hand adds to a player's statistics. Only public information is used."""

from bot.poker.moves import Kind
from bot.poker.record import Record
from bot.store.standings.tallies import Tally

_WHEEL = 1
_BY_CHOICE = (Kind.CALL, Kind.BET, Kind.RAISE)


def showed_wheel(record: Record, position: int) -> bool:
    """Whether the player at this position showed a wheel, the best hand of a lowball game.

    That is 7-5-4-3-2, 5-4-3-2-A or, in Badugi, 4-3-2-A.
    """
    cards, ranking = record.shown.get(position), record.setup.rules.game.main_ranking
    return cards is not None and ranking.low_wins and ranking.of(cards) == _WHEEL


def tally(record: Record, position: int) -> Tally:
    own = [action for action in record.log if action.player == position]
    drawn = [action.drawn for action in own if action.kind is Kind.DRAW]
    net, won = record.net(position), record.result.won_by(position)
    at_showdown = reached_showdown(record, position)
    return Tally(
        hands=1,
        net=net,
        milli_blinds=round(1000 * net / record.setup.rules.big_blind),
        entered=any(action.street == 0 and action.kind in _BY_CHOICE for action in own),
        showdowns=at_showdown,
        showdowns_won=at_showdown and won > 0,
        draws=len(drawn),
        pats=drawn.count(0),
        wheels=showed_wheel(record, position),
        biggest_pot=won,
    )


def reached_showdown(record: Record, position: int) -> bool:
    return any(shown.player == position for shown in record.result.showdown)
