"""Levels that go by hands, and the hourly break."""

from itertools import pairwise, product
from random import Random
from types import SimpleNamespace

import pytest

from bot.club import powers
from bot.club.tables import dealing
from bot.club.tables.state import Seat, Table
from bot.club.tournaments import length, pauses, structure
from bot.club.tournaments.levels import options_at
from bot.club.tournaments.state import Entry, Question, Tournament
from bot.club.tournaments.terms import Speed
from bot.poker.games import GAMES
from bot.poker.moves import FOLD
from tests.benchmarks import tournaments as benchmark
from tests.club.tournaments.field import STILL, terms_of


async def fold_a_hand(field, table, seconds=0):
    await field.deal(table.id)
    async with field.editing() as (_, draft):
        draft.played += seconds
    await field.play(table.id, lambda hand: FOLD)


async def levels_at(field, hand_seconds, count):
    """The hands and the big blind of each of the first levels."""
    await field.open(4, game="triple-draw", table=STILL, stack=100_000, break_minutes=0)
    levels = []
    while (level := field.now.level) <= count:
        hands, big_blind = (
            structure.hands_left(field.club, field.now),
            field.tables[0].rules.big_blind,
        )
        for _ in range(hands):
            assert field.now.level == level
            await fold_a_hand(field, field.tables[0], hand_seconds)
        levels.append((hands, big_blind))
    return levels


async def test_a_slow_table_skips_steps_and_then_gets_less_than_an_orbit(field):
    levels = await levels_at(field, 400, 4)
    assert levels[1:] == [(2, 60), (2, 100), (2, 200)]


def stakes_of(tournament):
    options = options_at(tournament.terms, tournament.step)
    return [options.rules(variant).big_blind for variant in options.variants]


def random_tournament(rng):
    game, table = rng.choice([(key, {}) for key in GAMES] + [("rotation", {"games": "all"})] * 4)
    length = rng.choice([{"length": rng.randint(30, 480)}, {"minutes": rng.randint(1, 20)}, {}])
    stack = rng.choice([None, None, 100, rng.randint(100, 1_000_000)])
    terms = terms_of(game, table, speed=rng.choice(list(Speed)), stack=stack, **length)
    entries = [Entry(player, 0) for player in range(rng.randint(2, 36))]
    return Tournament(1, 1, 1, 1, terms, 0, entries=entries, hands_in_level={1: 0})


async def test_stakes_never_more_than_double_or_outgrow_the_chips_in_play():
    rng = Random(1)
    for _ in range(80):
        tournament, hand_seconds = random_tournament(rng), rng.choice([1, 30, 120, 400, 3_000])
        table = Table(1, 1, 1, 1, tournament.terms.table, event=tournament.event)
        table.seats = [Seat(number, number, 1) for number in range(rng.randint(2, 6))]
        tournament.tables = {table.id: table.channel}
        change = SimpleNamespace(all=lambda _, table=table: [table], announce=ignore)
        structure.plan_first_level(tournament)
        for level in range(1, 40):
            before = stakes_of(tournament)
            if rng.random() < 0.1:
                tournament.entries += [Entry(0, 0)] * rng.randint(1, 9)
            hands = tournament.hands_in_level[table.id] = structure.hands_left(change, tournament)
            tournament.played += hands * hand_seconds if hands else 60 * tournament.terms.minutes
            await structure.raise_level_if_due(change, tournament)
            after = stakes_of(tournament)
            assert tournament.level == level + 1 and 2 * max(after) <= tournament.chips
            assert all(old <= new <= 2 * old for old, new in zip(before, after, strict=True))
            assert after != before or 4 * max(after) > tournament.chips


async def ignore(*_):
    pass


def test_the_presets_can_be_met_by_a_usual_field():
    for speed, game, field in product(Speed, GAMES, range(3, 19)):
        entries = [Entry(player, 0) for player in range(field)]
        tournament = Tournament(1, 1, 1, 1, terms_of(game, speed=speed), 0, entries=entries)
        assert length.likely_minutes_if_not_as_chosen(tournament) is None, (speed, game, field)


async def test_a_quick_table_gets_more_hands_and_takes_every_step(field):
    levels = await levels_at(field, 40, 3)
    assert levels[-1][0] > 8
    assert all(a < b <= 2 * a for (_, a), (_, b) in pairwise(levels))


async def test_a_level_waits_for_every_table_and_a_hand_in_play_does_not_count_in_the_next(field):
    await field.open(6, game="triple-draw", table=STILL | {"seats": 3}, length=30)
    quick, slow = field.tables
    hands = structure.hands_left(field.club, field.now)
    for _ in range(hands + 1):
        await fold_a_hand(field, quick)
    await field.deal(quick.id)
    await field.restart()
    for _ in range(hands):
        assert field.now.level == 1
        await fold_a_hand(field, slow)
    await field.play(quick.id, lambda hand: FOLD)
    assert (field.now.level, field.now.hands_in_level) == (2, {quick.id: 0, slow.id: 0})


async def test_a_simulated_tournament_ends_near_its_length(tmp_path):
    case = benchmark.Case(6, "triple-draw", "easy", "usual", seed=1)
    played = await benchmark.play(case, 60, tmp_path / "club.db")
    assert played.share == pytest.approx(1, abs=benchmark.TOLERANCE)


async def test_the_break_waits_for_the_hands_survives_a_restart_and_ends_by_itself(field):
    await field.open(4, table=STILL | {"seats": 2})
    first, second = field.tables
    await field.deal(second.id)
    await fold_a_hand(field, first, pauses.BREAK_EVERY_SECONDS)
    assert not field.now.paused and not dealing.is_due(field.tables[0])
    await field.play(second.id, lambda hand: FOLD)
    await field.restart(down_for=60)
    async with field.editing() as (change, draft):
        await powers.resume_tournament(change, powers.Asker(draft.host), draft)
    assert field.now.vote.question is Question.RESUME, "the host alone cannot cut it short"
    await field.wait(5 * 60 - 1)
    assert not any(map(dealing.is_due, field.tables))
    await field.wait(1)
    assert all(map(dealing.is_due, field.tables))
    assert pauses.seconds_until_break(field.now) is None, "two hours have one break"
