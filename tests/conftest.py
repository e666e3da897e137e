import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from bot.club.opening import open_club
from bot.club.tables import first_hands
from bot.store.migrate import migrate
from tests.support.clock import ManualClock
from tests.support.decks import StackedRandom
from tests.support.discord_room import open_room
from tests.support.loopback.in_process import open_loopback_room

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # The collector would otherwise scan every imported module again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def no_extra_time(monkeypatch):
    """Nearly every player in a test is new, and would have a longer clock on their first turn."""
    monkeypatch.setattr(first_hands, "MOST_EXTRA_SECONDS", 0)


@pytest.fixture(scope="session")
def test_data():
    """The folder of real hands and Discord's API description, which we do not ship."""
    folder = os.environ.get("TRIPLEDRAW_TEST_DATA")
    if not folder:
        pytest.skip("TRIPLEDRAW_TEST_DATA does not name a folder of outside test data")
    return Path(folder)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying it takes far less time than running the migrations for each test."""
    migrate(path := tmp_path_factory.mktemp("empty") / "club.db")
    return path


@pytest.fixture
async def room(tmp_path, empty_database):
    async with open_room(Path(shutil.copy(empty_database, tmp_path))) as room:
        yield room


@pytest.fixture
async def loopback(tmp_path):
    """The real cogs on the stand-in, for races and faults."""
    async with open_loopback_room(tmp_path / "club.db") as loopback:
        yield loopback


@pytest.fixture
async def club(tmp_path, empty_database):
    """The club with no Discord. `await club.clock.advance(s, club.background.idle)` passes time."""
    database = Path(shutil.copy(empty_database, tmp_path))
    club = await open_club(database, ManualClock(), StackedRandom())
    club.set_connected(True)
    yield club
    await club.close()
