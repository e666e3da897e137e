"""Which hands deserve a place in a recap."""

import pytest

from bot.club.standings.hand_stats import tally
from bot.club.standings.highlights import WEAKEST_HANDS, HighlightKind, highlights
from bot.poker.games import GAMES, Rules
from bot.poker.record import Record
from bot.store.hands import PlayedHand
from tests.poker.play import NO_LIMIT, check_down, deal, play


def kinds_in(hand):
    played = PlayedHand(1, 1, 0, (1, 2), (0, 1), 2, 1, Record.of(check_down(hand)), ())
    return {HighlightKind.of(each).value for each in highlights(played)}


def test_every_game_says_which_of_its_hands_are_strong():
    assert WEAKEST_HANDS.keys() == GAMES.keys()


@pytest.mark.parametrize(
    ("game", "loser", "winner", "kinds"),
    [
        ("triple-draw", "KcKdQhQs2c", "JcJd4h3s2d", set()),
        ("triple-draw", "8c5d4h3s2c", "7d6h4s3c2d", set()),
        ("triple-draw", "7c6d5h4s2c", "7d6h4c3c2d", {"bad beat"}),
        ("triple-draw", "8c5d4h3s2c", "7d5h4s3c2d", {"best hand"}),
        ("triple-draw", "7c6d4h3s2c", "7d6h4s3c2d", set()),
        ("double-draw", "8c6d5h4s3c", "7d6h4c3d2d", {"bad beat"}),
        ("double-draw", "8c7c4h3s2c", "7d6h4s3c2d", set()),
        ("single-draw", "8c7c6d5h3s", "7d6h5s4c2d", {"bad beat", "best hand"}),
        ("single-draw", "9c5d4h3s2c", "8d5h4s3c2d", set()),
        ("badugi", "6c5d4h3s", "5c3d2hAs", {"bad beat"}),
        ("badugi", "7c3h2dAc", "4c3d2hAs", {"best hand"}),
        ("a5-triple-draw", "6c5d4h3s2c", "6d4c3d2hAs", {"bad beat"}),
        ("a5-triple-draw", "7c4h3s2cAc", "5h4c3d2hAs", {"best hand"}),
        ("badeucy", "7c6c5c4c2d", "7d6h4s3c2h", {"bad beat"}),
        ("badeucy", "7c6d5h4s2c", "7d6h4d3d2d", set()),  # it won the badugi half
        ("badacey", "6c5c4c3c2c", "5h4s3d2hAc", {"bad beat", "best hand"}),
        ("five-card-draw", "5c4d3h2sAc", "KcKdKhQsQc", {"bad beat"}),
        ("five-card-draw", "AcAdAhKsQc", "2c2d2h2s3c", {"best hand"}),
    ],
)
def test_only_a_hand_that_is_strong_for_its_game_counts(game, loser, winner, kinds):
    assert kinds_in(deal([500] * 2, Rules(game), (loser, winner))) == kinds


def test_a_strong_hand_that_was_mucked_is_no_bad_beat():
    assert kinds_in(deal([500] * 2, Rules(), ("7d6h4c3c2d", "7c6d5h4s2c"))) == set()


@pytest.mark.parametrize(("bet", "kinds"), [(199, set()), (200, {"big pot"})])
def test_a_pot_is_big_from_forty_big_blinds(bet, kinds):
    hand = deal([500] * 2, NO_LIMIT, ("Kc5d4h3s2c", "Qd5h4s3c2d"))
    assert kinds_in(play(hand, f"{bet} call")) == kinds


@pytest.mark.parametrize(
    ("game", "hands", "wheels"),
    [
        ("a5-triple-draw", ("5c4c3c2cAc", "KdKhQs9s8s"), 1),
        ("a5-triple-draw", ("7c5d4h3s2c", "KdKhQs9s8s"), 0),
        ("badugi", ("4c3d2hAs", "KdKhQs9s"), 1),
        ("five-card-draw", ("AcKcQcJcTc", "KdKhQs9s8s"), 0),
    ],
)
def test_a_wheel_is_the_best_hand_of_a_lowball_game(game, hands, wheels):
    record = Record.of(check_down(deal([500] * 2, Rules(game), hands)))
    assert tally(record, 0).wheels == wheels
