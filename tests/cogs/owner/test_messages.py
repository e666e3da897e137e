import gzip
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from bot.cli import serve
from bot.club.nights.state import Night, Stage
from bot.store import checks, database, upkeep
from bot.store.files import backup_folder
from cogs.owner import backups
from tests.store.tampering import scribble_on

GREETING, NEEDED = "Your poker bot is running", "⚠ The bot on"


async def test_the_first_start_fills_in_only_what_is_missing(scene, standin):
    standin.description = "Our own words"
    async with scene.serving():
        await scene.settle()
    assert Image.open(BytesIO(standin.icon)).size == (512, 512) and standin.bot.avatar
    assert standin.description == "Our own words"
    standin.icon = None
    async with scene.serving():
        await scene.settle()
    assert standin.icon is None


async def test_the_owner_is_greeted_once_when_they_first_share_a_server(scene, standin):
    olga = scene.olga
    invite = standin.disruptions.remove_bot(scene.guild)
    async with scene.serving():
        await scene.settle()
        assert not olga.sees(olga.dm) and "/poker open" in standin.description
        invite()
        greeting = await olga.wait_for(olga.dm, text=GREETING)
        assert scene.bot.invite_link in greeting.text and "/poker open" in greeting.text
        await scene.settle()
    standin.nonces.clear()
    async with scene.serving():
        await scene.settle()
    assert len(scene.dms(GREETING)) == 1


async def test_each_backup_by_dm_replaces_the_one_before(scene, monkeypatch):
    olga, ann = scene.olga, scene.ann

    async def hold_a_night():
        await ann.slash(scene.channel, "night schedule", day="tomorrow", time="8pm", timezone="UTC")
        await scene.settle()
        async with scene.bot.club.change() as change:
            (night,) = [change.draft(Night, each.id) for each in change.all(Night)]
            night.played, night.stage = True, Stage.ENDED
        await scene.settle()

    async with scene.serving():
        await scene.play_a_hand_and_close()
        assert not scene.dms("latest backup")
        await olga.click(scene.dms(GREETING)[0], "Send me backups").reply()
        await scene.play_a_hand_and_close()
        (first,) = scene.dms("latest backup")
    async with scene.serving():
        await hold_a_night()
        (second,) = scene.dms("latest backup")
        assert second.id != first.id and gzip.decompress(scene.file_of(second)).startswith(b"SQL")
        monkeypatch.setattr(backups, "DM_FILE_BYTES", 1000)
        await scene.play_a_hand_and_close()
        assert scene.dms("latest backup") == [second] and len(scene.dms("file manager")) == 1


async def test_the_owner_is_told_once_while_nothing_can_be_saved(scene, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.02)
    async with scene.serving():
        await scene.settle()
        with closing(sqlite3.connect(scene.settings.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            for _ in range(3):
                refusal = await scene.ann.slash(scene.channel, "poker open").reply()
                assert "not saved" in refusal.text
                await scene.settle()
            (told,) = scene.dms(NEEDED)
            assert "another program has locked" in told.text


@pytest.mark.parametrize("trouble", ["nearly full", "daily backup failed", "refused the slash"])
async def test_a_lasting_trouble_is_told_once_across_restarts(scene, standin, monkeypatch, trouble):
    monkeypatch.setattr(serve, "FIRST_UPKEEP_SECONDS", 0)
    if trouble == "nearly full":
        monkeypatch.setattr(upkeep, "ROOM_LEFT_FOR_PLAY", 10**18)
    elif trouble == "daily backup failed":
        backup_folder(scene.settings.database).touch()
    else:
        standin.faults.fail_next(30034, "PUT", "/commands", times=2)
    for _ in range(2):
        standin.nonces.clear()
        async with scene.serving():
            await scene.olga.wait_for(scene.olga.dm, text=trouble)
            await scene.settle()
    assert len(scene.dms(NEEDED)) == 1


async def test_the_owner_is_told_of_a_dm_quarantine(scene, standin):
    async with scene.serving():
        await scene.olga.wait_for(scene.olga.dm, text=GREETING)
        standin.dms_barred = True
        await scene.seat()
        await scene.ann.click(await scene.ann.wait_for(scene.channel, button="Deal"), "Deal")
        await scene.olga.wait_for(scene.olga.dm, text="barred this bot")


async def test_the_owner_is_told_before_damage_stops_the_bot(scene):
    async with scene.serving():
        await scene.play_a_hand_and_close()
    async with scene.serving():
        scribble_on(scene.settings.database, "hands")
        with pytest.MonkeyPatch.context() as patch, pytest.raises(checks.DamagedDatabase):
            patch.setattr(serve, "FIRST_UPKEEP_SECONDS", 0)
            await serve._back_up_daily(scene.bot)
    assert len(scene.dms("database is damaged")) == 1
