import asyncio

import pytest

from bot.club.core.club_core import OnStandby
from bot.store.audit.books import audit
from bot.store.files import stop_marker
from cogs.common import standby
from tests.cogs.owner.support import Home
from tests.support.loopback.process import BotProcess

USE = "Use this copy"


async def test_back_up_and_stop_tells_the_table_outlasts_a_restart_and_can_be_undone(scene):
    olga, ann, path = scene.olga, scene.ann, scene.settings.database
    async with scene.serving():
        await scene.seat()
        board = await ann.wait_for(scene.channel, button="Deal")
        _, stopping = await scene.back_up_and_stop()
        assert (await stopping.reply()).attachments
        assert not (await ann.wait_for(scene.channel, text="is moving me")).only_for
        notice = await olga.wait_for(olga.dm, button=USE)
        assert str(stop_marker(path)) in notice.text and "No hand has been played" in notice.text
        ignored = [ann.click(board, "Deal")]
        with pytest.raises(OnStandby):
            async with scene.bot.club.change():
                pass
    async with scene.serving():
        ignored += [ann.click(board, "Deal"), ann.slash(scene.channel, "owner")]
        assert USE in (await scene.panel()).labels
        assert not any(each.answer for each in ignored) and not scene.bot.club.online
        await olga.click(notice, USE)
        await scene.shown(notice, "in play again")
        assert len(scene.table.seats) == 2 and not stop_marker(path).exists()
        actor, prompt = await scene.deal()
        await actor.click(prompt, "Fold")
        assert (await audit(path)).hands == 1


async def test_a_move_voids_no_hand_even_one_dealt_after_the_question(scene):
    olga = scene.olga
    async with scene.serving():
        await scene.seat()
        await olga.click(panel := await scene.panel(), "Back up and stop")
        question = await scene.shown(panel, "Back up and stop?")
        await scene.deal()
        assert "during a hand" in (await olga.click(question, "Back up and stop").reply()).text
        assert "during a hand" in (await scene.press("Back up and stop")).text
        assert scene.table.deal and not stop_marker(scene.settings.database).exists()


async def test_no_move_is_taken_during_the_upload_and_play_goes_on_if_it_fails(scene, standin):
    uploading, may_fail = asyncio.Event(), asyncio.Event()

    async def hold_the_upload(call, proceed):
        if any(file.filename.endswith(".gz") for file in call.files.values()):
            uploading.set()
            await may_fail.wait()
            standin.faults.fail_next(400001, "POST", when=lambda each: each is call)
        return await proceed()

    standin.layers.insert(0, hold_the_upload)
    async with scene.serving():
        await scene.seat()
        board = await scene.ann.wait_for(scene.channel, button="Deal")
        _, stopping = await scene.back_up_and_stop()
        await asyncio.wait_for(uploading.wait(), 10)
        ignored = scene.ann.click(board, "Deal")
        await scene.panel()
        may_fail.set()
        assert "has not stopped" in (await stopping.reply()).text
        assert not scene.table.deal and not ignored.answer
        assert not stop_marker(scene.settings.database).exists()
        actor, prompt = await scene.deal()
        await actor.click(prompt, "Fold")
        assert (await audit(scene.settings.database)).hands == 1


@pytest.mark.parametrize("fault", ["500 after", "lost"])
async def test_the_bots_own_repeated_answer_is_not_taken_for_another_copy(
    scene, standin, fault, monkeypatch
):
    # On a busy bot, other interactions come between an answer and its repeat.
    monkeypatch.setattr(standby, "_INTERACTIONS_REMEMBERED", 1)
    async with scene.serving():
        standin.faults.fail_next(fault, "POST", "/callback")
        await scene.ann.slash(scene.channel, "poker open")
        await scene.olga.slash(scene.channel, "help").reply()
        await scene.ann.wait_for(scene.channel, button="Join")
        async with asyncio.timeout(10):
            while not any(each.status == 400 for each in standin.log):
                await asyncio.sleep(0.01)
        assert "Back up and stop" in (await scene.panel()).labels


async def test_choosing_a_copy_that_is_gone_leaves_the_other_in_play(scene):
    olga = scene.olga
    async with scene.serving():
        await scene.back_up_and_stop()
        notice = await olga.wait_for(olga.dm, button=USE)
    stop_marker(scene.settings.database).unlink()
    async with scene.serving():
        assert "carries on" in (await olga.click(notice, USE).reply()).text
        assert not stop_marker(scene.settings.database).exists()
        await scene.seat()


@pytest.mark.slow
async def test_of_two_processes_one_stops_and_the_owner_chooses(standin, tmp_path):
    home = Home(standin)
    olga, ann = home.olga, home.ann
    for name in "ab":
        (tmp_path / name).mkdir()

    def notice_from(copy):
        return olga.wait_for(olga.dm, button=USE, text=str(stop_marker(copy.database)))

    async with BotProcess(standin, tmp_path / "a") as a, BotProcess(standin, tmp_path / "b") as b:
        command = await ann.slash(home.channel, "help")
        await olga.wait_for(olga.dm, button=USE, text="Another copy")
        (loser,) = [each for each in (a, b) if stop_marker(each.database).exists()]
        winner = b if loser is a else a
        await command.reply()
        await home.seat()
        assert len(command.replies) == 1
        assert len((await audit(winner.database)).players) == 2
        assert not (await audit(loser.database)).players

        await olga.click(notice := await notice_from(loser), USE)
        await home.shown(notice, "in play again")
        assert "You chose another" in (await notice_from(winner)).text
        await winner.restart()
        await standin.add_person("Cy", home.guild).slash(home.channel, "chips balance").reply()
        assert [each.name for each in (await audit(loser.database)).players] == ["Cy"]
        assert len((await audit(winner.database)).players) == 2
        assert stop_marker(winner.database).exists() and not stop_marker(loser.database).exists()
        assert "Traceback" not in a.output + b.output


@pytest.mark.slow
async def test_moving_to_another_host_takes_the_league_along(standin, tmp_path):
    home = Home(standin)
    for name in "old", "new":
        (tmp_path / name).mkdir()
    async with BotProcess(standin, tmp_path / "old") as old:
        await home.seat()
        actor, prompt = await home.deal()
        await home.ann.slash(home.channel, "poker pause").reply()
        await actor.click(prompt, "Fold")
        _, stopping = await home.back_up_and_stop()
        data = home.file_of(await stopping.reply())
        async with BotProcess(standin, tmp_path / "new") as new:
            await home.olga.click(question := await home.attach(data), "Restore")
            await home.shown(question, "The backup is restored")
            await home.ann.wait_for(home.channel, text="has restored a backup")
            assert (await audit(new.database)).hands == 1
            assert (await audit(new.database)).players == (await audit(old.database)).players
            assert stop_marker(old.database).exists() and not stop_marker(new.database).exists()
