from dataclasses import replace

import pytest

from bot.poker.games import Rules
from bot.poker.moves import FOLD, PAT, throw
from bot.poker.record import Record
from bot.poker.showdown import Shown
from bot.store.standings.snows import showed_snow
from tests.poker.play import check_down, deal, in_order

_OTHER = "KdKhQsJsJd"


def won_unopposed(game, cards, draws=(0,), winner=0):
    """The first player takes these numbers of cards, and then the loser folds."""
    hand, left = deal([500] * 2, Rules(game), (cards, _OTHER[: len(cards)])), list(draws)
    while not hand.is_over:
        legal = hand.legal()
        if legal.drawing:
            move = throw(tuple(hand.cards[0][: left.pop(0)])) if hand.actor == 0 else PAT
        else:
            move = FOLD if not left and hand.actor != winner else legal.check_or_call
        hand.play(move, in_order)
    return Record.of(hand)


def shown(record):
    return replace(record, volunteered=(Shown(0, record.final_cards(0)),))


@pytest.mark.parametrize(
    ("game", "cards", "is_snow"),
    [
        ("triple-draw", "2c2d4h5s7c", True),
        ("triple-draw", "6c5d4h3s2c", True),
        ("single-draw", "8c6c4c3c2c", True),
        ("triple-draw", "AcKcQhJc9c", False),
        ("a5-triple-draw", "6c5d4h3s2c", False),
        ("a5-triple-draw", "AcAd4h3s2c", True),
        ("badugi", "4c3c2hAs", True),
        ("badugi", "KcQdJhTs", False),
        ("badeucy", "2c2d4c5s7c", True),
        ("badeucy", "2c2d4h5s7c", False),
        ("badacey", "8c6c4c3c2d", False),
        ("five-card-draw", "AcKcQhJc9c", True),
        ("five-card-draw", "2c2d4h5s7c", False),
        ("five-card-draw", "5c4d3h2sAc", False),
    ],
)
def test_a_snow_is_a_pat_hand_with_nothing_for_any_part_of_the_pot(game, cards, is_snow):
    assert showed_snow(shown(won_unopposed(game, cards)), 0) is is_snow


@pytest.mark.parametrize(("draws", "is_snow"), [((), False), ((1, 0), True), ((0, 1), False)])
def test_a_snow_is_decided_by_the_last_draw(draws, is_snow):
    record = shown(won_unopposed("triple-draw", "2c2d2h2s7c", draws))
    assert showed_snow(record, 0) is is_snow


def test_a_snow_must_be_shown_and_must_win_without_a_showdown():
    cards = "2c2d4h5s7c"
    assert not showed_snow(won_unopposed("triple-draw", cards), 0)
    assert not showed_snow(shown(won_unopposed("triple-draw", cards, winner=1)), 0)
    called = Record.of(check_down(deal([500] * 2, Rules(), (cards, _OTHER))))
    assert called.net(0) > 0
    assert not showed_snow(called, 0)
