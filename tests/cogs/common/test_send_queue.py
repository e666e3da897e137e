"""The queue runs on a clock that these tests move by hand."""

import asyncio
from types import SimpleNamespace

import pytest

from cogs.common import send_queue
from cogs.common.send_queue import Priority, SendQueue
from tests.support.clock import ManualClock

WINDOWS_TIMER_TICK = 0.0156


class Requests:
    def __init__(self, monkeypatch, timers_late_by):
        self.clock, self.sent = ManualClock(now=0), []
        loop = SimpleNamespace(
            create_future=asyncio.get_running_loop().create_future,
            call_later=lambda seconds, job: self.clock.call_later(seconds + timers_late_by, job),
        )
        monkeypatch.setattr(send_queue, "time", SimpleNamespace(perf_counter=self.clock.now))
        monkeypatch.setattr(
            send_queue,
            "asyncio",
            SimpleNamespace(get_running_loop=lambda: loop, Future=asyncio.Future),
        )
        self.queue, self.places = SendQueue(50), []

    def ask(self, priority, count=1):
        for _ in range(count):
            number = len(self.places)
            self.places.append(self.queue.wait(priority))
            self.places[-1].add_done_callback(
                lambda place, number=number: (
                    place.cancelled() or self.sent.append((number, self.clock.now()))
                )
            )

    async def wait(self, seconds):
        await asyncio.sleep(0)
        await self.clock.advance(seconds, lambda: asyncio.sleep(0))

    @property
    def order(self):
        return [number for number, _ in self.sent]


@pytest.fixture(params=[0.0001, WINDOWS_TIMER_TICK])
async def requests(request, monkeypatch):
    return Requests(monkeypatch, timers_late_by=request.param)


async def test_no_second_holds_more_than_discords_limit_and_late_timers_slow_nothing(requests):
    requests.ask(Priority.ALERT, 370)
    await requests.wait(10)
    assert requests.order == list(range(370))
    times = [at for _, at in requests.sent]
    assert max(sum(start <= at <= start + 1 for at in times) for start in times) < 50


async def test_a_prompt_goes_at_once_however_many_pictures_wait(requests):
    requests.ask(Priority.TABLE, 200)
    await requests.wait(1)
    requests.ask(Priority.ALERT, 3)
    assert all(place.done() for place in requests.places[-3:])


async def test_those_waiting_go_by_priority_and_then_in_order(requests):
    requests.ask(Priority.ALERT, 11)
    for priority in Priority.BACKGROUND, Priority.TABLE, Priority.ALERT, Priority.TABLE:
        requests.ask(priority)
    await requests.wait(1)
    assert requests.order[11:] == [13, 12, 14, 11]


async def test_edits_by_token_do_not_wait_for_the_global_limit(requests):
    requests.ask(Priority.ALERT, 200)
    requests.ask(Priority.OPPONENTS_MOVE, 50)
    await requests.wait(1)
    assert all(place.done() for place in requests.places[200:])


async def test_a_request_that_is_given_up_holds_up_no_other(requests):
    requests.ask(Priority.ALERT, 100)
    for place in requests.places[11:99]:
        place.cancel()
    await requests.wait(0.1)
    assert requests.order == [*range(11), 99]
