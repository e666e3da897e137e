"""A finished hand as one viewer may see it, and as PHH."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import TypeAlias

from bot.club.core.club_core import ClubCore
from bot.club.core.errors import Refusal
from bot.club.history.filters import HandFilter
from bot.club.tables.state import Table
from bot.club.tables.view import seen_by
from bot.errors import Malformed, quoted
from bot.poker.phh import write_phh
from bot.poker.record import Record
from bot.store import history, players, pots
from bot.store.hands import PlayedHand
from bot.store.history import NEWEST, StoredHand
from bot.store.players import Player
from bot.store.tables import NO_CHANNEL

# Takes channels, and returns those that the asker cannot see.
FindHidden: TypeAlias = Callable[[Iterable[int]], Awaitable[set[int]]]

_HANDS_AT_A_TIME = 20
_NUMBER = re.compile(
    r"(?:hand)? ?(?:#|no\.?|nr\.?|number)? ?([0-9]{1,15}|[0-9]{1,3}(?:[,.' ][0-9]{3}){1,4})\.?"
)


class NoSuchHand(Refusal):
    """Raised for a hand that does not exist, or that the user may not see.

    The two cases look the same, so that a hidden hand's existence stays hidden.
    """

    def __init__(self) -> None:
        super().__init__("There is no such hand here. `/history` lists those that you can see.")


def parse_hand_number(text: str) -> int:
    if found := _NUMBER.fullmatch(" ".join(text.lower().split())):
        return int(re.sub(r"[^0-9]", "", found[1]))
    raise Malformed(f"{quoted(text)} is not a hand's number, such as `#1234`.")


def masked(stored: StoredHand, viewer: int | None) -> StoredHand:
    """The hand without the cards that this viewer may not see."""
    return stored._replace(played=seen_by(stored.played, viewer))


async def visible_page(
    club: ClubCore,
    guild: int,
    viewer: int | None,
    find_hidden: FindHidden,
    wanted: HandFilter,
    beyond: int,
    count: int,
    newer: bool,
) -> list[StoredHand]:
    """Up to `count` matching hands that are older, or `newer`, than the hand with id `beyond`.

    The hands are masked for the viewer, who gets only those that they were dealt into or that were
    played in a channel which they can see.
    """
    reader = club.database.reader
    if not (search := await wanted.search(reader, guild, viewer)):
        return []
    checked: set[int] = set()
    hidden = {NO_CHANNEL}
    # A server can have hundreds of old threads, so only those that a page reaches are looked up.
    while True:
        ids = await pots.matching_hands(reader, search, beyond, count, newer, hidden, viewer)
        found = await history.by_ids(reader, ids)
        channels = {each.channel for each in found if viewer not in each.played.players} - checked
        if not (newly_hidden := await find_hidden(channels)):
            return [masked(stored, viewer) for stored in found]
        checked |= channels
        hidden |= newly_hidden


async def latest_of_player(
    club: ClubCore, guild: int, player: int, most: int
) -> list[tuple[Record, int]]:
    """Up to `most` of the player's latest hands as they saw them, each with their position."""
    hands: list[tuple[Record, int]] = []
    beyond = NEWEST
    # The hands are read a few at a time, so that unpacking them holds up no table.
    while count := min(_HANDS_AT_A_TIME, most - len(hands)):
        found = await history.page(club.database.reader, guild, player, beyond, count)
        if not found:
            break
        beyond = found[-1].id
        for stored in found:
            played = seen_by(stored.played, player)
            hands.append((played.record, played.players.index(player)))
    return hands


async def own_at_event(
    club: ClubCore, event: tuple[str, int], user: int, most: int
) -> tuple[list[PlayedHand], int]:
    """The user's latest hands at a table, night or tournament, and the user's player id.

    Each hand holds only the cards that the user saw.
    """
    found = await history.own_at_event(club.database.reader, event, user, most)
    if not found:
        raise Refusal("You were not dealt into any hand there.")
    hands: list[PlayedHand] = []
    (_, player), ids = found[0], [hand for hand, _ in found]
    for start in range(0, len(ids), _HANDS_AT_A_TIME):
        stored = await history.by_ids(club.database.reader, ids[start : start + _HANDS_AT_A_TIME])
        hands += [seen_by(each.played, player) for each in stored]
    return hands, player


async def open_hand(
    club: ClubCore, stored: StoredHand | None, user: int, guild: int | None, find_hidden: FindHidden
) -> tuple[StoredHand, int | None]:
    """The hand as this user may see it, and their player id if they have one.

    Raises `NoSuchHand` if they may not see it. `guild` is None in a DM, where only someone who has
    sat at the hand's table may see it. `find_hidden` says which channels the user cannot view.
    """
    if stored is None or guild not in (None, stored.guild):
        raise NoSuchHand
    player = await players.find(club.database.reader, stored.guild, user)
    viewer = player.id if player else None
    if guild is None:
        may_see = await _has_sat_at(club, stored.played.table, viewer)
    else:
        may_see = viewer in stored.played.players or (
            stored.channel != NO_CHANNEL and not await find_hidden([stored.channel])
        )
    if not may_see:
        raise NoSuchHand
    return masked(stored, viewer), viewer


async def _has_sat_at(club: ClubCore, table: int, player: int | None) -> bool:
    if player is None:
        return False
    if (open_table := club.get(Table, table)) and player in open_table.people():
        return True
    return await history.played_at(club.database.reader, table, player)


def as_phh(hand: PlayedHand, people: Mapping[int, Player]) -> str:
    """The hand as text in the Poker Hand History (PHH) format.

    Every card in `hand` is written, so first remove those that the reader may not see.
    """
    ended = datetime.fromtimestamp(hand.ended_at, UTC)
    return write_phh(
        hand.record,
        [people[player].name for player in hand.players],
        hand=hand.id,
        table=hand.table,
        seats=[seat + 1 for seat in hand.seats],
        seat_count=hand.seat_count,
        year=ended.year,
        month=ended.month,
        day=ended.day,
        time=ended.time(),
        time_zone="UTC",
    )
