from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from card_images.graph import thinned, ticks
from card_images.leaderboard import draw_leaderboard, paint_leaderboard
from card_images.standings_scenes import LineScene
from card_images.stats import draw_stats, paint_stats
from tests.card_images.layout import faults, texts
from tests.card_images.standings import leaderboard, matchup, stats, trophies

LONG_NAMES = ("W" * 32, "Ẳgjy" * 8, "田中")


@pytest.mark.parametrize("players", [0, 1, 10, 500])
@pytest.mark.parametrize("scale", [1, 10**9])
def test_nothing_overlaps_on_a_leaderboard(players, scale):
    canvas = paint_leaderboard(leaderboard(players, LONG_NAMES, scale, steps=12))
    assert faults(canvas) == []
    assert [text for text in texts(canvas) if text[0] in "+−" and "…" in text] == []
    assert ("No results yet" in texts(canvas)) == (players == 0)


def test_the_viewer_is_shown_even_from_the_last_page():
    assert "500" in texts(paint_leaderboard(leaderboard(500, LONG_NAMES, 10**9, steps=3)))


def test_a_leaderboards_alt_text_gives_only_what_the_message_leaves_out():
    scene = replace(leaderboard(2, ("Ada", "Bo")), lines=())
    assert draw_leaderboard(scene).alt == "The same standings as a picture."
    first, second = scene.rows
    rows = first, replace(second, value="-20", movement=0, is_in_text=False)
    lines = LineScene("Ada", first.username, (0, 90, 40)), LineScene("Cy", "cy", (0, -9, 5))
    assert draw_leaderboard(replace(scene, rows=rows, lines=lines)).alt == (
        "Net winnings. Season 3 · all games, after those in the message. 2. Bo (you): -20. "
        "A graph shows net winnings from 1 Mar to 28 Mar. Ada: highest +90, lowest 0. "
        "Cy: highest +5, lowest -9, ending at +5."
    )


@pytest.mark.parametrize("points", [(), (0,), (-5,), (0, 0, 0), (7, 7), (-(2**62), 2**62)])
def test_any_run_of_results_can_be_graphed(points):
    lines = (LineScene("Ada", "ada", points), LineScene("Bo", "bo", (0, 1, 0, 1)))
    assert faults(paint_leaderboard(replace(leaderboard(1), lines=lines))) == []
    assert faults(paint_stats(replace(stats(), points=points))) == []


@pytest.mark.parametrize(("figures", "games"), [(0, 0), (1, 1), (4, 0), (8, 3), (12, 9)])
@pytest.mark.parametrize("scale", [1, 10**9])
def test_nothing_overlaps_on_a_players_card(figures, games, scale):
    scene = stats("Ẳ" * 32, figures, games, scale, steps=30)
    canvas = paint_stats(scene)
    assert faults(canvas) == []
    assert all(figure.label in texts(canvas) for figure in scene.figures[:10])


@pytest.mark.parametrize(("name", "scale"), list(zip(LONG_NAMES, (10**9, 1, 1), strict=True)))
def test_trophies_and_a_matchup_fit_on_a_players_card(name, scale):
    won = trophies(2 * scale, season=f"2019 {name}"[:30])
    canvas = paint_stats(replace(stats(steps=5), trophies=won, matchup=matchup(name, scale)))
    assert faults(canvas) == []
    assert {trophy.label for trophy in won[1:]} <= set(texts(canvas))
    assert any(
        text.startswith(("Against you (" + name[0], "Against you (bob)")) for text in texts(canvas)
    )


def test_the_alt_text_of_a_players_card_tells_only_of_its_graph():
    scene = replace(stats(), points=(0, 1_200, -40, 7), span=("1 Mar", "28 Mar"))
    assert draw_stats(scene).alt == (
        "The same figures as a card. "
        "A graph shows net winnings from 1 Mar to 28 Mar: highest +1,200, lowest -40."
    )


def test_a_long_run_is_thinned_without_losing_its_ends_or_peaks():
    points = [0] * 100_000
    points[31_337], points[77_001], points[-1] = 900, -400, 5
    kept = thinned(points)
    assert len(kept) < 250
    assert {(0, 0), (31_337, 900), (77_001, -400), (99_999, 5)} <= set(kept)


@given(st.integers(-(10**13), 0), st.integers(1, 10**13))
def test_a_graphs_labels_are_few_and_include_zero(low, high):
    marks = ticks(low, high, 4)
    assert 0 in marks and len(marks) <= 5
    assert low <= marks[0] and marks[-1] <= high
