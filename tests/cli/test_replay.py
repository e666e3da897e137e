import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.replay import replay

HAND = """\
variant = "N2L1D"
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [500, 1500]
actions = [
  "d dh p1 7c5d4h3sKc", "d dh p2 ??????????",
  "p2 cbr 30", "p1 cc",  # a comment
  "p1 sd Kc", "p2 sd ????", "d dh p1 2c", "d dh p2 ????",
  "p1 cbr 470", "p2 cc", "p1 sm -", "p2 sm 9s8s6h4c2d",
]
players = ["North", "South"]
"""
STORY = """\
hand.phh: a legal hand
No-limit Single Draw, blinds 5/10
  North starts with 500 and is dealt K♣ 7♣ 5♦ 4♥ 3♠
  South starts with 1,500 and is dealt ?? ?? ?? ?? ??
Before the draw
  South posts 5
  North posts 10
  South raises to 30
  North calls 20
The draw
  North draws 1: throws K♣, gets 2♣
  South draws 2
  North bets 470, all-in
  South calls 470
Showdown
  North shows 7♣ 5♦ 4♥ 3♠ 2♣ (7-5-4-3-2, seven-five low)
  South shows 9♠ 8♠ 6♥ 4♣ 2♦ (9-8-6-4-2, nine-eight low)
  North wins 1,000 from the pot with 7-5 low
Finishing stacks
  North 1,000 (+500)
  South 1,000 (-500)

"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Save each keyword as a .phh file and replay them all."""
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(replay)

    def run(*arguments, **files):
        for name, data in files.items():
            (tmp_path / f"{name}.phh").write_bytes(data.encode() if isinstance(data, str) else data)
        names = [f"{name}.phh" for name in files]
        return CliRunner().invoke(app, [*arguments, *names], catch_exceptions=False)

    return run


def test_a_legal_hand_is_narrated(run):
    result = run(hand=HAND)
    assert (result.exit_code, result.stdout) == (0, STORY)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_line_ends_and_a_byte_order_mark_read_the_same(run, line_end):
    assert run(hand=HAND.replace("\n", line_end).encode("utf-8-sig")).stdout == STORY


def test_json_has_a_line_for_each_file_with_our_stacks_or_the_first_bad_action(run):
    wrong = HAND + "finishing_stacks = [0, 2000]"
    result = run("--json", bad=HAND.replace("cbr 30", "cbr 15"), good=wrong)
    assert result.exit_code == 1
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {
            "file": "bad.phh",
            "error": 'Action 3, "p2 cbr 15": A raise must make the bet between 20 and 1,500.',
        },
        {"file": "good.phh", "finishing_stacks": [1000, 1000]},
    ]


def test_recorded_stacks_that_differ_from_ours_are_pointed_out(run):
    result = run(hand=HAND + "finishing_stacks = [997, 1000]")
    assert result.exit_code == 0
    assert "The file records other finishing stacks: 997; 1,000" in result.stdout


def test_each_unreadable_file_gets_one_line_and_the_rest_are_still_read(run):
    result = run(
        *("missing.phh", "."),
        picture=b"\x89PNG\r\n",
        prose="Dear diary",
        holdem=HAND.replace("N2L1D", "NT"),
        large=HAND + "#" * 1_000_000,
        hand=HAND,
    )
    reasons = [
        "cannot be read",
        "folder",
        "UTF-8",
        "not a PHH",
        '"NT"',
        "over 1 MB",
        "a legal hand",
    ]
    assert all(why in line for why, line in zip(reasons, result.stdout.splitlines(), strict=False))
    assert result.exit_code == 1 and result.stdout.endswith(STORY)


def test_names_stay_text(run):
    result = run(hand=HAND.replace("North", "[/bold] :smile:").replace("South", r"a\u001b[2J\nb"))
    assert "  [/bold] :smile: posts 10\n" in result.stdout
    assert "  a [2J b posts 5\n" in result.stdout
