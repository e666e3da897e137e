"""A sensible beginner, who goes by their own cards and the size of the bet."""

import random
from enum import IntEnum

from bot.computer.choices import check_or_call, check_or_fold, legal_in, raise_by
from bot.computer.draws import guides_for, usual_discard
from bot.computer.guides.guide import DrawGuide
from bot.poker.games import Betting
from bot.poker.moves import Move, throw
from bot.poker.view import View

BET_SHARE = 2 / 3
# With three draws to come, two cards are worth playing if one is of the lowest rank, and the other
# is at most this many ranks above it.
WIDEST_START = 5


class Grade(IntEnum):
    POOR = 0  # checks and folds
    FAIR = 1  # calls a bet that is not huge
    GOOD = 2  # bets, and calls a raise
    GREAT = 3  # raises


def easy(view: View, rng: random.Random) -> Move:
    """Bet good hands, call with fair ones, fold the rest, and never bluff."""
    if view.drawing:
        return throw(usual_discard(view.cards, view.draws_left, view.rules))
    grade, rules = _grade(view), view.rules
    unopened = view.price <= (view.setup.first_bet if view.street == 0 else 0)
    if grade is Grade.GREAT or (grade is Grade.GOOD and unopened):
        return raise_by(view, BET_SHARE)
    call = legal_in(view).call
    usual_most = max(4 * rules.big_blind, view.pot - 2 * call)
    is_huge = rules.betting is not Betting.LIMIT and call > usual_most
    if grade is Grade.GOOD or (grade is Grade.FAIR and not is_huge):
        return check_or_call(view)
    return check_or_fold(view)


def _grade(view: View) -> Grade:
    main, *others = guides_for(view.rules.game)
    # A hand that is made only for the second half of the pot counts one grade less.
    halves = [Grade(max(0, _grade_as_it_stands(view, guide) - 1)) for guide in others]
    return max(_grade_as_it_stands(view, main), _grade_of_draw(view, main), *halves)


def _grade_as_it_stands(view: View, guide: DrawGuide) -> Grade:
    score = guide.ranking.of(view.cards)
    return Grade(sum(score <= worst for worst in guide.made_hands))


def _grade_of_draw(view: View, guide: DrawGuide) -> Grade:
    needed = len(view.cards) - guide.usual_keep_count(view.cards)
    draws_left = view.draws_left
    if needed == 1 and draws_left:
        return Grade.GOOD if view.street == 0 else Grade.FAIR
    if needed == 2 and draws_left >= 2:
        return Grade.FAIR
    heights = set(map(guide.height, guide.up_to(view.cards, WIDEST_START)))
    has_a_start = 0 in heights and len(heights) >= 2
    return Grade.FAIR if has_a_start and draws_left == 3 else Grade.POOR
