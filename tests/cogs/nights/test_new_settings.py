"""Changing the settings of a night that is open."""

from tests.cogs.nights.support import (
    evening,
    finish_hands,
    fold_around,
    forbid,
    hub,
    join,
    manage,
    panel,
    pinged,
    posts,
    schedule,
    sit_down,
    tables,
    wait,
)
from tests.support.discord_room import labels, said


async def change_tonight(room, member, **settings):
    await manage(room, member, "Settings")
    return said(await member.change_settings(panel(member), **settings))


def sitting_out(room):
    return {seat.player for table in tables(room) for seat in table.seats if seat.sitting_out}


async def test_each_table_takes_new_stakes_after_its_hand_and_asks_its_players(room):
    host, *others = members = await evening(room, 4, going=4, seats=2)
    await sit_down(room, *members)
    await wait(room, 6)
    await fold_around(room.club, tables(room)[0].id)
    assert "Schedule another night" in await change_tonight(room, host, stakes="1k/2k")
    assert "**20/40** (was 10/20)" in await change_tonight(room, host, stakes="20/40")
    assert [table.options.blinds.big for table in tables(room)] == [20, 10]
    await room.restart()
    await finish_hands(room)
    assert [table.options.blinds.big for table in tables(room)] == [20, 20]
    assert sitting_out(room) == {member.player for member in others}
    assert "Join at 20/40" in labels(hub(room))
    assert "20/40" in hub(room).content and room.club.schedules[1].plan.options.blinds.big == 10


async def test_nobody_is_seated_at_a_price_that_they_did_not_see(room):
    forbid(room, "no-threads", create_public_threads=False)
    host, bob, waiter = await evening(room, 3, seats=2)
    await join(room, host, bob, waiter)
    await change_tonight(room, host, buy_in="1000")
    (notice,) = posts(room, "To play, **Join** again")
    assert pinged(notice) == {waiter.name} and not room.table().waiting
    await change_tonight(room, host, buy_in="2000", seats=3)
    assert "has changed to" in said(await waiter.click("Join", notice))
    assert "**2,000** chips" in said(await join(room, waiter))


async def test_a_join_during_a_hand_pays_the_lower_buy_in_that_the_night_shows(room):
    host, bob, late = await evening(room, 3)
    await sit_down(room, host, bob)
    await wait(room, 6)
    await change_tonight(room, host, buy_in="200")
    assert "**200** chips" in said(await join(room, late))


async def test_a_night_that_is_scheduled_for_now_offers_tonights_settings(room):
    await schedule(room, day="today", time="now", clock=30)
    assert room.table().options.clock == 30
    bob = room.member("Bob")
    assert not (await bob.click("Settings", posts(room, "is scheduled")[0])).response.components


async def test_a_nights_tables_take_kill_pots_and_the_bonus_once_their_players_accept(room):
    host, *others = members = await evening(room, 4, going=4, seats=2)
    await sit_down(room, *members)
    await change_tonight(room, host, kill=True, wheel_bonus=True)
    await finish_hands(room)
    assert all(table.rules.has_kill and table.rules.has_wheel_bonus for table in tables(room))
    assert sitting_out(room) == {member.player for member in others}
    assert "kill pots · wheel bonus" in hub(room).content
