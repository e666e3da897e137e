"""What a running bot does for its database by itself: a whole check, and a backup each day."""

import asyncio
import logging
import shutil
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from bot.errors import UserError
from bot.store import backup, checks
from bot.store.backup import ROOM_LEFT_FOR_PLAY
from bot.store.files import backup_folder

log = logging.getLogger(__name__)

DAILY_BACKUPS_KEPT = 7
_PAUSE_SECONDS = 0.005


def daily_backups(path: Path) -> list[Path]:
    """The daily backups, the oldest first."""
    return sorted(backup_folder(path).glob("daily-????-??-??.db"))


async def back_up_and_check(path: Path, today: date, always_check: bool = False) -> str | None:
    """Make today's backup if there is none, and return an error message if that fails.

    If the disk is nearly full, the backup is skipped with only a warning in the log. Making a
    backup checks the whole database, and `always_check` checks it even when none is made. Damage
    raises `DamagedDatabase`.
    """
    target = backup_folder(path) / f"daily-{today}.db"
    try:
        if not target.exists() and _has_room(path):
            await _in_thread(
                path, lambda source, pause: _make_daily_backup(source, path, target, pause)
            )
        elif always_check:
            await _in_thread(path, lambda source, _: checks.check_pages(source, path))
    except checks.DamagedDatabase:
        with suppress(OSError):
            checks.damage_marker(path).touch()
        raise
    except (UserError, OSError) as trouble:
        log.warning("No backup was made. %s", trouble)
        return str(trouble)
    return None


def is_nearly_full(path: Path) -> bool:
    """Whether a backup would leave the database's disk too little room for play."""
    return shutil.disk_usage(path.resolve().parent).free <= path.stat().st_size + ROOM_LEFT_FOR_PLAY


def _has_room(path: Path) -> bool:
    if not is_nearly_full(path):
        return True
    log.warning("No backup was made, because the disk that holds %s is nearly full.", path)
    return False


def _make_daily_backup(
    source: sqlite3.Connection, path: Path, target: Path, pause: Callable[[], None]
) -> None:
    """Back up to `target`, and delete unfinished backups and all but the latest few daily ones.

    `pause` is called after each step of the copy.
    """
    for kind in ("daily", "before-version"):
        for unfinished in target.parent.glob(f"{kind}-*{backup.UNFINISHED}*"):
            unfinished.unlink()
    backup.copy(source, path, target, lambda done, total: pause())
    others = [file for file in daily_backups(path) if file != target]
    for old in others[: -(DAILY_BACKUPS_KEPT - 1)]:
        old.unlink()
    log.info("Backed up the database to %s", target)


async def _in_thread(
    path: Path, job: Callable[[sqlite3.Connection, Callable[[], None]], None]
) -> None:
    """Run a long job in a thread, on its own read-only connection, and stop it if cancelled.

    The job is also given a function to call between steps, which pauses briefly and raises once the
    job is cancelled.
    """
    cancelled = threading.Event()

    def pause() -> None:
        if cancelled.wait(_PAUSE_SECONDS):
            raise InterruptedError

    with checks.explained(path), closing(checks.read_only(path)) as source:
        work = asyncio.ensure_future(asyncio.to_thread(job, source, pause))
        try:
            await asyncio.shield(work)
        finally:
            cancelled.set()
            while not work.done():
                source.interrupt()
                await asyncio.wait([work], timeout=0.05)
            work.exception()
