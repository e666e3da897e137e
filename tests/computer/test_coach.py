"""The coach's verdicts, on seeded hands of every game."""

import random

import pytest

from bot.computer.baselines import caller
from bot.computer.coach import verdict_on
from bot.computer.match import play_hand
from bot.computer.rule_of_thumb.play import assess
from bot.computer.solver.judgement import judge
from bot.poker.games import GAMES, Betting, Rules
from bot.poker.hand import Hand
from bot.poker.moves import CALL, FOLD, PAT, raise_to
from bot.poker.setup import seat_players
from bot.poker.view import view_of
from cogs.coach.advice_text import hint_text, verdict_text
from tests.computer.views import view_after


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_review_never_marks_a_move_that_the_hint_named(game, players):
    judged = []

    def follow_the_hint(view, rng):
        hint = verdict_on(view)
        for move in hint.moves:
            review = verdict_on(view, move)
            assert review.moves == hint.moves and not review.is_mistake
        assert not hint.costs or all(hint.costs[move] < 0.1 for move in hint.moves)
        text = verdict_text(hint)
        assert "chance to win" in text and ("bluff" in text or not hint.bluffs)
        judged.append(hint)
        # Folding would leave the later rounds untried.
        return view.legal.check_or_call if hint.advice.kind == "fold" else hint.advice

    setup = seat_players(Rules(game.key, game.betting), [1000] * players)
    for seed in range(2):
        play_hand(setup, [follow_the_hint, *[caller] * (players - 1)], random.Random(seed))
    assert judged


def test_the_chance_to_win_allows_for_the_better_cards_that_enter_a_pot_at_a_full_table():
    setup = seat_players(Rules("five-card-draw", Betting.LIMIT), [1000] * 6)
    hand = Hand.deal(setup, random.Random(1).sample)
    for move in raise_to(20), FOLD, FOLD, FOLD, FOLD, CALL:
        hand.play(move, random.Random(1).sample)
    view = view_of(hand, hand.actor)
    verdict = verdict_on(view)
    assert verdict.costs
    assert verdict.chance_to_win == assess(view).chance_to_win < judge(view, None).chance_to_win


def test_a_hand_that_the_solver_would_have_folded_is_advised_by_the_cost_of_each_move():
    verdict = verdict_on(view_after("AdQcTc2s2d", 1, "call check d3"))
    assert verdict.advice != PAT and verdict.costs[verdict.advice] == 0


def test_a_fold_that_gains_nothing_is_called_a_close_decision():
    assert "close decision" in hint_text(view_after("AdQcTc2s2d", 1, ""))


def test_the_chance_beside_a_pat_bluff_is_said_to_be_that_of_drawing():
    verdict = verdict_on(view_after("AdQcTc2s2d", 1, "call check d3"))
    assert "if you draw" not in verdict_text(verdict)
    bluff = verdict._replace(moves={PAT: 1}, bluffs=frozenset([PAT]))
    assert "if you draw instead" in verdict_text(bluff)


def test_a_hint_says_how_to_make_a_draw_that_has_no_button():
    hint = hint_text(view_after("Ks6d3d2s2c", 1, "raise raise call d1", Rules("badeucy")))
    assert "**Stand pat** becomes **Draw 3**" in hint
