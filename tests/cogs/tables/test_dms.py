"""What Discord does to DMs that a kinder stand-in would hide."""

from dataclasses import replace

import pytest

from bot.club.tables import pauses
from bot.club.tables.state import Table
from bot.store import meta
from cogs.common.send_queue import Allowance
from tests.support.discord_room import UNPACED
from tests.support.loopback.in_process import open_loopback_room


async def is_barred(loopback):
    await loopback.settle()
    return bool(await meta.read(loopback.club.database.reader, "dms barred"))


@pytest.mark.parametrize("by_dm", [True, False])
async def test_a_raise_typed_in_a_form_counts_though_the_form_names_no_message(loopback, by_dm):
    await loopback.seat(2, by_dm, betting="no-limit")
    if not by_dm:
        await loopback.actor.click(await loopback.board("My hand"), "My hand")
    actor, prompt = await loopback.prompt()
    form = await actor.click(prompt, "Raise other…")
    if by_dm:
        await loopback.wait(loopback.table.options.clock - 10)
        assert not loopback.standin.current(prompt), "the reminder replaces the DM"
    await actor.submit(form, "35", with_message=False)
    await loopback.prompt()
    await actor.wait_for(prompt.channel, text="raises to 35")
    assert loopback.table.deal.hand.round.price == 35
    await loopback.standin.until(lambda: all(each.text for each in actor.sees(prompt.channel)))


async def test_a_settings_form_that_names_no_message_is_answered_with_a_new_panel(loopback):
    (host,) = await loopback.seat(1, deal=False)
    panel = await host.click(await loopback.board("Settings"), "Settings").reply()
    form = await host.click(panel, next(label for label in panel.labels if "Stakes" in label))
    answer = await host.submit(form, {"stakes": "20/40"}, with_message=False).reply()
    assert "20/40" in answer.text and answer.labels == panel.labels


async def test_a_dm_never_follows_up_a_tap_on_a_message_that_has_been_deleted(loopback):
    people = await loopback.seat(2)
    actor, prompt = await loopback.prompt()
    await actor.click(prompt, prompt.labels[-1])
    await loopback.settle()
    await loopback.wait(loopback.table.options.clock + 40)
    assert loopback.table.hands_dealt == 2 and not loopback.standin.current(prompt)
    dms = [dm for person in people for dm in person.sees(person.dm)]
    assert len(dms) == 4 and not any(map(loopback.standin.original_was_deleted, dms))


async def test_only_a_dm_to_someone_new_shows_that_a_quarantine_is_over(loopback):
    await loopback.seat(2)
    loopback.standin.dms_barred = True
    cat = loopback.add("Cat")
    await cat.click(await loopback.board("Join"), "Join")
    await loopback.act("Fold")
    await loopback.wait(3)
    assert await is_barred(loopback)
    known = [person for person in loopback.people.values() if person is not cat]
    before = [person.sees(person.dm)[-1].id for person in known]
    await loopback.wait(3 * loopback.table.options.clock)
    assert [person.sees(person.dm)[-1].id for person in known] != before
    assert await is_barred(loopback) and not cat.sees(cat.dm)

    loopback.standin.dms_barred = False
    await loopback.add("Dan").slash(loopback.channel, "practice")
    await loopback.standin.until(lambda: len(loopback.standin.quarantine.written_to) == 3)
    assert not await is_barred(loopback)


async def test_a_crowd_of_newcomers_gets_its_first_dms_gradually_and_plays_meanwhile(tmp_path):
    tuning = replace(UNPACED, new_dms_at_once=2)
    async with open_loopback_room(tmp_path / "club.db", tuning) as loopback:
        loopback.standin.quarantine.begins_after = (3, 60)
        people = await loopback.seat(4)
        assert sum(bool(person.sees(person.dm)) for person in people) == 2
        mentioned = 0
        while loopback.table.deal:
            if not (actor := loopback.actor).sees(actor.dm):
                mention = await actor.wait_for(loopback.channel, text=f"<@{actor.id}> your turn")
                prompt, mentioned = await actor.click(mention, "My hand").reply(), mentioned + 1
            else:
                _, prompt = await loopback.prompt()
            await actor.click(prompt, "Fold")
            await loopback.settle()
        assert mentioned and not loopback.standin.dms_barred

        loopback.standin.quarantine.begins_after = None
        loopback.bot.new_dms = Allowance(2, a_second=1)
        await loopback.wait(3)
        assert all(person.find(person.dm, text="Hand 2") for person in people)
        assert not any(person.find(loopback.channel, button="Rules") for person in people)


async def test_an_edit_to_a_dm_channel_that_is_gone_does_not_turn_dms_off(loopback):
    await loopback.seat(2)
    for _ in range(4):
        loopback.standin.faults.fail_next(10003, "PATCH", "/channels/")
    async with loopback.club.change() as change:
        pauses.pause(change.draft(Table, loopback.table.id), change.now)
    await loopback.settle()
    assert all(player.by_dm for player in loopback.club.players.values())


async def test_a_mention_that_is_deleted_and_sent_again_moves_the_deadline_on_show(room):
    ann = room.member("Ann")
    await ann.slash("settings set", cards="channel")
    await ann.open("poker open")
    for member in ann, room.member("Bob"):
        await member.click("Join", channel=room.channel)
    await ann.click("Deal", channel=room.channel)
    await room.wait(30)
    mention = next(each for each in room.channel.history() if "your turn" in each.content)
    room.env.backend.delete_message(room.channel.id, mention.id)
    await room.settle()
    deadline = int(room.clock.now() + room.table().options.clock)
    assert any(f"<t:{deadline}:R>" in each.content for each in room.channel.history())
