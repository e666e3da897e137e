"""`tripledraw demo`, from the command to a hand's result."""

import asyncio
import sys

import pytest

from bot.cli.demo.table import open_demo
from bot.demo.server import StandIn
from bot.errors import UserError
from tests.demo.browser import needs_chromium, open_page
from tests.demo.visitor import play_hand, running_demo


@needs_chromium
@pytest.mark.slow
async def test_a_visitor_plays_a_hand_and_nothing_is_left_behind(tmp_path):
    # Reading this file would be an error.
    (tmp_path / ".env").write_bytes(b"\xff\xfe")
    async with running_demo(tmp_path) as (process, url):
        async with open_page(url) as page:
            moves = await play_hand(page)
            assert any(move.startswith("Draw") for move in moves)
            assert "Hand 1: you" in await page.locator("#dm").text_content()
            picture = page.locator("#channel img").last
            assert await picture.evaluate("image => image.decode().then(() => image.naturalWidth)")
        process.terminate()
        _, complaints = await asyncio.wait_for(process.communicate(), 5)
    assert complaints == b""
    # Windows has no polite way to end another process.
    if sys.platform != "win32":
        assert process.returncode == 0
        assert [path.name for path in tmp_path.iterdir()] == [".env"]


async def test_a_port_in_use_is_named():
    async with StandIn() as other:
        with pytest.raises(UserError, match=f"Port {other.port} is in use"):
            async with open_demo(other.port):
                pass


async def test_the_second_person_is_an_ordinary_member_with_no_seat():
    async with open_demo() as standin:
        [guild] = standin.guilds.values()
        channel = next(iter(guild.channels.values()))
        friend = next(each for each in guild.members if each.name == "Friend")
        assert "manage" in (await friend.slash(channel, "season end").reply()).text.lower()
        assert "Only the owner" in (await friend.slash(channel, "owner").reply()).text
        assert "Friend" not in friend.find(channel, button="Join").text
