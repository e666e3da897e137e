import asyncio
import os
import shutil
import threading
from datetime import date

import pytest

from bot.errors import UserError
from bot.store import checks, upkeep
from bot.store.database import Database, snapshot
from bot.store.files import UnusableDatabase, backup_folder
from bot.store.migrate import migrate
from tests.store.tampering import query, scribble_on


@pytest.fixture
def path(tmp_path):
    migrate(path := tmp_path / "a #1 café 100%" / "club.db")
    return path


def contents(folder):
    return {file.name: (file.read_bytes(), file.stat().st_mode) for file in folder.iterdir()}


def foreign(path, version=0):
    path.unlink()
    query(
        path, "PRAGMA journal_mode = WAL", "CREATE TABLE a (b)", f"PRAGMA user_version = {version}"
    )


SPOILERS = {
    "text": (lambda path: path.write_text("Dear diary" * 50), "not a database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_480]), "damaged"),
    "one byte short": (lambda path: path.write_bytes(path.read_bytes()[:-1]), "damaged"),
    "one bad page": (lambda path: scribble_on(path, "hands"), "damaged"),
    "foreign": (foreign, "another program"),
    "foreign, with our version": (lambda path: foreign(path, 1), "another program"),
    "newer": (lambda path: query(path, "PRAGMA user_version = 999"), "newer tripledraw"),
}


@pytest.mark.parametrize("kind", SPOILERS)
async def test_an_unfit_database_is_refused_untouched(path, kind):
    spoil, said = SPOILERS[kind]
    spoil(path)
    before = contents(path.parent)
    with pytest.raises(UnusableDatabase, match=said):
        await Database.open(path)
    assert contents(path.parent) == before


async def test_a_report_refuses_what_it_cannot_read(path):
    query(path, "PRAGMA user_version = 999")
    wrong = {path: "newer", path.parent: "is a folder", path.with_name("x"): "no database"}
    for place, said in wrong.items():
        with pytest.raises(UnusableDatabase, match=said):
            async with snapshot(place):
                pass


def test_a_place_that_cannot_hold_a_database_is_named(path):
    with pytest.raises(UnusableDatabase, match="TRIPLEDRAW_DATABASE"):
        migrate(path / "inside-a-file.db")


async def test_a_large_database_is_checked_whole_after_the_start_and_then_refused(
    path, monkeypatch
):
    monkeypatch.setattr(checks, "CHECKED_WHOLE_AT_START", 0)
    sound = path.read_bytes()
    scribble_on(path, "hands")
    migrate(path)
    with pytest.raises(checks.DamagedDatabase):
        await upkeep.back_up_and_check(path, date(2026, 1, 1))
    assert not upkeep.daily_backups(path)
    with pytest.raises(checks.DamagedDatabase):
        migrate(path)
    path.write_bytes(sound)
    migrate(path)
    assert not checks.damage_marker(path).exists()
    scribble_on(path, "accounts")
    with pytest.raises(checks.DamagedDatabase):
        migrate(path)


@pytest.mark.skipif(os.name != "posix", reason="Windows guards the user's folder instead")
async def test_every_file_is_for_its_owner_alone(path):
    path.chmod(0o644)
    database = await Database.open(path)
    async with database.transaction() as sql:
        await sql.run("INSERT INTO meta VALUES ('a', 'b')")
    await upkeep.back_up_and_check(path, date(2026, 1, 1))
    modes = {file.name: file.stat().st_mode & 0o077 for file in path.parent.rglob("*")}
    await database.close()
    assert {"club.db", "club.db-wal", "daily-2026-01-01.db"} <= set(modes)
    assert not any(modes.values())


async def test_a_long_report_ends_when_it_is_cancelled(path):
    begun = threading.Event()

    async def endless():
        async with snapshot(path) as sql:
            await sql._connection.set_trace_callback(lambda _: begun.set())
            await sql.value(
                "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT sum(i) FROM n"
            )

    report = asyncio.create_task(endless())
    await asyncio.to_thread(begun.wait)
    report.cancel()
    with pytest.raises(asyncio.CancelledError):
        await report


@pytest.fixture
def add_version(path, tmp_path, monkeypatch):
    query(path, "INSERT INTO meta VALUES ('kept', 'yes')")
    folder = shutil.copytree(checks.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(checks, "MIGRATIONS", folder)

    def add(script):
        version = checks.newest_version() + 1
        (folder / str(version)).mkdir()
        (folder / str(version) / "change.sql").write_text(script)
        return version

    return add


def test_migrations_run_in_order_once_after_a_backup(path, add_version):
    old = add_version("CREATE TABLE extra (n) -- with no semicolon") - 1
    newest = add_version("INSERT INTO extra VALUES (1);")
    migrate(path)
    migrate(path)
    assert checks.check_whole(path) == newest
    assert query(path, "SELECT n, value FROM extra, meta") == [(1, "yes")]
    (copy,) = backup_folder(path).iterdir()
    assert copy.name == f"before-version-{newest}.db" and checks.check_whole(copy) == old


@pytest.mark.parametrize("mistake", ["SELECT nonsense;", "INSERT INTO results VALUES (1, 1, 1);"])
def test_a_failed_migration_changes_nothing(path, add_version, mistake):
    old = add_version("DELETE FROM meta;") - 1
    add_version(mistake)
    with pytest.raises(UnusableDatabase, match="is as it was"):
        migrate(path)
    assert checks.check_whole(path) == old
    assert query(path, "SELECT value FROM meta") == [("yes",)]


def test_nothing_is_migrated_without_its_backup(path, add_version):
    old = add_version("DELETE FROM meta;") - 1
    backup_folder(path).write_text("in the way")
    with pytest.raises(UserError, match="could not be written"):
        migrate(path)
    assert checks.check_whole(path) == old
