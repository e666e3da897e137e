import pytest

from bot.computer.solver.judgement import COST_WORTH_A_MARK, judge
from bot.poker.cards import parse_cards
from bot.poker.games import HouseRules, Rules
from bot.poker.moves import CALL, FOLD, PAT, raise_to, throw
from tests.computer.views import SINGLE_DRAW, view_after

TO_LAST_ROUND = "raise call d1 d1 check check d1 d1 check check d1 d1"


def test_there_is_no_judgement_where_the_solver_does_not_apply():
    assert judge(view_after("7s4h3d2cKd", 2, "", seats=3)) is None


def test_the_size_of_a_bet_is_judged():
    costs = judge(view_after("KsQh9d4c2c", 1, "", SINGLE_DRAW), raise_to(23)).costs
    assert costs[raise_to(1000)] > 1 and costs[raise_to(23)] < COST_WORTH_A_MARK


def test_folding_the_best_hand_costs_the_pot_and_the_raise_that_it_would_win():
    view = view_after("7s5h4d3c2c", 1, f"{TO_LAST_ROUND} raise")
    judgement = judge(view)
    assert list(judgement.costs) == [raise_to(40), CALL, FOLD]
    assert judgement.costs[FOLD] - judgement.costs[CALL] == pytest.approx(6, abs=0.3)
    assert judgement.chance_to_win > 0.95


@pytest.mark.parametrize("bet", [13, 47, 111])
def test_a_call_with_a_straight_is_judged_at_its_real_price(bet):
    view = view_after("7s6h5d4c3c", 1, f"=30 call d1 d1 ={bet}", SINGLE_DRAW)
    _, costs, chance_to_win = judge(view)
    assert chance_to_win < 0.1  # It ties with the bluffs that are in its own bucket.
    lost = bet - chance_to_win * (view.pot + bet)
    assert costs[CALL] - costs[FOLD] == pytest.approx(lost / 10, rel=0.01)


def test_a_draw_is_judged_by_the_cards_that_are_kept():
    costs = judge(view_after("Kd7s4h3d2c", 0, "raise call")).costs
    king, deuce = throw(parse_cards("Kd")), throw(parse_cards("2c"))
    assert len(costs) == 32 and costs[king] == 0
    assert costs[deuce] > 0.5 and costs[PAT] > 0.5


def test_only_the_draws_that_the_house_allows_are_judged():
    rules = Rules(house=HouseRules(max_draw=3))
    costs = judge(view_after("AsKhKdQcJc", 0, "call check", rules)).costs
    assert max(len(move.cards) for move in costs) == 3


def test_the_chance_to_win_follows_what_the_opponent_has_shown():
    def chance(their_play):
        return judge(view_after("9s8h6d4c2c", 1, their_play)).chance_to_win

    drawing = chance("raise call d2 pat check check d2 pat check check d2 pat check")
    pat = chance("raise raise call d1 pat raise call pat pat raise raise raise call pat pat raise")
    assert drawing > 0.75 and pat < 0.35
