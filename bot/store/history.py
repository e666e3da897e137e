"""Finding finished hands, a page at a time."""

from dataclasses import replace
from typing import NamedTuple

from bot.store.hands import PlayedHand, unpack
from bot.store.sql import Sql
from bot.store.standings.sessions import LONE_TABLE

NEWEST = 2**62  # beyond every id
_SELECT = "SELECT h.id, h.guild, t.channel, h.chips, h.record, h.version"
_HANDS = "hands h CROSS JOIN tables t ON t.id = h.table_id"


class StoredHand(NamedTuple):
    guild: int
    channel: int
    chips: str
    played: PlayedHand  # with every secret

    @property
    def id(self) -> int:
        return self.played.id


async def _read(sql: Sql, rest: str, *values: object) -> list[StoredHand]:
    rows = await sql.rows(f"{_SELECT} FROM {rest}", *values)
    return [
        StoredHand(guild, channel, chips, replace(unpack(record, version), id=hand_id))
        for hand_id, guild, channel, chips, record, version in rows
    ]


async def find(sql: Sql, table: int, number: int) -> StoredHand | None:
    found = await _read(sql, f"{_HANDS} WHERE h.table_id = ? AND h.number = ?", table, number)
    return next(iter(found), None)


async def by_id(sql: Sql, guild: int, hand: int) -> StoredHand | None:
    found = await _read(sql, f"{_HANDS} WHERE h.id = ? AND h.guild = ?", hand, guild)
    return next(iter(found), None)


async def by_ids(sql: Sql, hands: list[int]) -> list[StoredHand]:
    """The hands with these ids, in the order given."""
    return await _read(
        sql, f"json_each(?) j CROSS JOIN {_HANDS} WHERE h.id = j.value ORDER BY j.key", str(hands)
    )


async def page(
    sql: Sql, guild: int, player: int | None, beyond: int, count: int, newer: bool = False
) -> list[StoredHand]:
    """Up to `count` of the server's hands, or of one player's, nearest first to the id `beyond`.

    They are older than that hand or, with `newer`, newer than it.
    """
    side, order = (">", "ASC") if newer else ("<", "DESC")
    if player is None:
        return await _read(
            sql,
            f"{_HANDS} WHERE h.guild = ? AND h.id {side} ? ORDER BY h.id {order} LIMIT ?",
            *(guild, beyond, count),
        )
    return await _read(
        sql,
        f"results r CROSS JOIN {_HANDS} WHERE h.id = r.hand AND h.guild = ? AND r.player = ?"
        f" AND r.hand {side} ? ORDER BY r.hand {order} LIMIT ?",
        *(guild, player, beyond, count),
    )


async def own_at_event(
    sql: Sql, event: tuple[str, int], user: int, most: int
) -> list[tuple[int, int]]:
    """The latest hands that a Discord user was dealt into in a session, as (hand id, player id).

    `event` is the kind and the id of the session's night, tournament or lone table.
    """
    kind, number = event
    where = "t.id = ?2" if kind == LONE_TABLE else "t.event_kind = ?1 AND t.event_id = ?2"
    found = await sql.rows(
        "SELECT h.id, p.id FROM tables t CROSS JOIN players p CROSS JOIN hands h"
        f" CROSS JOIN results r WHERE {where} AND p.guild = t.guild AND p.user = ?3"
        " AND h.table_id = t.id AND r.player = p.id AND r.hand = h.id ORDER BY h.id DESC LIMIT ?4",
        *(kind, number, user, most),
    )
    return [(hand, player) for hand, player in found]


async def count_up_to(sql: Sql, guild: int, most: int) -> int:
    count: int = await sql.value(
        "SELECT count(*) FROM (SELECT 1 FROM hands WHERE guild = ? LIMIT ?)", guild, most
    )
    return count


async def played_at(sql: Sql, table: int, player: int) -> bool:
    """Whether the player was dealt into any of that table's hands."""
    return bool(
        await sql.value(
            "SELECT 1 FROM hands h CROSS JOIN results r ON r.hand = h.id"
            " WHERE h.table_id = ? AND r.player = ? LIMIT 1",
            *(table, player),
        )
    )
