"""Time in which people could not play never counts against them, whatever its cause."""

import pytest

from bot.club.tables.roll_calls import LONGEST_SECONDS, SECONDS_AFTER_MOST_ARE_BACK
from bot.club.tournaments.lifecycle import DESERTED_WAITS
from bot.demo.errors import json_response
from bot.store import database
from tests.support.discord_room import labels, said
from tests.support.loopback.in_process import open_loopback_room
from tests.support.outages import CAUSES, stopped

MINUTE, HOUR = 60, 60 * 60
CALLED = "I am back after an outage"


@pytest.fixture(params=CAUSES)
def outage(request, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    return request.param


def calls(channel):
    return [message for message in channel.history() if CALLED in message.content]


def moves(room):
    return len(room.table().deal.marks)


async def start_tournament(room, *names, **options):
    members = [room.member(name) for name in names]
    await members[0].open("tournament open", **options)
    for member in members:
        await member.click("Join", channel=room.channel)
    await members[0].click("Start", channel=room.channel)
    await room.wait(5)
    assert room.table().deal
    return members


async def test_after_a_long_outage_a_hand_waits_until_all_its_players_are_back(outage, room):
    ann, bob, cat = await room.seat("Ann", "Bob", "Cat")
    await outage(room, 8 * HOUR)
    (call,) = calls(room.channel)
    assert all(f"<@{member.id}>" in call.content for member in (ann, bob, cat))

    await ann.click("Raise")
    await room.wait(45 * MINUTE)
    assert moves(room) == 1 and not room.table().closing
    assert "Waiting for Bob, Cat." in bob.dms()[-1].content
    assert bob.dms()[-1].content.startswith("**Your turn: 15 to call**\n")

    assert "waits for the others" in said(await cat.click("I'm here", call))
    await bob.click("I'm here")
    # A reply would push the hand up, and bring Fold under the thumb.
    (hand,) = bob.dms()
    assert "Fold" in labels(hand) and "I'm here" not in labels(hand)
    await room.wait(room.table().options.clock - 1)
    assert moves(room) == 1
    await room.wait(32)
    assert moves(room) == 2


async def test_a_short_outage_only_starts_the_turn_afresh(outage, room):
    await room.seat("Ann", "Bob", clock=60)
    await room.wait(10)
    await outage(room, MINUTE)
    assert not calls(room.channel) and not room.table().roll_call
    assert room.club.clocks.seconds_left(room.table().id) > 40
    assert not room.table().seats[0].on_time_bank


async def test_slow_changes_are_not_taken_for_an_outage(room):
    await room.seat("Ann", "Bob")
    causes = []
    room.club.outages.on_cause.add(causes.append)
    for _ in range(10):
        async with room.club.change():
            room.clock.freeze(6)
    assert causes == []


async def test_a_sleep_during_a_change_is_an_outage(room):
    await room.seat("Ann", "Bob")
    async with room.club.change():
        room.clock.freeze(8 * HOUR)
    await room.wait(0)
    assert calls(room.channel)


async def test_play_goes_on_ten_minutes_after_more_than_half_are_back(room):
    ann, bob, cat, dan = await room.seat("Ann", "Bob", "Cat", "Dan")
    await stopped(room, HOUR)
    for member in ann, bob:
        await member.click("I'm here")
    await room.wait(2 * SECONDS_AFTER_MOST_ARE_BACK)
    await cat.slash("leaderboard")
    await room.wait(SECONDS_AFTER_MOST_ARE_BACK - 1)
    assert room.table().roll_call.awaited == (dan.player,)
    await room.wait(2 + room.table().options.clock)
    assert not room.table().roll_call and moves(room) == 1


async def test_play_goes_on_after_a_day_in_which_the_bot_was_up(room, monkeypatch):
    monkeypatch.setattr("bot.club.core.outages.CHECK_SECONDS", HOUR)
    await room.seat("Ann", "Bob")
    await stopped(room, HOUR)
    await room.wait(LONGEST_SECONDS - 2 * HOUR)
    await stopped(room, 5 * HOUR)
    await room.wait(HOUR)
    assert room.table().roll_call and len(calls(room.channel)) == 1
    await room.wait(HOUR + 1)
    assert not room.table().roll_call


async def test_a_ring_table_between_hands_sits_people_out(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Cat")
    await room.act("Fold", "Fold")
    await stopped(room, HOUR)
    (call,) = calls(room.channel)
    await ann.click("I'm here", call)
    await room.wait(MINUTE)
    assert room.table().hands_dealt == 1
    await bob.click("I'm here", call)
    await room.wait(5)
    assert set(room.table().deal.players) == {ann.player, bob.player}


async def test_whoever_ends_the_hand_stays_in_and_those_still_missing_sit_out(room):
    await room.seat("Ann", "Bob")
    await stopped(room, HOUR)
    await room.act("Fold")
    await room.wait(MINUTE)
    assert [seat.sitting_out for seat in room.table().seats] == [False, True]
    assert room.table().hands_dealt == 1


async def test_the_only_player_who_is_awake_cannot_blind_the_others_off(outage, room):
    ann, *others = await start_tournament(room, "Ann", "Bob", "Cat", minutes=10)
    await outage(room, 8 * HOUR)
    await ann.click("I'm here")
    await room.wait(HOUR)
    tournament = room.club.tournaments[1]
    assert (moves(room), room.table().hands_dealt, tournament.level) == (0, 1, 1)
    assert tournament.played < MINUTE

    await room.act("Fold", "Fold")
    await room.wait(MINUTE)
    if awaited := room.table().roll_call:
        assert room.table().hands_dealt == 1
        await next(each for each in others if each.player in awaited.awaited).click("I'm here")
        await room.wait(5)
    assert room.table().hands_dealt == 2


async def test_a_tournament_that_everyone_sat_out_of_outlasts_an_outage(outage, room):
    for member in await start_tournament(room, "Ann", "Bob"):
        await member.click("Sit out", channel=room.channel)
    await room.act("Fold")
    await outage(room, 8 * HOUR)
    await room.wait(DESERTED_WAITS - MINUTE)
    assert room.club.tournaments[1].deserted
    await room.wait(2 * MINUTE)
    assert not room.club.tournaments


async def test_a_hosts_pause_keeps_its_length_and_the_players_are_called(room):
    ann, bob = await start_tournament(room, "Ann", "Bob")
    await ann.slash("tournament pause")
    await stopped(room, 8 * HOUR)
    assert "only the host" in said(await bob.slash("tournament resume"))
    assert calls(room.channel)


async def test_nobody_is_called_during_a_break_that_was_agreed_until_later(room):
    ann, bob = await start_tournament(room, "Ann", "Bob")
    await ann.slash("tournament pause", hours=48)
    await bob.click("Agree", channel=room.channel)
    agreed = room.club.tournaments[1].pause
    await stopped(room, 8 * HOUR)
    assert room.club.tournaments[1].pause == agreed and not calls(room.channel)
    await stopped(room, 80 * HOUR)
    assert room.club.tournaments[1].paused and calls(room.channel)


@pytest.mark.parametrize("is_paused", [False, True])
async def test_setting_the_date_back_makes_no_turn_or_pause_longer(room, is_paused):
    ann, _ = await room.seat("Ann", "Bob", clock=60)
    await room.wait(5)
    if is_paused:
        await ann.slash("poker pause")
    room.clock.move_date(-3 * HOUR)
    await room.wait(5 * MINUTE * is_paused + 55 + 29)
    assert room.table().deal and not moves(room)
    await room.wait(2)
    assert room.table().last and not calls(room.channel)


async def test_an_outage_does_not_count_toward_closing_an_idle_table(outage, room):
    await room.seat("Ann", deal=False)
    await room.wait(20 * MINUTE)
    await outage(room, 35 * MINUTE)
    await room.wait(9 * MINUTE)
    assert room.table()


async def test_requests_that_keep_failing_are_an_outage_though_the_gateway_is_up(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        people = await loopback.seat(2)
        is_failing = True

        async def fail(call, proceed):
            return json_response({}, 503) if is_failing else await proceed()

        loopback.standin.layers.insert(0, fail)
        await loopback.wait(35 * MINUTE)
        assert not loopback.club.online
        is_failing = False
        await loopback.wait(20)
        assert await people[0].wait_for(loopback.channel, text=CALLED)
        assert loopback.table.roll_call and not loopback.table.deal.marks


async def test_a_player_with_no_dms_and_no_thread_is_mentioned_in_the_lobbys_channel(room):
    members = [room.member(f"P{number}") for number in range(9)]
    await members[0].open("tournament open")
    for member in members:
        member.close_dms()
        await member.click("Join", channel=room.channel)
    await members[0].click("Start", channel=room.channel)
    await room.wait(5)
    thread = room.channel.threads[0]
    table, actor = room.table(thread), room.to_act(thread)
    room.env.backend.delete_channel(thread.id)
    await room.settle()
    assert f"<@{actor.id}> your turn" in room.channel.history()[-1].content
    await room.wait(table.options.clock + 1)
    assert room.club.tables[table.id].deal.marks


async def test_a_lobby_whose_start_passed_in_an_outage_starts_and_waits_for_its_players(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.open("tournament open", starts_in=10)
    for member in ann, bob:
        await member.click("Join", channel=room.channel)
    await stopped(room, 8 * HOUR)
    await room.wait(MINUTE)
    assert room.table().roll_call and not room.table().hands_dealt
    for member in ann, bob:
        await member.click("I'm here", channel=room.channel)
    await room.wait(5)
    assert room.table().deal


@pytest.mark.parametrize(("down_for", "minutes_left"), [(-3 * HOUR, 30), (10 * MINUTE, 20)])
async def test_a_lobbys_start_stays_and_is_no_further_off_for_a_date_set_back(
    room, down_for, minutes_left
):
    await room.member("Ann").open("tournament open", starts_in=30)
    await stopped(room, down_for)
    assert room.club.tournaments[1].starts_at == room.clock.now() + minutes_left * MINUTE


@pytest.mark.parametrize("down_for", [-3 * HOUR, 3 * HOUR])
async def test_a_call_keeps_the_time_that_it_had_left(room, down_for):
    await room.member("Ann").slash("poker call")
    await stopped(room, down_for)
    assert room.club.calls[1].lapses_at == room.clock.now() + 2 * HOUR


async def test_setting_the_date_back_does_not_lengthen_the_hour_after_leaving(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.act("Fold")
    await ann.slash("poker leave")
    await stopped(room, -40 * MINUTE)
    assert "for 60 more minutes" in said(await ann.slash("poker join", buy_in="100"))


async def test_no_timer_runs_out_while_discord_has_an_outage_in_one_server(room):
    await start_tournament(room, "Ann", "Bob", minutes=2)
    guild = room.bot.get_guild(room.guild.id)
    await room.bot.on_guild_unavailable(guild)
    await room.wait(5 * MINUTE)
    await room.bot.on_guild_available(guild)
    await room.settle()
    tournament = room.club.tournaments[1]
    assert tournament.played < MINUTE and tournament.roll_call and len(calls(room.channel)) == 1


async def test_an_idle_table_outlasts_an_outage_in_its_server(room):
    await room.member("Ann").open("poker open")
    await room.bot.on_guild_unavailable(room.bot.get_guild(room.guild.id))
    await room.wait(40 * MINUTE)
    assert room.table()
