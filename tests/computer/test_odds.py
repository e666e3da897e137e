import random
from itertools import combinations

import pytest

from bot.computer.chances.badugis import chance_of_badugi
from bot.computer.chances.lows import chance_of_low
from bot.computer.draws import guides_for, natural_draws, without
from bot.computer.odds import chances_keeping, odds, targets_of
from bot.computer.typed_hands import read_hand
from bot.poker.cards import DECK, RANKS, code, parse_cards
from bot.poker.games import GAMES, HouseRules, Rules
from bot.poker.ranking import Ranking
from tests.computer.brute_force import badugi_by_brute_force, brute_force
from tests.computer.hand_classes import shortfalls, usual_level


@pytest.mark.parametrize("text", ["2347K", "7s 4h 3d 2c Kd"])
@pytest.mark.parametrize(("draws", "percent"), [(1, 25.53), (2, 44.96), (3, 59.64)])
def test_a_draw_to_7432_makes_an_eight_as_often_as_the_books_say(text, draws, percent):
    cards, has_suits, *_ = read_hand(text)
    _, (thrown, chances) = odds(cards, draws, Rules(), has_suits)
    assert thrown == cards[:1]
    assert round(100 * chances[1], 2) == percent


@pytest.mark.parametrize(
    ("kept", "dead", "top", "draws", "max_draw"),
    [
        ("2s3s4s8s", "8d", "T", 2, 5),  # a flush draw
        ("3s4s5s6d", "8h", "9", 2, 5),  # four in a row
        ("3s4s5s6s", "Kh", "8", 2, 5),  # both
        ("3s4s5s", "8h8d", "8", 2, 5),  # outs thrown away
        ("4s5d6s", "4h5h", "7", 2, 5),
        ("2s3s9d", "KhKd", "7", 2, 5),  # a kept card that is too high
        ("2s3d7s", "4s4h4d4cKs", "8", 2, 5),  # a rank that is all gone
        ("4s5s", "Kh6d6c3h", "7", 2, 5),
        ("2sKs", "3h4d5c6c", "7", 2, 3),  # a house limit on the draw
        ("6s", "KsKh2dQc", "9", 1, 5),
        ("", "9sKsKhKdQc", "9", 1, 5),
        ("2s3s4s7s", "5h5d6h6d2h2d3h3d4h4d7h", "7", 3, 5),
    ],
)
def test_the_chances_are_those_of_the_best_play_with_real_cards(kept, dead, top, draws, max_draw):
    kept, dead, top = parse_cards(kept), parse_cards(dead), RANKS.index(top)
    expected = brute_force(kept + dead, kept, top, draws, max_draw)
    assert expected > 0
    assert chance_of_low(top, kept, dead, draws, max_draw) == pytest.approx(expected, abs=1e-12)


def test_five_new_cards_make_each_low_as_often_as_a_deal_does():
    lows = [chance_of_low(RANKS.index(top), (), (), 1) * 2_598_960 for top in "789"]
    assert lows == pytest.approx([4_080, 4_080 + 14_280, 4_080 + 14_280 + 34_680])


def test_a_made_hand_may_stand_pat_or_break():
    pat, broken = odds(parse_cards("9s7h4d3c2c"), 1, Rules())
    assert pat == ((), (0, 0, 1, 1))
    assert code(broken.thrown) == "9s"
    assert broken.chances == pytest.approx([8 / 47, 12 / 47, 15 / 47, 19 / 47])


def test_easier_targets_and_more_draws_never_lower_a_chance():
    rng = random.Random(1)
    for _ in range(30):
        seen = tuple(rng.sample(DECK[: rng.choice([24, 52])], rng.randint(5, 15)))
        game = rng.choice(["triple-draw", "double-draw", "single-draw", "a5-triple-draw", "badugi"])
        rules = Rules(game, house=HouseRules(max_draw=rng.randint(3, 5)))
        size, fewer = rules.game.hand_size, {}
        for draws in range(1, rules.game.draws + 1):
            cards, dead = seen[:size], seen[size:]
            rows = {
                thrown: chances_keeping(without(cards, thrown), cards, draws, rules, dead)
                for thrown, _ in odds(cards, draws, rules)
            }
            for thrown, row in rows.items():
                before = fewer.get(thrown, row)
                assert row[0] >= 0 and row[-1] <= 1 + 1e-12 and list(row) == sorted(row)
                assert all(now >= then - 1e-12 for now, then in zip(row, before, strict=True))
            assert not fewer or fewer.keys() & rows.keys()
            fewer = rows


def test_a_made_seven_is_only_stood_pat():
    assert odds(parse_cards("7s5h4d3c2s"), 3, Rules()) == [((), (1, 1, 1, 1))]


@pytest.mark.parametrize(
    ("hand", "draws", "thrown"),
    [
        ("7h5h4h3h2h", 3, "5h"),
        ("6d5c4c3c2c", 3, "5c"),
        ("9c7d6h5s4c", 3, "9c6h"),
        ("Ks6h5h4h4c", 3, "Ks6h4h"),
    ],
)
def test_the_best_draw_to_an_eight_is_listed_and_is_a_ready_draw(hand, draws, thrown):
    cards = parse_cards(hand)
    best = max(odds(cards, draws, Rules()), key=lambda row: row.chances[1])
    assert code(best.thrown) == thrown
    assert best.thrown in natural_draws(cards, Rules())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_discard_does_better_than_those_listed(game):
    rng, rules = random.Random(game.key), Rules(game.key)
    for _ in range(3):
        # Low cards make the close choices, and the last four of the deck are the aces.
        cards = game.ordered(rng.sample(DECK[:32] + DECK[-4:], game.hand_size))
        for guide in guides_for(game):
            for target, in_odds, in_ready in shortfalls(guide, cards, 1, rules):
                assert in_odds < 1e-9
                assert in_ready < 1e-9 or target.level != usual_level(guide, cards) or game.is_split


@pytest.mark.parametrize(
    ("game", "hand"),
    [
        ("badugi", "Kc9d2dAc"),
        ("a5-triple-draw", "Kc6c4c4d2c"),
        ("badacey", "Kc3s3h2dAc"),
        ("badeucy", "8h7s4s3c2c"),
        ("five-card-draw", "5h5d4h3h2h"),
    ],
)
def test_the_last_draws_chances_are_those_of_dealing_every_card(game, hand):
    cards, rules = parse_cards(hand), Rules(game)
    rows = [row for row in odds(cards, 1, rules) if len(row.thrown) <= 2]
    assert rows
    for thrown, chances in rows:
        draws = combinations(without(DECK, cards), len(thrown))
        ends = [without(cards, thrown) + drawn for drawn in draws]
        made = [
            sum(guide.is_made(target.level, end) for end in ends) / len(ends)
            for guide, target in targets_of(rules.game)
        ]
        assert chances == pytest.approx(made)


def test_a_three_card_badugi_has_ten_outs_at_each_draw():
    chances = [odds(parse_cards("Kh3h2dAc"), n, Rules("badugi"))[1].chances[-1] for n in (1, 2, 3)]
    misses = [38 / 48, 38 / 48 * 37 / 47, 38 / 48 * 37 / 47 * 36 / 46]
    assert chances == pytest.approx([1 - miss for miss in misses])


def test_a_draw_to_the_wheel_in_ace_to_five_fears_no_straight_or_flush():
    _, row = odds(parse_cards("Kc4c3c2cAc"), 2, Rules("a5-triple-draw"))
    assert row.chances == pytest.approx(
        [1 - (47 - n) * (46 - n) / 47 / 46 for n in range(4, 21, 4)]
    )


@pytest.mark.parametrize(
    ("kept", "dead", "top", "size"),
    [("2dAc", "3d4h", 4, 4), ("3h2dAc", "4h4d", 4, 5), ("3s3h2dAc", "5h", 4, 5)],
)
def test_a_badugi_in_two_draws_is_within_a_fifth_of_a_point_of_real_cards(kept, dead, top, size):
    kept, dead, ranking = parse_cards(kept), parse_cards(dead), Ranking.ACE_LOW_BADUGI
    expected = badugi_by_brute_force(ranking, kept + dead, kept, top, 2, size)
    chance = chance_of_badugi(ranking, top, kept, dead, 2, size, size)
    assert expected > 0.01 and chance == pytest.approx(expected, abs=0.002)
