"""Computer players and the coach in a pot whose bets are doubled."""

import random

import pytest

from bot.computer.coach import verdict_on
from bot.computer.match import play_hand
from bot.computer.players import PLAYERS
from bot.computer.solver.following import Following, game_to_follow
from bot.computer.solver.strategy import strategy_for
from bot.poker.games import GAMES, HouseRules, Rules
from bot.poker.setup import seat_players
from bot.poker.view import view_of
from tests.poker.play import LADDER, deal, play

KILL = Rules(house=HouseRules(kill=True))


@pytest.mark.parametrize("stack", [60, 1000])
def test_after_the_draw_a_kill_pot_is_judged_as_a_hand_at_twice_the_stakes(stack):
    moves, hands = "40 call pat pat 20", LADDER[2:]
    killed = view_of(play(deal([stack + 20] * 2, KILL, hands, killer=0), moves), 1)
    doubled = view_of(
        play(deal([stack + 20] * 2, Rules("triple-draw", big_blind=20), hands), moves), 1
    )
    strategy = strategy_for(game_to_follow(killed))
    assert Following(killed, strategy).lines == Following(doubled, strategy).lines
    ours, theirs = verdict_on(killed), verdict_on(doubled)
    assert ours.moves == theirs.moves
    assert ours.costs == pytest.approx({move: 2 * cost for move, cost in theirs.costs.items()})


def test_the_first_round_of_a_kill_pot_is_left_to_the_rules_of_thumb():
    verdict = verdict_on(view_of(deal([500] * 2, KILL, killer=1), 1))
    assert verdict.costs is None and verdict.advice.kind != "fold"


@pytest.mark.parametrize("key", GAMES)
def test_computers_play_kill_pots_with_ragged_stacks(key):
    rng, rules = random.Random(key), Rules(key, house=HouseRules(kill=True, no_limp=True))
    asked = []

    def coached(view, rng):
        asked.append(verdict_on(view).advice)
        return asked[-1]  # the rules refuse one that is not legal

    for count in 2, 2, 2, 3, 3, 4:
        players = rng.sample(
            [coached, *(PLAYERS[n] for n in ("strong", "easy", "raiser"))][:count], count
        )
        stacks = [rng.choice([7, 35, 90, 500, 500]) for _ in players]
        play_hand(seat_players(rules, stacks, killer=rng.randrange(count)), players, rng)
    assert asked
