"""An outage costs a night none of its time, and a bot that comes back late catches up briefly."""

import asyncio

import pytest

from bot.club.core.outages import Cause
from bot.club.nights.state import EMPTY_BEFORE_PLAY, LONGEST_PAUSE, MINUTE
from tests.cogs.nights.support import (
    DAY,
    FRIDAY,
    HOUR,
    WEEK,
    evening,
    forbid,
    hub,
    invitations,
    join,
    manage,
    open_nights,
    pinged,
    play_a_hand,
    posts,
    schedule,
    sit_down,
    tables,
    wait,
    wait_until,
)
from tests.support.club_play import answer_roll_calls
from tests.support.discord_room import said
from tests.support.outages import CAUSES, stopped


async def date_set_back(room, seconds):
    room.clock.move_date(-seconds)
    await room.wait(15)


async def date_set_back_while_stopped(room, seconds):
    await room.restart(down_for=-seconds)


def seconds_left(room):
    return room.club.nights[1].ends_at - room.club.clock.now()


@pytest.mark.parametrize("outage", [*CAUSES, date_set_back])
async def test_an_outage_uses_up_none_of_a_nights_length(room, outage):
    await join(room, *await evening(room, 1, length="30 min"))
    await wait(room, 15 * MINUTE)
    await outage(room, 20 * MINUTE)
    assert seconds_left(room) == pytest.approx(15 * MINUTE, abs=25)
    await wait(room, 14 * MINUTE)
    assert room.table()
    await wait(room, 2 * MINUTE)
    assert not room.table()


@pytest.mark.parametrize("outage", [stopped, date_set_back])
async def test_a_pause_and_empty_seats_keep_the_time_that_they_had_left(room, outage):
    (host,) = await evening(room, 1)
    await wait(room, 10 * MINUTE)
    await outage(room, 3 * HOUR)
    assert seconds_left(room) == pytest.approx(EMPTY_BEFORE_PLAY - 10 * MINUTE, abs=25)
    await join(room, host)
    await manage(room, host, "Pause")
    await outage(room, 50 * MINUTE)
    assert seconds_left(room) == pytest.approx(LONGEST_PAUSE, abs=25)


async def test_sleep_while_lost_time_waits_to_be_saved_is_not_given_back_twice(room):
    await join(room, *await evening(room, 2, length="1h"))
    await wait(room, 20)
    assert room.table().deal
    before, outages = seconds_left(room), room.club.outages
    async with room.club.database.writes_paused():
        outages.begin(Cause.ASLEEP)
        saving = asyncio.create_task(outages.make_up_lost_time())
        await asyncio.sleep(0)
        room.clock.move_date(3 * HOUR)
    await saving
    await answer_roll_calls(room.club)
    assert seconds_left(room) == pytest.approx(before, abs=5)


async def test_an_outage_in_a_pause_is_not_given_back_twice(room):
    (host,) = await evening(room, 1, length="1h")
    await manage(room, host, "Pause")
    await stopped(room, 5 * HOUR)
    await manage(room, host, "Resume")
    assert seconds_left(room) == pytest.approx(HOUR, abs=5)


async def test_tables_still_wait_for_those_going_after_an_outage(room):
    await evening(room, 3, going=3, seats=2)
    await stopped(room, HOUR)
    await wait(room, 2 * MINUTE)
    assert len(tables(room)) == 2
    await wait(room, 2 * MINUTE)
    assert len(tables(room)) == 1


async def test_correcting_a_date_that_was_ahead_neither_restarts_nor_shortens_the_night(room):
    await join(room, *await evening(room, 1, length="1h"))
    await wait(room, 20 * MINUTE)
    for _ in range(2):
        await date_set_back_while_stopped(room, 3 * HOUR)
        assert seconds_left(room) == pytest.approx(40 * MINUTE, abs=5)


@pytest.mark.parametrize("is_paused_meanwhile", [False, True])
async def test_a_nights_length_waits_with_its_table_for_the_players(room, is_paused_meanwhile):
    ann, bob = await evening(room, 2, length="30 min")
    await sit_down(room, ann, bob)
    await wait(room, 10)
    await stopped(room, HOUR)
    await wait(room, 20 * MINUTE)
    assert "stands still" in hub(room).content
    if is_paused_meanwhile:
        await manage(room, ann, "Pause")
    await stopped(room, HOUR)
    await wait(room, 20 * MINUTE)
    if is_paused_meanwhile:
        await manage(room, ann, "Resume")
    assert not room.club.nights[1].stopping
    for member in ann, bob:
        await member.slash("leaderboard")
    assert seconds_left(room) == pytest.approx(30 * MINUTE, abs=40)


async def test_a_nights_length_runs_again_once_any_of_its_tables_plays(room):
    members = await evening(room, 4, going=4, seats=2, length="30 min")
    await sit_down(room, *members)
    await wait(room, 10)
    await stopped(room, HOUR)
    await wait(room, 40 * MINUTE)
    first, second = tables(room)
    for member in members:
        if first.seat_of(member.player):
            await member.slash("leaderboard")
    assert room.club.tables[second.id].roll_call
    assert seconds_left(room) == pytest.approx(30 * MINUTE, abs=40)


async def test_a_night_opens_in_a_thread_while_the_last_one_waits_for_its_players(room):
    ann, bob = await evening(room, 2)
    await sit_down(room, ann, bob)
    await wait(room, 10)
    await stopped(room, WEEK)
    (thread,) = room.channel.threads
    assert room.table().roll_call and room.table(thread).event.id == 2
    await ann.slash("night show")
    await join(room, ann)
    assert room.table(thread).seat_of(ann.player)


async def lobby_of_two(room):
    ann, bob = room.member("Ann"), room.member("Bob")
    await ann.open("tournament open")
    for member in ann, bob:
        await member.click("Join", channel=room.channel)
    return ann, bob


@pytest.mark.parametrize("is_anyone_going", [False, True])
async def test_a_tournament_night_opens_in_a_thread_if_its_channel_has_one(room, is_anyone_going):
    host, _ = await schedule(room, format="turbo")
    if is_anyone_going:
        await host.click("Going")
    await wait_until(room, FRIDAY - HOUR)
    ann, _ = await lobby_of_two(room)
    await wait_until(room, FRIDAY)
    (thread,) = room.channel.threads
    (opened,) = posts(room, f"is open in <#{thread.id}>")
    assert pinged(opened) == ({"Host"} if is_anyone_going else set())
    for member in host, ann:
        await member.click("Join", channel=thread)
    await wait(room, 5 * MINUTE + 5)
    assert room.table(thread).deal and len(room.club.tournaments) == 2


async def test_with_no_thread_to_be_had_a_tournament_night_is_off(room):
    forbid(room, "strict", create_public_threads=False)
    await schedule(room, format="turbo")
    await wait_until(room, FRIDAY - HOUR)
    await lobby_of_two(room)
    await wait_until(room, FRIDAY)
    (blocked,) = posts(room, "could not open")
    assert "Create Public Threads" in blocked.content and len(room.club.tournaments) == 1


async def test_a_late_invitation_is_the_only_message_before_the_night(room):
    ann, bob = await evening(room, 2)
    await join(room, ann, bob)
    await play_a_hand(room)
    await manage(room, ann, "End the night", "End now")
    await stopped(room, FRIDAY + WEEK - 10 * MINUTE - room.clock.now())
    await wait(room, 9 * MINUTE)
    assert invitations(room) and not posts(room, "Joining us") and not posts(room, "Reminder")


@pytest.mark.parametrize(("answer", "sent"), [("Going", "Reminder"), ("Can't", "Joining us")])
async def test_of_two_reminders_that_are_overdue_one_is_sent(room, answer, sent):
    ann, bob = await evening(room, 2)
    await join(room, ann, bob)
    await play_a_hand(room)
    await manage(room, ann, "End the night", "End now")
    await wait_until(room, FRIDAY + WEEK - 2 * DAY)
    await ann.click(answer, invitations(room)[-1])
    await stopped(room, 2 * DAY - 10 * MINUTE)
    await wait(room, 9 * MINUTE)
    (message,) = posts(room, "Joining us") + posts(room, "Reminder")
    assert sent in message.content


@pytest.mark.parametrize(
    ("options", "weeks", "late", "opens"),
    [
        ({"length": "3h"}, 2, 179, True),
        ({"length": "3h"}, 2, 181, False),
        ({"length": "20 min"}, 0, 59, True),
        ({"format": "deep"}, 0, 170, True),
        ({}, 0, 61, False),
    ],
)
async def test_a_night_opens_for_as_long_as_its_length_lasts(room, options, late, opens, weeks):
    host, _ = await schedule(room, **options)
    await stopped(room, FRIDAY + weeks * WEEK + late * MINUTE - room.clock.now())
    tonight = open_nights(room)
    assert len(tonight) == opens == ("open now" in said(await host.slash("night list")))
    assert len(posts(room, "was not running or could not")) == bool(weeks or not opens)
    for night in tonight:
        if night.plan.minutes and not night.tournament:
            assert night.ends_at == room.clock.now() + MINUTE * night.plan.minutes
