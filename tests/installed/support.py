"""What `.ci/run` installs, and simulated people to play on it."""

import asyncio
import json
import os
import shutil
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from cogs.common.client import Tuning
from tests.soak.checks import Checks
from tests.soak.player import Behavior
from tests.soak.recorder import Recorder
from tests.soak.simulation import Simulation
from tests.soak.stored_hands import StoredHands
from tests.support.loopback.process import PROJECT, BotProcess
from tests.support.settings_panel import open_with_settings

# An installed bot has its tap guard on, and its window opens a little after a message is shown.
BETWEEN_TAPS = Tuning().tap_guard.to_see + 0.3
BETWEEN_MOVES = Tuning().tap_guard.after_move
THINKING = (BETWEEN_TAPS, BETWEEN_TAPS + 0.2)
CALLING_DOWN = Behavior(thinking=THINKING, between_moves=BETWEEN_MOVES, fold=0, raises=0, toggles=1)


def prepared(name):
    """The path of a file or folder that `.ci/run` has made for these tests."""
    if not (folder := os.environ.get("TRIPLEDRAW_INSTALLS")):
        pytest.fail("Run these tests through `.ci/run`, which installs what they need.")
    return Path(folder, name)


def installed(name, program="tripledraw"):
    """The path of a program in an install, such as `oldest`, `newest` or `previous`."""
    return str(prepared(name) / "bin" / program)


def unzip_project(folder):
    """Unzip the download and rename its top folder, as the guides say to."""
    shutil.unpack_archive(prepared("tripledraw-main.zip"), folder)
    return (folder / "tripledraw-main").rename(folder / "tripledraw")


def guide(name):
    return (PROJECT / "docs" / name).read_text("utf-8")


def installed_bot(name, standin, folder):
    return BotProcess(standin, folder, command=(installed(name),), env={"PYTHONPATH": ""})


@asynccontextmanager
async def playing(standin, behavior, player_count, **options):
    """Open one game, whose players join by themselves and play by DM. No other follows it."""
    simulation = Simulation(standin, behavior)
    (guild,) = standin.guilds.values()
    game = simulation.add_game(guild, player_count, **options)
    game.recorder = Recorder(standin, None)
    await open_with_settings(game.host, game.channel, game.command, BETWEEN_TAPS, **game.options)
    simulation.closing = True
    async with simulation:
        yield game


async def wait_in_play(game, bot, condition, seconds):
    """If `condition` does not come true, fail with the channel's messages and the bot's log."""
    try:
        return await bot.standin.until(condition, seconds)
    except TimeoutError:
        game.simulation.check()
        shown = "\n\n".join(message.text for message in game.host.sees(game.channel)[-5:])
        pytest.fail(f"After {seconds} s the channel shows:\n{shown}\n\n{bot.output[-3000:]}")


def results(game):
    """Each player's message about the finished hand, once all of them have one."""
    found = [each.person.find(each.person.dm, button="Review") for each in game.players]
    return found if all(found) else None


def picture_sizes(requests):
    """Decode every picture that Discord accepted, and give its width and height."""
    sizes = []
    for request in requests:
        for upload in request.files.values() if request.status in (200, 204) else ():
            with Image.open(BytesIO(upload.data)) as picture:
                assert len(set(picture.convert("L").tobytes())) > 2, "The picture is blank"
                sizes.append(picture.size)
    return sizes


async def stop(game, bot):
    """Stop the players, and then the bot. A click that went unanswered raises `Unanswered`."""
    game.simulation.may_play.clear()
    await asyncio.gather(*bot.standin.interactions.values())
    assert await bot.stop(timeout=20) == 0, bot.output


async def stop_and_check(game, bot):
    """Stop the bot, and check its log, its books, and that it stored what the players did."""
    await stop(game, bot)
    checks = Checks(StoredHands(bot.database), game.simulation, game.recorder, lambda _: False, ())
    checks.check_log(bot.output)
    assert checks.problems == [], checks.problems
    assert checks.counts["acknowledged moves found"]
    assert game.simulation.unanswered == []
    assert "Traceback" not in bot.output, bot.output
    audit = await bot.run("audit", "--json")
    assert audit.returncode == 0, audit.stderr
    return json.loads(audit.stdout)


async def play_one_hand(bot):
    """Start the bot, play a hand with pictures, stop the bot, and give its audit."""
    standin = bot.standin
    async with bot, playing(standin, CALLING_DOWN, 2, game="single-draw", pause=600) as game:
        await wait_in_play(game, bot, lambda: results(game), 120)
        books = await stop_and_check(game, bot)
    assert picture_sizes(each for each in standin.log if each.channel is game.channel)
    return books
