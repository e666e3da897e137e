"""The soak's check of kills and bonuses passes real hands, and names each that is wrong."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

from bot.poker.games import HouseRules, Rules
from bot.poker.record import Record
from tests.poker.play import check_down, deal, play
from tests.soak.kill_and_bonus import kill_and_bonus_problems

RULES = Rules(house=HouseRules(kill=True, wheel_bonus=True))


def won_with_a_wheel(moves, **seating):
    return Record.of(check_down(play(deal([500] * 3, RULES, **seating), moves)))


def problems(*records, tournament_tables=()):
    hands = [
        SimpleNamespace(id=number, table=1, players=(1, 2, 3), record=record)
        for number, record in enumerate(records, 1)
    ]
    stored = SimpleNamespace(finished=hands, tournament_tables=tournament_tables)
    return " ".join(kill_and_bonus_problems(stored, Counter()))


def test_a_kill_must_be_earned_and_have_doubled_bets():
    win, kill = won_with_a_wheel("20"), won_with_a_wheel("call check call pat pat pat 20", killer=0)
    assert not problems(win, win, kill)
    assert "had not earned it" in problems(win, kill)
    assert "wrong size" in problems(replace(kill, setup=replace(kill.setup, killer=None)))
    assert "of a tournament" in problems(win, tournament_tables={1})


def test_a_wheel_must_be_paid_and_shown():
    record = won_with_a_wheel("fold 20 fold")
    unpaid = replace(record.result, stacks=record.result.stacks_before_bonus)
    assert not problems(record)
    assert "wrong wheel bonus" in problems(replace(record, result=unpaid))
    assert "not shown" in problems(replace(record, result=replace(record.result, wheels=())))
