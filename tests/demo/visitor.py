"""Runs `tripledraw demo`, and plays on its page as a visitor would."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.support.loopback.process import PROJECT

CHECK_OR_CALL = re.compile(r"^(Check|Call)")
DRAW_MARKED = re.compile(r"^Draw \d$")
WITHOUT_WAITS = """
from bot.club.tables import clocks
from tests.support.loopback import launch_unguarded
clocks.COMPUTER_SECONDS = (0, 0)
launch_unguarded.main()
"""


@asynccontextmanager
async def running_demo(folder):
    """Yield the process and its address. Its working and temporary folder is `folder`."""
    # The demo must ignore these; if it did not, they would lead only to a closed local port.
    nowhere = {
        "DISCORD_API_URL": "http://127.0.0.1:1/api/v10",
        "DISCORD_GATEWAY_URL": "ws://127.0.0.1:1",
        "TRIPLEDRAW_DATABASE": str(folder / "club.db"),
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", WITHOUT_WAITS, "demo", "--no-browser"),
        cwd=folder,
        env=os.environ | nowhere | {"PYTHONPATH": str(PROJECT), "TMPDIR": str(folder)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        line = (await asyncio.wait_for(process.stdout.readline(), 60)).decode()
        assert line, (await process.stderr.read()).decode()
        yield process, re.search(r"http://\S+", line)[0]
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def play_hand(page, before_drawing=None):
    """Deal, then check, call and draw until the DMs offer Review. Return the buttons pressed."""
    await page.get_by_role("button", name="Deal").click()
    dms = page.locator("#dm")
    # The same buttons are there before a turn, and would then only choose a move for later.
    turn = dms.locator("strong", has_text="Your turn")
    review = dms.locator("button", has_text="Review")
    moves = []
    while True:
        await turn.or_(review).first.wait_for()
        if await review.count():
            return moves
        is_draw = "to draw" in await turn.text_content()
        move = dms.locator("button:enabled", has_text=DRAW_MARKED if is_draw else CHECK_OR_CALL)
        if is_draw:
            await _choose_cards(dms)
            if before_drawing:
                await before_drawing()
        moves.append(await move.text_content())
        situation = await dms.locator("blockquote").all_text_contents()
        await move.click()
        await expect(dms.locator("blockquote")).not_to_have_text(situation, timeout=20_000)


async def _choose_cards(dms):
    """Tap, one by one, the cards that the ready draw names, or else as many of the highest."""
    ready = dms.locator("button", has_text=re.compile(r"^Draw \d:"))
    draw, named = (await ready.text_content()).split(": throw ")
    held = await dms.locator(".row").last.locator("button").all_text_contents()
    for card in [each for each in held if each in named.split()] or held[: int(draw[-1])]:
        await dms.get_by_role("button", name=card, exact=True).click()
    await dms.get_by_role("button", name=draw, exact=True).wait_for()
