"""Nights and hands are shown only to those who can see their channel."""

import re

import discord
import pytest

from tests.cogs.nights.support import posts
from tests.support.discord_room import controls, said

NIGHT = {"day": "fri", "time": "8pm", "timezone": "oslo", "name": "Secret game"}


def private_channel(room, role):
    room.env.backend.get_guild(room.guild.id).members[room.bot.user.id].role_ids.append(role.id)
    overwrites = {
        room.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        role: discord.PermissionOverwrite(view_channel=True),
    }
    return room.guild.create_text_channel("private", overwrites=overwrites)


def thread_of(room, parent, kind, members):
    backend = room.env.backend
    made = backend.create_thread(parent.id, "thread", backend.bot_user.id, type=kind.value)
    for member in members:
        backend.add_thread_member(made.id, member.id)
    return next(thread for thread in parent.threads if thread.id == made.id)


async def play_a_hand(room, channel, *members):
    await members[0].slash("poker open", channel, pause=600)
    for member in members:
        await member.slash("poker join", channel)
    await members[0].click("Deal", channel=channel)
    await room.act("Fold", channel=channel)


def numbers(result):
    return [int(number) for number in re.findall(r"Hand #(\d+)", said(result))]


@pytest.mark.parametrize("place", ["channel", "private thread", "archived thread of channel"])
async def test_only_those_who_can_see_a_channel_see_its_nights_and_hands(room, place):
    role = room.guild.create_role("Insiders")
    ann, bob, cat = insiders = [room.member(name, roles=[role]) for name in ("Ann", "Bob", "Cat")]
    outsider = room.member("Boss", manager=True)
    hidden = private_channel(room, role)
    if place == "private thread":
        hidden = thread_of(room, room.channel, discord.ChannelType.private_thread, insiders)
    elif place != "channel":
        hidden = thread_of(room, hidden, discord.ChannelType.public_thread, [])
    await room.settle()
    await ann.slash("night schedule", hidden, **NIGHT)
    await play_a_hand(room, hidden, ann, bob)
    if place.startswith("archived"):
        room.bot.get_guild(room.guild.id)._remove_thread(hidden)

    for member, can_see in ((cat, True), (outsider, False)):
        assert ("Secret" in said(await member.slash("night list"))) == can_see
        choices = await member.actor.autocomplete(room.channel, "night skip", "night", "")
        assert len(choices) == can_see
        assert numbers(await member.slash("history")) == [1] * can_see
        assert numbers(await member.slash("history", hand="#1")) == [1] * can_see
    assert "No night" in said(await outsider.slash("night skip"))
    assert "No night" in said(await outsider.slash("night show"))
    assert "skips" in said(await ann.slash("night skip")) and not posts(room, "Secret")


async def test_someone_who_loses_a_channel_keeps_only_the_hands_that_they_played(room):
    role = room.guild.create_role("Insiders")
    ann, bob, cat = (room.member(name, roles=[role]) for name in ("Ann", "Bob", "Cat"))
    await play_a_hand(room, room.channel, room.member("Dee"), room.member("Eve"))
    await play_a_hand(room, hidden := private_channel(room, role), ann, bob)
    listing = (await cat.slash("history")).response
    opened = (await cat.slash("history", hand="2")).response
    room.env.backend.delete_channel(hidden.id)
    await room.settle()
    newest = controls(listing)[0]["options"][0]["value"]
    assert "no such hand" in said(await cat.select(listing, newest, custom_id="td:open-hand"))
    for label in ("Step through", "Download"):
        assert "no such hand" in said(await cat.click(label, opened))
    assert numbers(await cat.slash("history")) == [1]
    assert numbers(await bob.slash("history")) == [2, 1]
    assert numbers(await bob.slash("history", hand="2")) == [2]
