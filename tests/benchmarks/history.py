"""Time the lists of `/history` on a club of any size, in processor time.

Few players make the hardest case, since each of them is then in a large share of the hands.
"""

import argparse
import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.club.history.filters import HandFilter
from bot.club.opening import open_club
from bot.store import players
from bot.store.history import NEWEST
from bot.store.pots import PotSize
from cogs.history.hand_list import list_screen
from tests.benchmarks.club import GUILD, built
from tests.support.clock import ManualClock


async def measure(path):
    club = await open_club(path, clock=ManualClock(time.time()))
    viewer, opponent, *_ = await players.of_server(club.database.reader, GUILD)
    huge = PotSize(chips=1_000_000)
    filters = {
        "no filter": HandFilter(),
        "mine, game, opponent, 20bb": HandFilter(True, "badugi", opponent.user, PotSize(0, 20)),
        "mine, game, opponent, huge pot": HandFilter(True, "badugi", opponent.user, huge),
        "huge pot": HandFilter(least_pot=huge),
    }

    async def none_hidden(channels):
        return set()

    async def all_hidden(channels):
        return set(channels)

    cases = [(name, viewer.id, none_hidden, wanted) for name, wanted in filters.items()]
    cases.append(("every channel hidden", None, all_hidden, HandFilter()))
    try:
        for name, *asked in cases:
            began = time.process_time()
            screen = await list_screen(club, GUILD, *asked, NEWEST, False)
            taken = 1000 * (time.process_time() - began)
            print(f"{name:<34}{taken:>6.1f} ms, {screen.text.count('Hand #')} hands")
    finally:
        await club.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=int, nargs="?", default=10_000, help="try 1000000")
    parser.add_argument("--players", type=int, default=12)
    parser.add_argument("--keep", type=Path, help="a folder in which to reuse built databases")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = asked.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        asyncio.run(measure(built(folder, asked.hands, asked.players)))


if __name__ == "__main__":
    main()
