"""The real process. Each start takes a second, so each test covers much ground."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from bot.cli.main import app
from bot.cli.settings import Settings
from bot.store.audit.books import audit
from cogs.common.channel_access import PERMISSIONS
from tests.support.loopback.process import PROJECT, BotProcess

needs_signals = pytest.mark.skipif(os.name != "posix", reason="sends signals")


async def first_prompt(standin):
    """Deal a hand heads-up, and give the player to act with their prompt."""
    guild = standin.add_guild("Home")
    channel = standin.add_channel(guild, "poker")
    ann, bob = standin.add_person("Ann", guild), standin.add_person("Bob", guild)
    await ann.slash(channel, "poker open")
    for person in (ann, bob):
        await person.click(await person.wait_for(channel, button="Join"), "Join")
    await ann.click(await ann.wait_for(channel, button="Deal"), "Deal")
    person = await standin.until(
        lambda: next((p for p in (ann, bob) if p.find(p.dm, text="Your turn")), None)
    )
    return person, person.find(person.dm, text="Your turn")


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
@pytest.mark.slow
async def test_play_outlasts_a_full_disk_and_a_hanging_discord_cannot_delay_a_stop(
    standin, tmp_path
):
    import resource

    async with BotProcess(standin, tmp_path) as bot:
        person, prompt = await first_prompt(standin)
        usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
        await person.click(prompt, "Fold")
        refusal = await person.wait_for(person.dm, text="not saved")
        assert refusal.id == prompt.id and "full" in refusal.text
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
        standin.faults.outage = "hang"
        hung = standin.faults.injected["hang"]
        person.click(prompt, "Fold")
        async with asyncio.timeout(10):
            while "Saving works again" not in bot.output or standin.faults.injected["hang"] == hung:
                await asyncio.sleep(0.01)
        standin.disruptions.silence_gateway()
        assert await bot.stop(signal.SIGTERM, timeout=5) == 0
    assert "Stopped." in bot.output
    assert not re.search("Traceback|ERROR|voice|" + re.escape(standin.token), bot.output), (
        bot.output
    )
    assert not Path(f"{bot.database}-wal").exists()
    books = await audit(bot.database)
    assert books.ok and books.hands == 1


@needs_signals
async def test_a_first_run_on_a_terminal_asks_without_echo_until_the_token_is_right(
    standin, tmp_path
):
    import pty

    ours, theirs = pty.openpty()
    bot, shown = BotProcess(standin, tmp_path, env={"DISCORD_TOKEN": ""}), bytearray()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    bot.process = await asyncio.create_subprocess_exec(
        *bot.command, cwd=tmp_path, env=bot.env, start_new_session=True, **streams
    )
    loop = asyncio.get_running_loop()
    loop.add_reader(ours, lambda: shown.extend(os.read(ours, 4096)))

    async def until_shown(text, times=1):
        async with asyncio.timeout(20):
            while shown.decode().count(text) < times:
                await asyncio.sleep(0.01)

    try:
        for times, token in enumerate(["a.wrong.one", f' "{standin.token}" '], 1):
            await until_shown("Paste the token", times)
            os.write(ours, f"{token}\n".encode())
        await until_shown("/poker open")
        assert await bot.stop(signal.SIGINT) == 0
        await until_shown("Stopped.")
    finally:
        await bot.kill()
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    text = shown.decode()
    assert "did not accept that token" in text
    assert f"client_id={standin.bot.id}" in text and f"permissions={PERMISSIONS.value}" in text
    assert not any(word in text for word in (standin.token, "a.wrong.one", "Traceback", "WARNING"))


def test_listing_the_commands_loads_no_heavy_library():
    script = "import sys, bot.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True)
    assert not {"discord", "aiohttp", "PIL", "pydantic"} & set(loaded.split())


def test_every_command_option_and_setting_is_in_the_manual():
    manual = (PROJECT / "docs" / "operations.md").read_text("utf-8")
    for name, command in typer.main.get_command(app).commands.items():
        row = next((line for line in manual.splitlines() if f"| `tripledraw {name}" in line), "")
        options = [p.opts + p.secondary_opts for p in command.params if p.opts[0].startswith("--")]
        assert row and all(any(form in row for form in forms) for forms in options), (name, options)
    assert all(f"`{name.upper()}`" in manual for name in Settings.model_fields)
