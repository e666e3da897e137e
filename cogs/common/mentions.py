"""Messages that mention players."""

from collections.abc import Iterable

from bot.club.club import Club
from cogs.common.screens import Row, Screen


async def mentioning(
    club: Club,
    players: Iterable[int],
    text: str,
    rows: tuple[Row, ...] = (),
    text_first: bool = False,
) -> Screen | None:
    """A message with the text and a mention of each player, or None if none can be mentioned.

    A player whose data has been deleted has no Discord user to mention.
    """
    users = tuple(player.user for player in (await club.look_up(players)).values() if player.user)
    mentions = " ".join(f"<@{user}>" for user in users)
    whole = f"{text}\n{mentions}" if text_first else f"{mentions} {text}"
    return Screen(whole, rows, pings=users) if users else None
