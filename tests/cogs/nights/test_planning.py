"""Scheduling, inviting, and changing one's plans, through the real cogs."""

import json

import pytest

from bot.club.nights.hooks import NightHooks
from bot.club.nights.lifecycle import terms_of
from bot.club.nights.planning import MAX_SCHEDULES
from bot.club.nights.state import SCHEDULES
from tests.cogs.nights.support import (
    DAY,
    FRIDAY,
    HOUR,
    WEEK,
    cancel,
    change_night,
    evening,
    events,
    forbid,
    hub,
    invitations,
    join,
    manage,
    moment,
    next_dates,
    pinged,
    play_a_hand,
    posts,
    schedule,
    wait,
    wait_until,
)
from tests.support.discord_room import labels, said


async def calendar(message):
    return (await message.attachments[0].read()).decode()


async def test_the_confirmation_shows_three_dates_and_the_invitation_follows(room):
    await room.member("Boss", manager=True).set_up_server(zone="new york")
    role = room.guild.create_role("Players", mentionable=True)
    host, result = await schedule(room, role=role, length="2h", name="Deuces, *wild*")
    assert next_dates(result) == [FRIDAY, FRIDAY + WEEK, FRIDAY + 2 * WEEK]
    assert "must be running" in said(result) and "⚠️" not in said(result)
    (invitation,) = invitations(room)
    assert labels(invitation) == ["Going", "Maybe", "Can't", "Manage", "Learn Triple Draw"]
    assert invitation.raw_role_mentions == [role.id] and r"Deuces, \*wild\*" in invitation.content
    entry = await calendar(invitation)
    assert "DTSTART:20260103T010000Z\r\nDTEND:20260103T030000Z\r\nSUMMARY:Deuces\\, *wild*" in entry
    assert [event.name for event in events(room)] == ["Deuces, *wild*"]

    await host.click("Maybe")
    await host.click("Going")
    await room.member("Bob", nick="@everyone").click("Can't")
    assert "**Going (1):** Host\n**Can't (1):** @\u200beveryone" in invitations(room)[0].content


async def test_what_is_impossible_is_refused_and_nothing_is_scheduled(room):
    host = room.member("Host")
    for options, words in [
        ({"day": "today", "time": "9am", "repeat": "once"}, "already passed"),
        ({"format": "deep", "length": "9h"}, "can be 30 to 480"),
        ({"format": "deep", "stakes": "10/20"}, "leave out `stakes`"),
        ({"role": room.guild.default_role}, "never mention everyone"),
        ({"role": room.guild.create_role("Staff")}, "You may not mention"),
    ]:
        assert words in said((await schedule(room, host, **options))[1])
    assert not room.club.schedules


async def test_the_host_is_told_of_a_role_that_cannot_be_mentioned(room):
    forbid(room, "quiet", mention_everyone=False)
    _, result = await schedule(room, role=room.guild.create_role("Players"))
    assert "Allow anyone to @mention this role" in said(result)


async def test_those_who_answered_are_reminded_and_last_times_silent_players_are_asked(room):
    ann, bob, cy, di = members = await evening(room, 4)
    await join(room, *members)
    await play_a_hand(room)
    await manage(room, ann, "End", "End now")
    await wait_until(room, FRIDAY + WEEK - 2 * DAY)
    for member, label in ((ann, "Going"), (bob, "Can't"), (room.member("Eve"), "Maybe")):
        await member.click(label)
    await wait_until(room, FRIDAY + WEEK - 1)
    assert [pinged(m) for m in posts(room, "You played last time")] == [{cy.name, di.name}]
    assert [pinged(m) for m in posts(room, "Reminder")] == [{"Host", "Eve"}]
    assert ". Start time: <t:" in posts(room, "Reminder")[0].content
    await wait(room, 1)
    assert labels((await ann.click("Going")).response) == ["Join"]


async def test_a_night_in_two_minutes_is_invited_to_at_once_and_opens_on_time(room):
    host, _ = await schedule(room, day="today", time="00:02", timezone="UTC", repeat="once")
    await host.click("Going")
    await wait(room, 119)
    assert not posts(room, "Reminder") and not room.table()
    await wait(room, 1)
    assert room.table() and posts(room, "has begun") and not invitations(room)
    await wait(room, HOUR)
    assert not room.club.schedules and not events(room)
    assert "No night is scheduled" in said(await host.slash("night list"))


async def test_a_bot_that_was_down_opens_the_night_up_to_an_hour_late(room):
    await schedule(room, length="30 min")
    await room.restart(down_for=FRIDAY + HOUR - room.clock.now())
    assert "late because" in hub(room).content and not posts(room, "Reminder")
    await wait(room, 1799)
    assert room.table()


async def test_a_bot_that_was_down_for_longer_says_so_briefly_and_carries_on(room):
    await schedule(room)
    await room.restart(down_for=FRIDAY + HOUR + 1 - room.clock.now())
    assert len(posts(room, "was missed: the bot")) == 1 and not room.table()
    assert [e.scheduled_start_time for e in events(room)] == ["2026-01-10T01:00:00+00:00"]
    await room.restart(down_for=5 * WEEK)
    await room.restart()
    assert len(posts(room, "like 4 nights before it")) == 1 and not invitations(room)
    await wait_until(room, FRIDAY + 6 * WEEK)
    assert room.table()


async def test_moving_one_date_keeps_its_answers_and_leaves_the_others(room):
    host, _ = await schedule(room)
    await host.click("Going")
    saturday = FRIDAY + DAY + HOUR
    result = await host.slash("night move", day="sat", time="9pm")
    assert next_dates(result) == [saturday, FRIDAY + WEEK, FRIDAY + 2 * WEEK]
    (invitation,) = invitations(room)
    assert f"<t:{saturday:.0f}:F>" in invitation.content and "(1):** Host" in invitation.content
    assert "SEQUENCE:1" in await calendar(invitation)
    assert [e.scheduled_start_time for e in events(room)] == ["2026-01-04T02:00:00+00:00"]
    assert pinged(posts(room, "has moved")[0]) == {"Host"}
    await wait_until(room, saturday - 1)
    assert not room.table()
    await wait(room, 1)
    assert room.table()


async def test_a_later_date_moves_within_its_own_week_or_ahead_of_the_others(room):
    host, _ = await schedule(room)
    result = await host.slash("night move", date="16 jan", day="thu")
    assert next_dates(result) == [FRIDAY, FRIDAY + WEEK, FRIDAY + 2 * WEEK - DAY]
    result = await host.slash("night move", date="15 jan", day="7 jan")
    assert next_dates(result) == [FRIDAY, FRIDAY + 5 * DAY, FRIDAY + WEEK]
    assert "two of its dates" in said(await host.slash("night move", day="9 jan"))
    assert "already passed" in said(await host.slash("night move", day="today", time="1pm"))
    assert "No night is still to come on" in said(await host.slash("night skip", date="10 jan"))
    await wait_until(room, FRIDAY + 2 * WEEK + 2 * HOUR)
    assert len(posts(room, "No hands were played")) == 3


async def test_a_skipped_date_is_called_off_and_can_be_brought_back(room):
    host, _ = await schedule(room)
    await host.click("Going")
    assert next_dates(await host.slash("night skip"))[0] == FRIDAY + WEEK
    assert not invitations(room)
    assert pinged(posts(room, "is off")[-1]) == {"Host"}
    assert "Skipped: Friday 2 January 2026" in said(await host.slash("night list"))
    assert "already skipped" in said(await host.slash("night skip", date="2 jan"))
    assert next_dates(await host.slash("night move", date="2 jan"))[0] == FRIDAY
    assert len(invitations(room)) == 1
    result = await host.slash("night skip", date="2026-01-09")
    assert next_dates(result) == [FRIDAY, FRIDAY + 2 * WEEK, FRIDAY + 3 * WEEK]


@pytest.mark.parametrize(
    ("change", "dates"),
    [
        ({"time": "9pm"}, ["01-02 21:00", "01-09 21:00"]),
        ({"timezone": "chicago"}, ["01-02 21:00", "01-09 21:00"]),
        ({"day": "sat"}, ["01-03 20:00", "01-10 20:00"]),
        ({"repeat": "every two weeks"}, ["01-02 20:00", "01-16 20:00"]),
        ({"day": "last friday"}, ["01-30 20:00", "02-27 20:00"]),
    ],
)
async def test_an_edit_carries_the_invitation_and_its_answers_along(room, change, dates):
    host, _ = await schedule(room)
    await host.click("Going")
    await change_night(host, stakes="20/40")
    result = await host.slash("night edit", **change)
    assert next_dates(result)[:2] == [moment(f"2026-{date}") for date in dates]
    (invitation,) = invitations(room)
    assert "20/40" in invitation.content and "(1):** Host" in invitation.content
    await wait_until(room, moment(f"2026-{dates[0]}"))
    assert room.table().rules.big_bet == 40 and len(room.club.tables) == 1


async def test_only_the_host_or_a_manager_changes_a_night_and_only_in_its_own_server(room):
    host, _ = await schedule(room)
    for command in ("edit", "move", "skip"):
        assert "Only this night's host" in said(
            await room.member(command).slash(f"night {command}")
        )
    elsewhere = room.env.create_guild("Elsewhere")
    stranger, channel = room.member("Eve", True, elsewhere), elsewhere.create_text_channel("x")
    assert "No night" in said(await stranger.slash("night skip", channel, night="1"))
    assert "changes nothing" in said(await host.slash("night edit"))
    assert "cancelled" in said(await cancel(room.member("Boss", manager=True)))
    await room.restart()
    await wait(room, 2 * WEEK)
    assert len(posts(room, "Poker night")) == 3 and not events(room)


async def test_among_several_nights_one_is_picked_by_name_or_number(room):
    host, _ = await schedule(room, starting="1 march")
    assert "already scheduled" in said((await schedule(room, host, starting="1 march"))[1])
    for number in range(1, MAX_SCHEDULES):
        await schedule(room, host, time=f"20:{number:02}", name=f"Game {number}", starting="1 mar")
    assert f"can have {MAX_SCHEDULES}" in said((await schedule(room, host, day="mon"))[1])
    assert said(await host.slash("night list")).count("Every Friday") == MAX_SCHEDULES
    assert "Which night?" in said(await host.slash("night skip"))
    assert "Game 7" in said(await host.slash("night skip", night="game 7"))
    assert "Game 2" in said(await host.slash("night skip", night="#3"))


async def test_an_event_that_was_made_but_not_recorded_is_found_and_not_made_again(room):
    await schedule(room)
    async with room.club.database.transaction() as sql:
        await sql.rows("UPDATE nights SET state = json_set(state, '$.scheduled_event', NULL)")
    room.env.inject_error("GET", "/guilds/*/scheduled-events", status=503)
    await room.restart()
    await wait(room, 5)
    assert [event.id for event in events(room)] == [room.club.nights[1].scheduled_event]


async def test_a_night_goes_ahead_when_discord_refuses_its_event(room):
    room.env.inject_error("POST", "/guilds/*/scheduled-events", status=403, code=50013)
    await evening(room, 1)
    assert room.table() and not events(room)


async def test_someone_who_is_forgotten_leaves_the_invitation(room):
    await schedule(room)
    await (bob := room.member("Bob")).click("Going")
    async with room.club.change() as change:
        await NightHooks().forget(change, await change.player(bob.player))
    await room.club.background.idle()
    assert "Nobody has answered" in invitations(room)[0].content


async def test_a_deleted_invitation_comes_back_and_a_deleted_channel_takes_its_nights(room):
    await schedule(room)
    room.env.backend.delete_message(room.channel.id, invitations(room)[0].id)
    await room.settle()
    assert len(invitations(room)) == 1
    room.env.backend.delete_channel(room.channel.id)
    await room.settle()
    assert not room.club.schedules and not room.club.nights and not events(room)


async def test_where_only_nights_count_a_player_cannot_make_a_side_game_one(room):
    ann, boss = room.member("Ann"), room.member("Boss", manager=True)
    friday = {"day": "fri", "time": "8pm", "timezone": "oslo"}
    await ann.slash("night schedule", **friday)
    await boss.slash("season rules", counting="marked")
    assert "only managers" in said(await ann.slash("night schedule", stakes="1k/2k", **friday))
    assert "only managers" in said(await ann.slash("night edit", name="Side game"))
    panel = await ann.click("Settings", posts(room, "is scheduled")[0])
    assert "only managers" in said(panel) and not panel.response.components
    assert [s.plan.options.blinds.big for s in room.club.schedules.values()] == [10]


async def test_a_night_that_starts_now_needs_no_time_zone_unless_it_repeats(room):
    host, now = room.member("Host"), {"day": "today", "time": "now"}
    assert "Which time zone" in said(await host.slash("night schedule", **now, repeat="weekly"))
    await host.slash("night schedule", **now)
    assert room.table()


async def test_a_server_on_utc_takes_the_zone_of_a_managers_night(room):
    _, by_player = await schedule(room, day="thu")
    assert "in UTC" in said(by_player) and room.club.settings(room.guild.id).timezone == "UTC"
    await schedule(room, room.member("Boss", manager=True))
    assert room.club.settings(room.guild.id).timezone == "America/New_York"


async def test_a_date_that_was_brought_back_follows_a_change_of_time(room):
    host, _ = await schedule(room)
    await host.slash("night skip")
    await host.slash("night move", date="2 jan")
    assert next_dates(await host.slash("night edit", time="9pm"))[0] == FRIDAY + HOUR


async def test_edits_keep_mentions_and_a_repost_notifies_nobody(room):
    role = room.guild.create_role("Players", mentionable=True)
    host, _ = await schedule(room, role=role)
    backend, notified = room.env.backend, []

    def allowed(message_id):
        """simcord lists every written mention, and keeps the allowed ones apart."""
        stored = backend.get_message(room.channel.id, int(message_id))
        return {*stored.ping_role_ids, *stored.ping_user_ids}

    def note(event, message):
        if event == "MESSAGE_CREATE" and "Hosted by" in message["content"]:
            notified.append(allowed(message["id"]))

    backend.subscribers.append(note)
    await host.click("Going")
    await (bob := room.member("Bob")).click("Going")
    assert allowed(invitations(room)[0].id) == {role.id}
    assert said(await host.slash("night show")) == "Here it is."
    await wait_until(room, FRIDAY)
    await join(room, host)
    assert allowed(hub(room).id) == {bob.id}
    backend.delete_message(room.channel.id, hub(room).id)
    await room.settle()
    assert notified == [set(), {host.id, bob.id}, set()]


async def test_the_calendar_file_is_stamped_with_its_latest_revision(room):
    host, _ = await schedule(room)
    for hour, command, change in ((1, "move", {"day": "sat"}), (2, "edit", {"name": "Deuces"})):
        await wait(room, HOUR)
        await host.slash(f"night {command}", **change)
        assert f"DTSTAMP:20260101T0{hour}0000Z" in await calendar(invitations(room)[0])


async def test_a_ring_games_terms_and_a_tournaments_are_separate(room):
    boss = room.member("Boss", manager=True)
    await boss.set_usual_table(buy_in="2000", ante="2")
    await schedule(room, boss, format="turbo")

    async def edited(**change):
        await change_night(boss, **change)
        plan = room.club.schedules[1].plan
        terms = terms_of(plan) if plan.speed else None
        options = terms.table if terms else plan.options
        return (terms or options).buy_in, options.ante, options.big_blind_ante

    assert await edited(clock=30) == (500, 0, False)
    assert await edited(buy_in="5", big_blind_ante=True) == (5, 10, True)
    assert await edited(format="ring") == (2000, 2, False)
    assert await edited(buy_in="300") == (300, 2, False)
    assert await edited(format="normal") == (5, 10, True)
    assert await edited(buy_in="0", big_blind_ante=False) == (0, 0, False)
    await wait_until(room, FRIDAY)
    assert [each.terms.buy_in for each in room.club.tournaments.values()] == [0]


async def test_a_tournament_night_of_the_first_release_keeps_its_entry(room):
    await schedule(room, format="turbo")
    saved = json.loads(SCHEDULES.format.dump(room.club.schedules[1]))
    saved["live"], saved["plan"]["options"]["chosen_buy_in"] = saved.pop("is_active"), 200
    del saved["plan"]["terms"]
    saved["moved"], saved["skipped"] = saved.pop("made_early"), saved.pop("skips")
    plan = SCHEDULES.format.read(json.dumps(saved), 1).plan
    assert (terms_of(plan).buy_in, plan.options.chosen_buy_in) == (200, None)


async def test_a_night_is_marked_as_counting_only_while_managers_choose_its_terms(room):
    manager, _ = await schedule(room, room.member("Max", manager=True), name="High", stakes="1k/2k")
    await schedule(room, name="Low", day="sat")
    await change_night(manager, 1, seats=5)
    await change_night(manager, 2, seats=5)
    options = [each.plan.options for each in room.club.schedules.values()]
    assert [(each.seats, each.marked) for each in options] == [(5, True), (5, False)]
