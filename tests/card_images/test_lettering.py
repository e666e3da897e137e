from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from card_images.lettering import fit, fit_figures, mask, shown_name, spellings


@pytest.mark.parametrize(
    "name",
    [
        "田中",
        "Ada 🎉",
        "Z̴̡̛͖a̷l̸g̵o",
        "שלום",
        "علي",
        "",
        "  ",
        "\u200b",
        "\u3164",
        "\u2800",
        "a\u202eb",
        "\0",
    ],
)
def test_a_name_that_the_font_cannot_draw_gives_way_to_the_username(name):
    assert shown_name(name, "ada_1") == "ada_1"


@pytest.mark.parametrize(
    "name", ["Chloé", "Дмитрий", "Νίκος", "Nguyễn", "@everyone", "**x**", "=1+1"]
)
def test_other_names_are_drawn_as_they_are(name):
    assert shown_name(name, "ada_1") == name


def test_ornamental_letters_loose_accents_and_line_ends_are_tidied():
    assert shown_name("𝓐𝓭𝓪\r\nChloe\u0301", "ada_1") == "Ada Chloé"


def test_a_player_with_no_drawable_name_is_still_called_something():
    assert shown_name("田中", "田中") == "Player"


@settings(max_examples=40)
@given(st.text("WiẲj. 田\n", max_size=40), st.integers(60, 800))
def test_fitted_text_is_never_wider_than_its_room(text, room):
    assert mask(*fit(text, 38, room)).width <= room


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        (999, ["999"]),
        (999_999, ["999,999", "999.99K", "999.9K", "999K"]),
        (1_000_900, ["1,000,900", "1.00M", "1.0M", "1M"]),
        (-1_050_000_000, ["−1,050,000,000", "−1.05B", "−1.0B", "−1B"]),
        (10**15, ["1,000,000,000,000,000", "999T+"]),
    ],
)
def test_amounts_shorten_step_by_step(amount, expected):
    assert list(spellings(amount)) == expected


@given(st.integers(1_000, 10**15 - 1))
def test_a_shortened_amount_never_claims_chips_that_are_not_there(amount):
    for spelling in list(spellings(amount))[1:]:
        claimed = Decimal(spelling[:-1]) * 1000 ** ("KMBT".index(spelling[-1]) + 1)
        assert amount / 2 < claimed <= amount


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-1,240", "−1,240"),
        ("+250,610,000,000", "+250.61B"),
        ("1,234,567 hands", "1.23M hands"),
        ("12%", "12%"),
        ("5,000,000/10,000,000", "5M/10M"),
    ],
)
def test_a_figure_is_shortened_rather_than_cut(text, expected):
    assert fit_figures(text, 40, 200) == expected
