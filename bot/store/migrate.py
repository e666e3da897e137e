"""Forward-only migrations. Each folder in migrations/ is one version of the database."""

import logging
import sqlite3
import zlib
from contextlib import closing, nullcontext
from pathlib import Path

from bot.progress import progress
from bot.store import checks
from bot.store.backup import back_up_before_upgrade
from bot.store.files import UnusableDatabase, backup_folder, make_private
from bot.store.standings.recount import Recount
from bot.store.writing import connect_to_write

log = logging.getLogger(__name__)


def migrate(path: Path) -> None:
    """Create the database or bring it up to date. An unusable one is refused and left as it is."""
    checks.refuse_an_old_sqlite()
    with checks.explained(path):
        version, newest = checks.check_before_start(path), checks.newest_version()
        if 0 < version < newest:
            copy = back_up_before_upgrade(path, newest)
            log.info("Updating the database, after a backup to %s", copy)
        elif not version and backup_folder(path).is_dir():
            log.warning(
                "Starting an empty database. To have the old one back, stop the bot and run "
                "`tripledraw restore FILE` with a backup from %s",
                backup_folder(path),
            )
        make_private(path)
        with closing(connect_to_write(path)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            if version < newest:
                with progress("Updating the database") if version else nullcontext():
                    _apply(connection, path, range(version + 1, newest + 1))


def _decompressed(record: bytes) -> str | None:
    """A hand's compressed record as JSON, or None if it is damaged.

    No error is raised, because a damaged record must not stop an upgrade.
    """
    try:
        return zlib.decompress(record).decode()
    except (zlib.error, TypeError, ValueError):
        return None


def _apply(connection: sqlite3.Connection, path: Path, versions: range) -> None:
    """Run the migrations to these versions in one transaction.

    If one fails, the database is unchanged, so the previous release can still use it.
    """
    files = [file for v in versions for file in sorted((checks.MIGRATIONS / str(v)).glob("*.sql"))]
    script = "\n;".join(file.read_text("utf-8") for file in files)
    connection.create_function("decompressed", 1, _decompressed)
    # The type stubs allow only an aggregate of one integer.
    connection.create_aggregate("recount", 3, Recount)  # type: ignore[arg-type]
    try:
        connection.executescript(f"BEGIN IMMEDIATE; {script}")
        # Foreign keys are not enforced during a migration, so that it can rebuild a table.
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError("a row would refer to one that is gone")
        connection.execute(f"PRAGMA application_id = {checks.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {versions[-1]}")
        connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise UnusableDatabase(
            f"{path} could not be brought up to date ({error}), and is as it was: "
            "check that its disk has room, or go back to the release that you had."
        ) from None
