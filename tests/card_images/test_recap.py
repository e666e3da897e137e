from dataclasses import replace

import pytest

from bot.poker.cards import parse_cards
from card_images.recap import draw_recap, paint_recap
from card_images.recap_scene import MomentScene, PlaceScene, RecapScene
from tests.card_images.layout import faults, texts
from tests.card_images.standings import running_total

LONG_NAMES = ("W" * 32, "Ẳgjy" * 8, "田中")


def recap(players, names=LONG_NAMES, scale=1, ranks=range(1, 37), steps=12):
    lines = sorted((running_total(n, steps, scale) for n in range(players)), key=lambda p: -p[-1])
    places = tuple(
        PlaceScene(rank, names[n % len(names)], f"player{n}", f"{p[-1]:+,}", p[-1], points=p)
        for n, (rank, p) in enumerate(zip(ranks, lines, strict=False))
    )
    moments = (
        MomentScene(
            "Bad beat", names[0], "a", "7-6-5-4-2 lost to 7-6-4-3-2", parse_cards("7c6d5s4h2c")
        ),
        MomentScene("Snow", names[1], "b", "stood pat and won 180", parse_cards("QcQdTh2s")),
        MomentScene("Big pot", names[2], "c", f"won {640 * scale:,} (64 big blinds)"),
    )
    return RecapScene(
        "Friday Deuces",
        "Game night",
        "6 Mar 2026 · 84 hands",
        places,
        players,
        span=("6 Mar 20:00", "23:10"),
        moments=moments,
    )


@pytest.mark.parametrize("players", [0, 1, 2, 3, 4, 7, 36])
@pytest.mark.parametrize("scale", [1, 10**9])
def test_nothing_overlaps_and_no_result_is_cut_off(players, scale):
    canvas = paint_recap(recap(players, scale=scale))
    assert faults(canvas) == []
    assert [text for text in texts(canvas) if text[0] in "+−" and "…" in text] == []
    assert ("and 29 more" in texts(canvas)) == (players == 36)


@pytest.mark.parametrize("ranks", [(1, 1, 1, 1, 1), (1, 2, 2, 2, 5), (1, 1, 3, 4, 4)])
def test_players_who_tie_are_drawn_with_the_same_place(ranks):
    scene = recap(5, ranks=ranks)
    canvas = paint_recap(replace(scene, places=tuple(replace(p, points=()) for p in scene.places)))
    assert faults(canvas) == []
    assert sorted(int(text) for text in texts(canvas) if text.isdigit()) == list(ranks)


def test_a_title_or_a_name_that_the_font_lacks_is_replaced():
    drawn = texts(paint_recap(replace(recap(3), title="金曜の夜")))
    assert drawn[0] == "Game night" and "player2" in drawn


def test_the_alt_text_gives_only_the_graph_and_the_places_that_the_text_leaves_out():
    places = (
        PlaceScene(1, "Ada", "ada", "+40", points=(0, 1_200, 40)),
        PlaceScene(2, "Bo", "bo", "-40", points=(0, -1_200, -40), is_in_text=False),
    )
    assert draw_recap(replace(recap(2), places=places)).alt == (
        "The same recap as a picture. It also gives these places: 2. Bo: -40. "
        "A graph shows net winnings. Ada: highest 1,200, lowest 0. Bo: highest 0, lowest -1,200."
    )
