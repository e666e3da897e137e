import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.computer.typed_hands import TypedHand, read_hand, read_hands
from bot.errors import Malformed
from bot.poker.cards import DECK, code, high_first, label, parse_cards
from bot.poker.games import GAMES
from bot.poker.ranking import Ranking


@pytest.mark.parametrize(
    "text",
    ["2347T", "t7432", "107432", "10-7-4-3-2", " 2, 3, 4, 7, 10 ", "ten 7 4 3 2", "２３４７Ｔ"],
)
def test_ranks_alone_are_read_however_they_are_written(text):
    cards, has_suits, *_ = read_hand(text)
    assert code(cards)[::2] == "T7432" and not has_suits


@pytest.mark.parametrize(
    "text",
    [
        "As 10h 3d 2c Kd",
        "asth3d2ckd",
        "AS,TH,3D,2C,KD",
        "A♠ 10♥ 3♦ 2♣ K♦",
        "A♠\ufe0f 10❤\ufe0f 3♢ 2♧ K♦\ufe0f",
        "A:spades: 10:hearts: 3:diamonds: 2:clubs: K:diamonds:",
        "ace of spades, ten of hearts, 3 of diamonds, 2 clubs, King of Diamonds",
        "[As Th 3d 2c Kd]\r\n",
    ],
)
def test_suits_are_read_however_they_are_written(text):
    assert read_hand(text) == TypedHand(high_first(parse_cards("AsTh3d2cKd")), True)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("2347x", "K-7 low"),
        ("2c 3c 4c 7c x", "K-7 low"),
        ("237KX", "K-Q low"),
        ("22227", "four of a kind"),
    ],
)
def test_an_x_is_a_harmless_high_card_and_missing_suits_make_no_flush(text, name):
    assert Ranking.DEUCE_TO_SEVEN.short_name(read_hand(text).cards) == name


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "that has 0"),
        ("2347KQ", "that has 6"),
        ("23471", "after card 4 is not a card"),
        ("hello", "at the start is not a card"),
        ("2s 3s 4 7 K", "every card or for none"),
        ("2s 2s 4d 7d Kd", "2♠ is in that hand more than once"),
        ("77777", "only four"),
        ("2" * 10_000, "over 200 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_hand_is_refused_with_the_cause(text, why):
    with pytest.raises(Malformed, match=why):
        read_hand(text)


@given(st.permutations(DECK), st.sampled_from(["", " ", ", ", "-", "\t"]), st.booleans())
def test_any_hand_that_we_show_can_be_typed_back(deck, gap, symbols):
    text = gap.join(label(card) if symbols else code([card]) for card in deck[:5])
    assert read_hand(text) == TypedHand(high_first(deck[:5]), True)


@given(st.text() | st.text("23470189tjqkaxcdhs♠♥ -", min_size=5, max_size=12))
def test_any_text_is_five_different_cards_or_a_refusal(text):
    try:
        cards = read_hand(text).cards
    except Malformed as refusal:
        assert len(str(refusal)) < 300
    else:
        assert len(set(cards) & set(DECK)) == 5


@pytest.mark.parametrize(
    ("game", "text", "name"),
    [
        ("badugi", "A234", "4-3 badugi"),
        ("badugi", "A23x", "3-card 3"),
        ("badugi", "Ac 2d x x", "2-card 2"),
        ("a5-triple-draw", "A2xxx", "K-Q low"),
        ("five-card-draw", "AAxxx", "pair of aces"),
    ],
)
def test_an_x_is_no_help_in_any_game(game, text, name):
    assert GAMES[game].main_ranking.short_name(read_hand(text, GAMES[game]).cards) == name


def test_a_badugi_hand_is_four_cards():
    with pytest.raises(Malformed, match="has four cards, and that has 5"):
        read_hand("2347K", GAMES["badugi"])


@pytest.mark.parametrize("texts", [("2347x", "2347x"), ("2c3c4c7dx", "Kc Kd Kh Ks x")])
def test_two_hands_never_share_a_card(texts):
    first, second = read_hands(texts, GAMES["triple-draw"])
    assert len({*first.cards, *second.cards}) == 10


@pytest.mark.parametrize(
    ("texts", "why"),
    [
        (("2c3c4c7dKd", "2c5h6h8h9s"), "2♣ is in both hands"),
        (("22234", "22567"), "only four"),
        (("2c3c4c7dKd", "98652"), "every card or for none"),
    ],
)
def test_two_hands_that_one_deck_cannot_deal_are_refused(texts, why):
    with pytest.raises(Malformed, match=why):
        read_hands(texts, GAMES["triple-draw"])
