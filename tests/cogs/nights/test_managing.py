"""What a host does on the night, and who gets a seat."""

import pytest

from bot.club.nights.state import LONGEST_PAUSE
from tests.cogs.nights.support import (
    FRIDAY,
    HOUR,
    WEEK,
    dates_panel,
    evening,
    finish_hands,
    fold_around,
    hub,
    join,
    manage,
    newest,
    next_dates,
    panel,
    pinged,
    play_a_hand,
    position_of,
    posts,
    schedule,
    sit_down,
    sizes,
    tables,
    wait,
    wait_until,
)
from tests.support.books import holdings
from tests.support.discord_room import labels, said


async def test_the_panel_offers_what_applies_and_asks_before_it_ends_the_night(room):
    host, bob = await evening(room, 2, length="1h", pause=600)
    await manage(room, host)
    assert labels(panel(host)) == [
        "Pause",
        "Add 30 minutes",
        "Settings",
        "End the night",
        "Later dates",
    ]
    await host.click("Add 30 minutes")
    assert f"<t:{FRIDAY + 1.5 * HOUR:.0f}:t>" in hub(room).content
    await host.click("End the night")
    assert labels(panel(host)) == ["Back", "End now"] and room.table()
    await sit_down(room, host, bob)
    await host.click("Back")
    await host.click("Pause")
    assert {"Resume", "Redraw seats", "Swap two seats"} < set(labels(host.find("Resume")))
    await host.click("End the night")
    await host.click("Last orbit")
    assert labels(host.find("End the night")) == ["End the night", "Later dates"]
    await wait(room, 600)
    assert room.table().deal


async def test_a_last_orbit_with_nobody_left_to_play_it_is_a_question(room):
    host, bob = await evening(room, 2)
    await join(room, host, bob)
    await manage(room, host, "End the night")
    await bob.slash("poker leave")
    await host.click("Last orbit")
    assert labels(host.find("End now")) == ["Back", "End now"] and room.table()


async def test_a_pause_in_the_channel_holds_every_table_and_the_nights_length(room):
    host, bob, *_ = members = await evening(room, 4, going=4, seats=2, length="30 min")
    await sit_down(room, *members)
    await wait(room, 6)
    assert "Only this night's host" in said(await bob.slash("poker pause"))
    await host.slash("poker pause")
    assert [table.paused for table in tables(room)] == [True, True]
    await bob.slash("poker resume")
    await finish_hands(room)
    await room.restart()
    await wait(room, HOUR)
    assert [(t.hands_dealt, len(t.seats)) for t in tables(room)] == [(1, 2), (1, 2)]
    assert "is paused" in hub(room).content
    await host.slash("poker resume", position_of(room, tables(room)[1]))
    await wait(room, 6)
    assert all(table.deal for table in tables(room))
    assert f"<t:{FRIDAY + 1.5 * HOUR:.0f}:t>" in hub(room).content


async def test_a_pause_cannot_hold_chips_for_ever_or_outlast_a_host_who_left(room):
    host, bob = await evening(room, 2)
    await join(room, host, bob)
    await host.slash("poker pause")
    await host.slash("poker leave")
    assert "at every table" in said(await bob.slash("poker resume"))
    await host.slash("poker pause")
    await wait(room, LONGEST_PAUSE)
    assert not room.club.tables and (await holdings(room.club))["P1"] == (5000, 0)


async def test_poker_join_in_the_channel_seats_a_latecomer_in_a_thread(room):
    await join(room, *(await evening(room, 4, going=4, seats=3))[:3])
    reply = said(await room.member("Late").slash("poker join", buy_in="300"))
    assert sizes(room) == [2, 2] and "**Table 2**" in reply and "**300**" in reply


@pytest.mark.parametrize(("options", "seats"), [({}, [7]), ({"seats": 6}, [6, 6])])
async def test_seven_who_are_going_share_a_table_unless_the_host_chose_fewer(room, options, seats):
    await evening(room, 7, going=7, **options)
    assert [table.options.seats for table in tables(room)] == seats


@pytest.mark.parametrize("message", [hub, newest])
async def test_a_late_seventh_player_gets_a_seventh_seat_by_either_join(room, message):
    *early, late = await evening(room, 7)
    await sit_down(room, *early)
    await wait(room, 6)
    assert "with **500** chips" in said(await late.click("Join", message(room)))
    await finish_hands(room)
    await wait(room, 6)
    assert len(room.table().deal.players) == 7 and not room.channel.threads


async def test_a_lobby_that_nobody_is_using_gives_way_to_a_tournament_night(room):
    await schedule(room, format="turbo")
    await wait_until(room, FRIDAY - 60)
    await (bob := room.member("Bob")).slash("tournament open")
    await bob.click("Join")
    await wait(room, 60)
    assert [each.night for each in room.club.tournaments.values()] == [1]
    assert (await holdings(room.club))["Bob"] == (5000, 0) and not posts(room, "could not open")


async def test_a_recaps_arrows_are_its_own_nights_and_not_a_later_tables(room):
    host, bob = await evening(room, 2, stakes="100/200", buy_in="1000")
    await join(room, host, bob)
    await play_a_hand(room)
    loser, winner = sorted((host, bob), key=lambda m: room.table().seated(m.player).stack)
    side = room.guild.create_text_channel("side")
    await loser.slash("poker open", side)
    for member in (winner, loser):
        await member.slash("poker join", side)
    await winner.click("Deal", channel=side)
    await fold_around(room.club, room.table(side).id)
    await manage(room, host, "End", "End now")
    assert f"🥇 {winner.name} **+45** · ▲1" in posts(room, "counts for season")[0].content


async def test_open_now_takes_the_place_of_the_next_date_and_mentions_those_going(room):
    host, _ = await schedule(room)
    await (bob := room.member("Bob")).click("Going")
    assert "host" in said(await bob.slash("night move", time="now"))
    assert "**Open now**" in said(await host.slash("night edit", time="now"))
    await host.click("Open now", await dates_panel(host))
    assert not room.table()
    await host.click("Open it")
    assert room.table() and pinged(hub(room)) == {"Bob"}
    assert next_dates(await host.slash("night list"))[0] == FRIDAY + WEEK
    assert "open already" in said(await host.slash("night move", time="now"))


async def test_a_night_can_be_scheduled_for_now_but_only_today(room):
    host, refused = await schedule(room, day="sat", time="now")
    assert "only open a night today" in said(refused)
    await schedule(room, host, day="today", time="now")
    assert room.table() and len(room.club.nights) == 1
