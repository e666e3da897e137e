from copy import deepcopy
from dataclasses import replace

import pytest

from bot.poker.errors import IllegalMove
from bot.poker.games import HouseRules, Rules
from bot.poker.moves import Kind, Move, raise_to
from bot.poker.showdown import settle
from tests.poker.play import LIMIT, NO_LIMIT, POT_LIMIT, check_down, deal, in_order, play, raises

UNCAPPED = replace(LIMIT, house=HouseRules(uncapped_heads_up=True))


def after_the_draw(behind, rules=LIMIT):
    """The second round, everyone having limped and having this much left."""
    return check_down(deal([chips + 10 for chips in behind], rules), until=1)


def raise_to_the_cap(hand):
    amounts = []
    while raises(hand):
        amounts.append(raises(hand)[0])
        play(hand, str(amounts[-1]))
    return amounts


@pytest.mark.parametrize(
    ("game", "caps"),
    [
        ("triple-draw", [40, 40, 80, 80]),
        ("double-draw", [40, 40, 80]),
        ("single-draw", [40, 80]),
        ("badeucy", [40, 40, 80, 80]),
    ],
)
def test_limit_rounds_are_capped_at_four_bets_of_their_size(game, caps):
    hand = deal([500] * 3, Rules(game))
    for street, cap in enumerate(caps):
        assert raise_to_the_cap(check_down(hand, until=street))[-1] == cap
    assert play(hand, "call call").is_over


@pytest.mark.parametrize(("most", "cap"), [(3, 40), (4, 50), (6, 70)])
def test_the_house_sets_how_many_raises_follow_the_bet(most, cap):
    hand = deal([500] * 3, replace(LIMIT, house=HouseRules(max_raises=most)))
    assert raise_to_the_cap(hand) == list(range(20, cap + 1, 10))
    assert raise_to_the_cap(check_down(hand, until=1)) == list(range(10, cap + 1, 10))


def test_heads_up_rounds_are_capped_unless_the_house_says_otherwise():
    assert raise_to_the_cap(deal([200, 200]))[-1] == 40
    assert raise_to_the_cap(deal([200, 200], UNCAPPED))[-1] == 200


def test_only_a_round_that_starts_heads_up_is_uncapped():
    hand = play(deal([200] * 3, UNCAPPED), "fold")
    assert raise_to_the_cap(hand)[-1] == 40
    assert raise_to_the_cap(check_down(hand, until=1))[-1] == 160


def test_nobody_may_raise_unless_an_opponent_has_chips_beyond_the_bet():
    assert raises(play(deal([500, 20, 20]), "20")) is None
    assert raises(play(deal([500, 21, 20]), "20")) == (30, 30)


def test_there_is_no_turn_against_opponents_all_in_for_no_more():
    hand = play(deal([500, 500, 8]), "call fold")
    assert hand.drawing
    assert hand.stacks == [495, 492, 0]


def test_a_player_short_of_a_call_may_call_all_in():
    hand = play(deal([14, 500, 500]), "20")
    assert (hand.legal().call, raises(hand)) == (9, None)
    assert play(hand, "call").log[-1].all_in


@pytest.mark.parametrize("rules", [LIMIT, POT_LIMIT, NO_LIMIT])
def test_a_stack_below_the_least_raise_is_offered_all_in_and_play_goes_on(rules):
    hand = deal([500, 500, 13], rules)
    assert raises(hand) == (13, 13)
    assert sum(settle(check_down(play(hand, "13"))).stacks) == 1013


def test_a_short_stack_may_not_raise_all_in_once_betting_is_capped():
    assert raises(play(deal([500, 45, 500, 500]), "20 30 40")) is None


def test_folding_is_legal_when_checking_is_free():
    assert play(deal([500] * 3), "call call fold").live == [0, 2]


def test_the_part_of_a_bet_that_nobody_matched_goes_back():
    hand = play(deal([60, 500, 500], NO_LIMIT), "200 call fold")
    assert (hand.stacks, hand.pot) == ([0, 490, 440], 130)
    assert (hand.log[-1].kind, hand.log[-1].chips) == (Kind.RETURN, -140)


def test_at_limit_an_all_in_of_half_a_bet_more_sets_the_level_and_reopens():
    hand = play(after_the_draw([500, 15, 500]), "10 15")
    assert raises(hand) == (25, 25)
    assert raises(play(hand, "call")) == (25, 25)


def test_at_limit_an_all_in_of_half_a_bet_more_counts_toward_the_cap():
    assert raise_to_the_cap(after_the_draw([500, 15, 500])) == [10, 15, 25, 35]


def test_at_limit_a_smaller_all_in_may_be_completed_by_those_yet_to_act():
    hand = play(after_the_draw([500, 12, 500]), "10 12")
    assert (hand.legal().call, raises(hand)) == (12, (20, 20))


def test_at_limit_a_smaller_all_in_leaves_those_who_acted_only_a_call_or_fold():
    hand = play(after_the_draw([500, 12, 500]), "10 12 call")
    assert (hand.legal().call, raises(hand)) == (2, None)


def test_at_limit_completing_is_a_full_raise_and_the_smaller_all_in_is_not():
    assert raise_to_the_cap(after_the_draw([500, 12, 500])) == [10, 12, 20, 30, 40]


def test_at_limit_a_tiny_opening_all_in_does_not_reopen_for_those_who_checked():
    hand = play(after_the_draw([500, 4, 500]), "check 4")
    assert raises(hand) == (10, 10)
    assert raises(play(hand, "call")) is None


def test_at_limit_small_all_ins_are_measured_together_from_the_last_full_bet():
    assert raises(play(after_the_draw([500, 13, 16, 500]), "10 13 16 call")) == (26, 26)


def test_the_least_big_bet_is_the_big_blind_and_the_most_is_the_stack():
    assert raises(after_the_draw([500, 500], NO_LIMIT)) == (10, 500)


def test_the_least_raise_adds_the_rounds_largest_full_raise():
    assert raises(play(deal([500] * 3, NO_LIMIT), "45")) == (80, 500)
    assert raises(play(deal([50, 500, 500], NO_LIMIT), "45 50")) == (85, 500)


def test_a_short_all_in_leaves_the_first_caller_only_a_call_or_fold():
    hand = play(after_the_draw([80, 500, 95, 500], NO_LIMIT), "80 call 95 call")
    assert (hand.actor, hand.legal().call, raises(hand)) == (1, 15, None)


def test_short_all_ins_add_up_to_reopen_only_for_those_who_face_a_full_raise():
    hand = play(after_the_draw([900, 150, 900, 200, 900], NO_LIMIT), "100 150 call 200 call")
    assert (hand.actor, raises(hand)) == (0, (300, 900))
    assert raises(play(hand, "call")) is None


@pytest.mark.parametrize("rules", [POT_LIMIT, NO_LIMIT])
def test_big_bet_games_have_no_cap(rules):
    assert raise_to_the_cap(deal([200] * 3, rules)) == list(range(20, 201, 10))


@pytest.mark.parametrize(
    ("stacks", "moves", "most"),
    [
        ([500] * 3, "", 35),
        ([500] * 6, "", 35),
        ([500] * 4, "call", 45),
        ([500] * 3, "fold", 30),
        ([500] * 2, "", 30),
        ([2, 3, 500, 500], "", 35),
        ([500] * 4, "35", 120),
        ([500] * 3, "call call check pat pat pat", 30),
        ([500] * 3, "call call check pat pat pat 30", 120),
        ([500, 3, 500], "call call pat pat pat", 23),
    ],
)
def test_the_pot_limit_is_the_bet_plus_the_pot_after_calling(stacks, moves, most):
    assert raises(play(deal(stacks, POT_LIMIT), moves))[1] == most


def test_antes_count_toward_the_pot_limit():
    assert raises(deal([500] * 3, replace(POT_LIMIT, ante=2))) == (20, 41)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        *[(raise_to(amount), "between 20 and 500") for amount in (-5, 0, 19, 501)],
        (Move(Kind.CHECK), "10 to call"),
        (Move(Kind.DRAW), "time to bet"),
        (Move(Kind.BLIND), "cannot choose"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, why):
    hand = deal([500] * 3, NO_LIMIT)
    before = deepcopy(hand)
    with pytest.raises(IllegalMove, match=why):
        hand.play(move, in_order)
    assert hand == before


def test_there_is_no_call_without_a_bet_and_no_move_after_the_end():
    with pytest.raises(IllegalMove, match="no bet to call"):
        play(deal([500] * 2), "call call")
    with pytest.raises(IllegalMove, match="over"):
        play(deal([500] * 2), "fold check")


@pytest.mark.parametrize(
    ("stacks", "moves", "why"),
    [
        ([500, 500, 8], "20", "nothing to raise with"),
        ([500, 20, 20], "20 30", "No opponent has the chips"),
        ([500] * 3, "20 30 40 50", "capped"),
        ([12, 500, 500], "call 12 call 20", "does not reopen"),
    ],
)
def test_a_raise_that_is_not_open_says_why(stacks, moves, why):
    with pytest.raises(IllegalMove, match=why):
        play(deal(stacks), moves)
