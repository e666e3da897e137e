"""The demo's computer members, with the real bot on the stand-in."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.cli.demo.members import ComputerMembers, Pace
from bot.cli.demo.table import league_guide
from bot.club.nights.state import Answer
from bot.club.tables import dealing
from bot.club.tables.state import Table
from bot.club.tournaments.state import Ending
from bot.store.hands import Mark
from cogs.common.client import Tuning
from tests.support.discord_room import UNPACED
from tests.support.loopback.in_process import open_loopback_room

QUICK = Pace(between_looks=0.02, before_a_tap=(0, 0), before_offering_a_deal=0)


@asynccontextmanager
async def open_room_with_members(folder, tuning=UNPACED):
    async with open_loopback_room(folder / "club.db", tuning) as room:
        room.visitor = room.standin.add_person("Guest", room.guild, manager=True)
        members = ComputerMembers(room.standin, room.guild, QUICK)
        running = asyncio.create_task(members.run(room.club))
        yield room
        running.cancel()
        with pytest.raises(asyncio.CancelledError):
            await running


@pytest.fixture
async def room(tmp_path):
    async with open_room_with_members(tmp_path) as room:
        yield room


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


async def press(room, person, button):
    message = await person.wait_for(room.channel, button=button, timeout=60)
    await person.click(message, button).reply(60)


def seated(room):
    return [room.club.player(seat.player).name for seat in room.table.seats]


async def test_they_come_to_a_night_and_sit_out_while_the_visitor_is_away(room):
    plan, open_now, *_ = league_guide(room.channel).steps
    await room.visitor.slash(room.channel, plan.command, **plan.options).reply(60)
    await until(lambda: any(len(night.answers) == 5 for night in room.club.nights.values()))
    [night] = room.club.nights.values()
    assert len(night.answered(Answer.GOING)) == 4
    await room.visitor.slash(room.channel, open_now.command, **open_now.options).reply(60)
    await until(lambda: room.table and len(room.table.seats) == 5)

    room.visitor.acted_at -= QUICK.until_visitor_is_away
    await until(lambda: all(seat.sitting_out for seat in room.table.seats))
    await room.wait(60)
    assert room.table.hands_dealt == 0
    room.visitor.say(room.channel, "Back")
    await until(lambda: not any(seat.sitting_out for seat in room.table.seats))


@pytest.mark.parametrize("game", ["badugi", "single-draw"])
async def test_the_tap_guard_refuses_none_of_their_taps(tmp_path, monkeypatch, game):
    tap, refusals = ComputerMembers._tap, []

    async def tap_at_their_quickest(*arguments):
        await room.settle()
        await room.wait(min(Pace().before_a_tap))
        await tap(*arguments)

    def note_refusal(_, message):
        refusals.extend(re.findall("⚠️.*(?:just changed|nothing was).*", message.content))

    monkeypatch.setattr(ComputerMembers, "_tap", tap_at_their_quickest)
    tuning = replace(UNPACED, tap_guard=Tuning().tap_guard)
    async with open_room_with_members(tmp_path, tuning) as room:
        room.standin.listeners.append(note_refusal)
        await room.visitor.slash(room.channel, "poker open", game=game, pause=600).reply(60)
        await until(lambda: len(room.table.seats) == 5)
        async with room.club.change() as change:
            table = change.draft(Table, room.table.id)
            await dealing.start(change, table, table.seats[0].player, after_hand=0)
        await until(lambda: room.table.last)
        assert set(room.table.last.marks) == {Mark.TAPPED}
        assert any(action.drawn for action in room.table.last.record.log)
    assert refusals == []


async def test_they_leave_practice_tables_alone_and_make_room_for_people(room):
    practice = room.standin.add_channel(room.guild, "practice")
    await room.visitor.slash(practice, "poker open", practice=True).reply(60)
    await room.visitor.slash(room.channel, "poker open", seats=3).reply(60)
    await until(lambda: len(room.table.seats) == 2)
    await press(room, room.visitor, "Join")
    assert "Guest" in seated(room)

    await press(room, room.add("Friend"), "Join")
    await until(lambda: "Friend" in seated(room))
    assert sum(name.endswith("(CPU)") for name in seated(room)) == 1
    assert room.club.table_in(practice.id).seats == []


async def test_they_play_a_tournament_and_agree_a_deal_when_no_person_is_in_it(room):
    await room.visitor.slash(room.channel, "tournament open", game="single-draw").reply(60)
    [number] = room.club.tournaments
    await until(lambda: len(room.club.tournaments[number].entries) == 5)
    await press(room, room.visitor, "Start")
    await until(lambda: room.table and len(room.table.seats) == 5)
    await room.wait(room.table.options.pause)
    await until(lambda: number not in room.club.tournaments)
    assert (await room.club.tournaments.find(number)).ending is Ending.DEAL


async def test_they_answer_a_call_beside_the_practice_table_and_sit_down(room):
    await room.visitor.slash(room.channel, "poker open", practice=True).reply(60)
    await room.visitor.slash(room.channel, "poker call").reply(60)
    await until(lambda: any(len(table.seats) >= 2 for table in room.club.tables.values()))
    _, called = room.club.tables.values()
    assert called.channel != room.channel.id and room.club.player(called.host).name == "Guest"
