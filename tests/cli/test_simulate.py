import re
import statistics
import tomllib

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.poker.phh.reader import replay_phh


def run(options, *more):
    return CliRunner().invoke(app, ["simulate", *options.split(), *map(str, more)])


def hands_in(folder):
    return [tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.phh"))]


def test_a_seed_plays_the_same_hands_and_an_unseeded_run_names_its_own():
    first = run("--players random,raiser --hands 30").stdout
    seed = int(re.search(r"seed (\d+)", first)[1])
    assert run("--players random,raiser --hands 30 --seed", seed).stdout == first


def test_the_button_moves_and_each_player_starts_every_hand_with_their_own_stack(tmp_path):
    run("--players random,caller,raiser --stacks 30,200,7 --hands 12 --out", tmp_path / "a" / "b")
    hands = hands_in(tmp_path / "a" / "b")
    assert [hand["players"][-1] for hand in hands] == ["raiser", "random", "caller"] * 4
    for hand in hands:
        stacks = dict(zip(hand["players"], hand["starting_stacks"], strict=True))
        assert stacks == {"random": 30, "caller": 200, "raiser": 7}
        assert hand["blinds_or_straddles"] == [5, 10, 0]


@pytest.mark.parametrize(
    ("options", "variant"),
    [
        ("", "F2L3D"),
        ("--game single-draw", "N2L1D"),
        ("--game Double_Draw --betting NO-LIMIT", "N2L2D"),
        ("--game badugi", "FB"),
        ("--game a5-triple-draw", "FAL3D"),
        ("--game badacey --betting pot-limit", "PBA"),
        ("--game five-card-draw", "FH1D"),
        ("--game badeucy --betting pot-limit", "PBD"),
    ],
)
def test_written_hands_hold_every_card_and_replay_to_their_stacks(tmp_path, options, variant):
    run(f"{options} --players random,random,caller --hands 10 --seed 1 --out", tmp_path)
    assert [hand["variant"] for hand in hands_in(tmp_path)] == [variant] * 10
    for path in tmp_path.iterdir():
        replayed = replay_phh(text := path.read_text("utf-8"))
        assert "?" not in text
        assert list(replayed.record.result.stacks) == replayed.recorded_stacks
        assert sorted(replayed.players) == ["caller", "random 1", "random 2"]


def test_results_are_big_blinds_per_hundred_hands_with_the_standard_error(tmp_path):
    output = run("--players caller,random --hands 64 --seed 2 --out", tmp_path).stdout
    nets = [h["finishing_stacks"][h["players"].index("caller")] - 1000 for h in hands_in(tmp_path)]
    rate, error = 10 * statistics.mean(nets), 10 * statistics.stdev(nets) / 8
    row = ["caller", f"{sum(nets):+,}", f"{rate:+,.1f}", "±", f"{error:,.1f}"]
    assert output.splitlines()[2].split() == row


def test_one_hand_has_no_error_to_report():
    assert "unknown" in run("--players caller,caller --hands 1").stdout


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--players caller", "2 to 7"),
        ("--players " + "caller," * 8, "2 to 7"),
        ("--players caller,[/bold]", 'no player "[/bold]". Choose from random, caller'),
        ("--players caller,caller --game stud", "Choose from triple-draw"),
        ("--players caller,caller --betting spread", "Choose from limit"),
        ("--players caller,caller --hands 0", "from 1 to"),
        ("--players caller,caller --hands many", "from 1 to"),
        ("--players caller,caller --stacks 1,2,3", "each of the 2 players"),
        ("--players caller,caller --stacks 1,000", "commas only between"),
        ("--players caller,caller --stacks 5,$0", "above 0"),
        ("--players caller,caller --stacks 5,lots", "not an amount"),
    ],
)
def test_a_bad_option_is_explained(options, why):
    result = run(options)
    assert result.exit_code == 2 and why in result.stderr


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    result = run("--players caller,caller --out", tmp_path / "file")
    assert result.exit_code == 1 and "Cannot write hands to" in result.stderr
