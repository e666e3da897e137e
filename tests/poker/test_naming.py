import random

import pytest

from bot.poker.cards import DECK, code, labels, parse_cards
from bot.poker.moves import Action, Kind
from bot.poker.narration import describe, pot_name, street_name
from bot.poker.ranking import Ranking

LOW, BADUGI = Ranking.DEUCE_TO_SEVEN, Ranking.ACE_HIGH_BADUGI
A5, ACE_LOW_BADUGI, HIGH = Ranking.ACE_TO_FIVE, Ranking.ACE_LOW_BADUGI, Ranking.HIGH


@pytest.mark.parametrize(
    ("cards", "ranking", "full", "short"),
    [
        ("2c8d5h3s6c", LOW, "8-6-5-3-2, eight-six low", "8-6 low"),
        ("Tc9d5h3s2c", LOW, "10-9-5-3-2, ten-nine low", "10-9 low"),
        ("Ac5d4h3s2c", LOW, "A-5-4-3-2, ace-five low", "A-5 low"),
        ("6c6d4h3s9c", LOW, "9-6-6-4-3, pair of sixes", "pair of 6s"),
        ("AcAd4h3s9c", LOW, "A-A-9-4-3, pair of aces", "pair of aces"),
        ("6c6d4h4s9c", LOW, "9-6-6-4-4, two pair", "two pair"),
        ("6c5d4h3s2c", LOW, "6-5-4-3-2, straight", "straight"),
        ("7c5c4c3c2c", LOW, "7-5-4-3-2, flush", "flush"),
        ("7c5d4h2sKs", BADUGI, "7-5-4-2 badugi", "7-5 badugi"),
        ("6c3d2h7h8h", BADUGI, "6-3-2, three-card badugi", "3-card 6"),
        ("7c5c4c3c2c", BADUGI, "2, one-card badugi", "1-card 2"),
        ("Ac5c4c3c2c", A5, "5-4-3-2-A, five-four low", "5-4 low"),
        ("AcAd4h3s9c", A5, "9-4-3-A-A, pair of aces", "pair of aces"),
        ("Ac2d3h4s", ACE_LOW_BADUGI, "4-3-2-A badugi", "4-3 badugi"),
        ("Ac5d7hKh", ACE_LOW_BADUGI, "7-5-A, three-card badugi", "3-card 7"),
        ("Ac9d5h3s2c", HIGH, "A-9-5-3-2, ace high", "ace high"),
        ("6c6d4h3sKc", HIGH, "6-6-K-4-3, pair of sixes", "pair of 6s"),
        ("4c4dJhJsAc", HIGH, "J-J-4-4-A, jacks and fours", "jacks up"),
        ("7c7d7hKs2c", HIGH, "7-7-7-K-2, three sevens", "three 7s"),
        ("Ac5d4h3s2c", HIGH, "5-4-3-2-A, straight", "straight"),
        ("Kc9c5c3c2c", HIGH, "K-9-5-3-2, flush", "flush"),
        ("2c2d2hKsKc", HIGH, "2-2-2-K-K, twos full of kings", "2s full"),
        ("AsKsQsJsTs", HIGH, "A-K-Q-J-10, royal flush", "royal flush"),
    ],
)
def test_hands_are_named_as_players_name_them(cards, ranking, full, short):
    assert ranking.full_name(parse_cards(cards)) == full
    assert ranking.short_name(parse_cards(cards)) == short


@pytest.mark.parametrize(
    ("cards", "text"),
    [
        ("6c5d4h3s2c", "straight: counts against you"),
        ("7c5c4c3c2c", "flush: counts against you"),
        ("Ac5d4h3s2c", "ace is high"),
        ("7c5d4h3s2c", ""),
    ],
)
def test_hands_that_look_better_than_they_are_carry_a_warning(cards, text):
    assert LOW.warning(parse_cards(cards)) == text


@pytest.mark.parametrize(
    ("better", "worse", "ranking", "reason"),
    [
        ("8c6d5h3s2c", "8d7c4h3h2d", LOW, "8-6 beats 8-7"),
        ("8c6d4h3s2c", "8d6c5h3h2d", LOW, "8-6-4 beats 8-6-5"),
        ("Kc6d4h3s2c", "6h5c4d3h2d", LOW, "K-6 low beats straight"),
        ("2c2d4h3s5c", "2h2s4d3h6d", LOW, "2-2-5 beats 2-2-6"),
        ("Kc6d4h3s2c", "5c3d2h7h8h", BADUGI, "four cards beat three"),
        ("7c5d3h2sKs", "7d5c4s2hKh", BADUGI, "7-5-3 beats 7-5-4"),
        ("7c4d2hKh", "7d5cAsKs", ACE_LOW_BADUGI, "7-4 beats 7-5"),
        ("6c4d3h2sAc", "6d5c3s2hAd", A5, "6-4 beats 6-5"),
        ("KcKd9h4s2c", "KhKs7d4c3c", HIGH, "K-K-9 beats K-K-7"),
        ("2c2d3h3s4c", "AhAsKdQcJc", HIGH, "3s up beats pair of aces"),
    ],
)
def test_a_win_is_explained_by_the_first_difference(better, worse, ranking, reason):
    assert ranking.why_it_wins(parse_cards(better), parse_cards(worse)) == reason


@pytest.mark.parametrize("ranking", Ranking)
def test_no_explanation_has_a_hand_beating_itself(ranking):
    rng = random.Random(2)
    for _ in range(500):
        better, worse = sorted((tuple(rng.sample(DECK, 5)) for _ in range(2)), key=ranking.of)
        if ranking.of(better) != ranking.of(worse):
            winner, _, loser = ranking.why_it_wins(better, worse).partition(" beats ")
            assert winner != loser


@pytest.mark.parametrize(
    ("ranking", "cards", "text"),
    [
        (A5, "5c4c3c2cAc", ""),
        (HIGH, "Ac5d4h3s2c", ""),
        (ACE_LOW_BADUGI, "4c3d2hAs", ""),
        (ACE_LOW_BADUGI, "4c3d2hAh", "not counting 2♥: repeated rank or suit"),
    ],
)
def test_no_game_gives_the_warnings_of_another(ranking, cards, text):
    assert ranking.warning(parse_cards(cards)) == text


@pytest.mark.parametrize(
    ("ranking", "ordered"), [(LOW, "AcKd3s3h??"), (A5, "Kd3s3hAc??"), (HIGH, "3s3hAcKd??")]
)
def test_cards_are_ordered_as_each_ranking_reads_them(ranking, ordered):
    assert code(ranking.ordered(parse_cards("3h??Ac3sKd"))) == ordered


def test_cards_are_labelled_with_rank_then_suit():
    assert labels(parse_cards("7sTd??Ah2c")) == "7♠ 10♦ ?? A♥ 2♣"


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (Action(0, Kind.FOLD, 0), "folds"),
        (Action(0, Kind.CHECK, 0), "checks"),
        (Action(0, Kind.CALL, 0, 7, 12, all_in=True), "calls 7, all-in"),
        (Action(0, Kind.BET, 1, 1000, 1000), "bets 1,000"),
        (Action(0, Kind.RAISE, 0, 15, 20), "raises to 20"),
        (Action(0, Kind.DRAW, 1, drawn=2), "draws 2"),
        (Action(0, Kind.DRAW, 1), "stands pat"),
        (Action(0, Kind.ANTE, 0, 1), "antes 1"),
        (Action(0, Kind.BLIND, 0, 5, 5), "posts 5"),
        (Action(0, Kind.RETURN, 0, -10, 10), "takes back 10"),
    ],
)
def test_each_action_has_plain_words(action, words):
    assert describe(action) == words


def test_draws_and_pots_are_numbered_only_when_there_are_several():
    assert [street_name(street, 1) for street in (0, 1)] == ["Before the draw", "The draw"]
    assert street_name(2, 3) == "Second draw"
    assert pot_name(0, 1) == "the pot"
    assert [pot_name(index, 2) for index in (0, 1)] == ["the main pot", "the side pot"]
    assert pot_name(2, 3) == "side pot 2"
