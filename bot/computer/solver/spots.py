"""What the solver remembers of a heads-up hand's public actions. Training and play share it."""

from typing import NamedTuple

from bot.computer.solver.games import SolvedGame
from bot.poker.moves import Action, Kind
from bot.poker.view import View

FORGOTTEN = -1
MOST_EARLIER_RAISES = 2


class Spot(NamedTuple):
    """A decision as its player sees it, apart from the cards and the size of a bet faced."""

    street: int
    drawing: bool
    in_position: bool
    facing_bet: bool
    all_in: bool
    raises: int  # in this round, the bet included
    earlier_raises: int  # in the round before
    earlier_raiser: int  # who made the last of those: 1 this player, -1 the other, 0 neither
    drew: int
    drew_before_pat: int
    opponent_drew: int
    opponent_drew_before_pat: int
    earlier_raise: float  # in big blinds: what the last raise of the round before added
    pot: float  # in big blinds, without the part of a bet that is not yet called
    stack: float  # in big blinds: the most that this player can still lose


def opponent_in(view: View) -> int:
    return next(player for player in view.live if player != view.me)


def spot_of(view: View, game: SolvedGame) -> Spot:
    me, opponent, big_blind = view.me, opponent_in(view), view.rules.big_blind
    assert me is not None
    stack = min(view.stacks[me], view.stacks[opponent] + view.to_call)
    earlier = _raises(view, view.street - 1)
    prices = [view.setup.first_bet if view.street == 1 else 0, *(a.to for a in earlier)]
    return Spot(
        view.street,
        view.drawing,
        # The heads-up button has the small blind, so a small blind opens like a button.
        me > opponent if view.street else me != view.setup.last_blind_at,
        view.to_call > 0,
        stack == 0,
        len(_raises(view, view.street)),
        min(len(earlier), MOST_EARLIER_RAISES),
        0 if not earlier else 1 if earlier[-1].player == me else -1,
        *_remembered_draws(view, me, game),
        *_remembered_draws(view, opponent, game),
        (prices[-1] - prices[-2]) / big_blind if earlier else 0,
        _matched_pot(view) / big_blind,
        min(stack / big_blind, game.deep_stack),
    )


def bet_faced(view: View) -> float:
    """The price of a call, as a share of the pot before that bet."""
    return view.to_call / _matched_pot(view)


def _matched_pot(view: View) -> int:
    assert view.me is not None
    return view.pot - max(0, view.bets[opponent_in(view)] - view.bets[view.me])


def _raises(view: View, street: int) -> list[Action]:
    return [a for a in view.log if a.street == street and a.kind in (Kind.BET, Kind.RAISE)]


def _remembered_draws(view: View, player: int, game: SolvedGame) -> tuple[int, int]:
    """The last draw. After standing pat the one before it too, which tells how good the hand is."""
    draws = [FORGOTTEN, FORGOTTEN, *map(min, view.draws_of(player), game.most_drawn)]
    before, last = draws[-2:]
    return last, before if last == 0 else FORGOTTEN
