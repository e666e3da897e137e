"""The strong player's choices, each with its reason."""

import random
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from bot.computer.baselines import at_random, caller
from bot.computer.choices import give_up, legal_in, raise_by, stay_in
from bot.computer.draws import without
from bot.computer.match import play_hand
from bot.computer.strong import lows
from bot.computer.strong.reading import OPENS, starting_rank
from bot.computer.strong.spot import Spot
from bot.computer.strong.story import Deed, rough_size
from bot.poker.games import GAMES, Betting, Rules
from bot.poker.moves import PAT, Move, throw
from bot.poker.setup import seat_players
from bot.poker.view import View

BET_SHARE = 0.5  # of the pot, whatever the hand, so that the size gives nothing away
# How far above an even share of the pot a hand must be, if called, to raise.
EDGE_TO_RAISE = 0.1
EDGE_TO_RAISE_BIG = 0.08  # more for each raise so far, where a reraise can take the whole stack
FOLDS_GAINED = 0.05  # less for a bet while draws remain, as it may end them
# Later bets favour the hands that end up best, so a draw is chosen with this power of its wins.
SMOOTHNESS = 1.3
# What each draw still to come adds to the share that a call needs.
COST_OF_A_DRAW = 0.035
BLUFF_RATE = 0.45
SNOW_RATE = 0.1
HOPELESS = 0.18
WARM_UP_HANDS = 6


class Reason(StrEnum):
    OPEN = "the hand is good enough to play from this seat"
    WEAK_START = "the hand is too weak to play from this seat"
    VALUE = "worse hands will pay"
    PRICE = "the pot is worth the price"
    TOO_DEAR = "the pot is not worth the price"
    NO_EDGE = "too few worse hands would call a bet"
    BLUFF = "it is a bluff, since the hand can hardly win a showdown"
    BEST_DRAW = "that does best against the hands that the others are likely to hold"


class Decision(NamedTuple):
    move: Move
    reason: Reason


def strong(view: View, rng: random.Random) -> Move:
    return decide(view, rng).move


@cache
def warm_up() -> None:
    """Play a few hands of each game, so that no real decision waits for the common sums."""
    rng = random.Random(0)
    for game in GAMES.values():
        setup = seat_players(Rules(game.key), [1000] * 3)
        for _ in range(WARM_UP_HANDS):
            play_hand(setup, [strong, caller, at_random], rng)


def decide(view: View, rng: random.Random) -> Decision:
    spot = Spot(view)
    if view.drawing:
        return _draw(spot, rng)
    if view.street == 0 and not spot.stories.raises:
        return _open(spot)
    return _bet(spot, rng)


def _draw(spot: Spot, rng: random.Random) -> Decision:
    wins = spot.wins(spot.stories.told[rival] for rival in spot.rivals)
    power = SMOOTHNESS if spot.view.stacks[spot.me] else 1
    prized = [[chance**power for chance in half] for half in wins]
    kept = max(spot.outlooks, key=lambda kept: spot.share_keeping(kept, prized))
    if kept != spot.view.cards and _can_bluff(spot) and _is_junk(spot):
        is_far_behind = spot.draws_left <= 2 and len(kept) <= 2 + (spot.draws_left == 1)
        if _is_snowing(spot) or (is_far_behind and rng.random() < SNOW_RATE):
            return Decision(PAT, Reason.BLUFF)
    return Decision(throw(without(spot.view.cards, kept)), Reason.BEST_DRAW)


def _open(spot: Spot) -> Decision:
    """Before the first draw, with no raise yet."""
    view, told = spot.view, spot.stories.told
    limpers = [rival for rival in spot.rivals if told[rival]]
    opens = OPENS[len(spot.rivals) - len(limpers)]
    if limpers:
        opens = min(opens, OPENS[0]) * 0.8 ** (len(limpers) - 1)
    rank = starting_rank(spot.game.draws, spot.share([()]))
    if rank >= 1 - opens:
        return Decision(raise_by(view, BET_SHARE), Reason.OPEN)
    legal = legal_in(view)
    is_cheap = limpers or view.bets[spot.me] or not legal.min_to
    if legal.call and legal.may_call and is_cheap and _is_worth_calling(spot, limpers):
        return Decision(stay_in(view), Reason.PRICE)
    return Decision(give_up(view), Reason.WEAK_START)


def _bet(spot: Spot, rng: random.Random) -> Decision:
    view, stories, legal = spot.view, spot.stories, legal_in(spot.view)
    # Before the first draw, most of those yet to act will fold.
    rivals = [rival for rival in spot.rivals if stories.told[rival]]
    if legal.min_to:
        bet = raise_by(view, BET_SHARE)
        size = rough_size(bet.to - view.price, view.pot + legal.call)
        if_called = spot.share(stories.continued(r, Deed.CALL, size, 1) for r in rivals)
        if if_called > 1 / (len(rivals) + 1) + _edge_to_raise(spot):
            return Decision(bet, Reason.VALUE)
        if not legal.call and _can_bluff(spot) and _bluffs(spot, rng):
            return Decision(bet, Reason.BLUFF)
    if not legal.call:
        return Decision(stay_in(view), Reason.NO_EDGE)
    if _is_worth_calling(spot, rivals):
        return Decision(stay_in(view), Reason.PRICE)
    return Decision(give_up(view), Reason.TOO_DEAR)


def _edge_to_raise(spot: Spot) -> float:
    if not spot.view.to_call:
        return -FOLDS_GAINED if spot.draws_left else 0
    is_limit = spot.view.rules.betting is Betting.LIMIT
    return EDGE_TO_RAISE + (0 if is_limit else EDGE_TO_RAISE_BIG * min(spot.stories.raises, 3))


def _is_worth_calling(spot: Spot, rivals: list[int]) -> bool:
    view, stories = spot.view, spot.stories
    rivals, call = rivals or spot.rivals, view.to_call
    # A short stack can win from each player only what it puts in itself.
    stake = stories.paid[spot.me] + call
    pot = call + sum(min(paid, stake) for paid in stories.paid)
    needed = call / pot
    if call < view.stacks[spot.me] and any(view.stacks[rival] for rival in spot.rivals):
        needed += COST_OF_A_DRAW * spot.draws_left * 2 / (len(rivals) + 1)
        needed += COST_OF_A_DRAW * (len(spot.rivals) - len(rivals))
    return spot.share(stories.told[rival] for rival in rivals) >= needed


def _can_bluff(spot: Spot) -> bool:
    """Only a lone rival who is still drawing, and has chips to save, will fold often enough."""
    rival, stacks = spot.rivals[0], spot.view.stacks
    is_drawing = spot.stories.last_draws[rival] > 0
    return len(spot.rivals) == 1 and is_drawing and stacks[rival] > 0 and stacks[spot.me] > 0


def _is_junk(spot: Spot) -> bool:
    return lows.grade_of(spot.view.cards) > lows.A_JACK and len(spot.game.rankings) == 1


def _is_snowing(spot: Spot) -> bool:
    return spot.stories.last_draws[spot.me] == 0 and _is_junk(spot)


def _bluffs(spot: Spot, rng: random.Random) -> bool:
    if spot.draws_left:
        return _is_snowing(spot)
    is_hopeless = spot.share([spot.stories.told[spot.rivals[0]]]) < HOPELESS
    return is_hopeless and (_is_snowing(spot) or rng.random() < BLUFF_RATE)
