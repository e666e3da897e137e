"""Playing at a solo table in a `room`."""

from tests.support.discord_room import labels

PASSIVE = ("Check", "Call", "Stand pat")


def solo_table(member):
    tables = member.room.club.tables.values()
    return next((t for t in tables if t.is_solo and t.host == member.player), None)


async def play_hand(member, *moves):
    """Tap the first of these that is offered until the hand ends, and give the hand."""
    table = solo_table(member)
    if not table.deal:
        await (member.room.wait(table.options.pause) if table.running else member.click("Deal"))
    while (now := solo_table(member)) and now.deal:
        is_draw, message = now.deal.hand.drawing, member.find(moves + PASSIVE)
        fitting = [m for m in moves + PASSIVE if m.startswith(("Draw", "Stand")) == is_draw]
        offered = (m for m in fitting if any(o.startswith(m) for o in labels(message)))
        await member.click(next(offered), message)
    return now and now.last


async def play_daily(member, *moves):
    await member.slash("daily")
    while solo_table(member):
        await play_hand(member, *moves)
