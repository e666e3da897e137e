"""The computer stays awake while a game is on. Only the call to the system is replaced."""

import asyncio
import logging
import sys
from contextlib import contextmanager
from queue import Queue
from random import Random
from types import SimpleNamespace

import pytest

from bot.cli import awake
from bot.cli.awake import must_stay_awake, stay_awake_for_games
from bot.club.core.outages import Cause
from bot.club.tables import hosting, solo
from bot.club.tables.computers import LEVELS
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Closing, Table
from bot.club.tournaments import pauses
from tests.club.nights.test_random_nights import open_night
from tests.club.tournaments.field import STILL, Field
from tests.support.club_play import enrolled, seated

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
async def next_request(club, monkeypatch):
    """Wait for the next thing that the bot asks of the system."""
    requests = Queue()

    @contextmanager
    def running(on_fail):
        requests.put("stay awake")
        yield SimpleNamespace(active=True)
        requests.put("may sleep")

    monkeypatch.setattr(awake.keep, "running", running)
    task = asyncio.create_task(stay_awake_for_games(club))
    yield lambda: asyncio.to_thread(requests.get, timeout=30)
    task.cancel()


async def test_it_stays_awake_from_the_first_table_until_the_last_closes(club, next_request):
    ann, bob = await enrolled(club, "Ann", "Bob")
    tables = [await seated(club, [ann], channel=10), await seated(club, [bob], channel=11)]
    assert await next_request() == "stay awake"
    for table_id in tables:
        assert must_stay_awake(club)
        async with club.change() as change:
            hosting.close(change.draft(Table, table_id), Closing.HOST)
    assert await next_request() == "may sleep"


async def test_a_lobby_counts_from_an_hour_before_its_start(club, next_request):
    field = Field(club)
    await field.open(2, starts_at=club.clock.now() + 2 * HOUR, start=False)
    assert not must_stay_awake(club)
    await field.wait(HOUR + 1)
    assert await next_request() == "stay awake"


async def test_practice_is_no_reason_to_stay_awake(club):
    (ann,) = await enrolled(club, "Ann")
    async with club.change() as change:
        await solo.start_practice(change, ann, TableOptions(), LEVELS[0], 1)
    assert club.tables and not must_stay_awake(club)


async def test_a_copy_that_its_owner_has_stopped_lets_the_computer_sleep(club):
    await seated(club, await enrolled(club, "Ann"))
    club.outages.begin(Cause.STANDBY)
    assert club.tables and not must_stay_awake(club)


async def test_a_night_counts_once_it_is_open(club):
    await open_night(club, Random(1))
    assert must_stay_awake(club)


@pytest.mark.parametrize(("seconds", "is_on"), [(HOUR / 4, True), (3 * DAY, False)])
async def test_a_tournament_counts_through_a_short_break_only(club, seconds, is_on):
    field = Field(club)
    await field.open(2, table=STILL)
    assert must_stay_awake(club)
    async with field.editing() as (change, tournament):
        pauses.take_break(tournament, change.now + seconds)
    assert club.tables and must_stay_awake(club) is is_on


async def test_a_break_that_nobody_comes_back_from_stops_counting(club):
    field = Field(club)
    await field.open(2, table=STILL)
    async with field.editing() as (change, tournament):
        pauses.take_break(tournament, change.now + 60)
    await field.wait(HOUR + 61)
    assert field.now.paused and not must_stay_awake(club)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems can always stay awake")
@pytest.mark.filterwarnings("error")
def test_on_a_server_with_no_desktop_nothing_is_said(monkeypatch, caplog):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    caplog.set_level(logging.INFO, "bot")
    waits = []
    awake._prevent_sleep(SimpleNamespace(wait=lambda: waits.append("for the game to end")))
    assert waits and not caplog.records
