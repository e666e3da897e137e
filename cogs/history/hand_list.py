"""A page of the server's hands, or of one's own."""

from bot.club.club import Club
from bot.club.history.hands import FindHidden, visible_page
from bot.store.history import NEWEST, StoredHand
from bot.store.players import Player
from cogs.common.screens import Button, Menu, Screen, control_id, rows
from cogs.common.text import dotted, fitting, lines, plain, signed, timestamp
from cogs.history.opened_hand import chips_note
from cogs.tables.results import summary

HANDS_A_PAGE = 8
_MAX_LABEL = 100


async def list_screen(
    club: Club,
    guild: int,
    viewer: int | None,
    find_hidden: FindHidden,
    mine: bool,
    beyond: int,
    newer: bool,
) -> Screen:
    """The hands just older, or just newer, than a stored id."""
    found = await visible_page(
        club, guild, viewer, find_hidden, mine, beyond, HANDS_A_PAGE + 1, newer
    )
    if newer and len(found) <= HANDS_A_PAGE:
        return await list_screen(club, guild, viewer, find_hidden, mine, NEWEST, False)
    hands = found[:HANDS_A_PAGE]
    people = await club.look_up({p for stored in hands for p in stored.played.players})
    entries = fitting([_line(stored, viewer, people) for stored in hands])
    shown = sorted(zip(hands, entries, strict=False), key=lambda pair: -pair[0].id)

    def turn(label: str, mine: bool, beyond: int, newer: bool = False) -> Button:
        return Button(label, control_id("hands", mine, beyond, newer))

    switch = turn("Everyone's hands" if mine else "My hands", not mine, NEWEST)
    if not shown:
        nothing = (
            "You have finished no hand here yet."
            if mine
            else "No hand has been played in a channel that you can see."
        )
        return Screen(f"{nothing} `/poker open` starts a table.", rows([switch if mine else None]))
    turning = [
        turn("Newer", mine, shown[0][0].id, newer=True) if beyond != NEWEST else None,
        turn("Older", mine, shown[-1][0].id) if newer or len(found) > len(shown) else None,
        switch,
    ]
    options = tuple(_option(stored, people) for stored, _ in shown)
    text = lines(
        "**Your hands**, newest first" if mine else "**This server's hands**, newest first",
        *(f"- {line}" for _, line in shown),
    )
    return Screen(
        text, rows([Menu("Step through a hand", control_id("open-hand"), options)], turning)
    )


def _line(stored: StoredHand, viewer: int | None, people: dict[int, Player]) -> str:
    played = stored.played
    where = f"in <#{stored.channel}>" if stored.channel else "by DM"
    own = ""
    if viewer in played.players:
        own = f"**you {signed(played.record.net(played.players.index(viewer)))}**"
    return dotted(
        f"Hand #{stored.id} {where} {timestamp(played.ended_at)}",
        chips_note(stored),
        summary(played, lambda player: plain(people[player].name)),
        own,
    )


def _option(stored: StoredHand, people: dict[int, Player]) -> tuple[str, str]:
    played = stored.played
    label = f"Hand #{stored.id}: {summary(played, lambda p: people[p].name)}"
    # Discord may count a letter outside the basic plane as two.
    cut = label.encode("utf-16-le")[: 2 * _MAX_LABEL].decode("utf-16-le", "ignore")
    return cut, f"{played.table}:{played.number}"
