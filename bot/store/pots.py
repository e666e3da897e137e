"""The index by which hands are found by their players, their game and the size of their pot."""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.poker.record import Record
from bot.store.sql import Sql, Transaction

ANYONE = 0
HANDS_A_BLOCK = 1_024  # saved rows depend on it, so another value needs a migration

ADD_POT = "INSERT INTO pots VALUES (?, ?, ?, ?, ?)"
KEEP_LARGEST = (
    "INSERT INTO largest_pots VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
    " SET chips = max(chips, excluded.chips), big_blinds = max(big_blinds, excluded.big_blinds)"
)


class PotSize(NamedTuple):
    chips: int = 0
    big_blinds: int = 0  # rounded down

    @classmethod
    def of(cls, record: Record) -> "PotSize":
        return cls(record.pot, record.pot // record.setup.rules.big_blind)


class Search(NamedTuple):
    guild: int
    players: tuple[int, ...]  # every one of these must have been dealt in
    game: str | None
    least_pot: PotSize


async def add(
    sql: Transaction, guild: int, table: int, hand: int, people: Collection[int], record: Record
) -> None:
    game, size, block = record.setup.rules.game_key, PotSize.of(record), hand // HANDS_A_BLOCK
    await sql.run(ADD_POT, table, game, hand, *size)
    await sql.run_many(
        KEEP_LARGEST, [(guild, player, block, table, game, *size) for player in (ANYONE, *people)]
    )


def _dealt_in(player: str) -> str:
    """The SQL condition that the player was dealt into the hand of the row `p` of `pots`."""
    return f"EXISTS (SELECT 1 FROM results WHERE player = {player} AND hand = p.hand)"


def _may_be_dealt_in(player: str) -> str:
    """The SQL condition that the player was dealt into a large enough pot in one block of hands.

    The block, with its table and game, is that of the row `b` of `largest_pots`.
    """
    return (
        "EXISTS (SELECT 1 FROM largest_pots WHERE (guild, player, block, table_id, game)"
        f" = (b.guild, {player}, b.block, b.table_id, b.game) AND chips >= ?3 AND big_blinds >= ?4)"
    )


async def matching_hands(
    sql: Sql,
    search: Search,
    beyond: int,
    count: int,
    newer: bool,
    hidden: Collection[int],
    viewer: int | None,
) -> list[int]:
    """The ids of up to `count` hands that match the search, nearest first to the id `beyond`.

    They are older than that hand or, with `newer`, newer than it. Of the hands in `hidden`
    channels, only those that `viewer` was dealt into are given.
    """
    side, order = (">", "ASC") if newer else ("<", "DESC")
    first, *others = search.players or [ANYONE]
    is_visible = "t.channel NOT IN (SELECT value FROM json_each(?7))"
    conditions = [
        f"b.guild = ?1 AND b.player = {first:d} AND b.block {side}= ?5 / {HANDS_A_BLOCK}",
        "b.game = coalesce(?2, b.game) AND b.chips >= ?3 AND b.big_blinds >= ?4",
        *(_may_be_dealt_in(f"{player:d}") for player in others),
        f"t.id = b.table_id AND ({is_visible} OR {_may_be_dealt_in('?8')})",
        "p.table_id = b.table_id AND p.game = b.game",
        f"p.hand BETWEEN b.block * {HANDS_A_BLOCK} AND (b.block + 1) * {HANDS_A_BLOCK} - 1",
        # The plus sign keeps SQLite to the block's own range of the index.
        f"+p.hand {side} ?5 AND p.chips >= ?3 AND p.big_blinds >= ?4",
        *(_dealt_in(f"{player:d}") for player in search.players),
        f"({is_visible} OR {_dealt_in('?8')})",
    ]
    rows = await sql.rows(
        "SELECT p.hand FROM largest_pots b CROSS JOIN tables t CROSS JOIN pots p"
        f" WHERE {' AND '.join(conditions)} ORDER BY b.block {order}, p.hand {order} LIMIT ?6",
        *(search.guild, search.game, *search.least_pot),
        *(beyond, count, json.dumps(list(hidden)), viewer),
    )
    return [hand for (hand,) in rows]
