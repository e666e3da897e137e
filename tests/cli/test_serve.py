import asyncio
import socket
import ssl
from contextlib import asynccontextmanager, suppress

import pytest
from pydantic import SecretStr

from bot.cli import reaching, serve
from bot.errors import UserError
from bot.store import backup, checks, upkeep


@asynccontextmanager
async def serving(settings):
    ready = asyncio.get_running_loop().create_future()
    task = asyncio.create_task(serve.serve(settings, ready.set_result))
    try:
        await asyncio.wait([ready, task], timeout=20, return_when=asyncio.FIRST_COMPLETED)
        assert ready.done(), task
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError, UserError):
            await task


def syncs(standin):
    return sum(each.kind.startswith("PUT") and "/commands" in each.kind for each in standin.log)


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(serve, "RETRY_PAUSES", (0,))


async def test_a_second_copy_is_refused_until_the_first_has_stopped(standin, aimed):
    async with serving(aimed):
        with pytest.raises(UserError, match="already running"):
            await serve.serve(aimed)
    standin.faults.fail_next("503", "GET", "/users/@me")
    async with serving(aimed):
        assert standin.faults.injected["503"] == 1
    assert standin.gateway.logins == 2
    assert syncs(standin) == 1


async def test_the_bot_starts_even_if_the_count_of_logins_cannot_be_had(
    standin, aimed, monkeypatch
):
    monkeypatch.setattr(serve, "RETRY_PAUSES", ())
    standin.faults.fail_next("503", "GET", "/gateway/bot")
    async with serving(aimed):
        assert standin.faults.injected["503"] == 1 and standin.gateway.logins == 1


async def test_a_wrong_token_is_not_tried_again(standin, aimed):
    with pytest.raises(reaching.TokenRejected):
        await serve.serve(aimed.model_copy(update={"discord_token": SecretStr("wrong")}))
    assert sum(request.kind.endswith("/users/@me") for request in standin.log) == 1


@pytest.mark.parametrize(("name", "scheme"), [("api", "http"), ("gateway", "ws")])
async def test_an_address_that_does_not_answer_gets_one_sentence(aimed, name, scheme):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(reaching.Unreachable, match=r"^Discord could not be reached: check"):
            await serve.serve(aimed.model_copy(update={f"discord_{name}_url": address}))


def test_an_endless_restart_loop_never_uses_up_the_days_logins():
    left, to_reset, waits = 1000, 86_400.0, []
    while (wait := reaching.seconds_before_login(left, to_reset)) < to_reset:
        waits.append(wait)
        left, to_reset = left - 1, to_reset - wait - 0.5
    assert left >= reaching.NEVER_USE_THE_LAST_LOGINS
    assert not any(waits[:700]) and max(waits) < 6 * 60


async def test_the_bot_holds_back_when_few_logins_are_left(standin, aimed, caplog):
    standin.gateway.logins = 900
    task = asyncio.create_task(serve.serve(aimed))
    async with asyncio.timeout(20):
        while "only 100 of the day's logins" not in caplog.text:
            await asyncio.sleep(0.01)
    task.cancel()
    await asyncio.wait([task])
    assert "1080 seconds" in caplog.text and standin.gateway.logins == 900


async def test_a_running_bot_backs_up_by_itself(aimed, monkeypatch):
    monkeypatch.setattr(serve, "FIRST_UPKEEP_SECONDS", 0)
    async with serving(aimed), asyncio.timeout(20):
        while not (backups := upkeep.daily_backups(aimed.database)):
            await asyncio.sleep(0.01)
    assert checks.check_whole(backups[0]) == checks.newest_version()


async def test_commands_changed_from_outside_are_put_back_without_delaying_the_start(
    standin, aimed
):
    async with serving(aimed):
        ours = {command["name"]: command["description"] for command in standin.commands}
    online = asyncio.Event()

    async def list_commands_only_once_online(call, proceed):
        if call.route.endswith("/commands"):
            await online.wait()
        return await proceed()

    standin.layers.append(list_commands_only_once_online)
    for tamper in (
        lambda: standin.disruptions.change_command("help", description="Something else"),
        lambda: standin.disruptions.delete_command("poker"),
    ):
        tamper()
        online.clear()
        async with serving(aimed):
            online.set()
            await standin.until(
                lambda: {each["name"]: each["description"] for each in standin.commands} == ours
            )


async def test_a_refused_sync_names_its_cause_and_the_bot_still_starts(standin, aimed, caplog):
    standin.faults.fail_next(30034, "PUT", "/commands")
    async with serving(aimed):
        assert not standin.commands
    assert "30034" in caplog.text and "200 new commands a day" in caplog.text


async def test_certificates_are_checked_by_the_operating_system(standin, aimed, monkeypatch):
    def refuse(*_, **__):
        raise ssl.SSLCertVerificationError

    monkeypatch.setattr(ssl.SSLContext, "wrap_bio", refuse)
    secure = {"discord_api_url": standin.api_url.replace("http:", "https:")}
    with pytest.raises(UserError, match="certificate could not be verified"):
        await serve.serve(aimed.model_copy(update=secure))


async def test_a_button_from_before_a_restore_is_out_of_date(standin, aimed, tmp_path):
    guild = standin.add_guild("Home")
    kept, lost, new = (standin.add_channel(guild, name) for name in ("kept", "lost", "new"))
    ann = standin.add_person("Ann", guild)

    async def open_table(channel):
        await ann.slash(channel, "poker open")
        return await ann.wait_for(channel, button="Join")

    async def join(table):
        return (await ann.click(table, "Join").reply()).text

    async with serving(aimed):
        await open_table(kept)
        backup.back_up(aimed.database, tmp_path / "copy.db")
        lost_table = await open_table(lost)
    backup.restore(aimed.database, tmp_path / "copy.db")
    async with serving(aimed):
        new_table = await open_table(new)
        assert new_table.control("Join") == lost_table.control("Join")
        assert "out of date" in await join(lost_table)
        settings = await ann.slash(new, "settings show").reply()
    async with serving(aimed):
        assert "out of date" in await join(lost_table)
        assert "You are seated" in await join(await ann.wait_for(kept, button="Join"))
        await ann.click(settings, "Turn top-up on")
        assert "Turn top-up off" in standin.current(settings).labels
