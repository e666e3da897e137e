import gzip
from pathlib import Path

from bot.store import backup
from bot.store.audit.books import audit
from bot.store.files import backup_folder, beside
from cogs.owner import restoring
from cogs.owner.troubles import machine
from tests.store.tampering import query, scribble_on

ANNOUNCED = "owner has restored a backup"
RELEASES = Path(__file__).parents[2] / "store/releases"


async def test_a_restore_asks_keeps_a_copy_and_tells_only_the_servers_that_change(scene, standin):
    olga, ann, path = scene.olga, scene.ann, scene.settings.database
    other = standin.add_guild("Other")
    quiet, bob = standin.add_channel(other, "poker"), standin.add_person("Bob", other)
    async with scene.serving():
        await bob.slash(quiet, "chips balance").reply()
        data = await scene.backup()
        await scene.play_a_hand_and_close()
        question = await scene.attach(data)
        assert "1 player and 0 hands" in question.text and "1 later hand" in question.text
        assert machine() in question.text and "this is the old copy" in question.text
        await olga.click(question, "Cancel")
        await scene.shown(question, "Nothing was restored")
        assert "out of date" in (await olga.click(question, "Restore").reply()).text
        assert (await audit(path)).hands == 1

        await olga.click(question := await scene.attach(data), "Restore")
        done = await scene.shown(question, "The backup is restored")
        assert not (await ann.wait_for(scene.channel, text=ANNOUNCED)).only_for
        (kept,) = backup_folder(path).glob("replaced-*.db")
        assert kept.name in done.text and (await audit(kept)).hands == 1
        assert (await audit(path)).hands == 0
        await scene.play_a_hand_and_close()
        assert not bob.find(quiet, text=ANNOUNCED) and len(scene.dms("is running")) == 1
    assert (await audit(path)).ok and not beside(path, "-restoring").exists()


async def test_a_restore_is_refused_during_a_hand_even_one_dealt_after_the_question(scene):
    async with scene.serving():
        data = await scene.backup()
        await scene.seat()
        question = await scene.attach(data)
        actor, prompt = await scene.deal()
        assert "during a hand" in (await scene.olga.click(question, "Restore").reply()).text
        assert "during a hand" in (await scene.attach(data)).text
        await actor.click(prompt, "Fold")
        assert (await audit(scene.settings.database)).hands == 1


async def test_a_wrong_file_is_refused_with_nothing_changed(scene, tmp_path, monkeypatch):
    path = scene.settings.database

    def spoilt(spoil):
        backup.back_up(path, copy := tmp_path / "copy.db")
        spoil(copy)
        return gzip.compress(copy.read_bytes())

    monkeypatch.setattr(restoring, "MOST_ATTACHED_BYTES", 1_000_000)
    monkeypatch.setattr(restoring, "MOST_UNPACKED_BYTES", 2_000_000)
    async with scene.serving():
        await scene.play_a_hand_and_close()
        good, bot, before = await scene.backup(), scene.bot, await audit(path)
        for data, reason in [
            (b"", "not a backup"),
            (b"name,chips\nAnn,5\n", "not a backup"),
            (gzip.compress(b"text"), "not a backup"),
            (good[:-20], "damaged"),
            (good[:500] + bytes(20) + good[520:], "damaged"),
            (spoilt(lambda copy: scribble_on(copy, "hands")), "damaged"),
            (spoilt(lambda copy: query(copy, "DROP TABLE nights")), "damaged"),
            (spoilt(lambda copy: query(copy, "PRAGMA application_id = 1")), "not a backup"),
            (spoilt(lambda copy: query(copy, "PRAGMA user_version = 999")), "newer release"),
            (bytes(1_000_001), "over 1 MB"),
            (gzip.compress(bytes(3_000_000)), "unpacks to over 2 MB"),
        ]:
            answer = await scene.attach(data)
            assert reason in answer.text and "Nothing has changed" in answer.text
            assert not answer.labels and not beside(path, "-restoring").exists()
        assert scene.bot is bot and bot.club.online and await audit(path) == before


async def test_a_plain_backup_of_an_earlier_release_is_restored(scene):
    async with scene.serving():
        question = await scene.attach(gzip.decompress((RELEASES / "0.2.0.sqlite.gz").read_bytes()))
        assert "will be void" in question.text
        await scene.olga.click(question, "Restore")
        await scene.shown(question, "The backup is restored")
        books = await audit(scene.settings.database)
        assert books.ok and books.hands
