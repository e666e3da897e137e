"""Computer players with no judgement, against which the better ones are measured."""

import random

from bot.computer.choices import check_or_call, legal_in, raise_by
from bot.computer.draws import best_discard, guides_for
from bot.poker.moves import FOLD, Move, raise_to, throw
from bot.poker.view import View


def at_random(view: View, rng: random.Random) -> Move:
    """Make any legal bet or discard, but never fold when checking is free."""
    legal = legal_in(view)
    if legal.drawing:
        return throw(tuple(rng.sample(view.cards, rng.randint(0, legal.max_draw))))
    moves = [FOLD] if legal.call else []
    if legal.may_call:
        moves.append(legal.check_or_call)
    if legal.min_to:
        moves.append(raise_to(rng.randint(legal.min_to, legal.max_to)))
    return rng.choice(moves)


def caller(view: View, rng: random.Random) -> Move:
    """Check or call. This player never folds, and raises only when the rules demand it."""
    return _simple_draw(view) if view.drawing else check_or_call(view)


def raiser(view: View, rng: random.Random) -> Move:
    """Make the least bet or raise at every chance."""
    return _simple_draw(view) if view.drawing else raise_by(view, 0)


def _simple_draw(view: View) -> Move:
    count = len(view.cards) - guides_for(view.rules.game)[0].baseline_keep_count(view.cards)
    return throw(best_discard(view.cards, min(count, view.rules.max_draw), view.rules))
