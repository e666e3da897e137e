"""Makes pictures for the manual from a played hand: python -m tests.readme_pictures"""

import asyncio
import tempfile
from pathlib import Path

from tests.support.discord_room import open_room

IMAGES = Path(__file__).parent.parent / "docs" / "images"
HANDS = (
    *("KsQh9d9c4h", "Kd8h7d4c2d", "AsAhJd6c6d"),
    *("Qc7s5h3c2s", "JsJhTd9s5c", "KcQd8s3d2h"),
)


async def save(name, message):
    (IMAGES / name).write_bytes(await message.attachments[0].read())


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_room(Path(folder) / "club.db") as room:
            room.rng.stack(*HANDS, then="Ac" + "Th" + "Ts" + "Qs6h" + "Ad" + "3h" + "4d" + "5d")
            members = await room.seat("Ann", "Bob", "Cat", "Dan", "Eve", "Fin")
            await room.act("Fold", "Raise", "Fold", "Call", "Fold", "Call")
            await room.act("Draw 1", "Draw 1", "Draw 2", "Check", "Bet", "Call", "Call")
            await room.act("Draw 1", "Draw 1", "Draw 1", "Bet", "Raise")
            await save("table.jpg", room.channel.last_message)
            await save("hand.jpg", members[4].dms()[-1])
            await room.act("Fold")
            await room.check_down()
            await save("showdown.jpg", room.channel.last_message)


if __name__ == "__main__":
    asyncio.run(main())
