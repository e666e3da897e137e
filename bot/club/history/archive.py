"""An export as one zip file of limited size, made in a process of its own.

A thread would share the interpreter with the live tables, and slow their every move.
"""

import asyncio
import os
import signal
import subprocess
import sys
import time
from enum import IntEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import bot
from bot.club.history.export import Export
from bot.store import history
from bot.store.database import snapshot

# About what the shortest hand adds to the zip file, so a count of hands can rule an export out.
LEAST_BYTES_A_HAND = 500
_TIME_LIMIT_SECONDS = 600


class Contents(IntEnum):
    EVERYTHING = 0
    SHEETS = 1
    STANDINGS = 2


async def contents_that_may_fit(database: Path, guild: int, most_bytes: int) -> Contents:
    """The most complete kind of export whose zip file might fit in `most_bytes`.

    Only the hands are counted, so this is quick however long the server has played.
    """
    most_hands = most_bytes // LEAST_BYTES_A_HAND
    most_as_rows = 5 * most_hands  # in the sheets alone, without PHH
    async with snapshot(database) as sql:
        hands = await history.count_up_to(sql, guild, most_as_rows + 1)
    if hands <= most_hands:
        return Contents.EVERYTHING
    return Contents.SHEETS if hands <= most_as_rows else Contents.STANDINGS


async def make_archive(
    database: Path, guild: int, contents: Contents, most_bytes: int
) -> tuple[Contents, bytes] | None:
    """Zip up a server's export, leaving more out each time until it fits in `most_bytes`.

    Return the contents that were used and the file's bytes, or None if nothing fits.
    """
    with TemporaryDirectory() as folder:
        target = Path(folder, "export.zip")
        for attempt in list(Contents)[contents:]:
            await _run_in_subprocess(database.resolve(), guild, attempt.value, target)
            if target.stat().st_size <= most_bytes:
                return attempt, await asyncio.to_thread(target.read_bytes)
    return None


async def _run_in_subprocess(*arguments: object) -> None:
    command = [sys.executable, "-m", __name__, *map(str, arguments)]
    # It runs in the folder that holds `bot`, so that no other package of that name is imported.
    with subprocess.Popen(command, cwd=Path(bot.__file__).parents[1]) as process:
        try:
            if status := await asyncio.to_thread(process.wait, _TIME_LIMIT_SECONDS):
                raise subprocess.CalledProcessError(status, command)
        finally:
            process.kill()


async def write_archive(database: Path, guild: int, contents: Contents, target: Path) -> None:
    with ZipFile(target, "w") as archive:

        def create(name: str) -> IO[bytes]:
            entry = ZipInfo(name, time.localtime()[:6])
            entry.compress_type = ZIP_DEFLATED
            return archive.open(entry, "w")

        async with snapshot(database) as sql:
            export = await Export.of(sql, guild, create)
            await (export.standings() if contents is Contents.STANDINGS else export.sheets())
            if contents is Contents.EVERYTHING:
                async for _ in export.hands():
                    pass


if __name__ == "__main__":
    # Ctrl-C reaches this process too, but the bot decides when to end it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    source, server, wanted, file = sys.argv[1:]
    asyncio.run(write_archive(Path(source), int(server), Contents(int(wanted)), Path(file)))
