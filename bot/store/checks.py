"""Checks that a file is an undamaged tripledraw database, without writing to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import UserError
from bot.progress import progress
from bot.store.files import UnusableDatabase, backup_folder, beside, cannot_use, refuse_a_folder

MIGRATIONS = Path(__file__).with_name("migrations")
APPLICATION_ID = int.from_bytes(b"27TD", "big")
# A database of up to this many bytes is checked whole at the start, which takes about a tenth of a
# second. A larger one is checked whole once play has resumed.
CHECKED_WHOLE_AT_START = 32_000_000
_NEEDED_TO_RESUME = (
    "meta",
    "servers",
    "players",
    "accounts",
    "tables",
    "announcements",
    "messages",
)
_ROLLBACK_FORMAT = b"\x01\x01"
# RETURNING and DROP COLUMN came in 3.35.
OLDEST_SQLITE = (3, 35)


class NewerDatabase(UnusableDatabase):
    """A later release has made or updated the database."""


class DamagedDatabase(UnusableDatabase):
    def __init__(self, path: Path) -> None:
        folder = backup_folder(path)
        where = f"the newest backup in {folder}" if folder.is_dir() else "a sound backup"
        super().__init__(
            f"{path} is damaged, or is not a database: go back to {where} "
            "with `tripledraw restore FILE`."
        )


def refuse_an_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UserError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and tripledraw needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later: install it again with "
            "`uv tool install --managed-python --python 3.13 --reinstall FOLDER`."
        )


def newest_version() -> int:
    return max(int(folder.name) for folder in MIGRATIONS.iterdir() if folder.name.isdigit())


def damage_marker(path: Path) -> Path:
    """The path of the file whose presence says that the database was found damaged.

    While it exists, each start of the bot checks the whole database.
    """
    return beside(path, "-damaged")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite and of the disk into a `UserError` that names the remedy."""
    try:
        yield
    except OSError as error:
        raise cannot_use(path, error.strerror) from None
    except UnicodeDecodeError:
        # SQLite's complaint quoted the damaged bytes.
        raise DamagedDatabase(path) from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedDatabase(path) from None
        if code == sqlite3.SQLITE_BUSY:
            raise UnusableDatabase(f"Another program has locked {path}: close it.") from None
        raise cannot_use(path, error) from None


def read_only(path: Path, at_rest: bool = False) -> sqlite3.Connection:
    """Open a read-only connection that any thread may use.

    `at_rest` promises that nothing is writing to the file, and SQLite then makes no companion
    files.
    """
    refuse_an_old_sqlite()
    refuse_a_folder(path)
    if not path.exists():
        raise UnusableDatabase(f"There is no database at {path}.")
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={at_rest:d}"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The schema's version, or 0 if there is none yet.

    Another program's database, or a newer one, is refused.
    """
    owner, version, parts = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or parts):
        raise UnusableDatabase(
            f"{path} is another program's database: choose a file of tripledraw's own."
        )
    if version > newest_version():
        raise NewerDatabase(
            f"{path} was made by a newer tripledraw: upgrade this one, "
            "or go back to an older backup with `tripledraw restore FILE`."
        )
    return int(version)


def check_pages(connection: sqlite3.Connection, path: Path, table: str | None = None) -> None:
    """Raise `DamagedDatabase` if SQLite finds damage in this SQL table, or in the whole file."""
    (verdict,), *_ = connection.execute(f"PRAGMA quick_check({repr(table) if table else 1})")
    if verdict != "ok":
        raise DamagedDatabase(path)


def check_whole(path: Path) -> int:
    """Check all of a database, which may be in use, and return its version."""
    with explained(path), closing(read_only(path)) as connection, progress("Checking the database"):
        version = version_of(connection, path)
        check_pages(connection, path)
        return version


def check_current(path: Path) -> None:
    """Raise `UnusableDatabase` unless the database's schema is at this release's version."""
    with explained(path), closing(read_only(path)) as connection:
        if version_of(connection, path) < newest_version():
            raise UnusableDatabase(f"{path} is not up to date: run `tripledraw` once to update it.")


def check_before_start(path: Path) -> int:
    """Check the database for damage, and return its version, or 0 if there is no database.

    To keep the start quick, a large database usually has only the SQL tables checked that play
    needs.
    """
    if not path.exists():
        return 0
    has_log = beside(path, "-wal").exists()
    with closing(read_only(path, at_rest=not has_log)) as connection:
        if has_log:
            _refuse_a_stale_log(path)
        version = version_of(connection, path)
        size = path.stat().st_size
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        # SQLite reads the missing end of a last page as zeros; a log may yet supply it.
        if size % page_size and not has_log:
            raise DamagedDatabase(path)
        if size <= CHECKED_WHOLE_AT_START or not version or damage_marker(path).exists():
            check_pages(connection, path)
            damage_marker(path).unlink(missing_ok=True)
        # An older database is checked whole by the backup before its upgrade.
        elif version == newest_version():
            for table in _NEEDED_TO_RESUME:
                check_pages(connection, path, table)
        return version


def _refuse_a_stale_log(path: Path) -> None:
    """Refuse a write-ahead log that lies beside a backup that was copied into place.

    A backup has no log, so this one is the replaced database's, and SQLite would mix it in.
    """
    with path.open("rb") as file:
        header = file.read(20)
    log = beside(path, "-wal")
    if header[18:] == _ROLLBACK_FORMAT and log.stat().st_size:
        raise UnusableDatabase(
            f"{log} is left over from the database that this backup replaced: "
            "delete it, then start again."
        )
