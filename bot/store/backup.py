"""Copying a database while it is in use, and putting a copy back."""

import gzip
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.errors import UserError
from bot.progress import ShowProgress, progress
from bot.store import checks, restoring
from bot.store.files import backup_folder, beside, exclusive_lock, stop_marker
from bot.store.writing import connect_to_write

UNFINISHED = ".unfinished"
COMPRESSED = ".gz"
# A backup must never be what fills the disk.
ROOM_LEFT_FOR_PLAY = 50_000_000
_GZIP_START = b"\x1f\x8b"
_BYTES_A_STEP = 1 << 20
_BEFORE_UPGRADE = "before-version-"
# A copy is flushed a megabyte at a time, since one large flush would hold up the flush of every
# move.
_PAGES_A_STEP = 256


class TooLarge(UserError):
    """A backup would unpack to more than is allowed, or than the disk has room for."""


class Restored(NamedTuple):
    replaced: Path | None  # where the database that it replaced is kept
    void_hands: int


def back_up(path: Path, target: Path, keep_hands: bool = False) -> int:
    """Check the database, and copy it as it is at one moment to the single file `target`.

    The file is written whole or not at all, and is compressed if its name ends in `.gz`. Hands in
    play are left out unless `keep_hands` asks for an exact copy. Return how many were left out.
    """
    if target.suffix == COMPRESSED:
        with _draft_of(target) as draft, _scratch_beside(target) as plain:
            left_out = back_up(path, plain, keep_hands)
            _compress(plain, draft, target.stem)
            return left_out
    with (
        checks.explained(path),
        closing(checks.read_only(path)) as source,
        progress("Checking and copying") as show,
    ):
        return copy(source, path, target, show, keep_hands)


def back_up_before_upgrade(path: Path, version: int) -> Path:
    """Back up the database before its upgrade to `version`, and return the backup's path.

    The copy is exact, so that the older release can carry on the hands in play.
    """
    target = backup_folder(path) / f"{_BEFORE_UPGRADE}{version}.db"
    back_up(path, target, keep_hands=True)
    return target


def copy(
    source: sqlite3.Connection,
    path: Path,
    target: Path,
    after_step: ShowProgress,
    keep_hands: bool = False,
) -> int:
    """Do the work of `back_up` from an open connection, without compressing.

    `after_step` is called with the pages copied so far and the pages in all. It may pause, or raise
    to give up.
    """
    # Without a transaction, each move would start the copy over.
    source.execute("BEGIN")
    if not checks.version_of(source, path):
        raise UserError(f"{path} is empty.")
    checks.check_pages(source, path)
    with _draft_of(target) as draft, draft.open("r+b") as file:

        def flush(_status: int, pages_left: int, pages: int) -> None:
            os.fsync(file.fileno())
            after_step(pages - pages_left, pages)

        with closing(sqlite3.connect(draft)) as written:
            written.execute("PRAGMA journal_mode = OFF")
            source.backup(written, pages=_PAGES_A_STEP, progress=flush)
        with closing(connect_to_write(draft)) as written:
            # The copy inherits the write-ahead log's mode, but a backup must be one file.
            written.executescript("PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY;")
            if keep_hands:
                return 0
            with written:
                written.execute("BEGIN")
                restoring.mark_as_restored(written)
                return restoring.remove_hands_in_play(written)


def _compress(plain: Path, target: Path, name: str) -> None:
    with plain.open("rb") as source, target.open("wb") as file:
        with gzip.GzipFile(name, "wb", compresslevel=6, fileobj=file) as packed:
            shutil.copyfileobj(source, packed, _BYTES_A_STEP)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _scratch_beside(target: Path) -> Iterator[Path]:
    """Yield a temporary path in the target's folder.

    The system's temporary folder is not used, since it may be held in memory.
    """
    with tempfile.TemporaryDirectory(UNFINISHED, f"{target.name}.", target.parent) as folder:
        yield Path(folder, "backup.db")


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """Yield a temporary file that only its owner can read, and rename it to `target` on success."""
    draft = None
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(UNFINISHED, f"{target.name}.", target.parent)
        os.close(handle)
        draft = Path(name)
        yield draft
        draft.replace(target)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", error)
        raise UserError(
            f"{target} could not be written ({cause}): "
            "check that its disk has room and that you may write there."
        ) from None
    finally:
        if draft:
            draft.unlink(missing_ok=True)


def restore(path: Path, backup: Path) -> Restored:
    """Put a backup in the database's place."""
    if backup.exists() and path.exists() and backup.samefile(path):
        raise UserError(f"{backup} is the database itself: name a backup.")
    path = path.resolve()
    with exclusive_lock(path), checks.explained(path):
        incoming = beside(path, "-incoming")
        # Older releases' backups hold hands whose cards may since have been shown, so hands are
        # kept only from the copy that is made before an upgrade.
        void_hands = prepare(backup, incoming, keep_hands=backup.name.startswith(_BEFORE_UPGRADE))
        return Restored(put_in_place(path, incoming), void_hands)


def prepare(
    backup: Path, incoming: Path, keep_hands: bool = False, most_bytes: int | None = None
) -> int:
    """Check a backup, and unpack or copy it to `incoming`, ready to replace the database.

    Hands in play are made void unless `keep_hands`, and their number is returned. A compressed
    backup is refused if it unpacks to more than `most_bytes`.
    """
    with _scratch_beside(incoming) as plain:
        if _is_compressed(backup):
            _unpack(backup, plain, most_bytes)
        try:
            void_hands = back_up(plain if plain.exists() else backup, incoming, keep_hands)
        except UserError as refusal:
            # The error should name the file that was given, since the unpacked one is temporary.
            refusal.args = (str(refusal).replace(str(plain), str(backup)),)
            raise
    with closing(connect_to_write(incoming)) as connection:
        restoring.mark_as_restored(connection)
    return void_hands


def _is_compressed(backup: Path) -> bool:
    """Whether the file's contents are gzip.

    Its name cannot tell, since a browser may unpack or rename what it downloads.
    """
    if not backup.is_file():
        return False
    with backup.open("rb") as file:
        return file.read(len(_GZIP_START)) == _GZIP_START


def _unpack(backup: Path, plain: Path, most_bytes: int | None) -> None:
    # The unpacked file is copied once more, so it may take only half of the room.
    room = (shutil.disk_usage(plain.parent).free - ROOM_LEFT_FOR_PLAY) // 2
    try:
        with gzip.open(backup) as packed, plain.open("wb") as file:
            while piece := packed.read(_BYTES_A_STEP):
                size = file.tell() + len(piece)
                if most_bytes and size > most_bytes:
                    raise TooLarge(f"It unpacks to over {most_bytes / 1e6:,.0f} MB, the limit.")
                if size > room:
                    raise TooLarge("The disk has too little room to unpack the backup: make room.")
                file.write(piece)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise checks.DamagedDatabase(backup) from None


def put_in_place(path: Path, incoming: Path) -> Path | None:
    """Replace the database at `path` with `incoming`, and return where the old one is kept.

    The caller must hold the database's lock, and must have closed it.
    """
    path = path.resolve()
    with checks.explained(path):
        replaced = _set_aside(path)
        incoming.replace(path)
        # The marker that stops play was meant for the data that has now been set aside.
        stop_marker(path).unlink(missing_ok=True)
    return replaced


def _set_aside(path: Path) -> Path | None:
    """Move the database to the backup folder, and return its new path if it existed.

    Its write-ahead log moves too, since SQLite would mix it into the next database at this path.
    """
    folder = backup_folder(path)
    folder.mkdir(mode=0o700, exist_ok=True)
    kept = folder / f"replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
    for ending in ("", "-wal", "-journal"):
        if beside(path, ending).exists():
            beside(path, ending).replace(beside(kept, ending))
    beside(path, "-shm").unlink(missing_ok=True)
    return kept if kept.exists() else None
