"""The choices of `strong` where the solver has none, each with its reason."""

import random
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.computer.choices import check_or_fold, legal_in, raise_by
from bot.computer.draws import best_discard, without
from bot.computer.rule_of_thumb.actions import ActionKind, rough_size
from bot.computer.rule_of_thumb.ranges import OPENS, equity, starting_rank
from bot.computer.rule_of_thumb.situation import Situation
from bot.poker.games import Betting
from bot.poker.moves import CALL, CHECK, FOLD, PAT, Kind, Move, throw
from bot.poker.view import View

BET_SHARE = 0.5  # of the pot, whatever the hand, so that the size gives nothing away
# How far above an even share of the pot a hand must be, if called, to raise.
EDGE_TO_RAISE = 0.1
EDGE_TO_RAISE_BIG = 0.08  # more for each raise so far, where a reraise can take the whole stack
FOLD_EQUITY = 0.05  # a bet needs this much less while draws remain, as opponents may fold
# Later bets favour the hands that end up best, so a draw's win chances are raised to this.
WIN_CHANCE_EXPONENT = 1.3
# What each draw still to come adds to the share that a call needs.
COST_OF_A_DRAW = 0.035
BLUFF_RATE = 0.25
SNOW_RATE = 0.04
HOPELESS = 0.18
RUBBISH = 0.2  # the share of starting hands that are folded while more betting is to come
POT_ODDS_AT_A_DRAW = 0.08  # no bet is faced, but the draw allows for some bluffs
# The part of the folds that a bet's size allows which are made. It is under 1 because a hand's
# equity against its own range understates its place in that range while draws remain.
SHARE_OF_ALLOWED_FOLDS = 0.75
WIDE_MARGIN = 0.15  # of the pot, by which a move must be wrong to be a clear mistake


class Reason(StrEnum):
    OPEN = "the hand is good enough to play from this seat"
    WEAK_START = "the hand is too weak to play from this seat"
    VALUE = "worse hands will pay"
    PRICE = "the pot is worth the price"
    DEFEND = "a player who folds hands this good is too easy to bluff"
    TOO_EXPENSIVE = "the pot is not worth the price"
    NO_EDGE = "too few worse hands would call a bet"
    BLUFF = "it is a bluff, since the hand can hardly win a showdown"
    BEST_DRAW = "that does best against the hands that the others are likely to hold"


class Decision(NamedTuple):
    move: Move
    reason: Reason


Mix = dict[Decision, float]


@dataclass(frozen=True)
class Assessment:
    moves: dict[Move, float]  # each with how often to make it, the likeliest first
    reasons: dict[Move, Reason]
    chance_to_win: float  # the expected share of the pot at a showdown
    _situation: Situation

    def is_clear_mistake(self, move: Move) -> bool:
        """Whether a good player would agree that the move is wrong."""
        if move in self.moves:
            return False
        edge = self.chance_to_win - self._situation.view.pot_odds
        if move.kind is Kind.FOLD:
            return edge > WIDE_MARGIN
        return move.kind is Kind.CALL and edge < -WIDE_MARGIN


def assess(view: View) -> Assessment:
    situation = Situation(view)
    mix = sorted(_mix(situation).items(), key=lambda item: -item[1])
    return Assessment(
        {decision.move: chance for decision, chance in mix},
        {decision.move: decision.reason for decision, _ in mix},
        situation.share(situation.actions_of(situation.opponents)),
        situation,
    )


def by_rule_of_thumb(view: View, rng: random.Random) -> Move:
    moves = assess(view).moves
    return rng.choices(list(moves), list(moves.values()))[0]


def _mix(situation: Situation) -> Mix:
    if situation.view.drawing:
        return _draw(situation)
    if situation.view.street == 0 and not situation.history.raises:
        return {_open(situation): 1}
    return _bet(situation)


def _with_bluff(usual: Decision, bluff: Move, rate: float) -> Mix:
    mix = {usual: 1 - rate, Decision(bluff, Reason.BLUFF): rate}
    return {decision: chance for decision, chance in mix.items() if chance}


def _draw(situation: Situation) -> Mix:
    wins = situation.wins(situation.actions_of(situation.opponents), POT_ODDS_AT_A_DRAW)
    power = WIN_CHANCE_EXPONENT if situation.view.stacks[situation.me] else 1
    weighted = [[chance**power for chance in half] for half in wins]
    kept = max(situation.distributions, key=lambda kept: situation.share_keeping(kept, weighted))
    cards = situation.view.cards
    # Of two equally good discards, the advice names the one that the button names.
    on_button = without(cards, best_discard(cards, len(cards) - len(kept), situation.view.rules))
    if situation.distributions_keeping(on_button) == situation.distributions[kept]:
        kept = on_button
    best = Decision(throw(without(cards, kept)), Reason.BEST_DRAW)
    if kept != situation.view.cards and _can_bluff(situation) and _is_junk(situation):
        needed = situation.game.hand_size - len(kept)
        is_far_behind = situation.draws_left <= 2 and needed > situation.draws_left
        return _with_bluff(best, PAT, 1 if _is_snowing(situation) else SNOW_RATE * is_far_behind)
    return {best: 1}


def _open(situation: Situation) -> Decision:
    """Before the first draw, with no raise yet."""
    view, by_player = situation.view, situation.history.by_player
    limpers = [opponent for opponent in situation.opponents if by_player[opponent]]
    opens = OPENS[len(situation.opponents) - len(limpers)]
    if limpers:
        opens = min(opens, OPENS[0]) * 0.8 ** (len(limpers) - 1)
    rank = starting_rank(situation.model, situation.share([()]))
    if rank >= 1 - opens and not _is_rubbish(situation):
        return Decision(raise_by(view, BET_SHARE), Reason.OPEN)
    legal = legal_in(view)
    is_cheap = limpers or view.bets[situation.me] or not legal.min_to
    if legal.call and legal.may_call and is_cheap:
        return _call_or_fold(situation, limpers or situation.opponents)
    return Decision(check_or_fold(view), Reason.WEAK_START)


def _is_rubbish(situation: Situation) -> bool:
    """Judged by the first half of a split pot, as the badugi model overrates a big draw."""
    wins = situation.wins([()])[0]
    best = max(equity(halves[0], wins) for halves in situation.distributions.values())
    return starting_rank(situation.model, best) < RUBBISH


def _bet(situation: Situation) -> Mix:
    view, history, legal = situation.view, situation.history, legal_in(situation.view)
    # Before the first draw, most of those yet to act will fold.
    opponents = [opponent for opponent in situation.opponents if history.by_player[opponent]]
    if legal.min_to:
        bet = raise_by(view, BET_SHARE)
        size = rough_size(bet.to - view.price, view.pot + legal.call)
        if_called = situation.share(
            [history.continued(r, ActionKind.CALL, size, 1) for r in opponents]
        )
        if if_called > 1 / (len(opponents) + 1) + _edge_to_raise(situation):
            return {Decision(bet, Reason.VALUE): 1}
        if not legal.call and _can_bluff(situation):
            return _with_bluff(Decision(CHECK, Reason.NO_EDGE), bet, _bluff_rate(situation))
    if not legal.call:
        return {Decision(CHECK, Reason.NO_EDGE): 1}
    return {_call_or_fold(situation, opponents): 1}


def _edge_to_raise(situation: Situation) -> float:
    if not situation.view.to_call:
        return -FOLD_EQUITY if situation.draws_left else 0
    is_limit = situation.view.rules.betting is Betting.LIMIT
    return EDGE_TO_RAISE + (0 if is_limit else EDGE_TO_RAISE_BIG * min(situation.history.raises, 3))


def _call_or_fold(situation: Situation, opponents: list[int]) -> Decision:
    view, call = situation.view, situation.view.to_call
    needed = pot_odds = view.pot_odds
    if call < view.stacks[situation.me] and any(view.stacks[p] for p in situation.opponents):
        if view.street == 0 and _is_rubbish(situation):
            return Decision(FOLD, Reason.WEAK_START)
        needed += COST_OF_A_DRAW * situation.draws_left * 2 / (len(opponents) + 1)
        needed += COST_OF_A_DRAW * (len(situation.opponents) - len(opponents))
    actions = situation.actions_of(opponents)
    if situation.share(actions) >= needed:
        return Decision(CALL, Reason.PRICE)
    if situation.share(actions, pot_odds) >= needed and _must_defend(situation, pot_odds):
        return Decision(CALL, Reason.DEFEND)
    return Decision(FOLD, Reason.TOO_EXPENSIVE)


def _must_defend(situation: Situation, pot_odds: float) -> bool:
    """Whether the hand is above the part of its own range that can fold to a bet of this size."""
    # A bluff breaks even if everyone folds this often, and the players share the defence.
    all_fold = pot_odds / (1 - pot_odds)
    may_fold: float = all_fold ** (1 / len(situation.opponents)) * SHARE_OF_ALLOWED_FOLDS
    return situation.share(situation.actions_of([situation.me])) >= may_fold


def _can_bluff(situation: Situation) -> bool:
    """Only a lone opponent who is still drawing, and has chips to save, will fold often enough."""
    opponent, stacks = situation.opponents[0], situation.view.stacks
    is_drawing = situation.history.last_draws[opponent] > 0
    return (
        len(situation.opponents) == 1
        and is_drawing
        and stacks[opponent] > 0
        and stacks[situation.me] > 0
    )


def _is_junk(situation: Situation) -> bool:
    model = situation.model
    return (
        model.grade_of(situation.view.cards) > model.worst_playable and not situation.game.is_split
    )


def _is_snowing(situation: Situation) -> bool:
    return situation.history.last_draws[situation.me] == 0 and _is_junk(situation)


def _bluff_rate(situation: Situation) -> float:
    if situation.draws_left:
        return float(_is_snowing(situation))
    is_hopeless = situation.share([situation.history.by_player[situation.opponents[0]]]) < HOPELESS
    return is_hopeless * (1 if _is_snowing(situation) else BLUFF_RATE)
