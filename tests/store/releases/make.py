"""Keep this release's database, with a hand in progress, for every later release to open.

Run `python -m tests.store.releases.make` as a release is made, and commit the file that it writes.
"""

import asyncio
import gzip
import tempfile
import tomllib
from pathlib import Path

from bot.store.backup import back_up
from tests.support.discord_room import open_room

HERE = Path(__file__).parent
FINISHED_HANDS = 2


async def play(database, copy):
    async with open_room(database) as room:
        await room.seat("Ann", "Bob", "Cy")
        for _ in range(FINISHED_HANDS):
            await room.check_down()
            await room.wait(10)
        await room.act("Raise", "Call", "Call", "Stand pat")
        # The next to draw has chosen a card, and not yet thrown it.
        drawer = room.to_act()
        await drawer.click(tuple("23456789"))
        assert room.table().actor.selection
        back_up(database, copy)


def main():
    project = tomllib.loads((HERE.parents[2] / "pyproject.toml").read_text("utf-8"))
    kept = HERE / f"{project['project']['version']}.sqlite.gz"
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        asyncio.run(play(Path(folder, "club.db"), copy))
        kept.write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    print(f"Wrote {kept}")


if __name__ == "__main__":
    main()
