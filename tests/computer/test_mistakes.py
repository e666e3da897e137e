import pytest

from bot.computer.rule_of_thumb.play import assess
from bot.poker.cards import parse_cards
from bot.poker.games import Betting, Rules
from bot.poker.moves import CALL, CHECK, FOLD, PAT, raise_to, throw
from tests.computer.views import SINGLE_DRAW, view_after

TO_LAST_DRAW = "raise call d1 d1 check check d1 d1 check check"


def is_mistake(move, *view, **table):
    return assess(view_after(*view, **table)).is_clear_mistake(move)


@pytest.mark.parametrize(
    ("hand", "move", "is_marked"),
    [
        ("Ks Qd 9h 4d 2c", raise_to(1000), True),
        ("Ks Qd 9h 4d 2c", raise_to(30), False),
        ("Ks Qd 9h 4d 2c", FOLD, False),
        ("Ks 9h 7d 4d 2c", raise_to(1000), True),
        ("7s 5h 4d 3c 2c", raise_to(1000), False),
        ("7s 5h 4d 3c 2c", FOLD, True),
        ("Ks Kh Kd Qs Qh", raise_to(30), True),
        ("Ks Kh Kd Qs Qh", CALL, True),
    ],
)
def test_the_first_move_is_judged_by_the_hand_and_the_size(hand, move, is_marked):
    assert is_mistake(move, hand, 5, "fold fold fold", SINGLE_DRAW, seats=6) is is_marked


def test_a_huge_bet_is_not_marked_with_the_best_hand_against_a_strong_range():
    rules = Rules("five-card-draw", Betting.NO_LIMIT)
    view = "As Ks Qs Js Ts", 1, "raise raise call pat pat =10", rules
    assert not is_mistake(raise_to(5000), *view, stacks=[9000, 9000])


def test_a_short_stack_may_go_all_in_with_a_good_draw():
    view = "Ks 9h 7d 4d 2c", 2, "", SINGLE_DRAW
    assert not is_mistake(raise_to(120), *view, seats=3, stacks=[1000, 1000, 120])


@pytest.mark.parametrize(
    ("hand", "marked"),
    [("7c 3d 2h Ks Qs", []), ("7c 5d 4h 2s Qs", [FOLD]), ("Kc Qd Jh 9s 9c", [CALL, raise_to(30)])],
)
def test_facing_a_raise_only_the_best_and_the_worst_hands_have_a_wrong_move(hand, marked):
    view = hand, 5, "raise fold fold"
    assert [m for m in (FOLD, CALL, raise_to(30)) if is_mistake(m, *view, seats=6)] == marked


@pytest.mark.parametrize(
    ("thrown", "is_marked"), [("4s", False), ("4c", False), ("2h", True), ("7s5d4s4c", True)]
)
def test_a_draw_is_judged_by_the_cards_kept(thrown, is_marked):
    move = throw(parse_cards(thrown))
    assert is_mistake(move, "7s 5d 4s 4c 2h", 0, TO_LAST_DRAW) is is_marked


def test_breaking_a_good_hand_is_marked_but_breaking_a_rough_one_early_is_not():
    assert is_mistake(throw(parse_cards("8s")), "8s 5d 4s 3c 2h", 0, "raise call")
    assert not is_mistake(throw(parse_cards("Ts9d")), "Ts 9d 8s 7c 3h", 0, "raise call")


def test_standing_pat_on_nothing_is_a_fair_bluff_only_where_all_could_fold():
    hand = "8s 8d 4s 3c 2h"
    assert not is_mistake(PAT, hand, 0, TO_LAST_DRAW)
    assert is_mistake(PAT, hand, 0, "raise call", stacks=[1000, 20])
    assert is_mistake(PAT, hand, 0, "call call call check", seats=4)


def test_a_bluff_is_marked_only_when_it_is_huge():
    view = "8s 8h 5d 3c 2c", 1, "raise call d1 d1 check", SINGLE_DRAW
    assert not is_mistake(raise_to(60), *view)
    assert is_mistake(raise_to(980), *view)


def test_a_last_call_is_marked_only_with_a_hand_that_cannot_beat_a_bluff():
    before = f"{TO_LAST_DRAW} d1 d1 raise"
    assert is_mistake(CALL, "6s 5d 4s 3c 2h", 1, before)
    assert not is_mistake(CALL, "Ks 7d 4s 3c 2h", 1, before)
    assert not is_mistake(FOLD, "Ks 7d 4s 3c 2h", 1, before)
    assert is_mistake(FOLD, "8s 7d 4s 3c 2h", 1, before)


def test_checking_the_best_hand_is_marked_only_when_it_ends_the_betting():
    hand, before = "7s 5h 4d 3c 2c", f"{TO_LAST_DRAW} d1 d1"
    assert not is_mistake(CHECK, hand, 0, before)
    assert is_mistake(CHECK, hand, 1, f"{before} check")


def test_folding_when_a_check_is_free_is_marked():
    assert is_mistake(FOLD, "Ks Qs Js 9h", 0, "call", Rules("badugi"))
