import math
import random
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.computer.match import play_hand
from bot.computer.players import PLAYERS
from bot.computer.solver.following import Following
from bot.computer.solver.games import SOLVED_GAMES, solved_game
from bot.computer.solver.judgement import judge
from bot.computer.solver.strategy import FOLDER, strategy_for
from bot.computer.strong import strong_moves
from bot.poker.cards import code
from bot.poker.games import Betting, HouseRules, Rules
from bot.poker.moves import FOLD, PAT, Kind
from bot.poker.setup import seat_players
from tests.computer.views import SINGLE_DRAW, TRIPLE_DRAW, view_after

TO_LAST_ROUND = "raise call d1 d1 check check d1 d1 check check d1 d1"


def chances(*situation, **options):
    view = view_after(*situation, **options)
    assert solved_game(view)
    return strong_moves(view)


@pytest.mark.parametrize("rules", [TRIPLE_DRAW, SINGLE_DRAW], ids=lambda rules: rules.game_key)
@pytest.mark.parametrize(
    ("cards", "seat", "moves"), [("KsKhKdQcQs", 0, "=30"), ("AsAhAdAcKs", 1, "")]
)
def test_the_solver_folds_rubbish(rules, cards, seat, moves):
    moves = moves if rules is SINGLE_DRAW else moves.replace("=30", "raise")
    assert chances(cards, seat, moves, rules)[FOLD] > 0.75


def test_the_solver_keeps_a_good_draw_at_four_to_one():
    assert FOLD not in chances("Kd7s4h3d2c", 1, "raise call d1 d1 raise call pat d1 raise")


def test_the_solver_raises_the_best_hand_on_the_end():
    moves = chances("7s5h4d3c2c", 1, f"{TO_LAST_ROUND} raise")
    assert [move.kind for move in moves] == [Kind.RAISE]


@pytest.mark.parametrize(("cards", "thrown"), [("Kd7s4h3d2c", "Kd"), ("7h4h3h2h2s", "2h")])
def test_the_solver_draws_to_its_best_cards_and_away_from_a_flush(cards, thrown):
    assert code(next(iter(chances(cards, 0, "raise call"))).cards) == thrown


@pytest.mark.parametrize(
    ("game", "cards", "thrown"),
    [
        ("double-draw", "Kd7s4h3d2c", "Kd"),
        ("a5-triple-draw", "Kd4h3h2hAh", "Kd"),
        ("badugi", "9s3h2dAs", "9s"),
        ("five-card-draw", "AsKs9s4s2d", "2d"),
    ],
)
def test_the_solver_draws_by_each_games_own_ranking(game, cards, thrown):
    assert code(next(iter(chances(cards, 0, "raise call", Rules(game)))).cards) == thrown


@pytest.mark.parametrize("stack", [170, 700, 1300, 5000])
def test_a_hand_stays_in_one_tree_whatever_is_bet(stack):
    strategy = strategy_for(SOLVED_GAMES["single-draw"])
    turns = [(1, ""), (0, "=25"), (1, "=25 =70"), (1, "=25 =70 call d1 d1 =37")]
    views = [view_after("9s7h5d3c2c", *turn, SINGLE_DRAW, stacks=[stack] * 2) for turn in turns]
    lines = [line for view in views for line in Following(view, strategy).lines]
    assert len(lines) > len(views)
    assert len({strategy.node(line.node).stack for line in lines}) == 1


def test_the_solver_folds_more_as_a_bet_grows_and_hardly_ever_to_a_tiny_one():
    def folds(bet):
        hands = ("Ts8h5d3c2c", "Js9h5d3c2c", "Qs9h5d3c2c", "Ks9h5d3c2c", "As9h5d3c2c")
        moves = f"=30 call d1 d1 ={bet}"
        return sum(chances(hand, 1, moves, SINGLE_DRAW).get(FOLD, 0) for hand in hands) / len(hands)

    shares = [folds(bet) for bet in (10, 33, 140, 970)]
    assert shares[0] < 0.2 and shares[-1] > 0.7
    assert all(less <= more for less, more in pairwise(shares))


def test_the_solver_does_not_stand_pat_on_nothing_once_it_is_all_in():
    view = ("KsKh9d3c3s", 0, "raise call")
    assert PAT not in chances(*view, stacks=[20, 1000])
    # No tree is trained for this stack, so the tree still has chips when the player has none.
    assert PAT not in chances(
        "KsKh9d3c3s",
        0,
        "raise raise raise call d2 d1 raise call d2 d1 raise call",
        stacks=[70, 1000],
    )
    assert PAT not in chances(*view, SINGLE_DRAW, stacks=[20, 1000])


@pytest.mark.parametrize(
    ("seat", "moves", "rules", "is_solver"),
    [
        (2, "", TRIPLE_DRAW, False),
        (0, "fold", TRIPLE_DRAW, True),
        (1, "raise fold", TRIPLE_DRAW, False),
        (1, "raise fold call", TRIPLE_DRAW, True),
        (0, "raise call call", TRIPLE_DRAW, False),
        (2, "raise call call d1 d1 d1 raise fold", TRIPLE_DRAW, True),
        (0, "fold", Rules(betting=Betting.NO_LIMIT), False),
        (0, "fold", Rules("badugi"), True),
        (0, "fold", Rules("badeucy"), False),
    ],
)
def test_the_solver_takes_over_when_a_pot_of_three_comes_down_to_two(seat, moves, rules, is_solver):
    cards = "7s4h3d2cKd"[: 2 * rules.game.hand_size]
    assert bool(solved_game(view_after(cards, seat, moves, rules, seats=3))) == is_solver


def test_the_solver_moves_and_judges_with_any_stacks_bets_and_house_rules():
    rng, asked = random.Random(5), []

    def solver(view, rng):
        moves = strong_moves(view)
        assert sum(moves.values()) == pytest.approx(1)
        asked.append(bool(solved_game(view)))
        if rng.random() < 0.3 and (judgement := judge(view)):
            assert judgement.moves == moves and set(moves) <= set(judgement.costs)
            assert all(0 <= cost < math.inf for cost in judgement.costs.values())
        return rng.choice(list(moves))  # the rules refuse one that is not legal

    for _ in range(150):
        house = HouseRules(
            max_raises=rng.choice([1, 3, None]),
            no_limp=rng.random() < 0.3,
            max_draw=rng.randint(1, 5),
            third_blind=rng.random() < 0.3,
        )
        rules = replace(
            rng.choice([SINGLE_DRAW, *(game.rules for game in SOLVED_GAMES.values())]),
            small_blind=rng.choice([3, 5, 10]),
            ante=rng.choice([0, 0, 4, 30]),
            big_blind_ante=rng.random() < 0.5,
            house=house,
        )
        players = [solver, PLAYERS[rng.choice(["random", "raiser"])], PLAYERS["random"]]
        players = rng.sample(players[: (seats := rng.choice([2, 2, 3]))], seats)
        stacks = [round(10 ** rng.uniform(0, 6)) for _ in players]
        play_hand(seat_players(rules, stacks), players, rng)
    assert sum(asked) > 150


def test_the_strategies_fit_in_twenty_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in FOLDER.iterdir()) <= 25_000_000


def test_playing_never_needs_numba():
    script = """
import random, sys
from bot.computer.match import play_hand
from bot.computer.players import PLAYERS
from bot.poker.games import Rules
from bot.poker.setup import seat_players
play_hand(seat_players(Rules(), [1000, 1000]), [PLAYERS["strong"]] * 2, random.Random(0))
print("numba" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["False"]
