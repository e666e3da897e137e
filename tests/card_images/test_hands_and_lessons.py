from functools import partial
from pathlib import Path

import pytest

from bot.poker.cards import DECK, parse_cards
from bot.poker.games import GAMES
from bot.poker.ranking import Ranking
from card_images import lessons
from card_images.hand import draw_hand, paint_hand
from card_images.lesson_layout import paint_lesson
from card_images.pieces import card_face, crossed_out
from card_images.scenes import HandScene
from tests.card_images.layout import faults, texts

STRAIGHT_FLUSH = parse_cards("AsKsQsJsTs")


@pytest.mark.parametrize("new", [0, 2, 5])
@pytest.mark.parametrize("warning", ["", "straight flush: counts against you"])
def test_a_hand_marks_its_new_cards_and_nothing_overlaps(new, warning):
    name = "A-K-Q-J-10, straight flush"
    canvas = paint_hand(HandScene(STRAIGHT_FLUSH, name, STRAIGHT_FLUSH[:new], warning))
    assert faults(canvas) == []
    assert texts(canvas) == ["NEW"] * new + [name] + [warning] * bool(warning)


def test_a_hand_is_described_in_words_too():
    cards = parse_cards("AsTd8h7c2s")
    picture = draw_hand(HandScene(cards, "ace-ten low", cards[1:2], "ace is high"))
    assert picture.alt == "Your cards: A♠ 10♦ 8♥ 7♣ 2♠. Ace-ten low. New: 10♦. Ace is high."
    assert len(picture.data) < 60_000


@pytest.mark.parametrize("size", [(52, 76), (146, 184)])
def test_every_card_differs_in_shape_without_its_colour(size):
    def shape(card):
        return card_face(card, *size).convert("L").point(lambda shade: shade < 180).tobytes()

    assert len(set(map(shape, DECK))) == 52


@pytest.mark.parametrize(
    ("lesson", "draw"),
    [
        (lessons.FLOW, lessons.draw_hand_flow),
        (lessons.DRAWING, lessons.draw_drawing_lesson),
    ],
)
def test_a_lesson_fits_whole_in_its_picture_and_its_alt_text(lesson, draw):
    canvas = paint_lesson(lesson)
    assert faults(canvas) == []
    assert "…" not in "".join(texts(canvas)) + draw().alt
    assert all(row.remark in draw().alt for row in lesson.rows)
    assert draw() is draw()


def test_the_drawing_lesson_throws_as_many_cards_as_it_says():
    for row in lessons.DRAWING.rows:
        thrown = set(parse_cards(row.crossed)) & set(parse_cards(row.cards))
        assert row.name == (f"Draw {len(thrown)}" if thrown else "Stand pat")


def test_a_lessons_unused_card_is_crossed_out_and_not_grey_like_a_losing_hand():
    def commonest_colour(image):
        return max(image.getcolors(image.width * image.height))[1]

    face = card_face(DECK[0], 66, 90)
    assert crossed_out(face).tobytes() != face.tobytes()
    assert commonest_colour(crossed_out(face)) == commonest_colour(face)


@pytest.mark.parametrize("key", GAMES)
def test_a_games_lesson_fits_and_agrees_with_its_rules(key):
    game = GAMES[key]
    lesson, ranking = lessons.WHAT_WINS[game.rankings], game.rankings[-1]
    canvas = paint_lesson(lesson)
    assert faults(canvas) == []
    assert "…" not in "".join(texts(canvas)) + lessons.draw_game_lesson(key).alt
    hands = [parse_cards(row.cards) for row in lesson.rows]
    assert [ranking.of(cards) for cards in hands] == sorted(set(map(ranking.of, hands)))
    for cards, row in zip(hands, lesson.rows, strict=True):
        assert len(cards) == game.hand_size and cards == game.ordered(cards)
        assert set(ranking.counting_cards(cards)) == set(cards) - set(parse_cards(row.crossed))
        assert not ranking.low_wins or row.name.lower() == ranking.short_name(cards).lower()


def test_every_game_has_a_lesson():
    assert {game.rankings for game in GAMES.values()} == set(lessons.WHAT_WINS)


@pytest.mark.parametrize(
    ("ranking", "cards"),
    [(Ranking.ACE_LOW_BADUGI, "QsJhTdTh"), (Ranking.HIGH, "QsQhQd7c7s")],
)
def test_the_longest_names_and_warnings_of_the_other_games_fit_whole(ranking, cards):
    cards = parse_cards(cards)
    scene = HandScene(cards, ranking.full_name(cards), cards[:1], ranking.warning(cards))
    canvas = paint_hand(scene)
    assert faults(canvas) == []
    warning = scene.warning.replace("♥", "")
    assert texts(canvas) == ["NEW", scene.name] + [warning] * bool(warning)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no device that is always full")
def test_a_picture_is_the_same_when_the_disk_is_full(monkeypatch):
    canvas = paint_hand(HandScene(parse_cards("7s5h4d3c2s"), "7-5 low"))
    usual = canvas.picture("hand", "")
    monkeypatch.setattr("card_images.canvas.TemporaryFile", partial(open, "/dev/full", "w+b"))
    assert canvas.picture("hand", "") == usual
