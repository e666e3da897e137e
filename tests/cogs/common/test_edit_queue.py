import asyncio
from types import SimpleNamespace

import pytest

from cogs.common import edit_queue
from cogs.common.edit_queue import EditQueue, SlowingEditQueue
from tests.support.loopback.in_process import open_loopback_room


@pytest.fixture
async def advance(monkeypatch):
    """Moves the queue's clock, and only then fires its timer if that is due."""
    now, timers = [1000.0], []
    loop = SimpleNamespace(
        create_future=asyncio.get_running_loop().create_future,
        call_later=lambda seconds, wake: timers.append((now[0] + seconds, wake)) or True,
    )
    monkeypatch.setattr(edit_queue, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    monkeypatch.setattr(edit_queue, "asyncio", SimpleNamespace(get_running_loop=lambda: loop))

    def advance(seconds):
        now[0] += seconds
        if timers and timers[0][0] <= now[0]:
            timers.pop()[1]()

    return advance


def gone(places):
    return sum(place.done() and not place.cancelled() for place in places)


async def test_a_lone_tables_edits_go_at_once_and_more_go_evenly(advance):
    queue = EditQueue(4)
    places = [queue.reserve() for _ in range(20)]
    places[8].cancel()
    for expected in range(8, 12):
        assert gone(places) == expected
        advance(0.25)


async def test_an_edit_yields_to_later_ones_only_for_as_long_as_it_says(advance):
    queue = EditQueue(1)
    for _ in range(8):
        queue.reserve()
    folded, soon = queue.reserve(yields_for=0.5), queue.reserve()
    advance(1)
    later = queue.reserve()
    assert soon.done() and not folded.done()
    advance(1)
    assert folded.done() and not later.done()


@pytest.mark.parametrize(("slows_when_busy", "expected"), [(False, 8 + 32), (True, 8 + 2)])
async def test_a_late_event_loop_slows_only_the_queue_that_may(advance, slows_when_busy, expected):
    queue = SlowingEditQueue(128, lambda: False) if slows_when_busy else EditQueue(128)
    places = [queue.reserve() for _ in range(100)]
    for _ in range(4):
        advance(1 / 16)
    assert gone(places) == pytest.approx(expected, abs=1)


async def test_edits_slow_down_while_moves_wait_to_be_saved(advance, club):
    def edits_in_half_a_second():
        before = gone(places)
        for _ in range(64):
            advance(1 / 128)
        return gone(places) - before

    async def move():
        async with club.change():
            pass

    await club.background.idle()
    queue = SlowingEditQueue(128, club.database.has_queue)
    places = [queue.reserve() for _ in range(200)]
    async with club.change():
        assert edits_in_half_a_second() == 64
        waiting = asyncio.create_task(move())
        await asyncio.sleep(0)
        assert 0 < edits_in_half_a_second() <= 10
    await waiting
    assert edits_in_half_a_second() > 50


async def test_answers_prompts_and_results_never_wait_in_a_queue(tmp_path):
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        people = await loopback.seat(3)
        for _ in people:
            await loopback.act()
        await loopback.settle()
        for queue in loopback.bot.token_edits, loopback.bot.channel_edits:
            queue.reserve = lambda _: asyncio.get_running_loop().create_future()
        while loopback.table.deal:
            await loopback.act(("Check", "Stand pat"))
        for person in people:
            await person.wait_for(person.dm, where=lambda message: "🏆" in message.content)
        await people[0].wait_for(loopback.channel, where=lambda message: "🏆" in message.content)
