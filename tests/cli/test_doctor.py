import asyncio

import pytest
from pydantic import SecretStr
from typer.testing import CliRunner

from bot.cli import logs
from bot.cli.checkup import examine
from bot.cli.main import app
from bot.demo.errors import json_response
from bot.demo.protocol import Permission
from bot.store.migrate import migrate
from cogs.live_test.findings import Verdict
from tests.store.tampering import query


async def faults(settings):
    found = [finding async for finding in examine(settings)]
    return {each.subject: each.text for each in found if each.verdict is Verdict.FIX}


async def test_a_sound_set_up_passes_and_nothing_is_changed(standin, aimed, monkeypatch):
    monkeypatch.setattr(logs, "start_logging", lambda: None)
    standin.add_channel(standin.add_guild("Home"), "poker")
    result = await asyncio.to_thread(CliRunner().invoke, app, ["doctor"])
    assert result.exit_code == 0, result.output
    for subject in ("Database", "Disk", "Token", "Clock", "Clicks", 'Server "Home"'):
        assert f"ok    {subject}: " in result.output
    assert "note  Privacy policy: " in result.output
    assert standin.token not in result.output
    assert not (aimed.database.exists() or standin.gateway.logins or standin.commands)


async def test_each_fault_comes_with_its_remedy(standin, aimed):
    async def another_day(call, proceed):
        response = await proceed()
        response.headers["Date"] = "Thu, 01 Jan 2015 00:00:00 GMT"
        return response

    standin.layers.append(another_day)
    standin.interactions_url = "https://example.com/clicks"
    standin.gateway.logins = 900
    standin.add_channel(standin.add_guild("Home"), "poker")
    strict = standin.add_guild("Strict")
    standin.disruptions.set_role_permissions(
        strict, Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES
    )
    migrate(aimed.database)
    aimed.database.write_bytes(aimed.database.read_bytes()[:9000])
    found = await faults(aimed)
    assert set(found) == {"Database", "Clock", "Clicks", "Logins", 'Server "Strict"'}
    assert "tripledraw restore" in found["Database"]
    assert "seconds fast" in found["Clock"]
    assert "Interactions Endpoint URL" in found["Clicks"]
    assert "Attach Files" in found['Server "Strict"']


async def test_missing_permissions_are_named_as_in_the_server_settings(standin, aimed):
    strict = standin.add_guild("Strict")
    strict.roles[strict.id].permissions = 0  # @everyone
    standin.disruptions.set_role_permissions(strict, Permission.SEND_MESSAGES)
    assert (await faults(aimed))['Server "Strict"'].startswith(
        "The bot's roles lack View Channel, Attach Files, Send Messages in Threads, "
        "Create Public Threads, Create Events:"
    )


async def test_a_server_whose_every_channel_shuts_the_bot_out_is_named(standin, aimed):
    for name, denied in (("Open", 0), ("Shut", Permission.ATTACH_FILES)):
        guild = standin.add_guild(name)
        standin.disruptions.deny(standin.add_channel(guild, "staff"), Permission.VIEW_CHANNEL)
        standin.disruptions.deny(standin.add_channel(guild, "poker"), denied)
    assert await faults(aimed) == {
        'Channels of "Shut"': "No text channel lets the bot run a table: "
        'in "poker", allow it Attach Files under Edit Channel, Permissions.'
    }


async def test_a_bot_in_no_server_is_given_its_invite_link(aimed):
    assert "oauth2/authorize" in (await faults(aimed))["Servers"]


@pytest.mark.parametrize(("token", "said"), [("", "There is none"), ("wrong", "did not accept")])
async def test_a_missing_or_wrong_token_is_named(aimed, token, said):
    found = await faults(aimed.model_copy(update={"discord_token": SecretStr(token)}))
    assert said in found["Token"] and "Reset Token" in found["Token"]


async def test_an_outage_is_not_blamed_on_the_token(standin, aimed):
    standin.faults.outage = "503"
    assert list(await faults(aimed)) == ["Discord"]


async def test_channels_that_are_hidden_from_the_bot_are_neither_named_nor_counted(standin, aimed):
    async def list_them_with_hidden_names(call, proceed):
        if not call.route.endswith("/channels"):
            return await proceed()
        channels = standin.guilds[call.id("guild")].channels.values()
        return json_response([channel.gateway_json(standin.bot) for channel in channels])

    channel = standin.add_channel(standin.add_guild("Home"), "poker")
    standin.disruptions.deny(channel, Permission.VIEW_CHANNEL)
    when_left_out = await faults(aimed)
    assert "can see no text channel" in when_left_out['Channels of "Home"']
    assert "allow it View Channel" in when_left_out['Channels of "Home"']
    standin.layers.append(list_them_with_hidden_names)
    assert await faults(aimed) == when_left_out


async def test_barred_dms_and_the_data_of_a_server_that_the_bot_left_are_named(standin, aimed):
    home = standin.add_guild("Home")
    standin.add_channel(home, "poker")
    migrate(aimed.database)
    query(aimed.database, "INSERT INTO meta VALUES ('dms barred', '1767225600.0')")
    query(aimed.database, f"INSERT INTO servers (id) VALUES (77), ({home.id})")
    found = {finding.subject: finding.text async for finding in examine(aimed)}
    assert "20026" in found["DMs"] and "tripledraw delete-server 77" in found["Server 77"]
    assert f"Server {home.id}" not in found
    query(aimed.database, "UPDATE meta SET value = ''")
    assert not await faults(aimed)
