"""A player has one DM with move buttons, whatever was lost on the way."""

import asyncio

import discord
import pytest

from bot.club.tables import seating
from bot.club.tables.state import Table
from bot.demo.messages import Message
from tests.soak.reading import MOVE_ROUTES, controls
from tests.store.tampering import query
from tests.support.discord_room import labels


def dms_with_moves(person):
    return [dm for dm in person.sees(person.dm) if controls(dm, *MOVE_ROUTES)]


async def test_a_dm_whose_id_was_not_saved_before_a_restart_is_deleted(room):
    ann, bob = await room.seat("Ann", "Bob")
    async with room.club.database.transaction() as sql:
        await sql.run("DELETE FROM messages WHERE key LIKE 'dm:%'")
        # As for a follow-up, no nonce finds it again.
        await sql.run("DELETE FROM meta WHERE name = 'nonce salt'")
    unsaved = {member.dms()[-1].id for member in (ann, bob)}
    await room.restart()
    await room.wait(1)
    for member in ann, bob:
        (hand,) = member.dms()
        assert hand.id not in unsaved and "Hand 1" in hand.content


@pytest.mark.parametrize("fault", ["lost", "500 after"])
async def test_a_dm_that_a_failed_request_posted_is_deleted(loopback, fault):
    first, _ = await loopback.seat(2)
    await loopback.act("Fold")
    await loopback.wait(2)
    loopback.standin.faults.fail_next(fault, "POST", "{webhook_token}")
    await loopback.club.clock.advance(1, lambda: first.wait_for(first.dm, text="Hand 2"))
    await loopback.club.clock.advance(1, lambda: asyncio.sleep(0))
    await loopback.settle()
    await loopback.wait(2)
    assert loopback.standin.faults.injected[fault] == 1
    assert len(dms_with_moves(first)) == 1


async def test_an_alert_whose_reply_was_lost_is_deleted_if_the_turn_ends_first(loopback):
    await loopback.seat(2)
    await loopback.act()
    await loopback.act()
    actor, edited = await loopback.prompt()
    await loopback.settle()
    loopback.standin.faults.fail_next("lost", "POST", "/messages")
    await loopback.wait(20)
    await actor.click(edited, "Stand pat")
    await loopback.settle()
    await loopback.wait(3)
    assert len(dms_with_moves(actor)) == 1


async def test_a_stray_dm_is_found_under_those_of_many_later_hands(loopback):
    first, _ = await loopback.seat(2)
    await loopback.act("Fold")
    await loopback.settle()
    loopback.standin.faults.fail_next("lost", "POST", "{webhook_token}")
    await loopback.wait(3)
    assert len(dms_with_moves(first)) == 2
    for _ in range(30):
        loopback.standin.post(Message(first.dm, loopback.standin.bot), {"content": "Later"}, {})
    await loopback.wait(1)
    assert len(dms_with_moves(first)) == 1


async def test_a_stray_dm_is_deleted_after_a_restart_though_its_player_has_left(room):
    ann, _ = await room.seat("Ann", "Bob")
    (dm,) = ann.dms()
    channel = room.bot.get_partial_messageable(room.club.player(ann.player).dm_channel)
    await channel.send(view=discord.ui.View.from_message(await channel.fetch_message(dm.id)))
    # As when the bot is killed before it can act on the change.
    async with room.club.change() as change:
        seating.leave(change.draft(Table, room.table().id), ann.player, now=True)
        await room.club.background.stop()
    await room.restart()
    await room.wait(1)
    assert [labels(each) for each in ann.dms()] == [["Review", "Share"]]


@pytest.mark.parametrize("by_command", [False, True])
async def test_a_dm_from_before_dms_were_closed_is_deleted_on_a_return_to_dms(loopback, by_command):
    first, _ = await loopback.seat(2)
    first.accepts_dms = False
    await loopback.act()
    await loopback.act()
    await loopback.act("Stand pat")
    await loopback.wait(20)
    first.accepts_dms = True
    await first.click(await loopback.board("Sit out"), "My hand")
    await loopback.act("Stand pat")
    await loopback.act("Bet")
    await loopback.act("Fold")
    if by_command:
        await first.slash(loopback.channel, "settings set", cards="dm")
    else:
        await first.click(first.find(loopback.channel, button="By DM"), "By DM")
    await loopback.settle()
    await loopback.wait(3)
    (dm,) = dms_with_moves(first)
    assert "Hand 2" in dm.content


async def test_a_restart_just_after_a_return_to_dms_still_deletes_it(room):
    ann, _ = await room.seat("Ann", "Bob")
    channel = room.bot.get_partial_messageable(room.club.player(ann.player).dm_channel)
    buttons = discord.ui.View.from_message(await channel.fetch_message(ann.dms()[-1].id))
    async with room.club.change() as change:
        seating.leave(change.draft(Table, room.table().id), ann.player, now=True)
    await room.wait(10)
    await ann.slash("settings set", cards="channel")
    await channel.send(view=buttons)
    await ann.slash("settings set", cards="dm")
    assert len(ann.dms()) == 2

    await room.restart()
    await room.wait(1)
    assert [labels(each) for each in ann.dms()] == [["Review", "Share", "Show some…", "Show cards"]]
    assert not query(room.club.database.path, "SELECT 1 FROM meta WHERE name LIKE 'returned%'")
