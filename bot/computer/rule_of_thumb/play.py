"""How the `strong` player chooses a move by rules of thumb, where the solver does not apply."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.computer.choices import legal_in, raise_by
from bot.computer.draws import best_discard, without
from bot.computer.rule_of_thumb import margins, mistakes
from bot.computer.rule_of_thumb.situation import Situation
from bot.poker.moves import CALL, CHECK, FOLD, PAT, Kind, Move, raise_to, throw
from bot.poker.view import View

SNOW_RATE = 0.04  # how often a hopeless hand snows, which is to stand pat as a bluff
# A range is valued as if it always drew as usual, but opponents adapt their draws to the hand.
# Raising the win chances to this power allows for that, by about three points at even chances.
ADAPTED_DRAWS_EXPONENT = 1.1
EQUALLY_GOOD = 0.002  # the most by which the pot shares of two equally good discards differ


class _Mix(NamedTuple):
    usual: Move
    bluff: Move = PAT
    bluff_rate: float = 0


@dataclass(frozen=True)
class Assessment:
    moves: dict[Move, float]  # each with how often to make it, the likeliest first
    bluffs: frozenset[Move]
    # The expected share of the pot at a showdown with all who have not folded yet.
    chance_to_win: float
    _situation: Situation

    def is_clear_mistake(self, move: Move) -> bool:
        """Whether a good player would agree that the move is wrong."""
        move = raise_to(move.to) if move.kind is Kind.BET else move
        return move not in self.moves and mistakes.is_clear_mistake(self._situation, move)


def assess(view: View) -> Assessment:
    situation = Situation(view)
    usual, bluff, rate = _draw(situation) if view.drawing else _bet(situation)
    mix = sorted([(usual, 1 - rate), (bluff, rate)], key=lambda each: -each[1])
    moves = {move: chance for move, chance in mix if chance}
    bluffs = frozenset([bluff] if rate else [])
    return Assessment(moves, bluffs, _chance_to_win(situation), situation)


def _chance_to_win(situation: Situation) -> float:
    spot = situation.spot
    exponent = ADAPTED_DRAWS_EXPONENT if situation.view.draws_left else 1
    # Rounding can leave a chance just above 1.
    return min(situation.share(spot.wins_against(spot.opponents) ** exponent), 1.0)


def _draw(situation: Situation) -> _Mix:
    view, wins = situation.view, margins.wins_at_a_draw(situation.spot)
    thrown = without(view.cards, situation.best_keep(wins))
    if not thrown:
        return _Mix(PAT)
    # Of two equally good discards, the advice names the one that the button names.
    on_button = best_discard(view.cards, len(thrown), view.rules)
    loss = situation.share(wins) - situation.share_keeping(without(view.cards, on_button), wins)
    best = throw(on_button if loss <= EQUALLY_GOOD else thrown)
    return _Mix(best, PAT, _snow_rate(situation, len(thrown)))


def _is_hopeless_as_it_stands(situation: Situation) -> bool:
    spot = situation.spot
    share = situation.share_keeping(spot.view.cards, spot.wins_against(spot.opponents))
    return share < margins.HOPELESS


def _snow_rate(situation: Situation, needed: int) -> float:
    """How often to stand pat as a bluff, with a hand that would otherwise draw `needed` cards."""
    spot, view = situation.spot, situation.view
    # In a split game, an opponent who is still drawing calls for half of the pot.
    if not margins.can_bluff(spot) or view.rules.game.is_split:
        return 0
    if spot.ranges[spot.opponents[0]].is_pat or not _is_hopeless_as_it_stands(situation):
        return 0
    if spot.own_range.is_pat:
        return 1
    return SNOW_RATE if view.draws_left <= 2 and needed > view.draws_left else 0


def _bet(situation: Situation) -> _Mix:
    spot, view = situation.spot, situation.view
    if not legal_in(view).min_to:
        return _Mix(_without_raising(situation))
    bet = raise_by(view, margins.BET_SHARE)
    # The least legal bet can be more than was wanted, which is no reason to open fewer hands.
    size = margins.BET_SHARE if spot.is_unopened else spot.size_of(bet.to)
    if margins.raise_margin(spot, situation, size) >= 0:
        return _Mix(bet)
    rate = margins.bluff_rate(spot, size) if _is_hopeless_as_it_stands(situation) else 0
    return _Mix(_without_raising(situation), bet, rate)


def _without_raising(situation: Situation) -> Move:
    spot, legal = situation.spot, legal_in(situation.view)
    if not legal.call:
        return CHECK
    if not legal.may_call or (spot.is_first_in and legal.min_to):
        return FOLD
    margins_to_call = margins.price_margin, margins.defence_margin
    return CALL if any(margin(spot, situation) >= 0 for margin in margins_to_call) else FOLD
