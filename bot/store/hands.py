"""Finished hands, and each person's result in them."""

import zlib
from dataclasses import dataclass
from enum import StrEnum

from bot.poker.record import Record
from bot.store import pots
from bot.store.formats import Format
from bot.store.sql import Sql, Transaction


class Mark(StrEnum):
    """How a move was chosen: by a tap, in advance, by a time-out, in absence or by a computer."""

    TAPPED = "tapped"
    AUTO = "auto"
    TIMED_OUT = "timed out"
    AWAY = "away"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class PlayedHand:
    table: int
    number: int  # counts its table's hands from 1, for buttons and keys; people see `id`
    ended_at: int
    players: tuple[int, ...]  # our ids, in the record's order; computers are negative
    seats: tuple[int, ...]
    seat_count: int
    button: int
    record: Record
    marks: tuple[Mark, ...]  # one for each chosen move in the log: not blinds, antes or returns
    id: int = 0  # the hand's number wherever people see it, which it gets at its deal


HAND = Format(PlayedHand)


def pack(hand: PlayedHand) -> bytes:
    return zlib.compress(HAND.dump(hand).encode())


def unpack(packed: bytes, version: int) -> PlayedHand:
    """Decompress and read a stored hand.

    A hand stored by release 0.2.0 or before gets an `id` of 0, so take the id from its row.
    """
    return HAND.read(zlib.decompress(packed), version)


async def add(sql: Transaction, guild: int, chips: str, hand: PlayedHand) -> None:
    record = hand.record
    await sql.run(
        "INSERT INTO hands (id, guild, table_id, number, chips, game, ended_at, record, version)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(hand.id, guild, hand.table, hand.number, chips),
        *(record.setup.rules.game_key, hand.ended_at, pack(hand), HAND.version),
    )
    await sql.run_many(
        "INSERT INTO results (player, hand, net) VALUES (?, ?, ?)",
        [(p, hand.id, record.net(position)) for position, p in enumerate(hand.players) if p > 0],
    )
    await pots.add(sql, guild, hand.table, hand.id, [p for p in hand.players if p > 0], record)


async def rewrite(sql: Transaction, hand: PlayedHand) -> None:
    await sql.run(
        "UPDATE hands SET record = ?, version = ? WHERE table_id = ? AND number = ?",
        *(pack(hand), HAND.version, hand.table, hand.number),
    )


async def latest_id(sql: Sql) -> int:
    """The highest number that a hand has, whether it is finished, in play or void."""
    latest = await sql.value(
        "SELECT max(id) FROM (SELECT (SELECT max(id) FROM hands) AS id UNION ALL"
        " SELECT json_extract(state, '$.hand_number') FROM tables"
        " WHERE closed_at IS NULL AND json_valid(state)) WHERE typeof(id) = 'integer'"
    )
    return int(latest or 0)


async def count_played_after(sql: Sql, player: int, hand_id: int, most: int) -> int:
    query = "SELECT count(*) FROM (SELECT 1 FROM results WHERE player = ? AND hand > ? LIMIT ?)"
    return int(await sql.value(query, player, hand_id, most))
