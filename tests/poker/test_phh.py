import datetime
import random
import re
import tomllib
from dataclasses import replace

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Malformed, UserError
from bot.poker.errors import IllegalMove
from bot.poker.games import Betting, HouseRules, Rules
from bot.poker.phh import write_phh
from bot.poker.phh.reader import replay_phh
from bot.poker.record import Record
from bot.poker.transcript import transcript
from tests.poker.play import LIMIT, STRUCTURES, check_down, deal, random_hand, random_setup

FIELDS = {
    "variant": "N2L1D",
    "antes": [0, 0, 0],
    "blinds_or_straddles": [5, 10, 0],
    "min_bet": 10,
    "starting_stacks": [500, 500, 500],
}
DEAL = "d dh p1 7c5d4h3sKc, d dh p2 8c6d5h3cKd, d dh p3 AcAdAhQsQc"
BLIND_DEAL = "d dh p1 ??????????, d dh p2 8c6d5h3cKd, d dh p3 ??????????"
LIMP = "p3 f, p1 cc, p2 cc"
DRAW = "p1 sd Kc, p2 sd Kd, d dh p1 2c, d dh p2 2d"
BLIND_DRAW = "p1 sd ??, p2 sd Kd, d dh p1 ??, d dh p2 2d"
CHECKS = "p1 cc, p2 cc"
WHOLE = f"{DEAL}, {LIMP}, {DRAW}, {CHECKS}"
BLIND_WHOLE = f"{BLIND_DEAL}, {LIMP}, {BLIND_DRAW}, {CHECKS}"
P1_WINS, P2_WINS = (510, 490, 500), (490, 510, 500)


def history(script=WHOLE, **changes):
    fields = FIELDS | {"actions": script.split(", ")} | changes
    return tomli_w.dumps({name: value for name, value in fields.items() if value is not None})


def stacks(script=WHOLE, **changes):
    return replay_phh(history(script, **changes)).record.result.stacks


def written(hand, **extra):
    names = "abcdefg"[: len(hand.stacks)]
    return tomllib.loads(write_phh(Record.of(check_down(hand)), names, **extra))


def test_the_real_hands_replay_to_their_recorded_stacks(test_data):
    replays = [replay_phh(path.read_text("utf-8")) for path in test_data.glob("phh/*.phh")]
    recorded = [replay for replay in replays if replay.recorded_stacks]
    assert (len(replays), len(recorded)) == (15, 14)
    assert all(list(r.record.result.stacks) == r.recorded_stacks for r in recorded)


@pytest.mark.parametrize(
    ("script", "result"),
    [
        (f"{WHOLE}, p1 sm 7c5d4h3s2c, p2 sm", P1_WINS),
        (f"{WHOLE}, p2 sm -, p1 sm -", P1_WINS),
        (f"{WHOLE}, p1 sm, p2 sm -", P1_WINS),
        (f"{WHOLE}, p1 sm -, p2 sm, p3 sm AcAdAhQsQc, p2 sm -", P1_WINS),
        (f"{DEAL}, {LIMP}, p1 sd Kc, d dh p1 2c, p2 sd Kd, d dh p2 2d, {CHECKS}", P1_WINS),
        (f"# hello, {DEAL} # dealt, , {LIMP}#limped, {DRAW}, {CHECKS}, # bye", P1_WINS),
        (WHOLE.upper().replace(" P1 ", "  P1\t"), P1_WINS),
        (WHOLE.replace("7c5d4h3sKc", "7c 5d, d dh p1 4h3sKc"), P1_WINS),
        (WHOLE.replace("p1 2c", "p1 Qs").replace("p2 2d", "p2 Kc"), P1_WINS),
        (WHOLE.replace("p1 2c", "p1 Kd"), P2_WINS),
        (f"{BLIND_WHOLE}, p1 sm 7c5d4h3s2c, p2 sm", P1_WINS),
        (f"{BLIND_WHOLE.replace('sd ??', 'sd Kc')}, p1 sm 7c5d4h3s2c", P1_WINS),
        (f"{BLIND_WHOLE}, p2 sm -, p1 sm", P2_WINS),
        (f"{BLIND_WHOLE}, p1 sm ??????????, p2 sm -", P2_WINS),
        (f"{BLIND_WHOLE}, p2 sm", P1_WINS),
        (f"{BLIND_WHOLE}, p1 sm 7c5d4h3sKd", P2_WINS),
    ],
)
def test_a_hand_may_be_written_in_many_ways(script, result):
    assert stacks(script) == result


@pytest.mark.parametrize(
    ("script", "why"),
    [
        (f"{DEAL}, p1 cc", "It is p3's turn to bet"),
        (f"{DEAL}, p3 cbr 15", "between 20 and 500"),
        (f"{DEAL}, p3 cbr 501", "between 20 and 500"),
        (f"{DEAL}, p3 sd", "It is p3's turn to bet"),
        (f"{DEAL}, p3 sm -", "Too soon for the showdown"),
        (f"{DEAL}, d dh p1 2c", "p1 is owed no cards"),
        ("d dh p1 7c5d4h3sKc, p3 f", "p2 has yet to be dealt 5 cards"),
        ("d dh p1 7c5d4h3sKc, d dh p2 8c6d5h3cKc", "Kc is already in the hand of p1"),
        ("d dh p1 7c7c4h3sKc", "7c is already in the hand of p1"),
        (f"{DEAL}, {LIMP}, p2 sd", "It is p1's turn to draw"),
        (f"{DEAL}, {LIMP}, p1 sd Kd", "p1 does not hold Kd"),
        (f"{DEAL}, {LIMP}, p1 sd KcKc", "Kc is named twice"),
        (f"{DEAL}, {LIMP}, p1 sd ??", "name the known cards"),
        (f"{DEAL}, {LIMP}, p1 sd Kc, d dh p1 Kc", "straight back"),
        (f"{DEAL}, {LIMP}, p1 sd Kc, d dh p1 Kd", "Kd is already in the hand of p2"),
        (f"{DEAL}, {LIMP}, p1 sd Kc, d dh p1 2c2d", "p1 is owed 1 card"),
        (f"{DEAL}, {LIMP}, p1 sd Kc, p2 sd, p1 cc", "p1 has yet to be dealt 1 card"),
        (f"{DEAL}, p3 f, p1 f, p2 cc", "The betting is over"),
        (f"{WHOLE}, p1 cc", "The betting is over"),
        (f"{WHOLE}, p1 sm 7c5d4h3s2h", "p1 does not hold 2h"),
        (f"{WHOLE}, p3 sm", "no hand left to muck"),
        (f"{BLIND_WHOLE}, p1 sm -", "not all on record"),
        (f"{BLIND_WHOLE}, p1 sm 8c5d4h3s2c", "cannot hold 8c"),
        (f"{BLIND_WHOLE.replace('sd ??', 'sd Kc')}, p1 sm 7c5d4h3sKc", "cannot hold Kc"),
        (f"{BLIND_DEAL}, {LIMP}, p1 sd, p2 sd Kd, d dh p2 2d, {CHECKS}, p1 sm Kd", "cannot hold"),
        (f"{DEAL}, p4 f", 'no player "p4"'),
        (f"{DEAL}, p3 raises", "not an action"),
        (f"{DEAL}, d db 2c2d2h", "not an action"),
        (f"{DEAL}, p3 cbr lots", "not an amount"),
        (f"{DEAL}, p3 cbr 20.5", "whole numbers"),
        (f"{DEAL}, p3 cbr 0.75", "Multiply every amount"),
        ("d dh p1 7x", "not a card"),
        ("d dh p1 7c5d4h3sKc2c", "only 5 cards"),
    ],
)
def test_the_first_bad_action_is_quoted_with_the_reason(script, why):
    actions = script.split(", ")
    with pytest.raises(UserError, match=why) as refusal:
        stacks(f"{script}, p9 nonsense")
    assert str(refusal.value).startswith(f'Action {len(actions)}, "{actions[-1]}": ')


def test_a_hand_that_stops_early_says_whose_turn_it_is():
    with pytest.raises(IllegalMove, match="stop before the hand is over: it is p1's turn to draw"):
        stacks(f"{DEAL}, {LIMP}")


@pytest.mark.parametrize("shows", ["", "p1 sm, p2 sm"])
def test_a_showdown_of_unknown_hands_is_not_guessed(shows):
    unknown = ", ".join(f"d dh p{player} ??????????" for player in (1, 2, 3))
    with pytest.raises(IllegalMove, match="cannot be decided"):
        stacks(f"{unknown}, {LIMP}, p1 sd, p2 sd, {CHECKS}, {shows}")


@pytest.mark.parametrize("check", ["", "p2 cc"])
def test_the_last_player_with_chips_may_be_recorded_as_checking(check):
    script = f"{DEAL}, p3 cc, p1 f, {check}, p2 sd, p3 sd"
    assert stacks(script, starting_stacks=[500, 500, 8]) == (495, 513, 0)


def test_heads_up_lists_of_blinds_and_antes_are_reversed():
    script = "d dh p1 ??????????, d dh p2 ??????????, p2 cbr 30, p1 f"
    fields = {"antes": [0, 3], "blinds_or_straddles": [5, 10], "starting_stacks": [500, 500]}
    assert stacks(script, **fields) == (487, 513)
    ours = written(deal([500, 500], replace(LIMIT, ante=3, big_blind_ante=True)))
    assert {name: ours[name] for name in fields} == fields


def test_a_posted_blind_is_negative_and_a_straddle_is_not():
    assert stacks(f"{DEAL}, p3 cc, p1 f, p2 f", blinds_or_straddles=[5, 10, -10]) == (495, 490, 515)
    assert stacks(f"{DEAL}, p1 f, p2 f", blinds_or_straddles=[5, 10, 20]) == (495, 490, 515)
    ours = written(deal([500] * 4, dead_small_blind=True, posting=[2]))
    assert ours["blinds_or_straddles"] == [10, 0, -10, 0]


@pytest.mark.parametrize(("trimmed", "won"), [(True, 3), (False, 9)])
def test_a_file_says_whether_a_short_ante_wins_the_others_whole(trimmed, won):
    script = f"{DEAL.replace('3sKc', '3s2c')}, p3 cc, p2 cc, p1 sd, p2 sd, p3 sd, p2 cc, p3 cc"
    fields = {"antes": 4, "ante_trimming_status": trimmed, "starting_stacks": [1, 500, 500]}
    assert stacks(script, **fields)[0] == won


def test_house_rules_are_written_and_enforced_and_no_field_means_no_cap():
    house = HouseRules(4, uncapped_heads_up=True, no_limp=True, max_draw=3)
    hand = random_hand(random.Random(1), deal([500] * 3, replace(LIMIT, house=house)).setup)
    fields = {name: value for name, value in written(hand).items() if name.startswith("_")}
    assert fields == {"_max_raises": 4, "_uncapped_heads_up": 1, "_no_limp": 1, "_max_draw": 3}
    assert replay_phh(tomli_w.dumps(written(hand))).record.setup.rules.house == house
    war = f"{DEAL}, p3 cbr 20, p1 cbr 30, p2 cbr 40, p3 cbr 50, p1 f, p2 f"
    limit = {"variant": "F2L3D", "small_bet": 10, "big_bet": 20}
    assert stacks(war, **limit) == (470, 460, 570)
    with pytest.raises(IllegalMove, match='"p3 cbr 50": The betting is capped'):
        stacks(war, **limit, _max_raises=3)


def test_a_variant_is_a_letter_for_the_betting_and_a_code_for_the_game():
    codes = [written(deal([500] * 2, Rules(*structure)))["variant"] for structure in STRUCTURES]
    games = ("2L3D", "2L2D", "2L1D", "BD", "B", "AL3D", "BA", "H1D")
    assert codes == [f"{b}{game}" for game in games for b in "FPN"]


def test_names_and_extra_fields_are_written_as_data():
    names = ['"]\nvariant = "NT', "田中 \\ '''"]
    record = Record.of(check_down(deal([500] * 2, Rules(betting=Betting.POT_LIMIT))))
    extra = {"_night": {"id": 1}, "hand": 7, "time": datetime.time(20, 5), "seats": [2, 5]}
    fields = tomllib.loads(write_phh(record, names, **extra, event=None))
    assert (fields["players"], fields["variant"]) == (names, "P2L3D")
    assert extra.items() <= fields.items() and "event" not in fields


def test_fields_may_be_written_loosely():
    loose = {"variant": " n2l1d ", "antes": 0, "blinds_or_straddles": [5.0, 10], "min_bet": 10.0}
    assert stacks(**loose, finishing_stacks=[509.5, 490, 500], _other={"a": 1}) == P1_WINS


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "it is empty"),
        ("name = 1", "no variant field"),
        ("PokerRoom hand #1", "not a PHH file"),
        ("Table 'Aida' 6-max\nSeat 1: Ann ($25 in chips)", "poker site's own history"),
        ("Dear Bob, what a hand!", "writes examples"),
        (history(blinds_or_straddles=[0.1, 0.25, 0]), "Multiply every amount"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a." * 400_000 + "a = 1", "nested too deeply"),
        ("a = " + "1" * 5000, "too long"),
        ('[1]\nvariant = "F2L3D"', "collection of hands"),
        (history(variant="NT"), 'variant "NT" is not one of our games'),
        (history(min_bet=None), "min_bet field is missing"),
        (history(min_bet=0), "nothing below 1"),
        (history(starting_stacks=[500] * 8), "2 to 7 players"),
        (history(starting_stacks=[500, 0, 500]), "nothing below 1"),
        (history(starting_stacks=[500, float("inf"), 500]), "whole numbers"),
        (history(starting_stacks=[500, True, 500]), "whole numbers"),
        (history(blinds_or_straddles=[0.5, 1, 0]), "whole numbers"),
        (history(blinds_or_straddles=[5, 10, -20]), "larger than the big blind"),
        (history(antes=[0] * 4), "4 amounts for 3 players"),
        (history(players=["a"]), "1 names for 3 players"),
        (history(actions=[1]), "must be text"),
        (history(actions="p1 f"), "must be a list"),
        (history(_no_limp="yes"), "true or false"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_one_clear_line(text, why):
    with pytest.raises(Malformed, match=re.escape(why)) as refusal:
        replay_phh(text)
    assert str(refusal.value).isprintable()


def replays_or_is_refused_in_a_line(text):
    try:
        replayed = replay_phh(text)
    except UserError as refusal:
        assert str(refusal).isprintable() and len(str(refusal)) < 400
    else:
        assert sum(replayed.record.result.stacks) == sum(replayed.record.setup.stacks)
        assert all(transcript(replayed.record, replayed.players))


VALUES = st.integers(-20, 20) | st.integers() | st.floats() | st.booleans() | st.text() | st.dates()
NAMES = [*FIELDS, "actions", "players", "finishing_stacks", "ante_trimming_status", "_max_draw"]


@given(st.sampled_from(NAMES), VALUES | st.lists(VALUES, max_size=4) | st.none())
def test_any_value_in_any_field_replays_or_is_refused_in_a_line(name, value):
    replays_or_is_refused_in_a_line(history(**{name: value}))


@given(st.text() | st.text("pdhsmcbrf12 ?#-Kc\n"))
def test_any_text_as_a_file_or_an_action_is_refused_in_a_line(text):
    replays_or_is_refused_in_a_line(text)
    replays_or_is_refused_in_a_line(history(actions=[*DEAL.split(", "), text]))


def damaged_history(rng):
    setup = random_setup(rng, *rng.choice(STRUCTURES))
    record = Record.of(random_hand(rng, setup, free_folds=True))
    record = rng.choice([record, record.seen_by(0)])
    fields = tomllib.loads(write_phh(record, "abcdefg"[: len(setup.stacks)]))
    actions, numbers = fields["actions"], fields[rng.choice(["antes", "blinds_or_straddles"])]
    here, there = rng.randrange(len(actions)), rng.randrange(len(actions))
    match rng.randrange(6):
        case 0:
            del actions[here]
        case 1:
            actions.insert(here, actions[there])
        case 2:
            actions[here - 1], actions[here] = actions[here], actions[here - 1]
        case 3:
            actions[here] = actions[here][:-2] + rng.choice(["", "??", "7c", " -"])
        case 4:
            actions[-1] = actions[-1][:5]
        case 5:
            numbers[rng.randrange(len(numbers))] = rng.choice([0, 0, 7, -3, 1000])
    return tomli_w.dumps(fields)


def test_damaged_histories_replay_or_are_refused_in_a_line():
    rng = random.Random(6)
    for _ in range(300):
        replays_or_is_refused_in_a_line(damaged_history(rng))
