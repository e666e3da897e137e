"""The faults, limits and records that tests add to the stand-in do what they say."""

import asyncio
import io
import time

import aiohttp
import discord
import pytest

from bot.demo.server import ROUTES
from bot.demo.wire import Permission
from tests.demo.plain_bot import buttons, plain_scene
from tests.loopback.mishaps import LASTING, PASSING
from tests.loopback.rig import Rig
from tests.loopback.schema import ApiDescription


@pytest.fixture
async def rig():
    async with Rig() as rig:
        yield rig


@pytest.fixture
async def scene(rig):
    async with plain_scene(rig) as scene:
        yield scene


async def test_the_log_knows_who_could_see_each_request(rig, scene):
    scene.ann.click(await scene.post("Go"), "Go")
    interaction = await scene.bot.next_click()
    await interaction.response.defer(thinking=True, ephemeral=True)
    await interaction.followup.send("fills")
    await interaction.edit_original_response(content="edits")
    await interaction.followup.send("shouts")
    await (await scene.bot.create_dm(scene.ann)).send("whispers")
    seen = {
        request.body["content"]: (request.visible_to(scene.bob), request.is_global)
        for request in rig.log
        if "content" in (request.body or ())
    }
    assert seen == {
        "Pick": (True, True),
        "fills": (False, False),
        "edits": (False, False),
        "shouts": (True, False),
        "whispers": (False, True),
    }


async def test_discord_py_paces_itself_by_the_channel_headers(rig, scene):
    rig.limits.enforced, rig.limits.a_channel = True, (5, 0.2)
    began = time.monotonic()
    for number in range(6):
        await scene.room.send(number)
    assert time.monotonic() - began >= 0.2
    assert not rig.limits.refused


async def test_requests_past_the_global_limit_are_refused_and_then_retried(rig, scene):
    rig.limits.enforced, rig.limits.overall = True, (1, 0.3)
    assert [(await scene.bot.fetch_user(scene.ann.id)).id for _ in range(2)] == [scene.ann.id] * 2
    assert rig.limits.refused == {"global": 1}


@pytest.mark.parametrize(
    ("fault", "error", "posted"),
    [
        ("503", discord.DiscordServerError, 0),
        ("reset", aiohttp.ClientError, 0),
        ("hang", aiohttp.ClientError, 0),
        ("lost", aiohttp.ClientError, 1),
        ("hang after", aiohttp.ClientError, 1),
    ],
)
async def test_a_fault_reaches_the_bot_with_or_without_effect(rig, scene, fault, error, posted):
    rig.faults.hang_seconds = 0.01
    rig.faults.fail_next(fault, "POST", "/messages")
    with pytest.raises(error):
        await scene.room.send("Hello")
    assert len(scene.ann.sees(scene.channel)) == posted
    assert rig.log.requests[-1].fault == fault


async def test_a_resume_replays_what_was_missed_and_a_lost_session_does_not(rig, scene):
    message = await scene.post("Missed", "Lost", "Heard")
    rig.mishaps.silence_gateway()
    scene.ann.click(message, "Missed")
    await asyncio.sleep(0.02)
    assert scene.bot.clicks.empty()
    rig.mishaps.drop_gateway()
    assert (await scene.bot.next_click()).data["custom_id"] == "id:Missed"
    assert (rig.gateway.logins, rig.gateway.resumes) == (1, 1)

    rig.mishaps.drop_gateway(resumable=False)
    scene.ann.click(message, "Lost")
    await rig.until(lambda: rig.gateway.logins == 2)
    scene.ann.click(message, "Heard")
    assert (await scene.bot.next_click()).data["custom_id"] == "id:Heard"


async def test_both_sides_agree_on_permissions_taken_away(rig, scene):
    room = scene.room
    rig.mishaps.deny(scene.channel, Permission.ATTACH_FILES)
    scene.ann.click(await scene.post("Go"), "Go")
    assert not (await scene.bot.next_click()).app_permissions.attach_files
    assert not room.permissions_for(room.guild.me).attach_files
    with pytest.raises(discord.Forbidden, match="50013"):
        await room.send(file=discord.File(io.BytesIO(b"x"), "a.png"))
    rig.mishaps.remove_bot(scene.guild)
    with pytest.raises(discord.Forbidden, match="50001"):
        await room.send("Anyone?")
    with pytest.raises(discord.Forbidden, match="50278"):
        await (await scene.bot.create_dm(scene.ann)).send("Anyone?")


async def test_the_same_seed_brings_the_same_mishaps():
    def night(seed):
        rig = Rig(seed=seed)
        for _ in range(10):
            guild = rig.add_guild("Home")
            rig.add_person("Ann", guild).say(rig.add_channel(guild, "poker"), "Hello")
        struck = [rig.mishaps.strike(PASSING + LASTING) for _ in range(20)]
        rig.mishaps.mend()
        assert all(channel.permissions(rig.bot) for channel in rig.channels.values())
        return struck

    assert night(1) == night(1) != night(2)


async def test_a_click_takes_a_round_trip_to_be_answered(rig, scene):
    message = await scene.post("Go")
    rig.latency.round_trip = 0.06
    click = scene.ann.click(message, "Go")
    await (await scene.bot.next_click()).response.defer()
    assert click.answered_at - click.sent_at >= 0.055


async def test_routes_and_bodies_are_checked_against_discords_description(rig, scene, test_data):
    description = ApiDescription(test_data / "discord" / "openapi.json")
    for method, route, _ in ROUTES:
        assert method.lower() in description.description["paths"][route]
    await (await scene.bot.create_dm(scene.ann)).send(
        file=discord.File(io.BytesIO(b"x"), "a.png"),
        view=buttons("Go"),
        allowed_mentions=discord.AllowedMentions(users=[scene.ann]),
    )
    for request in rig.log:
        description(request)
    assert description.problems == []
    assert description.problem("POST", "/channels/{channel_id}/messages", {"content": 7})
