"""Kill pots and the wheel bonus, with blinds of 5 and 10."""

import random
from collections import Counter
from dataclasses import replace

import pokerkit
import pytest

from bot.errors import Malformed
from bot.poker.cards import DECK, parse_cards
from bot.poker.deck import Deck
from bot.poker.games import GAMES, Betting, HouseRules, Rules
from bot.poker.hand import Hand
from bot.poker.kills import Run, run_after
from bot.poker.phh import write_phh
from bot.poker.phh.reader import replay_phh
from bot.poker.record import Record
from bot.poker.setup import seat_players
from bot.poker.transcript import transcript
from tests.poker.play import LADDER, check_down, deal, play, raises, random_move, random_setup

KILL = Rules(house=HouseRules(kill=True))
BONUS = Rules(house=HouseRules(wheel_bonus=True))
TIED = (LADDER[0], "7d5c4s3h2d", "KcQd9h8s6d")
# Two of each, with no card twice.
WHEELS = {
    "2-7": TIED[:2],
    "A-5": ("5c4c3c2cAc", "5d4h3s2dAd"),
    "ace-low badugi": ("4c3d2hAs", "4d3h2sAc"),
    "high": ("AcKcQcJcTc", "AdKdQdJdTd"),
}


def finished(moves, rules=KILL, stacks=(500, 500, 500), hands=LADDER, **seating):
    return Record.of(check_down(play(deal(stacks, rules, hands, **seating), moves)))


@pytest.mark.parametrize(
    ("killer", "blinds"), [(0, [20, 10, 0, 0]), (1, [5, 20, 0, 0]), (3, [5, 10, 0, 20])]
)
def test_the_kill_blind_takes_the_place_of_any_other_and_of_the_third_blind(killer, blinds):
    rules = Rules(house=HouseRules(kill=True, third_blind=True))
    hand = deal([500] * 4, rules, killer=killer, posting=[killer])
    assert (hand.bets, hand.actor, hand.legal().call) == (blinds, 2, 20)


def test_the_killer_acts_in_turn_and_not_again_unless_raised():
    hand = deal([500] * 4, KILL, killer=2)
    assert (hand.actor, hand.legal().call, raises(hand)) == (2, 0, (40, 40))
    assert play(hand, "check call call call").drawing and hand.pot == 80


def test_every_bet_doubles_and_the_kill_blind_is_the_first_toward_the_cap():
    hand = play(deal([900] * 3, KILL, killer=1), "40 60 80")
    assert raises(hand) is None
    assert [raises(check_down(hand, until=n))[0] for n in (1, 2, 3)] == [20, 40, 40]
    assert hand.setup.rules.big_blind == 10


def test_a_short_killer_is_all_in_and_it_still_costs_the_whole_blind():
    hand = deal([500, 500, 500, 7], KILL, killer=3)
    assert (hand.bets[3], hand.stacks[3], hand.legal().call, raises(hand)) == (7, 0, 20, (40, 40))


@pytest.mark.parametrize(
    ("moves", "kills"),
    [
        ("call call check", False),
        ("fold 20 fold", False),
        ("fold call check pat pat 10 fold", False),
        ("fold 20 call", True),
        ("20 30 fold fold", True),
        ("fold call check pat pat 10 call", True),
    ],
)
def test_a_second_win_kills_only_with_a_bet_called_beyond_the_blinds(moves, kills):
    record = finished(moves)
    assert run_after(record, None) == run_after(record, Run(1, True)) == Run(0, False)
    assert run_after(record, Run(0, False)) == Run(0, kills)


def test_a_killer_who_wins_kills_again_however_small_the_pot():
    assert run_after(finished("fold check fold", killer=0), Run(0, True)) == Run(0, True)


def test_a_shared_hand_leaves_a_winners_run_as_it_is_and_ends_a_losers():
    shared = finished("20 call call", hands=TIED)
    for run in None, Run(0, False), Run(1, True):
        assert run_after(shared, run) == run
    assert run_after(shared, Run(2, True)) is None
    with_side_pot = finished("20 call call", stacks=(15, 500, 500))
    assert run_after(with_side_pot, Run(0, False)) == Run(0, False)


def test_in_a_split_game_one_scoop_of_five_big_bets_kills():
    rules, hands = replace(KILL, game_key="badeucy"), (LADDER[0], *LADDER[4:])
    small = finished("20 30 call call", rules, hands=hands)
    large = finished("fold 20 30 40 call pat pat 10 call", rules, hands=hands)
    assert (small.pot, run_after(small, None)) == (90, None)
    assert (large.pot, run_after(large, None)) == (100, Run(0, True))


def test_an_unopposed_wheel_is_shown_and_paid_by_all_as_far_as_their_chips_go():
    record = finished("fold 20 fold", BONUS, stacks=(500, 500, 7)).seen_by(None)
    assert [record.net(player) for player in range(3)] == [37, -30, -7]
    assert (record.pot, record.shown) == (20, {0: parse_cards(LADDER[0])})
    assert not record.result.showdown and not record.volunteered


def test_tied_wheels_share_one_bonus_and_a_folded_wheel_gets_none():
    tied = finished("fold", BONUS, stacks=(500, 500, 15), hands=TIED)
    assert tied.result.bonus == (8, 7, -15)
    folded = finished("fold fold", BONUS)
    assert (folded.result.stacks, folded.shown) == ((495, 505, 500), {})


def test_a_history_has_the_doubled_bets_and_leaves_the_bonus_out_of_its_stacks():
    rules = Rules(house=HouseRules(kill=True, wheel_bonus=True))
    text = write_phh(finished("check 40 fold fold", rules, killer=2).seen_by(None), "abc")
    for line in (
        *("blinds_or_straddles = [5, 10, -20]", "small_bet = 20", "big_bet = 40", "_kill = 3"),
        "finishing_stacks = [530, 490, 480]",
    ):
        assert f"\n{line}\n" in text
    told = list(transcript(replay_phh(text).record, "abc"))
    assert told[0] == "Limit Triple Draw, 20/40, a kill pot by c"
    assert sum("shows" in line for line in told) == 1
    assert told[-3:] == ["  a collects 40", "  b pays 20", "  c pays 20"]
    for wrong, cause in ("_kill = 1", "must post 20"), ("_kill = 4", "nothing above 3"):
        with pytest.raises(Malformed, match=cause):
            replay_phh(text.replace("_kill = 3", wrong))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("count", "killer"), [(n, k) for n in (2, 3, 4) for k in range(n)])
def test_pokerkit_loads_a_kill_pot_whoever_kills(count, killer):
    record = finished("40", stacks=(500,) * count, killer=killer)
    state = list(pokerkit.HandHistory.loads(write_phh(record, "abcd"[:count])))[-1]
    assert (state.status, tuple(state.stacks)) == (False, record.result.stacks)


def _hand_with_wheels(rng, key):
    house = HouseRules(
        3, *(rng.random() < 0.3 for _ in range(2)), 5, rng.random() < 0.3, True, True
    )
    usual = random_setup(rng, key, rng.choice([Betting.LIMIT] * 3 + list(Betting)), house)
    rules, count = usual.rules, len(usual.stacks)
    killer = rng.randrange(count) if rules.has_kill and rng.random() < 0.8 else None
    posting = [player for player in range(count) if rng.random() < 0.1]
    setup = seat_players(rules, usual.stacks, count > 2 and rng.random() < 0.2, posting, killer)
    dealt = [parse_cards(each) for each in WHEELS[rules.game.main_ranking][: rng.randint(1, 2)]]
    stub = [card for card in rng.sample(DECK, 52) if all(card not in cards for cards in dealt)]
    while len(dealt) < count:
        dealt.append(tuple(stub.pop() for _ in range(rules.game.hand_size)))
    hand, wheels = Hand.start(setup, rng.sample(dealt, count), Deck(stub)), dealt[:2]
    while not hand.is_over:
        keeps = hand.drawing and hand.cards[hand.actor] in wheels
        play(hand, "pat") if keeps else hand.play(random_move(hand, rng), rng.sample)
    return hand


@pytest.mark.parametrize("key", GAMES)
def test_chips_are_conserved_and_histories_replay_with_both_rules_and_ragged_stacks(key):
    rng, seen = random.Random(key), Counter()
    for _ in range(120):
        record = Record.of(_hand_with_wheels(rng, key))
        setup, result = record.setup, record.result
        assert sum(result.stacks) == sum(setup.stacks) and min(result.stacks) >= 0
        assert sum(result.stacks_before_bonus) == sum(setup.stacks)
        for player in set(range(len(setup.stacks))) - set(dict(result.wheels)):
            owed = min(2 * setup.rules.big_blind, result.stacks_before_bonus[player])
            assert -result.bonus_of(player) == (owed if result.wheels else 0)
        replayed = replay_phh(write_phh(record.seen_by(None), "abcdefg"[: len(setup.stacks)]))
        assert replayed.recorded_stacks == list(result.stacks_before_bonus)
        again = replayed.record
        assert (again.log, again.result.stacks, again.shown) == (
            record.log,
            result.stacks,
            record.shown,
        )
        if setup.killer is not None:
            assert again.setup.rules.big_blind == setup.rules.big_blind
        seen.update(kills=setup.killer is not None, bonuses=bool(result.wheels))
    assert seen["kills"] > 40
    assert seen["bonuses"] > 20 if GAMES[key].main_ranking.low_wins else not seen["bonuses"]
