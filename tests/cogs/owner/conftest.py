import shutil

import pytest

from cogs.common import standby
from cogs.common.tap_guard import TapGuard, Verdict
from tests.cli.conftest import aimed, home, standin  # noqa: F401
from tests.cogs.owner.support import Home


@pytest.fixture
async def scene(standin, aimed, empty_database, monkeypatch):  # noqa: F811
    """A server whose member Olga owns the application. `scene.serving()` runs the bot."""
    monkeypatch.setattr(TapGuard, "judge", lambda *_: Verdict.MEANT)
    monkeypatch.setattr(standby, "SECONDS_FOR_THE_OTHER_COPY", 0)
    aimed.database.parent.mkdir()
    shutil.copy(empty_database, aimed.database)
    return Home(standin, aimed)
