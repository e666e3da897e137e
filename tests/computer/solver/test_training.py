"""The algorithm, on games small enough to have a known value. It runs uncompiled here."""

import os

os.environ["NUMBA_DISABLE_JIT"] = "1"  # compiling takes longer than these games do

from dataclasses import replace

import numpy as np
import pytest

from bot.computer.solver.buckets import Buckets
from bot.computer.solver.games import SOLVED_GAMES
from bot.computer.solver.strategy import (
    BETTING,
    DRAWING,
    FOLDED,
    ROUND_END,
    SHOWDOWN,
    Strategy,
    strategy_for,
)
from bot.computer.solver.training.buckets import make_buckets
from bot.computer.solver.training.cfr import Schedule, Solution, solve
from bot.computer.solver.training.model import make_model
from bot.computer.solver.training.saving import pack, save
from bot.computer.solver.training.tree import Tree, build_tree
from bot.poker.cards import parse_cards

HANDS = 12
SMALL_BADUGI = replace(SOLVED_GAMES["badugi"], most_drawn=(1, 1, 1), buckets=48)


def small_game(with_draw=False):
    """Von Neumann's poker: each antes 1, the first may bet 1, and the other calls or folds.

    The first player wins 1/10 a hand by betting the best 3/10 of hands and the worst 1/10.
    """
    tree = Tree(stack=2)
    folded, called = tree.add(FOLDED, 1, 1, (1, 1)), tree.add(SHOWDOWN, 0, 1, (2, 2))

    def betting():
        facing_bet = tree.add(BETTING, 1, 1, (2, 1), [folded, called])
        return tree.add(BETTING, 0, 1, (1, 1), [tree.add(SHOWDOWN, 0, 1, (1, 1)), facing_bet])

    start = betting()
    if with_draw:
        start = tree.add(DRAWING, 1, 1, (1, 1), [start, betting()])
    # Values are kept at the end of a round, so the game opens with a check that ends one.
    tree.add(BETTING, 0, 0, (1, 1), [tree.add(ROUND_END, 0, 1, (1, 1), [start])])
    even = np.full(HANDS, 1 / HANDS, np.float32)
    return make_model(tree, even, [np.array([np.eye(HANDS), [even] * HANDS])])


def first_chances(model, solution):
    played = model.by_action(solution.strategy, -3)
    return played / played.sum(axis=0)


def test_training_finds_the_known_value_of_von_neumanns_poker():
    model = small_game()
    solution = solve(model, Schedule(100, 1), seed=1)
    assert model.by_player(solution.values, -2).mean(axis=1) == pytest.approx([0.1, -0.1], abs=0.01)
    bets = first_chances(model, solution)[1]
    assert bets[[0, 1, 2, -1]].min() > 0.9 and bets[4:-2].max() < 0.1


def test_with_a_draw_only_poor_hands_are_thrown():
    model = small_game(with_draw=True)
    draws = first_chances(model, solve(model, Schedule(50, 1, 1), seed=1))[1]
    assert draws[:3].max() < 0.05 and draws[-4:].min() > 0.5


def test_a_draw_to_seven_four_three_two_has_four_outs_to_the_best_hand():
    buckets = strategy_for(SOLVED_GAMES["triple-draw"]).buckets
    assert buckets.outcomes(parse_cards("7s4h3d2c"), 3)[0] == pytest.approx(4 / 48, abs=1e-3)
    assert buckets.outcomes(parse_cards("7s4s3s2s"), 3)[0] == pytest.approx(3 / 48, abs=1e-3)


@pytest.fixture(scope="module")
def badugi_arrays():
    return make_buckets(SMALL_BADUGI)


def test_buckets_are_made_from_a_ranking_alone(badugi_arrays):
    buckets = Buckets(SMALL_BADUGI, badugi_arrays)
    best_first = ["4s3h2dAc", "8s5h2dAc", "KsQhJdTc", "9s8h7d7c", "KsQsJsTs"]
    at_showdown = [buckets.of(parse_cards(cards), 3) for cards in best_first]
    assert at_showdown == sorted(set(at_showdown))
    assert buckets.of(parse_cards("9s3h2dAs"), 0) == buckets.of(parse_cards("9c3d2hAc"), 0)
    kept = buckets.best_keep(parse_cards("9s3h2dAs"), 1, range(1, 5))
    assert kept == parse_cards("3h2dAs")


def test_a_saved_strategy_has_the_tree_chances_and_values_that_were_trained(
    badugi_arrays, tmp_path
):
    buckets, tree = Buckets(SMALL_BADUGI, badugi_arrays), build_tree(SMALL_BADUGI, 2)
    model = make_model(tree, buckets.dealt, buckets.draws)
    played = np.ones(model.flat_size, np.float32)
    model.by_action(played, -1)[:] = [[1], [2], [5]]
    values = np.random.default_rng(1).uniform(-2, 2, model.vectors_size).astype(np.float32)
    packed = pack(SMALL_BADUGI, tree, model, Solution(played, values))
    save(SMALL_BADUGI, badugi_arrays, [packed], tmp_path)

    saved = Strategy(SMALL_BADUGI, tmp_path)
    assert [saved.node(number) for number in range(saved.roots[2] + 1)] == tree.nodes
    assert saved.chances(saved.roots[2])[:, 3].tolist() == [1 / 8, 2 / 8, 5 / 8]
    end = next(n for n, node in enumerate(tree.nodes) if node.kind == ROUND_END)
    assert saved.values(end) == pytest.approx(model.by_player(values, end), abs=0.01)
