import asyncio
import gzip
import shutil
from datetime import date

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.errors import UserError
from bot.store import backup, upkeep
from bot.store.database import Database
from bot.store.files import backup_folder, beside, exclusive_lock
from bot.store.migrate import migrate
from tests.store.tampering import query, scribble_on

TODAY = date(2026, 1, 20)
MARK = "SELECT value FROM meta WHERE name = 'mark'"


@pytest.fixture
def path(tmp_path, monkeypatch):
    migrate(path := tmp_path / "club.db")
    query(path, "INSERT INTO meta VALUES ('mark', 'early'), ('commands', 'synced')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRIPLEDRAW_DATABASE", str(path))
    return path


def tripledraw(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


async def crash_after_a_change(path):
    """Leave the files as `kill -9` would, with the change in the log alone."""
    database = await Database.open(path)
    async with database.transaction() as sql:
        await sql.run("UPDATE meta SET value = 'late' WHERE name = 'mark'")
    left = {file: file.read_bytes() for file in (path, beside(path, "-wal"))}
    await database.close()
    for file, data in left.items():
        file.write_bytes(data)


async def test_moves_are_saved_between_the_steps_of_a_backup_which_keeps_one_moment(path):
    query(path, "INSERT INTO meta VALUES ('bulk', zeroblob(4000000))")
    database, moves = await Database.open(path), 0
    await database.reader.value(MARK)
    copying = asyncio.create_task(upkeep.back_up_and_check(path, TODAY))
    while not copying.done():
        moves += 1
        async with database.transaction() as sql:
            await sql.run("INSERT OR REPLACE INTO meta VALUES ('a', ?1), ('z', ?1)", moves)
    await database.close()
    (copy,) = backup_folder(path).iterdir()
    saved = {int(v) for (v,) in query(copy, "SELECT value FROM meta WHERE name IN ('a', 'z')")}
    assert len(saved) <= 1 and max(saved, default=0) < moves


async def test_a_week_of_daily_backups_is_kept_and_no_other_file_is_touched(path):
    backup_folder(path).mkdir()
    for name in ("before-version-2.db", "mine.db", "daily-2026-01-01.db.x.unfinished"):
        (backup_folder(path) / name).touch()
    for day in [*range(1, 11), 10]:
        await upkeep.back_up_and_check(path, date(2026, 1, day))
    week = {f"daily-2026-01-{day:02}.db" for day in range(4, 11)}
    names = {file.name for file in backup_folder(path).iterdir()}
    assert names == week | {"before-version-2.db", "mine.db"}


async def test_a_daily_backup_never_fills_the_disk(path, monkeypatch, caplog):
    monkeypatch.setattr(upkeep, "ROOM_LEFT_FOR_PLAY", shutil.disk_usage(path).total)
    await upkeep.back_up_and_check(path, TODAY)
    assert "nearly full" in caplog.text and not upkeep.daily_backups(path)


async def test_a_cancelled_backup_leaves_nothing_behind(path, monkeypatch):
    monkeypatch.setattr(upkeep, "_PAUSE_SECONDS", 60)
    copying = asyncio.create_task(upkeep.back_up_and_check(path, TODAY))
    while not (copying.done() or list(backup_folder(path).glob("*"))):
        await asyncio.sleep(0.005)
    copying.cancel()
    await asyncio.wait([copying])
    assert not list(backup_folder(path).iterdir())


async def test_restoring_after_a_crash_sets_the_old_database_aside_with_its_log(path):
    assert tripledraw("backup", "safe/copy.db").exit_code == 0
    await crash_after_a_change(path)
    assert tripledraw("restore", "safe/copy.db").exit_code == 0
    migrate(path)
    assert query(path, "SELECT * FROM meta") == [("mark", "early"), ("restored at", "")]
    (kept,) = backup_folder(path).glob("replaced-*.db")
    assert query(kept, MARK) == [("late",)]


async def test_a_backup_copied_in_by_hand_is_not_mixed_with_a_stale_log(path, tmp_path):
    backup.back_up(path, tmp_path / "copy.db")
    await crash_after_a_change(path)
    shutil.copy(tmp_path / "copy.db", path)
    with pytest.raises(UserError, match=r"club.db-wal is left over"):
        migrate(path)
    beside(path, "-wal").unlink()
    migrate(path)
    assert query(path, MARK) == [("early",)]


def test_a_backup_named_gz_is_compressed_and_is_restored_as_it_is(path, tmp_path):
    assert tripledraw("backup", "copy.db.gz").exit_code == 0
    packed = (tmp_path / "copy.db.gz").read_bytes()
    assert gzip.decompress(packed).startswith(b"SQLite")
    query(path, "UPDATE meta SET value = 'late' WHERE name = 'mark'")
    for name, data in ("cut.gz", packed[:-9]), ("text.gz", gzip.compress(b"text" * 500)):
        (tmp_path / name).write_bytes(data)
        assert f"{name} is damaged" in tripledraw("restore", name).output
        assert query(path, MARK) == [("late",)]
    assert tripledraw("restore", "copy.db.gz").exit_code == 0
    assert query(path, MARK) == [("early",)]
    assert not list(tmp_path.glob(f"*{backup.UNFINISHED}"))


def test_nothing_is_overwritten_by_mistake(path, tmp_path, monkeypatch):
    def refusal(*arguments):
        result = tripledraw(*arguments)
        assert result.exit_code == 1 and query(path, MARK) == [("early",)]
        return result.output

    assert tripledraw("backup", "copy.db").exit_code == 0
    assert "--force" in refusal("backup", "copy.db")
    assert tripledraw("backup", "copy.db", "--force").exit_code == 0
    assert "database itself" in refusal("backup", "club.db", "--force")
    assert "is a folder" in refusal("backup", tmp_path)
    assert "database itself" in refusal("restore", "club.db")
    assert "no database" in refusal("restore", "missing.db")
    with exclusive_lock(path):
        assert "already running" in refusal("restore", "copy.db")
    with monkeypatch.context() as changed:
        changed.setenv("TRIPLEDRAW_DATABASE", str(tmp_path))
        assert "is a folder" in refusal("restore", "copy.db")
    scribble_on(tmp_path / "copy.db", "hands")
    assert "damaged" in refusal("restore", "copy.db")
