"""The files that make up a database, their permissions, and the lock against a second bot."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import UserError

OWNER_ONLY = 0o600


class UnusableDatabase(UserError):
    """The file cannot serve as our database, and has been left as it was."""


def beside(path: Path, ending: str) -> Path:
    """The database's path with `ending` added, for a file or folder that belongs with it.

    As with SQLite's own files, any symbolic link to the database is followed first.
    """
    return Path(f"{path.resolve()}{ending}")


def backup_folder(path: Path) -> Path:
    return beside(path, "-backups")


def stop_marker(path: Path) -> Path:
    """The path of the file whose presence keeps this copy of the bot from playing.

    It is outside the database, so no backup holds it.
    """
    return beside(path, "-stopped")


def make_private(path: Path) -> None:
    """Create the file if need be, and let only its owner read or write it.

    SQLite gives a database's write-ahead log the same permissions.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, OWNER_ONLY))
    # Some disks have no modes to set.
    with suppress(OSError):
        path.chmod(OWNER_ONLY)


def cannot_use(path: Path, cause: object) -> UnusableDatabase:
    return UnusableDatabase(
        f"The database {path} cannot be used ({cause}): check that its disk has room and that "
        "you may write there, or set TRIPLEDRAW_DATABASE to a file elsewhere."
    )


def refuse_a_folder(path: Path) -> None:
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder: name a file, such as {path / 'club.db'}.")


@contextmanager
def exclusive_lock(path: Path) -> Iterator[None]:
    """Keep a second bot off this database. The lock is released however this process ends."""
    try:
        refuse_a_folder(path)
        lock = FileLock(beside(path, ".lock"), mode=OWNER_ONLY)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise UserError(f"tripledraw is already running on {path}: stop that copy first.") from None
    except OSError as error:
        raise cannot_use(path, error.strerror) from None
    try:
        yield
    finally:
        lock.release()
