"""Places, late entry, the level clock, and tournaments that go nowhere."""

from dataclasses import replace

import pytest

from bot.club import powers
from bot.club.core.errors import Refusal
from bot.club.core.outages import CHECK_SECONDS
from bot.club.players.forgetting import forget
from bot.club.standings.sessions import session_nets
from bot.club.tables import seating
from bot.club.tables.state import Table
from bot.club.tournaments import lifecycle
from bot.club.tournaments.lifecycle import DESERTED_WAITS, HOUR, LOBBY_WAITS
from bot.club.tournaments.prizes import placings
from bot.club.tournaments.state import Ending, Stage, Tournament
from bot.store.standings import sessions, tallies
from tests.club.tournaments.field import (
    BEST,
    GOOD,
    STILL,
    WALLET,
    WORST,
    check_play,
    check_result,
    lineup,
)
from tests.support.books import holdings
from tests.support.club_play import answer_roll_calls

BAD = "QcQdQhJcJd"


async def assert_refunded(field, why):
    ended = await field.ended()
    assert (ended.stage, ended.ending) == (Stage.CANCELLED, why)
    assert set((await holdings(field.club)).values()) == {(WALLET, 0)}
    assert not field.club.tables
    assert not await session_nets(field.club.database.reader, ended.event)


async def sit_out(field, players):
    async with field.club.change() as change:
        for player in players:
            seating.sit_out(change.draft(Table, field.now.entry_of(player).table), player)


async def set_paused(field, paused):
    power = powers.pause_tournament if paused else powers.resume_tournament
    async with field.editing() as (change, draft):
        await power(change, powers.Asker(draft.host), draft)


async def test_of_those_out_in_one_hand_the_larger_stack_places_higher_and_equals_share(field):
    await field.open(4, buy_in=100, stack=1_000)
    winner, short, one, other = lineup(field.tables[0])
    await field.set_stacks({winner: 1_600, short: 600, one: 900, other: 900})
    await field.showdown(field.tables[0].id, BEST, GOOD, WORST, BAD)
    ended = await field.ended()
    assert set(placings(ended)) == {(winner, 1, 260), (one, 2, 70), (other, 2, 70), (short, 4, 0)}
    await check_result(field.club, ended)
    nets = await session_nets(field.club.database.reader, ended.event)
    assert nets == {winner: 160, one: -30, other: -30, short: -100}


async def test_at_different_tables_whoever_goes_out_later_places_higher(field):
    await field.open(10)
    first, second = field.tables
    _, sooner, *_ = await field.showdown(first.id, BEST, WORST)
    _, later, *_ = await field.showdown(second.id, BEST, WORST)
    assert [(p.player, p.finish) for p in placings(field.now)[-2:]] == [(later, 9), (sooner, 10)]


async def test_the_cap_comes_off_heads_up_only_for_the_last_two_in_the_tournament(field):
    await field.open(4, table={"seats": 2, "uncapped_heads_up": True})
    first, second = field.tables
    await field.showdown(first.id, BEST, WORST)
    assert not any(table.rules.house.uncapped_heads_up for table in field.tables)
    assert field.tables[0].held.explanation == "Waiting for a hand to end at another table."
    await field.showdown(second.id, BEST, WORST)
    (final,) = field.tables
    assert final.rules.house.uncapped_heads_up
    assert not final.held


async def test_a_late_entry_gets_a_full_stack_and_a_new_table_if_need_be(field):
    await field.open(6)
    await field.deal(field.tables[0].id)
    await field.enter()
    await field.give_tables()
    assert [len(table.seats) for table in field.tables] == [6, 1]
    await field.play(field.tables[0].id, lambda hand: hand.legal().check_or_call)
    assert [len(table.seats) for table in field.tables] == [4, 3]
    assert field.now.pool == 3_500
    check_play(field.club, field.now)


async def test_registration_closes_with_its_last_level(field):
    await field.open(2, table=STILL, minutes=1, late_levels=2)
    await field.wait(119)
    await field.enter()
    await field.wait(1)
    with pytest.raises(Refusal, match="Registration has closed"):
        await field.enter()


async def test_registration_closes_once_someone_is_out_with_a_prize(field):
    await field.open(4)
    await field.showdown(field.tables[0].id, BEST, WORST)
    await field.enter(3)
    await field.showdown(field.tables[0].id, BEST, GOOD, WORST, BAD)
    while len(field.now.remaining) > 2:
        await field.showdown(field.tables[0].id, BEST, WORST)
    with pytest.raises(Refusal, match="Registration has closed"):
        await field.enter()


async def test_the_level_clock_stops_while_paused_disconnected_or_down(field):
    await field.open(2, table=STILL, minutes=2)
    await field.wait(20)
    await set_paused(field, True)
    await field.wait(HOUR)
    await set_paused(field, False)
    await field.wait(20)
    field.club.set_connected(False)
    await field.wait(HOUR)
    field.club.set_connected(True)
    await answer_roll_calls(field.club)
    await field.wait(2 * CHECK_SECONDS + 7)
    await field.restart(down_for=HOUR)
    await answer_roll_calls(field.club)
    assert field.now.played == 70, "a kill loses only the time since the last tick"
    await field.wait(49)
    assert (field.now.level, field.tables[0].rules.big_blind) == (1, 20)
    await field.wait(1)
    assert (field.now.level, field.tables[0].rules.big_blind) == (2, 30)


async def test_a_hand_keeps_its_stakes_when_the_level_rises(field):
    await field.open(2, table=STILL, minutes=1)
    await field.deal(field.tables[0].id)
    await field.wait(60)
    assert (field.now.level, field.tables[0].rules.big_blind) == (2, 20)
    await field.play(field.tables[0].id, lambda hand: hand.legal().check_or_call)
    assert field.tables[0].rules.big_blind == 30


async def test_absent_players_are_blinded_off_to_the_end(field):
    await field.open(3, table={"seats": 2, "pause": 0}, minutes=1, stack=100)
    pair = next(table for table in field.tables if len(table.seats) == 2)
    await sit_out(field, [seat.player for seat in pair.seats])
    await field.wait(59)
    assert field.club.tables[pair.id].hands_dealt == 2, "the absent alone play slowly"
    await field.wait(600)
    assert len(field.now.remaining) == 2
    check_play(field.club, field.now)


async def test_play_waits_while_everyone_is_away_and_goes_on_when_one_is_back(field):
    await field.open(3)
    await sit_out(field, field.players)
    await field.wait(HOUR)
    assert (field.now.played, field.tables[0].hands_dealt) == (0, 0)
    async with field.club.change() as change:
        seating.come_back(change.draft(Table, field.tables[0].id), field.players[0])
    await field.wait(3)
    assert (field.now.played, field.tables[0].hands_dealt) == (3, 1)


async def test_a_deserted_tournament_is_settled_by_chips_but_not_for_our_own_outage(field):
    await field.open(4)
    leader, *_ = await field.showdown(field.tables[0].id, BEST, WORST)
    await sit_out(field, [entry.player for entry in field.now.remaining])
    await field.restart(down_for=2 * DESERTED_WAITS)
    await field.wait(DESERTED_WAITS - 1)
    assert field.now.deserted
    await field.wait(1)
    ended = await field.ended()
    assert [p.finish for p in placings(ended)] == [1, 2, 2, 4]
    assert placings(ended)[0].player == leader
    await check_result(field.club, ended)


async def test_a_tournament_deserted_with_nobody_out_is_refunded(field):
    await field.open(3)
    await sit_out(field, field.players)
    await field.wait(DESERTED_WAITS)
    await assert_refunded(field, Ending.LEFT_UNFINISHED)


async def test_three_of_four_who_go_out_together_with_equal_stacks_score_one_point_each(field):
    await field.open(4, table={"counts": True})
    winner, *others = await field.showdown(field.tables[0].id, BEST, GOOD, WORST, BAD)
    sql = field.club.database.reader
    session = await sessions.find(sql, (await field.ended()).event)
    scored = await tallies.by_player(sql, tallies.of_session(session.id), tallies.TOURNAMENT)
    assert {p: tally.points for p, tally in scored.items()} == {winner: 6} | dict.fromkeys(
        others, 1
    )


async def test_a_lobby_that_nobody_starts_is_refunded(field):
    await field.open(3, start=False)
    await field.restart(down_for=LOBBY_WAITS)
    await field.wait(LOBBY_WAITS - 1)
    assert field.now.stage is Stage.LOBBY
    await field.wait(1)
    await assert_refunded(field, Ending.NEVER_STARTED)


async def test_a_timed_lobby_starts_as_soon_after_its_time_as_two_have_joined(field):
    await field.open(1, starts_at=field.club.clock.now() + 60, start=False)
    await field.wait(120)
    assert field.now.stage is Stage.LOBBY
    await field.enter()
    assert field.now.stage is Stage.RUNNING


async def test_cancelling_in_mid_hand_refunds_also_those_who_are_out_and_tells_once(field):
    heard = []

    class Hearing(lifecycle.TournamentHooks):
        async def tournament_ended(self, change, tournament):
            heard.append(tournament.stage)

    field.club.hooks.append(Hearing())
    await field.open(9)
    await field.showdown(field.tables[0].id, BEST, WORST)
    await field.deal(field.tables[1].id)
    async with field.club.change() as change:
        await lifecycle.cancel(change, change.draft(Tournament, field.id), Ending.HOST)
    await assert_refunded(field, Ending.HOST)
    assert heard == [Stage.CANCELLED]


async def bar(field, player):
    async with field.club.change() as change:
        await change.save_player(replace(await change.player(player), barred=True))


async def test_a_barred_player_is_refunded_at_the_start_and_after_it_is_blinded_off(field):
    await field.open(4, starts_at=field.club.clock.now() + 60, start=False)
    before, after, *_ = field.players
    await bar(field, before)
    await field.wait(60)
    await field.give_tables()
    await bar(field, after)
    await field.deal(field.tables[0].id)
    assert (await holdings(field.club))["P1"] == (WALLET, 0)
    assert field.tables[0].seated(after).sitting_out


async def test_nobody_is_forgotten_while_entered_even_for_free(field):
    await field.open(1, buy_in=0, start=False)
    with pytest.raises(Refusal, match="tournament"):
        await forget(field.club, user=1, confirmed_as=field.players[0])


async def test_players_of_a_damaged_table_are_reseated_with_their_chips(field):
    await field.open(9)
    damaged = field.tables[0].id
    await field.showdown(damaged, BEST, WORST)
    await field.deal(damaged)
    stacks = {entry.player: entry.stack for entry in field.now.remaining}
    await field.restart(meanwhile=("UPDATE tables SET state = '{' WHERE id = ?", damaged))
    await field.give_tables()
    assert damaged not in field.now.tables
    assert {seat.player: seat.stack for table in field.tables for seat in table.seats} == stacks
    check_play(field.club, field.now)


async def test_a_damaged_tournament_is_refunded_from_the_ledger(field):
    await field.open(9)
    await field.showdown(field.tables[0].id, BEST, WORST)
    await field.restart(meanwhile=("UPDATE tournaments SET state = '[]'",))
    await assert_refunded(field, Ending.DAMAGED)
