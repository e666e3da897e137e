from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.poker.cards import labels, parse_cards
from bot.poker.games import GAMES
from bot.poker.moves import Kind
from card_images.scenes import PotScene, SeatScene, TableScene
from card_images.table import draw_table, paint_table
from card_images.table_alt import describe_table, stage
from tests.card_images.layout import faults, texts
from tests.card_images.play import frames, portrait

SEAT_COUNTS = range(2, 8)
LONG_NAMES = ("W" * 32, "Ẳgjy" * 8, "@" * 32, "Щ" * 32, "i" * 32, "Ǻ(Q) " * 6, "M" * 80)
AMOUNTS = (1, 888, 8_888, 88_888, 888_888, 999_999_999, 1_000_000_000, 888_888_888_888, 2**63)


def betting(count, chips, button=0):
    seats = tuple(
        SeatScene(i, LONG_NAMES[i], "u", chips, "playing", chips, None, Kind.RAISE, (0, 0, 0))
        for i in range(count)
    )
    title = "Pot-limit Triple Draw 500,000,000/1,000,000,000"
    return TableScene(title, count, seats, 1_234_567, button, 1, chips * count, draws_done=3)


def showdown(count, chips, button=0, pots=1, halves=2):
    scene = betting(count, chips, button)
    seats = tuple(
        replace(
            seat,
            bet=0,
            status="all-in",
            cards=parse_cards("TsThTdQcQs"),
            hand_names=("three of a kind", "10-9 badugi")[:halves],
            won=chips,
            won_halves=(True, True)[:halves],
        )
        for seat in scene.seats
    )
    won = tuple(PotScene(chips, tuple(range(min(count, index + 1)))) for index in range(pots))
    return replace(scene, seats=seats, to_act=None, pots=won, banner="W" * 100)


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_nothing_overlaps_while_everyone_bets(count):
    for index, chips in enumerate(AMOUNTS):
        canvas = paint_table(betting(count, chips, index % count))
        assert faults(canvas) == []
        assert texts(canvas).count("pat · pat · pat") == count


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_nothing_overlaps_whichever_seat_has_a_kill(count):
    for seat in range(count):
        playing = betting(count, 888, seat)
        for scene, tag in (
            (replace(playing, killer=seat), "Kill"),
            (replace(playing, one_win_from_kill=seat), "Won 1 of 2"),
            (replace(showdown(count, 888, seat, halves=1), next_killer=seat), "Kills next"),
        ):
            canvas = paint_table(scene)
            assert faults(canvas) == [] and tag in texts(canvas)


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_nothing_overlaps_when_everyone_shows_and_wins(count):
    for index, chips in enumerate(AMOUNTS):
        halves = 1 + index % 2
        canvas = paint_table(showdown(count, chips, index % count, 1 + index % (count - 1), halves))
        assert faults(canvas) == []
        assert texts(canvas).count("three of a kind") == count
        assert texts(canvas).count("10-9 badugi") == count * (halves - 1)
        assert sum(text.startswith("+") for text in texts(canvas)) == count


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_nothing_overlaps_in_real_hands(count):
    stacks = [25, 900, 60, 10, 900, 45, 80][:count]
    played = list(frames(count, stacks, ("triple-draw", "badeucy", "single-draw")[count % 3]))
    for scene in [*played[::3], played[-1]]:
        assert faults(paint_table(scene)) == []


@pytest.mark.parametrize("count", SEAT_COUNTS)
def test_empty_seats_are_offered_and_may_hold_the_button(count):
    seat = SeatScene(0, "Ada", "ada", 500, "sitting out")
    canvas = paint_table(TableScene("Limit Triple Draw 10/20", count, (seat,), button=1))
    assert faults(canvas) == []
    assert texts(canvas).count("Open seat") == count - 1
    assert "Sitting out" in texts(canvas)


@pytest.mark.parametrize("chips", AMOUNTS)
def test_no_amount_is_ever_cut_off(chips):
    for scene in (betting(7, chips), showdown(7, chips, pots=4), showdown(7, chips, pots=6)):
        drawn = texts(paint_table(scene))
        assert "Pot-limit Triple Draw 500M/1B" in drawn
        assert [text for text in drawn if text.lstrip("+")[0].isdigit() and "…" in text] == []


def test_a_hand_that_stays_face_down_is_marked_as_mucked_or_winning():
    seats = (
        SeatScene(0, "Ada", "ada", 540, "playing", last_action=Kind.BET, won=80),
        SeatScene(1, "Bo", "bo", 460, "playing", last_action=Kind.CALL),
    )
    scene = TableScene("Limit", 2, seats, 1, pots=(PotScene(80, (0,)),))
    drawn = texts(paint_table(scene))
    assert describe_table(scene).endswith("Ada: stack 540, won 80. Bo: stack 460, mucked.")
    assert {"Wins", "Mucked", "+80"} <= set(drawn)
    assert not {"Bet", "Call"} & set(drawn)


def test_the_most_crowded_table_is_a_small_file_that_suits_phone_and_desktop():
    scene = showdown(7, 888_888_888, pots=6)
    seats = tuple(replace(seat, avatar=portrait(seat.seat)) for seat in scene.seats)
    picture = draw_table(replace(scene, seats=seats))
    image = Image.open(BytesIO(picture.data))
    assert len(picture.data) <= 150_000
    assert (image.format, picture.filename) == ("JPEG", "table.jpg")
    assert image.width / image.height >= 280 / 350


def test_threads_draw_the_same_pictures_as_one_thread_does():
    scenes = list(frames(11, [777] * 6))[:12]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_table, scenes))
    assert together == [draw_table(scene) for scene in scenes]
    assert len({picture.data for picture in together}) == len(scenes)


def test_alt_text_is_enough_to_play_from():
    seats = (
        SeatScene(0, "Ada", "ada", 440, "playing", 20, last_action=Kind.BET, draws=(2, 0)),
        SeatScene(2, "田中", "tanaka", 15, "playing", draws=(1, 1)),
    )
    scene = TableScene("Limit Triple Draw 10/20", 3, seats, 7, 0, 2, 100, draws_done=2)
    assert describe_table(scene) == (
        "Limit Triple Draw 10/20, hand 7. After the second draw. Pot 100. "
        "tanaka to act, 15 to call. Ada (button): stack 440, bet, 20 in, drew 2/pat. "
        "tanaka: stack 15, drew 1/1. 1 open seat."
    )


@pytest.mark.parametrize("chips", AMOUNTS)
def test_alt_text_keeps_every_player_in_the_worst_case(chips):
    scene = showdown(7, chips, pots=6)
    ended, running = describe_table(scene), describe_table(betting(7, chips))
    assert max(len(ended), len(running)) <= 1024
    assert ended.count(labels(scene.seats[0].cards)) == ended.count("won ") == 7
    assert running.count("stack ") == running.count("drew pat/pat/pat") == 7


@pytest.mark.parametrize(
    ("count", "done", "drawing", "words"),
    [
        (3, 0, False, "before the first draw"),
        (3, 1, True, "second draw"),
        (3, 3, False, "after the third draw"),
        (1, 0, False, "before the draw"),
        (1, 0, True, "the draw"),
    ],
)
def test_the_stage_is_named(count, done, drawing, words):
    scene = replace(betting(2, 10), draw_count=count, draws_done=done, drawing=drawing)
    assert stage(scene) == words


@pytest.mark.parametrize("game", ["badugi", "badacey", "five-card-draw"])
def test_the_other_games_show_their_own_number_of_cards_without_overlaps(game):
    first, *_, last = frames(4, [20] * 7, game)
    assert faults(paint_table(first)) == faults(paint_table(last)) == []
    faces = [mark for mark in paint_table(last).marks if mark.box[2:] == (52, 76)]
    assert len(faces) == GAMES[game].hand_size * sum(bool(seat.cards) for seat in last.seats) > 0


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("triple-draw", {"2-7", "LOWBALL"}),
        ("badugi", {"BADUGI", "LOWBALL"}),
        ("five-card-draw", {"HIGH", "HAND WINS"}),
    ],
)
def test_an_idle_table_names_its_ranking_and_fits_a_banner_saying_what_wins(game, words):
    game = GAMES[game]
    canvas = paint_table(TableScene("", 6, (), banner=game.what_wins, ranking=game.main_ranking))
    assert faults(canvas) == []
    assert {*words, game.what_wins} <= set(texts(canvas))


def test_a_banner_starts_its_sentence_in_the_alt_text_with_a_capital():
    scene = TableScene("Single Draw", 2, (), banner="pair of 2s beats straight")
    assert describe_table(scene) == "Single Draw. Pair of 2s beats straight. 2 open seats."
