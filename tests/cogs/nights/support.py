"""Scheduling and playing nights in a test. The clock starts on Thursday 1 January 2026."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from simcord.results import to_discord_message

from bot.club.nights.night_seating import SECONDS_TO_SIT_DOWN
from bot.club.nights.state import Stage
from bot.club.tables import turns
from bot.club.tables.state import Table
from cogs.nights.status import tables_at
from tests.support.discord_room import controls, labels, said

HOUR, DAY = 3600, 86400
WEEK = 7 * DAY


def moment(text, zone="America/New_York"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


FRIDAY = moment("2026-01-02 20:00")


async def schedule(room, host=None, **options):
    """Fridays at eight in New York, unless the options say otherwise."""
    host = host or room.member("Host")
    usual = {"day": "fri", "time": "8pm", "timezone": "new york"}
    return host, await host.open("night schedule", **usual | options)


async def wait(room, seconds):
    """As `room.wait`, but quicker, and it also waits for what `finish_hands` set going."""
    await room.clock.advance(seconds, room.club.background.idle)
    await room.settle()


async def wait_until(room, when):
    await wait(room, when - room.clock.now())


def posts(room, text, channel=None):
    """The messages that everyone can see, with these words in them."""
    history = (channel or room.channel).history()
    return [m for m in history if text in m.content and not m.flags.ephemeral]


def next_dates(result):
    return [int(found) for found in re.findall(r"^- <t:(\d+):F>", said(result), re.MULTILINE)]


def invitations(room):
    return posts(room, "Are you in?")


def newest(room):
    """The channel's last message, without reading a long history."""
    *_, message = room.env.backend.messages[room.channel.id].values()
    return to_discord_message(room.env, message)


def pinged(message):
    return {user.name for user in message.mentions}


def hub(room):
    return [m for m in posts(room, "-# Hosted by") if "Are you in?" not in m.content][-1]


def events(room):
    return list(room.env.backend.get_guild(room.guild.id).scheduled_events.values())


async def evening(room, players, going=0, **options):
    """A night at its opening, with members of whom some said that they were going."""
    host, _ = await schedule(room, **options)
    members = [host, *(room.member(f"P{number}") for number in range(1, players))]
    for member in members[:going]:
        await member.click("Going")
    await wait_until(room, FRIDAY)
    return members


async def join(room, *members):
    return [await member.click("Join", hub(room)) for member in members][-1]


def panel(member):
    """Their newest private message."""
    return [message for message in member.sees() if message.flags.ephemeral][-1]


async def manage(room, member, *labels):
    """Open the panel from the night's message, and click these in turn."""
    result = await member.click("Manage", hub(room))
    for label in labels:
        result = await member.click(label, panel(member))
    return result


async def pick(member, label):
    """Choose from the panel's menu."""
    (menu,) = (control for control in controls(panel(member)) if "options" in control)
    (value,) = (each["value"] for each in menu["options"] if each["label"].startswith(label))
    await member.select(panel(member), value)


async def dates_panel(member, night=None):
    """Open it from `/night list`. `night` is the schedule's number, if there are several."""
    listing = (await member.slash("night list")).response
    opened = (await member.click(f"Manage #{night} " if night else "Manage", listing)).response
    is_open = "Later dates" in labels(opened)
    return (await member.click("Later dates", opened)).response if is_open else opened


async def change_night(member, night=None, **settings):
    opened = await member.click("Settings", await dates_panel(member, night))
    return await member.change_settings(opened.response, **settings)


async def cancel(member, night=None):
    question = await member.click("Cancel", await dates_panel(member, night))
    return await member.click("Cancel for good", question.response)


def open_nights(room):
    return [night for night in room.club.nights.values() if night.stage is Stage.OPEN]


def tables(room):
    return [table for night in room.club.nights.values() for table in tables_at(room.club, night)]


def sizes(room):
    return [len(table.seats) for table in tables(room)]


def position_of(room, table):
    return next(c for c in (room.channel, *room.channel.threads) if c.id == table.channel)


def seat_of(room, member):
    return next((t.name, s.number) for t in tables(room) if (s := t.seat_of(member.player)))


async def fold_around(club, table_id):
    """Everyone does the least that they can, in one change, which spares drawing each move."""
    async with club.change() as change:
        table = change.draft(Table, table_id)
        while table.actor:
            turns.play_for_absent(change, table)


async def finish_hands(room):
    for table in tables(room):
        if table.deal:
            await fold_around(room.club, table.id)
    await room.club.background.idle()


async def sit_down(room, *members):
    """Join, and wait until the tables are about to deal."""
    result = await join(room, *members)
    await wait(room, SECONDS_TO_SIT_DOWN)
    return result


async def play_a_hand(room):
    if any(night.first_deal_at for night in open_nights(room)):
        await wait(room, SECONDS_TO_SIT_DOWN)
    await wait(room, 6)
    await finish_hands(room)


def forbid(room, channel_name, **denied):
    """Move the test to a new channel, where nobody has these permissions."""
    overwrites = {room.guild.default_role: discord.PermissionOverwrite(**denied)}
    room.channel = room.guild.create_text_channel(channel_name, overwrites=overwrites)
