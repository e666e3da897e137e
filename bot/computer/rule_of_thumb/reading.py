"""Works out each player's range from their moves, taking most to follow the rules of thumb."""

from dataclasses import replace
from functools import lru_cache, reduce

import numpy as np

from bot.computer.rule_of_thumb import margins
from bot.computer.rule_of_thumb.margins import how_often
from bot.computer.rule_of_thumb.model import ByHolding
from bot.computer.rule_of_thumb.ranges import Range, any_hand
from bot.computer.rule_of_thumb.spot import Spot
from bot.poker.moves import Action, Kind
from bot.poker.setup import Setup
from bot.poker.view import View

# How often a sound player departs from the rules.
SLOW_PLAYS = 0.08
WEAK_RAISES = 0.02
LOOSE_CALLS = 0.03
FIRST_ROUND_LOOSENESS = 0.1  # how much of that raising and calling happens before the first draw
SNOWS = (0.002, 0.01, 0.015)  # standing pat on nothing, at each draw
STAYS_PAT = 0.5  # with a hand that would do better by drawing
BREAKS_A_PAT_HAND = 0.01
EACH_UNUSUAL_CARD = 0.1  # drawing one card more or fewer than usual
RAISES_IN_A_WAR = 3


def spot_of(view: View) -> Spot:
    """The `Spot` for this decision, with each player's range narrowed by every move so far."""
    spot = reduce(_after, view.log, _before_the_blinds(view.setup))
    # A draw or a round may have begun since the last line of the log.
    return replace(spot, view=view, raisers=spot.raisers * (spot.view.street == view.street))


@lru_cache(maxsize=64)
def _before_the_blinds(setup: Setup) -> Spot:
    players = tuple(range(len(setup.stacks)))
    view = View(
        setup,
        me=None,
        cards=(),
        swaps=(),
        stacks=setup.stacks,
        bets=(0,) * len(players),
        live=players,
        pot=0,
        price=setup.first_bet,
        street=0,
        drawing=False,
        actor=None,
        log=(),
        legal=None,
    )
    return Spot(view, (any_hand(setup.rules.game),) * len(players))


@lru_cache(maxsize=128)
def _after(spot: Spot, action: Action) -> Spot:
    player, view, raisers = action.player, spot.view, spot.raisers
    if action.street != view.street:
        view, raisers = view._replace(street=action.street, price=0, bets=(0,) * len(view.bets)), ()
    view = view._replace(me=player, drawing=action.kind is Kind.DRAW)
    ranges, stacks, bets = list(spot.ranges), list(view.stacks), list(view.bets)
    ranges[player] = _range_after(Spot(view, spot.ranges, raisers, spot.is_raising_war), action)
    stacks[player] -= action.chips
    bets[player] = action.to
    if action.kind in (Kind.BET, Kind.RAISE):
        raisers += (player,)
    view = view._replace(
        stacks=tuple(stacks),
        bets=tuple(bets),
        live=tuple([p for p in view.live if p != player or action.kind is not Kind.FOLD]),
        pot=view.pot + action.chips,
        price=max(view.price, action.to),
    )
    is_war = spot.is_raising_war or (len(raisers) >= RAISES_IN_A_WAR and len(view.live) > 2)
    return Spot(view, tuple(ranges), raisers, is_war)


def _range_after(spot: Spot, action: Action) -> Range:
    own = spot.own_range
    match action.kind:
        case Kind.DRAW:
            return own.after_drawing(_chances_of_drawing(spot, action.drawn), action.drawn)
        case Kind.BET | Kind.RAISE:
            raises = _chances_of_raising(spot, spot.size_of(action.to))
            return own.after_betting(np.maximum(raises, WEAK_RAISES * _looseness(spot)), True)
        case Kind.CHECK | Kind.CALL:
            return own.after_betting(_chances_of_checking_or_calling(spot), False)
    return own


def _looseness(spot: Spot) -> float:
    return 1 if spot.view.street else FIRST_ROUND_LOOSENESS


def _doubt(spot: Spot) -> float:
    """How loosely players follow the rules of thumb here, as the `doubt` of `how_often`.

    It is less before the first draw, when all hands expect much the same share of the pot.
    """
    return margins.DOUBT if spot.view.street else margins.DOUBT / (2 if spot.is_unopened else 4)


def _chances_of_raising(spot: Spot, size: float) -> ByHolding:
    raises = how_often(margins.raise_margin(spot, spot, size), _doubt(spot))
    if rate := margins.bluff_rate(spot, size):
        raises = np.maximum(raises, rate * how_often(margins.hopeless_margin(spot, spot)))
    return raises * (1 - SLOW_PLAYS)


def _chances_of_checking_or_calling(spot: Spot) -> ByHolding:
    view, chances = spot.view, np.ones_like(spot.model.dealt)
    if view.to_call:
        margin = np.maximum(margins.price_margin(spot, spot), margins.defence_margin(spot, spot))
        chances = np.maximum(how_often(margin, _doubt(spot)), LOOSE_CALLS * _looseness(spot))
    # After a raising war the betting is usually capped, so a call hides no weakness.
    if spot.has_betting_to_come and len(spot.raisers) < RAISES_IN_A_WAR:
        limit_size = spot.size_of(view.price + view.setup.bet_size(view.street))
        chances *= 1 - _chances_of_raising(spot, limit_size if spot.is_limit else margins.BET_SHARE)
    return chances


def _chances_of_drawing(spot: Spot, drawn: int) -> ByHolding:
    """How often a player takes `drawn` cards with each holding."""
    model, wins = spot.model, margins.wins_at_a_draw(spot)
    standing = model.shares_standing(wins)
    drawing = model.shares_drawing(wins, spot.view.draws_left)
    # The margin is relative, since both shares are small against a strong range.
    pat = how_often((standing - drawing) / (standing + drawing + margins.DOUBT))
    least = STAYS_PAT if spot.own_range.is_pat else SNOWS[spot.view.street - 1]
    pat = pat.clip(least, 1 - BREAKS_A_PAT_HAND)
    return (1 - pat) * EACH_UNUSUAL_CARD ** abs(drawn - model.usual_draws) if drawn else pat
