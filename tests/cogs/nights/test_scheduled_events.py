"""The next night always has a server event, which follows every change of plan."""

import time
from datetime import datetime

import discord

from tests.cogs.common.test_visibility import private_channel, thread_of
from tests.cogs.nights.support import (
    DAY,
    FRIDAY,
    HOUR,
    WEEK,
    cancel,
    evening,
    events,
    finish_hands,
    hub,
    invitations,
    join,
    manage,
    play_a_hand,
    schedule,
    wait_until,
)
from tests.support.discord_room import said
from tests.support.loopback.in_process import open_loopback_room

LISTING = "GET /guilds/{guild_id}/scheduled-events"


def starts(room):
    times = (datetime.fromisoformat(event.scheduled_start_time) for event in events(room))
    return sorted(each.timestamp() for each in times)


async def test_the_next_nights_event_is_made_when_the_night_before_ends(room):
    (host,) = await evening(room, 1)
    assert starts(room) == [FRIDAY]
    await manage(room, host, "End the night", "End now")
    assert starts(room) == [FRIDAY + WEEK] and not invitations(room)


async def test_it_is_made_as_soon_as_everyone_has_left_since_the_bot_may_then_be_stopped(room):
    members = await evening(room, 2, length="3h")
    await join(room, *members)
    await play_a_hand(room)
    for member in members:
        await member.click("Leave", hub(room))
    await finish_hands(room)
    await room.settle()
    assert starts(room) == [FRIDAY, FRIDAY + WEEK]


async def test_an_event_weeks_ahead_follows_every_change_of_plan(room):
    host, _ = await schedule(room, starting="2026-01-16")
    first = FRIDAY + 2 * WEEK
    assert starts(room) == [first] and not invitations(room)
    await host.slash("night edit", time="9pm", name="Deuces")
    assert starts(room) == [first + HOUR] and events(room)[0].name == "Deuces"
    await host.slash("night move", day="sat")
    assert starts(room) == [first + DAY + HOUR]
    await host.slash("night skip")
    assert starts(room) == [first + WEEK + HOUR]
    await host.slash("night move", date="17 jan")
    assert starts(room) == [first + DAY + HOUR, first + WEEK + HOUR]
    await host.slash("night edit", day="sun")
    (start,) = starts(room)
    assert start == min(night.starts_at for night in room.club.nights.values())
    await cancel(host)
    assert not events(room) and not room.club.nights


async def test_a_later_date_that_was_moved_gets_its_event_when_it_is_next(room):
    host, _ = await schedule(room)
    await host.slash("night move", date="9 jan", day="sat")
    assert starts(room) == [FRIDAY]
    await host.slash("night skip")
    assert starts(room) == [FRIDAY + WEEK + DAY]


async def test_an_event_that_was_refused_is_tried_again_with_the_invitation(room):
    room.env.inject_error("POST", "/guilds/*/scheduled-events", status=403, code=50013)
    await schedule(room, starting="2026-01-09")
    assert not events(room)
    await wait_until(room, FRIDAY + WEEK - 3 * DAY)
    assert starts(room) == [FRIDAY + WEEK]


async def test_an_event_that_was_put_off_until_its_night_had_begun_is_not_made(room):
    room.env.inject_error("POST", "/guilds/*/scheduled-events", status=503)
    await schedule(room)
    assert not events(room)
    room.clock.freeze(FRIDAY + 60 - room.clock.now())
    await room.wait(15)
    assert room.table() and not events(room)


async def test_events_are_listed_only_after_an_attempt_that_may_have_made_one(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        host, kinds = loopback.add("Host"), loopback.standin.log.kinds
        # The stand-in refuses an event that is past by the real date.
        loopback.club.clock.move_date(time.time() + WEEK - loopback.club.clock.now())
        options = {"time": "8pm", "timezone": "UTC"}
        await host.slash(loopback.channel, "night schedule", day="fri", **options)
        await loopback.settle()
        assert loopback.club.nights[1].scheduled_event and not kinds[LISTING]

        loopback.standin.faults.fail_next("lost", "POST", "/scheduled-events")
        await host.slash(loopback.channel, "night schedule", day="sat", **options)
        await loopback.settle()
        await loopback.wait(1)
        assert loopback.club.nights[2].scheduled_event and kinds[LISTING] == 1
        assert kinds[LISTING.replace("GET", "POST")] == 2


async def test_a_night_that_not_everyone_can_see_has_no_event(room, monkeypatch):
    role = room.guild.create_role("Insiders")
    host, public = room.member("Host", roles=[role]), room.channel
    hidden = private_channel(room, role)
    places = [
        hidden,
        thread_of(room, hidden, discord.ChannelType.public_thread, []),
        thread_of(room, public, discord.ChannelType.private_thread, [host]),
    ]
    await room.settle()
    monkeypatch.setattr("cogs.nights.checks.may_create_events", lambda *_: False)
    options = {"day": "fri", "time": "8pm", "timezone": "new york"}
    for place in places:
        text = said(await host.slash("night schedule", place, **options))
        assert "is scheduled" in text and "Create Events" not in text
    await room.restart(down_for=WEEK)
    assert not events(room)
    assert "Create Events" in said(await host.slash("night schedule", public, **options))
    assert len(events(room)) == 1


async def test_the_event_is_deleted_when_its_channel_becomes_private(room):
    await schedule(room)
    assert starts(room) == [FRIDAY]
    channel = room.bot.get_channel(room.channel.id)
    await channel.set_permissions(channel.guild.default_role, view_channel=False)
    await wait_until(room, room.clock.now() + 1)
    assert not events(room)
