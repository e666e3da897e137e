"""The moves that a good player would agree are wrong. The player gets the benefit of any doubt."""

from typing import Literal

from bot.computer.choices import legal_in
from bot.computer.draws import guides_for, without
from bot.computer.rule_of_thumb import margins
from bot.computer.rule_of_thumb.bluffs import wins_allowing_for_bluffs
from bot.computer.rule_of_thumb.model import Wins
from bot.computer.rule_of_thumb.situation import Situation
from bot.computer.rule_of_thumb.spot import Spot
from bot.poker.cards import Cards
from bot.poker.moves import Kind, Move

WIDE_MARGIN = 0.15  # of the pot
# A hand is also far too weak when its share is under this part of the share that it needs.
FAR_SHORT = 0.5
WIDE_MARGIN_FIRST_ROUND = 0.08  # the shares of starting hands lie close together
NEARLY_CERTAIN = 0.9
# A call is judged against this many times the usual bluffs. A fold is judged against stronger
# hands than were represented, by raising its win chances to this exponent.
MORE_BLUFFS, STRONGER_OPPONENTS = 2, 1.5
# These are shares of all starting hands. Only a good starting hand can be wrong to fold.
GOOD_STARTING_HANDS, FAR_OUTSIDE_THE_RANGE = 0.15, 0.4
# The sizes of bets, in pots.
LARGEST_USUAL_BET, LARGEST_BLUFF, LARGEST_SENSIBLE_BET = 1.5, 4, 10
MOST_OPPONENTS_TO_BLUFF = 2
# A draw is wrong if it gives up this part of the best draw's share, and this much of the pot.
WORSE_DRAW, LEAST_LOSS_BY_A_DRAW = 0.2, 0.08


def is_clear_mistake(situation: Situation, move: Move) -> bool:
    match move.kind:
        case Kind.DRAW:
            return _is_bad_draw(situation, without(situation.view.cards, move.cards))
        case Kind.FOLD:
            return _is_bad_fold(situation)
        case Kind.CHECK:
            return _misses_the_last_bet(situation)
        case Kind.CALL:
            return _is_too_weak_to_call(situation) or _misses_the_last_bet(situation)
    return _is_bad_raise(situation, situation.spot.size_of(move.to))


def _is_far_short(share: float, needed: float) -> bool:
    return share < max(needed - WIDE_MARGIN, needed * FAR_SHORT)


def _is_bad_fold(situation: Situation) -> bool:
    spot = situation.spot
    if not spot.view.to_call:
        return True
    if not spot.view.street and spot.has_betting_to_come:
        if spot.is_unopened:
            is_well_ahead = margins.among_best(situation, margins.opening_range(spot) / 2) > 0
        else:
            is_well_ahead = margins.price_margin(spot, situation) > WIDE_MARGIN_FIRST_ROUND
        return is_well_ahead and margins.among_best(situation, GOOD_STARTING_HANDS) > 0
    share = situation.share(spot.wins_against(spot.contenders) ** STRONGER_OPPONENTS)
    return share > margins.share_needed(spot) + WIDE_MARGIN


def _is_far_outside(situation: Situation, best: float) -> bool:
    """Whether the starting hand is far worse than the `best` share of all starting hands."""
    return margins.among_best(situation, best) < -FAR_OUTSIDE_THE_RANGE


def _is_too_weak_to_call(situation: Situation) -> bool:
    spot = situation.spot
    if not spot.view.street and spot.has_betting_to_come:
        best = margins.opening_range(spot) if spot.is_first_in else margins.playable_range(spot)
        if _is_far_outside(situation, best):
            return True
    bluffed = wins_allowing_for_bluffs(spot, spot.contenders, MORE_BLUFFS * spot.view.pot_odds)
    share = max(map(situation.share, (bluffed, spot.wins_against(spot.contenders))))
    return _is_far_short(share, margins.share_needed(spot))


def _is_made(situation: Situation, quality: Literal["good", "great"]) -> bool:
    guide = guides_for(situation.view.rules.game)[0]
    worst = guide.made_hands.great if quality == "great" else guide.made_hands.good
    return guide.ranking.of(situation.view.cards) <= worst


def _misses_the_last_bet(situation: Situation) -> bool:
    """Whether a check or call would end the hand, when the player should bet a near-sure winner.

    Such a check or call cannot be a slow play, since no betting follows it.
    """
    spot, view, legal = situation.spot, situation.view, legal_in(situation.view)
    if view.draws_left or not legal.min_to or not _is_made(situation, "good"):
        return False
    others = [player for player in spot.opponents if view.stacks[player]]
    if any(view.bets[p] < view.price if view.price else p > spot.me for p in others):
        return False
    wins = margins.wins_if_called(spot, spot.size_of(legal.min_to))
    return situation.share(wins) > NEARLY_CERTAIN


def _could_all_fold(spot: Spot) -> bool:
    stacks = spot.view.stacks
    is_few = len(spot.contenders) <= MOST_OPPONENTS_TO_BLUFF
    return is_few and all(stacks[player] for player in (spot.me, *spot.contenders))


def _is_bad_raise(situation: Situation, size: float) -> bool:
    spot = situation.spot
    if size > LARGEST_SENSIBLE_BET and not _is_made(situation, "great"):
        # The opponents need call with only their very best hands.
        folds = size / (1 + size)
        wins = (spot.wins_against(spot.contenders) - folds).clip(0) / (1 - folds)
        return _is_far_short(situation.share(wins), margins.even_share(spot))
    if spot.is_unopened:
        return _is_far_outside(situation, margins.opening_range(spot, size))
    if spot.view.street and size <= LARGEST_BLUFF and _could_all_fold(spot):
        return False
    if spot.view.to_call and size <= LARGEST_USUAL_BET:
        return _is_too_weak_to_call(situation)
    if_called = situation.share(margins.wins_if_called(spot, size))
    return _is_far_short(if_called, margins.even_share(spot))


def _is_bad_draw(situation: Situation, kept: Cards) -> bool:
    spot, view = situation.spot, situation.view
    as_played = spot.wins_against(spot.opponents)
    # With a hand that is behind as it stands, standing pat is a fair bluff.
    is_behind = situation.share_keeping(view.cards, as_played) < margins.even_share(spot)
    if kept == view.cards and is_behind and _could_all_fold(spot):
        return False
    bluffed = wins_allowing_for_bluffs(spot, spot.opponents, margins.POT_ODDS_AT_A_DRAW)
    return all(_gives_up_much(situation, kept, wins) for wins in (as_played, bluffed))


def _gives_up_much(situation: Situation, kept: Cards, wins: Wins) -> bool:
    """Whether keeping these cards wins much less of the pot than the best choice does."""
    spot = situation.spot
    # Standing on a rough hand is plainly right only at the last draw, against one who is drawing.
    is_plain = spot.view.draws_left == len(spot.opponents) == 1
    is_plain &= not spot.ranges[spot.opponents[0]].is_pat
    may_break = not is_plain and not _is_made(situation, "good")
    best = situation.share_by_drawing(wins) if may_break else situation.share(wins)
    loss = best - situation.share_keeping(kept, wins)
    return loss > max(best * WORSE_DRAW, LEAST_LOSS_BY_A_DRAW)
