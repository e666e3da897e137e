"""The wheel plays a hand on our oldest and newest Python, and so does an install from git."""

import subprocess
from pathlib import Path

import pytest

from tests.installed.support import (
    CALLING_DOWN,
    installed,
    installed_bot,
    picture_sizes,
    playing,
    results,
    stop_and_check,
    wait_in_play,
)
from tests.support.loopback.instrumented import InstrumentedStandIn

pytestmark = pytest.mark.parametrize("install", ["oldest", "newest", "from-git"])


async def test_nothing_is_imported_from_the_checkout(install, tmp_path):
    async with InstrumentedStandIn() as standin:
        bot = installed_bot(install, standin, tmp_path)
    python = Path(installed(install, "python"))
    script = "import bot, sys; print(bot.__file__, *sys.path[1:], sep='\\n')"
    paths = subprocess.check_output([python, "-c", script], cwd=bot.folder, env=bot.env, text=True)
    assert {Path(path).is_relative_to(python.parents[1]) for path in paths.splitlines()} == {True}


async def test_a_hand_is_played_to_its_showdown_with_pictures(install, tmp_path):
    async with InstrumentedStandIn(tls=True, rate_limits=True) as standin:
        standin.add_guild("Home")
        async with (
            installed_bot(install, standin, tmp_path) as bot,
            playing(standin, CALLING_DOWN, 2, game="triple-draw", pause=600) as game,
        ):
            await wait_in_play(game, bot, lambda: results(game), 120)
            table = await game.host.wait_for(game.channel, text="🏆")
            books = await stop_and_check(game, bot)

    assert books["hands"] == 1
    assert table.attachments
    for channel in game.channel, *(player.person.dm for player in game.players):
        assert picture_sizes(each for each in standin.log if each.channel is channel), channel
