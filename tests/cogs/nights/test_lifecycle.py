"""A night from its opening to its recap, through the real cogs."""

import pytest

from bot.club.tables.idleness import IDLE_SECONDS
from bot.club.tables.rotation import ready_seats
from tests.cogs.nights.support import (
    FRIDAY,
    HOUR,
    evening,
    finish_hands,
    forbid,
    hub,
    join,
    manage,
    open_nights,
    panel,
    pick,
    pinged,
    play_a_hand,
    position_of,
    posts,
    schedule,
    seat_of,
    sit_down,
    sizes,
    tables,
    wait,
    wait_until,
)
from tests.support.books import holdings
from tests.support.discord_room import labels, said


def recaps(room):
    return posts(room, "counts for season")


@pytest.mark.slow
async def test_fourteen_play_at_three_tables_from_invitation_to_recap(room):
    host, *others = members = await evening(room, 14, going=13)
    assert sizes(room) == [0, 0, 0] and len(room.channel.threads) == 3
    assert len(pinged(hub(room))) == 13
    assert set((await holdings(room.club)).values()) == {(5000, 0)}

    await sit_down(room, *members[:11])
    assert sizes(room) == [4, 4, 3]
    await wait(room, 6)
    assert all(table.deal for table in tables(room))
    await room.restart()
    assert "Table 3" in said(await join(room, members[11]))
    await join(room, *members[12:])
    assert sizes(room) == [5, 5, 4]
    assert all(f"<#{table.channel}>" in hub(room).content for table in tables(room))
    assert {table.host for table in tables(room)} == {host.player}

    one, other = members[0], members[2]
    before = seat_of(room, one), seat_of(room, other)
    await manage(room, host, "Swap")
    await pick(host, f"{one.name} (")
    await pick(host, f"{other.name} (")
    assert "hands in play" in panel(host).content
    await room.restart()
    await room.act("Fold", channel=position_of(room, tables(room)[0]))
    await finish_hands(room)
    assert (seat_of(room, other), seat_of(room, one)) == before and before[0][0] != before[1][0]
    assert "+5" in hub(room).content and "−5" in hub(room).content

    await wait(room, 6)
    seats = [seat_of(room, member) for member in members]
    assert "host" in said(await manage(room, others[0]))
    await manage(room, host, "Redraw")
    await finish_hands(room)
    redrawn = [seat_of(room, member) for member in members]
    assert redrawn != seats and sorted(redrawn) == sorted(seats)

    for member in others[:4]:
        await member.click("Leave", hub(room))
    assert sizes(room) == [5, 5]

    dealt = {table.id: table.hands_dealt for table in tables(room)}
    await manage(room, host, "End", "Last orbit")
    assert labels(hub(room)) == ["Leave", "Manage"]
    await room.restart()
    for _ in range(4):
        await play_a_hand(room)
    assert {t.id: t.hands_dealt - 4 for t in tables(room)} == dealt and not recaps(room)
    await play_a_hand(room)

    (recap,) = recaps(room)
    assert all(member.name in recap.content for member in members) and "Season 1" in recap.content
    assert not room.club.tables and len(room.channel.threads) == 3
    assert posts(room, "is over. The recap is below.")
    assert host.name in said(await host.slash("leaderboard", period="last night"))
    held = await holdings(room.club)
    assert sum(wallet for wallet, _ in held.values()) == 14 * 5000
    assert not any(in_play for _, in_play in held.values())


async def test_one_player_too_many_opens_a_second_table_and_the_first_moves_to_a_thread(room):
    members = await evening(room, 7, seats=6)
    assert room.table().name == "Table 1" and not room.channel.threads
    await sit_down(room, *members[:6])
    await wait(room, 6)
    assert "Table 2" in said(await join(room, members[6]))
    assert sizes(room) == [6, 1] and room.table()
    await finish_hands(room)
    assert sizes(room) == [4, 3] and not room.table() and posts(room, "**Host** moves to")
    assert [thread.name for thread in room.channel.threads] == [
        "Table 1 · Poker night · 2 Jan",
        "Table 2 · Poker night · 2 Jan",
    ]
    await members[6].click("Leave", hub(room))
    assert sizes(room) == [6]
    await join(room, members[6])
    assert sizes(room) == [4, 3] and len(room.channel.threads) == 2
    await holdings(room.club)


async def test_tables_for_people_who_never_come_merge_after_three_minutes(room):
    members = await evening(room, 4, going=4, seats=3, pause=600)
    await join(room, *members[:3])
    await wait(room, 179)
    assert sizes(room) == [2, 1]
    await wait(room, 1)
    assert sizes(room) == [3]


async def test_a_full_tables_own_join_finds_a_seat_at_another_and_never_a_second_one(room):
    ann, bob, cy = await evening(room, 3, seats=2)
    await sit_down(room, ann, bob)
    await wait(room, 6)
    await cy.slash("poker join")
    assert sizes(room) == [2, 1]
    second = position_of(room, tables(room)[1])
    assert "already at Table 1" in said(await ann.slash("poker join", second))
    assert "Table 1" in said(await join(room, ann))
    assert (await holdings(room.club))["Host"] == (4500, 500)


async def test_changing_tables_does_not_wipe_out_a_cap_on_rebuys(room):
    ann, bob, cy, _ = await evening(room, 4, going=4, seats=2, max_rebuys=0)
    await join(room, ann, bob)
    await play_a_hand(room)
    loser = min((ann, bob), key=lambda m: tables(room)[0].seated(m.player).stack)
    await loser.click("Leave", hub(room))
    await join(room, cy)
    assert "**Table 2**" in (text := said(await join(room, loser))) and "**495**" in text


async def test_someone_whose_whole_table_sits_out_gets_an_opponent(room):
    members = await evening(room, 5, going=5, seats=3, pause=600)
    await join(room, *members)
    assert sizes(room) == [3, 2]
    await members[3].slash("poker sit-out", position_of(room, tables(room)[1]))
    assert [len(ready_seats(table)) for table in tables(room)] == [2, 2]


async def test_without_thread_permission_there_is_one_table_a_waiting_list_and_a_reason(room):
    forbid(room, "plain", create_public_threads=False)
    ann, bob, cy = await evening(room, 3, going=3, seats=2)
    assert posts(room, "only one table, because I lack **Create Public Threads**")
    await join(room, ann, bob)
    assert "number 1 on the waiting list" in said(await join(room, cy))
    assert "one table and a waiting list, because I lack **Create Public" in hub(room).content
    assert "**Waiting:** P2" in hub(room).content
    assert (await holdings(room.club))["P2"] == (5000, 0)
    await ann.click("Leave", hub(room))
    assert room.table().seat_of(cy.player) and not room.channel.threads


async def test_a_channel_that_has_a_table_holds_its_night_in_a_thread(room):
    host, _ = await schedule(room)
    await wait_until(room, FRIDAY - 60)
    await host.slash("poker open")
    await wait(room, 60)
    assert [table.channel for table in tables(room)] == [room.channel.threads[0].id]
    assert room.table().event is None


async def test_with_no_threads_either_the_night_waits_for_the_channels_table_to_close(room):
    forbid(room, "plain", create_public_threads=False)
    host, _ = await schedule(room)
    await wait_until(room, FRIDAY - 60)
    await host.slash("poker open")
    await wait(room, 60)
    assert "when this channel's other table closes" in hub(room).content
    assert "as soon as a table opens" in said(await join(room, host))
    await host.slash("poker close")
    assert room.table().name == "Table 1" and room.table().seat_of(host.player)


async def test_at_its_length_a_night_finishes_the_hand_in_play_and_ends(room):
    await join(room, *await evening(room, 2, length="1 min", clock=900))
    await wait(room, 60)
    assert "ends with the hands in play" in hub(room).content and room.table().deal
    await finish_hands(room)
    assert len(recaps(room)) == 1 and not room.table()


async def test_closing_the_last_table_ends_the_night_but_closing_another_does_not(room):
    host, *_ = members = await evening(room, 4, going=4, seats=2)
    await join(room, *members)
    await play_a_hand(room)
    await host.slash("poker close", position_of(room, tables(room)[1]))
    assert sizes(room) == [2] and not recaps(room)
    await host.slash("poker close", position_of(room, tables(room)[0]))
    assert len(recaps(room)) == 1


async def test_a_table_that_closed_for_idleness_opens_again_for_a_latecomer(room):
    (host,) = await evening(room, 1)
    await wait(room, IDLE_SECONDS)
    assert not room.table()
    assert "Table 1" in said(await join(room, host))


async def test_a_night_ends_by_itself_when_nobody_comes_or_everyone_has_left(room):
    members = await evening(room, 2)
    await wait(room, HOUR)
    assert posts(room, "No hands were played") and not recaps(room)
    await wait_until(room, FRIDAY + 7 * 24 * HOUR)
    await join(room, *members)
    await play_a_hand(room)
    for member in members:
        await member.slash("poker leave")
    await wait(room, 600)
    assert len(recaps(room)) == 1 and not open_nights(room)


async def test_nobody_takes_a_seat_during_the_last_orbit(room):
    host, bob, cy = await evening(room, 3)
    await join(room, host, bob)
    await manage(room, host, "End", "Last orbit")
    assert "last hands" in said(await cy.slash("poker join"))
    await manage(room, host, "End", "End now")
    assert not room.table() and posts(room, "No hands were played")


async def test_a_deleted_thread_returns_its_chips_and_is_made_again(room):
    members = await evening(room, 4, going=4, seats=2)
    await join(room, *members)
    room.env.backend.delete_channel(tables(room)[1].channel)
    await room.settle()
    assert sizes(room) == [2] and (await holdings(room.club))["P3"] == (5000, 0)
    await join(room, members[3])
    assert sizes(room) == [2, 1]


async def test_a_tournament_night_opens_a_lobby_and_ends_with_its_winner(room):
    members = await evening(room, 2, going=2, format="turbo", betting="no-limit", buy_in="200")
    assert pinged(posts(room, "**Join** enters you. Start time: <t:")[0]) == {"Host", "P1"}
    for member in members:
        await member.click("Join", channel=room.channel)
    await wait(room, 300)
    while room.club.tables:
        await wait(room, 6)
        channel = position_of(room, next(iter(room.club.tables.values())))
        while (table := room.table(channel)) and table.deal:
            member = room.to_act(channel)
            wanted = next(w for w in ("All-in", "Call", "Stand") if member.find(w))
            await member.click(wanted)
    assert sorted((await holdings(room.club)).values()) == [(4800, 0), (5200, 0)]
    assert not open_nights(room) and len(recaps(room)) == 1
    assert len(posts(room, "takes 400")) == 1
    about_tonight, season = recaps(room)[0].content.split("**Season 1**")
    assert "+200" not in about_tonight and "−200" not in about_tonight and "+200" in season
    assert len(room.club.schedules[1].regulars) == 2


async def test_the_channel_reaches_a_players_thread_and_their_dm_ends_with_their_night(room):
    members = await evening(room, 4, going=4, seats=2)
    await join(room, *members)
    await play_a_hand(room)
    assert "Play is in <#" in said(await room.member("Late").slash("poker hand"))
    (own,) = (table for table in tables(room) if table.seat_of(members[1].player))
    assert f"Hand {own.hand_number}" in said(await members[1].slash("poker hand"))
    await manage(room, members[0], "End", "End now")
    for member in members:
        assert "You cashed out" in member.dms()[-1].content
        assert "Your night: **" in member.dms()[-1].content


async def test_someone_who_is_moved_as_they_join_is_told_where_they_sit(room):
    *first_three, last = await evening(room, 4, seats=3, pause=600)
    await join(room, *first_three)
    await finish_hands(room)
    reply = said(await join(room, last))
    (table,) = (table for table in tables(room) if table.seat_of(last.player))
    assert sizes(room) == [2, 2] and f"**{table.name}**, in <#{table.channel}>" in reply


async def test_a_tables_own_join_names_the_table_where_they_end_up(room):
    members = await evening(room, 4, going=4, seats=3, pause=600)
    first, second = tables(room)
    for member in members:
        reply = said(await member.slash("poker join", position_of(room, first)))
    assert tables(room)[1].seat_of(members[-1].player) and f"<#{second.channel}>" in reply
