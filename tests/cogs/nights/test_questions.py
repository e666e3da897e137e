"""Typed days, times and places: what is read, what is asked, and what an answer does."""

import asyncio

from bot.club.nights.recurrence import local
from bot.club.nights.series import coming
from cogs.common.questions import OPEN_FOR_SECONDS
from tests.cogs.nights.support import (
    FRIDAY,
    cancel,
    dates_panel,
    moment,
    posts,
    schedule,
    wait,
    wait_until,
)
from tests.support.discord_room import labels, said


def starts(room, most=2):
    """Of the newest schedule, in its own time zone."""
    newest = room.club.schedules[max(room.club.schedules)]
    moments = [each.starts_at for each in coming(room.club, newest, most)]
    return [f"{local(each, newest.recurrence.zone):%a %d %b %H:%M}" for each in moments]


async def answer(member, *chosen):
    for label in chosen:
        result = await member.click(label)
    return result


async def test_the_day_and_the_time_settle_each_other(room):
    """It is Wednesday 31 December, 19:00, in New York."""
    host = room.member("Host")
    for day, time, dates in [
        ("tonight", "10:30", ["Wed 31 Dec 22:30"]),
        ("today", "9", ["Wed 31 Dec 21:00"]),
        ("this evening", "midnight", ["Thu 01 Jan 00:00"]),
        ("tomorrow night", "1", ["Fri 02 Jan 01:00"]),
        ("friday night", "12:30am", ["Sat 03 Jan 00:30", "Sat 10 Jan 00:30"]),
        ("sunday morning", "11:00", ["Sun 04 Jan 11:00", "Sun 11 Jan 11:00"]),
        ("every other tue", "7 in the evening", ["Tue 06 Jan 19:00", "Tue 20 Jan 19:00"]),
        ("tonight", "8ish", ["Wed 31 Dec 20:00"]),
        ("thu", "8pm EST", ["Thu 01 Jan 20:00", "Thu 08 Jan 20:00"]),
        ("thu", "9 pm (Toronto time)", ["Thu 01 Jan 21:00", "Thu 08 Jan 21:00"]),
        ("mon", "08:00", ["Mon 05 Jan 08:00", "Mon 12 Jan 08:00"]),
    ]:
        assert "is scheduled" in said((await schedule(room, host, day=day, time=time))[1])
        assert starts(room) == dates


async def test_just_after_midnight_tonight_is_the_night_that_has_begun(room):
    await schedule(room, day="tonight", time="12:30", timezone="london")
    assert starts(room) == ["Thu 01 Jan 00:30"]


async def test_each_question_follows_the_last_and_the_command_keeps_its_other_options(room):
    role = room.guild.create_role("Players", mentionable=True)
    typed = {"day": "03/04", "time": "10:30", "timezone": "Victoria", "length": "3"}
    host, result = await schedule(room, **typed, role=role, stakes="20/40")
    assert result.response.flags.ephemeral and len(labels(result.response)) == 4
    await answer(host, "Victoria, British", "Friday 3 April")
    assert labels(host.sees()[-1]) == ["10:30am (10:30)", "10:30pm (22:30)"]
    await answer(host, "10:30pm", "Every Friday")
    assert not room.club.schedules and len(host.sees()) == 1
    await answer(host, "3 hours")
    (plan,) = (each.plan for each in room.club.schedules.values())
    assert (plan.minutes, plan.role, plan.options.blinds.big) == (180, role.id, 20)
    assert starts(room, 1) == ["Fri 03 Apr 22:30"] and posts(room, "22:30, Vancouver time")
    assert not host.find("3 hours")


async def test_an_answer_gives_the_dates_that_its_button_names(room):
    host = room.member("Host")
    for options, label, first in [
        ({"time": "midnight"}, "12am (00:00), that night", "Sat 03 Jan 00:00"),
        ({"time": "12:30am"}, "12:30am (00:30), that night", "Sat 03 Jan 00:30"),
        ({"time": "around 12:45am"}, "12:45am (00:45), that night", "Sat 03 Jan 00:45"),
        ({"time": "12:15 AM"}, "12:15am (00:15), as the day", "Fri 02 Jan 00:15"),
        ({"day": "every second friday"}, "Every other Friday", "Fri 02 Jan 20:00"),
        ({"day": "friday the 13th"}, "Friday 13 February", "Fri 13 Feb 20:00"),
        ({"day": "next fri night", "time": "9"}, "Friday 9 January", "Fri 09 Jan 21:00"),
        ({"day": "fri night", "time": "7", "repeat": "monthly"}, "The last", "Fri 30 Jan 19:00"),
        ({"day": "2nd tue", "repeat": "weekly"}, "Monthly", "Tue 13 Jan 20:00"),
        ({"day": "9 jan", "starting": "12 jan"}, "Friday 16", "Fri 16 Jan 20:00"),
        ({"day": "first sat night", "time": "1am"}, "first Saturday", "Sat 03 Jan 23:59"),
        ({"starting": "03/04"}, "Wednesday 4 March", "Fri 06 Mar 20:00"),
    ]:
        await schedule(room, host, **options)
        await answer(host, label)
        if host.find("Once"):
            await answer(host, "Once")
        assert starts(room, 1) == [first]


async def test_edit_move_and_skip_ask_too(room):
    host, _ = await schedule(room)
    await host.slash("night edit", time="12:30")
    await answer(host, "12:30am", "Saturday 3 January")
    assert starts(room) == ["Sat 03 Jan 00:30", "Sat 10 Jan 00:30"]
    await host.slash("night move", date="friday night", time="11")
    await answer(host, "11pm", "Friday 2 January")
    await host.slash("night skip", date="1/10")
    await answer(host, "Saturday 10 January")
    assert starts(room) == ["Fri 02 Jan 23:00", "Sat 17 Jan 00:30"]


async def test_a_time_in_another_zone_than_the_nights_is_asked_about(room):
    host, _ = await schedule(room, time="8pm CST")
    await answer(host, "Choose another", "America/Chicago")
    await host.slash("night move", time="9pm EST")
    assert labels(host.sees()[-1]) == ["9pm, Chicago time"]
    await answer(host, "9pm")
    assert starts(room) == ["Fri 02 Jan 21:00", "Fri 09 Jan 20:00"]
    await host.fill_in(await host.click("Edit", await dates_panel(host)), time="7pm eastern")
    await answer(host, "Change the night to New York time")
    assert str(room.club.schedules[1].recurrence) == "Every Friday at 19:00, New York time"
    assert "can't read" in said(await host.slash("night edit", time="8pm xyzzy"))


async def test_a_double_tap_acts_once(room):
    host, _ = await schedule(room, time="9")
    await asyncio.gather(*(room.bot.router.dispatch(tap) for tap in await two_taps(room, host)))
    assert len(room.club.schedules) == 1
    assert sum("already answered" in message.content for message in host.sees()) == 1


async def two_taps(room, member):
    """simcord takes one click at a time, so these are held back to be handled together."""
    taps, dispatch = [], room.bot.router.dispatch

    async def hold(interaction):
        taps.append(interaction)

    room.bot.router.dispatch = hold
    await answer(member, "9pm", "9am")
    room.bot.router.dispatch = dispatch
    return taps


async def test_a_question_is_out_of_date_after_a_while_or_a_restart(room):
    host, _ = await schedule(room, time="9")
    await wait(room, OPEN_FOR_SECONDS + 1)
    assert "out of date" in said(await answer(host, "9pm"))
    await schedule(room, host, time="7")
    await room.restart()
    await schedule(room, host, time="6")
    assert "out of date" in said(await answer(host, "7pm")) and not room.club.schedules


async def test_an_answer_is_about_the_day_and_the_night_that_were_meant_when_asking(room):
    await wait_until(room, moment("2025-12-31 23:55"))
    host, _ = await schedule(room, day="tomorrow", time="8")
    await wait(room, 600)
    await answer(host, "8pm")
    assert starts(room) == ["Thu 01 Jan 20:00"]
    await host.slash("night edit", time="9")
    await cancel(host)
    await schedule(room, host)
    assert "No night here is called" in said(await answer(host, "9pm"))
    await wait_until(room, FRIDAY - 60)
    await host.slash("night move", day="sat", time="7")
    await wait(room, 120)
    assert "No night is still to come" in said(await answer(host, "7pm"))
    assert starts(room, 1) == ["Fri 09 Jan 20:00"]


async def test_a_servers_zone_is_asked_about_and_the_answer_needs_a_manager(room):
    boss, hosts = room.member("Boss", manager=True), room.guild.create_role("Hosts")
    await boss.set_up_server(host_role=hosts)
    await boss.set_up_server(zone="Georgia")
    await answer(boss, "Georgia (Tbilisi")
    settings = room.club.settings(room.guild.id)
    assert (settings.timezone, settings.host_role) == ("Asia/Tbilisi", hosts.id)
    await boss.submit(await answer(boss, "Type a city"), zone="san juan")
    await answer(boss, "San Juan, Puerto Rico")
    host = room.member("Host", roles=[hosts])
    await host.set_up_server(zone="portland")
    await boss.set_up_server(host_role=room.guild.create_role("Others"))
    assert "for managers" in said(await answer(host, "Portland, Maine"))
    assert room.club.settings(room.guild.id).timezone == "America/Puerto_Rico"


async def test_ten_to_eight_is_offered_as_minutes_before_the_hour(room):
    host, asked = await schedule(room, time="10 to 8")
    assert labels(asked.response)[:2] == ["7:50am (07:50)", "7:50pm (19:50)"]
    await host.click("7:50pm")
    assert starts(room, 1) == ["Fri 02 Jan 19:50"]


async def test_which_night_is_answered_with_a_button(room):
    host, _ = await schedule(room, name="Deuces")
    await schedule(room, host, day="sat", name="Badugis")
    assert labels((await host.slash("night skip")).response) == ["#1 Deuces", "#2 Badugis"]
    assert "**Badugis** skips" in said(await host.click("#2"))
    await schedule(room, host, time="9pm", name="Late")
    lounge = room.guild.create_text_channel("lounge")
    await host.slash("night show", lounge)
    assert "It is at the bottom of" in said(await host.click("#3", channel=lounge))


async def test_a_date_with_no_repeat_is_asked_about(room):
    host, asked = await schedule(room, day="jan 30")
    assert labels(asked.response) == ["Once", "Every Friday from then on"]
    assert not room.club.schedules
    await answer(host, "Once")
    assert starts(room) == ["Fri 30 Jan 20:00"]
    await schedule(room, host, day="jan 31")
    await answer(host, "Every Saturday")
    assert starts(room) == ["Sat 31 Jan 20:00", "Sat 07 Feb 20:00"]


async def test_the_time_zone_is_the_servers_once_it_has_one(room):
    boss = room.member("Boss", manager=True)
    assert "`timezone`" in said(await boss.slash("night schedule", day="fri", time="8pm"))
    assert not room.club.schedules
    await boss.set_up_server(zone="chicago")
    assert "20:00, Chicago time" in said(await boss.slash("night schedule", day="fri", time="8pm"))


async def test_a_new_moved_or_edited_night_that_overlaps_another_gets_a_warning(room):
    host, first = await schedule(room, name="Deuces", length="2h")
    _, second = await schedule(room, host, day="jan 30", time="9pm", repeat="once")
    assert "overlaps" not in said(first)
    assert "On Friday 30 January 2026 it overlaps **Deuces**" in said(second)
    assert "overlaps" not in said(await host.slash("night move", night="#2", time="10pm"))
    assert "overlaps **Deuces**" in said(await host.slash("night move", night="#2", time="7pm"))
    assert "overlaps **Poker night**" in said(
        await host.slash("night edit", night="#1", time="9pm")
    )
    room.channel = room.guild.create_text_channel("elsewhere")
    assert "overlaps" not in said((await schedule(room, host))[1])


async def test_settings_say_how_to_make_one_date_a_tournament_and_its_lobby_has_its_name(room):
    host, _ = await schedule(room)
    assert "skip it under **Dates**" in said(await host.click("Settings", await dates_panel(host)))
    await host.slash("night skip")
    once = {"day": "jan 2", "repeat": "once", "format": "turbo", "name": "Championship"}
    assert "overlaps" not in said((await schedule(room, host, **once))[1])
    await wait_until(room, FRIDAY + 600)
    (lobby,) = posts(room, "🏆 **Championship** · Tournament")
    assert f"Start time: <t:{FRIDAY + 300:.0f}:t> (<t:{FRIDAY + 300:.0f}:R>)." in lobby.content
