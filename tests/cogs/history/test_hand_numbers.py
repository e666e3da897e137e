"""A hand has one number, from its deal on."""

import re

from bot.club.tables import hosting
from bot.club.tables.state import Closing, Table
from tests.support.books import holdings
from tests.support.discord_room import said


def numbers_in(*messages):
    return {int(n) for m in messages for n in re.findall(r"(?:[Hh]and #?|#)(\d{1,4})\b", m.content)}


async def test_a_hand_keeps_its_number_everywhere_though_a_later_one_ends_first(room):
    await room.seat("Cat", "Dan", pause=600)
    second, third = (room.guild.create_text_channel(name) for name in ("second", "third"))
    room.club.rng.stack("7c5d4h3s2d", "7d5h4s3c2h")  # so that the recap names a best hand
    ann, bob = await room.seat("Ann", "Bob", channel=second, pause=600)
    assert numbers_in(second.last_message, *ann.dms()) == {2}

    await room.restart()
    await room.seat("Eve", "Fay", channel=third, pause=600)
    await room.act("Fold", channel=third)
    assert numbers_in(third.last_message) == {3}

    await room.act("Call", channel=second)
    await ann.click("Stand pat")
    await room.act("Check", "Stand pat", channel=second)
    await room.wait(5)
    await room.act("Bet", "Fold", channel=second)
    assert (await ann.click("Show some", channel=second)).modal["title"] == "Show from hand 2"
    await ann.click("Show cards", channel=second)
    assert "Hand 2 " in said(await ann.click("Share"))
    async with room.club.change() as change:
        hosting.close(change.draft(Table, room.table(second).id), Closing.HOST)
    await room.settle()
    assert "· hand 2" in second.last_message.content
    assert numbers_in(*second.history(), *ann.dms(), *bob.dms()) == {2}

    review = (await ann.slash("history", hand="2")).response
    assert numbers_in(review) == {2} and "Bob bets" in review.content
    (file,) = (await ann.click("Download PHH", review)).response.attachments
    assert file.filename == "hand-2.phh" and b"\nhand = 2\n" in await file.read()

    await room.act("Fold")
    assert "Cat" in said(await ann.slash("history", hand="1"))
    assert sum((await holdings(room.club))["Ann"]) == 4_990
