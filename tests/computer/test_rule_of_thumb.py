import random
import statistics

import pytest

from bot.computer.draws import best_discard
from bot.computer.match import duplicate_result
from bot.computer.players import PLAYERS
from bot.computer.rule_of_thumb.play import assess
from bot.computer.rule_of_thumb.ranges import model_for
from bot.poker.cards import DECK, code, parse_cards
from bot.poker.games import GAMES, Betting, Rules
from bot.poker.moves import CALL, CHECK, FOLD, PAT, Kind, raise_to, throw
from bot.poker.setup import seat_players
from tests.benchmarks.patterns import PATTERNS
from tests.computer.views import SINGLE_DRAW, TRIPLE_DRAW, view_after

BADEUCY = Rules("badeucy")
# Heads-up, seat 0 draws first and seat 1 has the button.
TO_FIRST_DRAW = "raise call"
TO_LAST_DRAW = "raise call d2 pat check raise call d1 pat check raise call"


def by_rule_of_thumb(view, rng):
    moves = assess(view).moves
    return rng.choices(list(moves), list(moves.values()))[0]


def moves(view, player="strong", times=40):
    play = by_rule_of_thumb if player == "strong" else PLAYERS[player]
    return [play(view, random.Random(seed)) for seed in range(times)]


def usual(view, player="strong"):
    move = statistics.mode(moves(view, player, 9))
    return code(move.cards) or "pat" if move.kind is Kind.DRAW else move.kind


def test_strong_opens_more_hands_from_the_button_than_from_first_position():
    hand = "Ks Qd Jh 7c 2d"
    assert usual(view_after(hand, 2, "", seats=6)) == "fold"
    assert usual(view_after(hand, 5, "fold fold fold", seats=6)) == "raise"


@pytest.mark.parametrize(
    ("game", "hand", "seat", "before", "move"),
    [
        ("triple-draw", "7c 3d 2h Ks Qs", 5, "raise fold fold", "call"),
        ("triple-draw", "7c 3d 2h Ks Qs", 3, "raise", "call"),
        ("triple-draw", "7c 5d 4h 2s Qs", 5, "raise fold fold", "raise"),
        ("triple-draw", "8c 7d 5h Ks Qs", 5, "raise fold fold", "fold"),
        ("triple-draw", "Kc Qd Jh 8s 5s", 1, "raise fold fold fold fold", "fold"),
        ("triple-draw", "Kc Qd Jh 7s 2s", 1, "fold fold fold raise fold", "call"),
        ("a5-triple-draw", "Ac 2d 3h Ks Qs", 5, "raise fold fold", "call"),
        ("badeucy", "Ac Td 9s 8c 4h", 2, "", "fold"),
        ("badeucy", "7c 3d 2h Ks Qs", 2, "", "raise"),
        ("badugi", "Ac 2d 4h Kh", 5, "raise fold fold", "raise"),
        ("five-card-draw", "7c 7d Kh 4s 2s", 5, "raise fold fold", "fold"),
    ],
)
def test_first_round_play_at_a_full_table(game, hand, seat, before, move):
    assert usual(view_after(hand, seat, before, Rules(game), seats=6)) == move


@pytest.mark.parametrize("hand", ["7s 5d 4s 4c 2h", "7h 7d 4s 3c 2h", "Ks 7d 3s 3c 2h"])
def test_of_two_equal_discards_the_advice_names_the_one_on_the_button(hand):
    view = view_after(hand, 0, TO_FIRST_DRAW)
    [move] = assess(view).moves
    assert move.cards and move == throw(best_discard(view.cards, len(move.cards), view.rules))


@pytest.mark.parametrize("game", GAMES)
def test_the_chances_of_random_starting_hands_average_an_even_share(game):
    rng, size = random.Random(game), GAMES[game].hand_size
    hands = [code(tuple(rng.sample(DECK, size))) for _ in range(60)]
    chances = [assess(view_after(h, 2, "", Rules(game), seats=3)).chance_to_win for h in hands]
    assert statistics.mean(chances) == pytest.approx(1 / 3, abs=0.06)


def test_the_chance_to_win_falls_as_the_opponent_shows_strength():
    chances = [
        assess(view_after("9s 7h 4d 3c 2c", 1, f"raise call {after}", SINGLE_DRAW)).chance_to_win
        for after in ("d2 pat check", "d2 pat =20", "d2 pat =20 =70 =200")
    ]
    assert 1 >= chances[0] > chances[1] > chances[2] > 0


@pytest.mark.parametrize(
    ("hand", "thrown"),
    [
        ("Kd 7s 4h 3d 2c", "Kd"),
        ("7h 4h 3h 2h 2s", "2h"),
        ("Kd 6s 5h 4d 3c", "Kd6s"),
        ("7s 5h 4d 3c 2c", "pat"),
    ],
)
def test_strong_draws_away_from_straights_and_flushes(hand, thrown):
    assert usual(view_after(hand, 0, TO_FIRST_DRAW)) == thrown


def test_strong_breaks_a_nine_against_a_pat_player_and_stands_on_it_against_a_draw():
    hand, before = "9s 7h 4d 3c 2c", "raise call d1 d1 check raise call"
    assert usual(view_after(hand, 1, f"{before} d1 d1 check raise call d1")) == "pat"
    assert usual(view_after(hand, 1, f"{before} d1 d1 check raise raise call pat")) == "9s"


def test_strong_plays_for_both_halves_in_badeucy():
    assert usual(view_after("8c 7s 6s 3s 2s", 0, TO_FIRST_DRAW)) == "pat"
    assert usual(view_after("8c 7s 6s 3s 2s", 0, TO_FIRST_DRAW, BADEUCY)) == "7s"
    assert usual(view_after("7c 7s 4c 3h 2d", 0, TO_FIRST_DRAW, BADEUCY)) == "7c"


def test_strong_bets_a_ten_into_a_big_draw_but_not_into_two_pat_hands():
    hand = "Ts 8h 5d 3c 2c"
    assert usual(view_after(hand, 1, "raise call d2 pat check", SINGLE_DRAW)) == "raise"
    before = "raise raise call call pat pat pat"
    assert usual(view_after(hand, 0, before, SINGLE_DRAW, seats=3)) == "check"


def test_strong_calls_a_small_bet_and_folds_the_same_hand_to_a_huge_one():
    hand, before = "Js 8h 5d 3c 2c", "=40 call d1 d1"
    assert usual(view_after(hand, 1, f"{before} =10", SINGLE_DRAW)) != "fold"
    assert usual(view_after(hand, 1, f"{before} =900", SINGLE_DRAW)) == "fold"


def test_a_missed_draw_is_a_mix_of_a_check_and_a_bluff_that_is_called_one():
    assessment = assess(view_after("8s 8h 5d 3c 2c", 1, "raise call d1 d1 check", SINGLE_DRAW))
    assert list(assessment.moves) == [CHECK, raise_to(20)] and assessment.bluffs == {raise_to(20)}
    assert 0.1 < assessment.moves[raise_to(20)] <= 0.5
    assert sum(assessment.moves.values()) == pytest.approx(1)


def test_strong_bluffs_less_often_the_larger_the_pot_is_beside_its_bet():
    def bluffs(first_round):
        before = f"{first_round} d1 d1 check check d1 d1 check check d1 d1"
        return 1 - assess(view_after("8s 8h 5d 3c 2c", 0, before)).moves[CHECK]

    assert 0 < bluffs("raise raise raise call") < bluffs("call check")


def test_strong_never_bluffs_two_opponents():
    before = "raise call call d1 d1 d1 check check"
    assert assess(view_after("8s 8h 5d 3c 2c", 2, before, SINGLE_DRAW, seats=3)).moves == {CHECK: 1}


def test_strong_sometimes_stands_pat_on_nothing_and_then_bets_it():
    hand, before = "Ks Kh 8d 8c 2c", "raise call d1 d3 check check d1"
    assert 0 < moves(view_after(hand, 1, before)).count(PAT) < 12
    assert usual(view_after(hand, 1, f"{before} pat check")) == "raise"


@pytest.mark.parametrize("rules", [TRIPLE_DRAW, SINGLE_DRAW, BADEUCY, Rules("double-draw")])
@pytest.mark.parametrize("hand", ["Ks Kh Kd Qs Qh", "As Ah Ad Ac Ks"])
@pytest.mark.parametrize(
    ("seats", "seat", "before"),
    [(2, 1, ""), (2, 0, "raise"), (3, 0, "call"), (6, 1, "raise call call fold call")],
)
def test_strong_neither_limps_nor_calls_a_raise_with_rubbish(rules, hand, seats, seat, before):
    assert set(moves(view_after(hand, seat, before, rules, seats), times=3)) == {FOLD}


def test_strong_calls_with_rubbish_when_a_small_raise_ends_the_betting():
    view = view_after("Ks Kh Kd Qs Qh", 0, "=12", stacks=[1000, 12])
    assert usual(view) == "call"


@pytest.mark.parametrize(
    ("seat", "before"),
    [
        (1, "raise call d1 d1 check raise call pat d1 raise"),
        (1, "raise call pat d1 raise call pat d1 raise"),
        (0, "raise call d2 pat check raise call d1 pat check raise"),
    ],
)
def test_strong_calls_with_the_best_draw_at_four_to_one(seat, before):
    view = view_after("Kd 7s 4h 3d 2c", seat, before)
    assert (view.pot, view.to_call, view.draws_left) == (80, 20, 1)
    assert set(moves(view, times=3)) == {CALL}


def test_strong_calls_down_a_player_who_never_drew_with_any_hand_that_beats_a_bluff():
    before = f"{TO_LAST_DRAW} d1 pat check raise"
    assert assess(view_after("Qd 7s 4h 3d 2c", 0, before)).moves == {CALL: 1}
    assert usual(view_after("6d 5s 4h 3d 2c", 0, before)) == "fold"


@pytest.mark.parametrize("game", GAMES)
def test_strong_beats_a_player_who_raises_and_stands_pat_on_anything(game):
    setup = seat_players(Rules(game, GAMES[game].betting), [1000] * 2)
    strong, bluffer = by_rule_of_thumb, PATTERNS["raise and stand pat"]
    deals = range(36 // GAMES[game].draws)
    assert sum(duplicate_result(setup, strong, bluffer, str(deal)) for deal in deals) > 0


def test_strong_is_not_driven_off_a_fair_draw_by_a_table_that_raises_everything():
    assert usual(view_after("Kd 8s 6h 3d 2c", 1, "raise raise raise fold fold", seats=6)) == "call"


def test_strong_decides_after_a_raising_war_of_any_length():
    view = view_after("7s 5h 4d 3c 2c", 1, "raise " * 80, Rules(betting=Betting.NO_LIMIT))
    assert usual(view) == "raise"


@pytest.mark.parametrize("kept", ["", "2c", "7s2c", "5s4s3s", "7s4h3d2c", "Js4h3d2c", "2c2d3h"])
@pytest.mark.parametrize("draws_left", [1, 2, 3])
def test_every_distribution_sums_to_one(kept, draws_left):
    for rules in (TRIPLE_DRAW, BADEUCY):
        distribution = model_for(rules.game).keeping(parse_cards(kept), draws_left)
        assert min(distribution) >= 0 and sum(distribution) == pytest.approx(1, abs=1e-4)


def test_easy_goes_by_its_own_cards_and_never_bluffs():
    assert usual(view_after("Kd 7s 4h 3d 2c", 1, ""), "easy") == "raise"
    assert usual(view_after("Kd Qs Jh 9d 9c", 1, ""), "easy") == "fold"
    assert usual(view_after("9s 7h 4d 3c 2c", 1, f"{TO_LAST_DRAW} pat"), "easy") == "pat"
    assert set(moves(view_after("8s 8h 5d 3c 2c", 1, f"{TO_LAST_DRAW} d1 d1 check"), "easy")) == {
        CHECK
    }


def test_a_player_breaks_even_against_itself_on_duplicate_deals():
    setup, easy = seat_players(TRIPLE_DRAW, [1000] * 3), PLAYERS["easy"]
    assert {duplicate_result(setup, easy, easy, str(seed)) for seed in range(10)} == {0}


@pytest.mark.parametrize("opponent", ["random", "caller", "raiser", "easy"])
def test_strong_beats_each_opponent_heads_up(opponent):
    setup = seat_players(TRIPLE_DRAW, [1000] * 2)
    deals = range(150 if opponent == "easy" else 20)
    assert (
        sum(duplicate_result(setup, by_rule_of_thumb, PLAYERS[opponent], str(d)) for d in deals) > 0
    )


@pytest.mark.parametrize("player", ["easy", "strong"])
@pytest.mark.parametrize(
    ("game", "hand", "thrown"),
    [
        ("badugi", "7s 4h 2d Ac", "pat"),
        ("badugi", "4h 3h 2d Ac", "4h"),
        ("a5-triple-draw", "5h 4h 3h 2h Ah", "pat"),
        ("a5-triple-draw", "Kd 5h 4d 3c As", "Kd"),
        ("badacey", "4c 4s 3h 2d Ac", "4c"),
        ("five-card-draw", "Ks Kh 9d 5c 2c", "9d5c2c"),
        ("five-card-draw", "6s 5h 4d 3c 2c", "pat"),
    ],
)
def test_both_players_draw_by_each_games_own_ranking(player, game, hand, thrown):
    assert usual(view_after(hand, 0, TO_FIRST_DRAW, Rules(game)), player) == thrown


@pytest.mark.parametrize("player", ["easy", "strong"])
def test_both_players_raise_three_aces_at_high_and_fold_an_eight_low(player):
    rules = Rules("five-card-draw")
    assert usual(view_after("As Ah Ad 9c 2c", 2, "", rules, seats=6), player) == "raise"
    assert usual(view_after("8s 7h 4d 3c 2c", 2, "", rules, seats=6), player) == "fold"
