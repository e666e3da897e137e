"""`tripledraw doctor --live` as a command. Its checks are tested in `tests/cogs/live_test`."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager

import pytest
from typer.testing import CliRunner

from bot.cli import logs, signals
from bot.cli.doctor_client import connected_to
from bot.cli.main import app
from bot.errors import UserError
from bot.store.files import exclusive_lock
from cogs.common.client import Client
from tests.support.live_tester import do_the_channels_part, do_the_dms_part, left_behind
from tests.support.loopback.instrumented import InstrumentedStandIn
from tests.support.loopback.process import BotProcess


@pytest.fixture
def channel(standin):
    return standin.add_channel(standin.add_guild("Home"), "poker")


@asynccontextmanager
async def doctor(standin, folder, channel):
    bot = BotProcess(standin, folder)
    bot.command = (*bot.command, "doctor", "--live", str(channel.id))
    await bot.start(wait=False)
    try:
        yield bot
    finally:
        await bot.kill()


async def test_everything_holds_over_tls_and_nothing_is_left(tmp_path):
    async with InstrumentedStandIn(tls=True) as standin:
        channel = standin.add_channel(standin.add_guild("Home"), "poker")
        ann = standin.add_person("Ann", channel.guild)
        async with doctor(standin, tmp_path, channel) as bot:
            await do_the_channels_part(ann, channel)
            await do_the_dms_part(ann)
            assert await asyncio.wait_for(bot.process.wait(), 60) == 0, bot.output
    for subject in ("Token", "Form", "Edit by token in a DM", "Threads", "Event", "Clean-up"):
        assert f"ok    {subject}: " in bot.output
    assert 'note  Your turn: Press Tap to test in "poker"' in bot.output
    assert not left_behind(standin, channel.guild) and standin.token not in bot.output
    assert not (bot.database.exists() or standin.commands)


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.slow
async def test_ctrl_c_cleans_up_even_when_pressed_again_meanwhile(standin, channel, tmp_path):
    async def interrupt_at_each_removal(call, proceed):
        if call.request.method == "DELETE":
            bot.send_signal(signal.SIGINT)
        return await proceed()

    standin.layers.append(interrupt_at_each_removal)
    ann = standin.add_person("Ann", channel.guild)
    async with doctor(standin, tmp_path, channel) as bot:
        await do_the_channels_part(ann, channel)
        await ann.wait_for(ann.dm, button="Draw")
        bot.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(bot.process.wait(), 60) == 1, bot.output
    assert "ok    Clean-up" in bot.output and "Stopped before the end" in bot.output
    assert not left_behind(standin, channel.guild) and "Traceback" not in bot.output


async def test_it_connects_with_the_bots_own_client(standin, aimed, channel):
    async with connected_to(aimed, standin.token, channel.id) as (client, found):
        assert (type(client), found.id) == (Client, channel.id)
        assert client.is_ready()


async def test_a_wrong_channel_is_refused_before_a_login_is_used(standin, aimed, channel):
    with pytest.raises(UserError, match="Copy Channel ID"):
        async with connected_to(aimed, standin.token, channel.guild.id):
            pass
    assert not standin.gateway.logins


async def test_it_is_refused_while_the_bot_runs(standin, aimed, channel, monkeypatch):
    monkeypatch.setattr(logs, "start_logging", lambda: None)
    monkeypatch.setattr(signals, "cancel_on_signals", lambda: None)
    with exclusive_lock(aimed.database):
        arguments = ["doctor", "--live", str(channel.id)]
        result = await asyncio.to_thread(CliRunner().invoke, app, arguments)
    assert result.exit_code == 1 and "already running" in result.output
    assert not list(standin.log)
