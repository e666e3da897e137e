"""What is kept of people who asked to be forgotten, and the erasing of the rest."""

import hmac
import secrets
from typing import NamedTuple

from bot.store import meta
from bot.store.sql import Sql, Transaction

_KEY = "forgetting key"


class ForgottenPerson(NamedTuple):
    barred: bool
    refill_from: int
    daily: int  # the id of the deals that they had seen on their last day, else 0


def _digest(key: str, guild: int, user: int) -> bytes:
    return hmac.digest(bytes.fromhex(key), f"{guild}:{user}".encode(), "sha256")


async def find(sql: Sql, guild: int, user: int) -> ForgottenPerson | None:
    key = await meta.read(sql, _KEY)
    if key is None:
        return None
    query = "SELECT barred, refill_from, daily FROM forgotten WHERE digest = ?"
    row = await sql.row(query, _digest(key, guild, user))
    return None if row is None else ForgottenPerson(bool(row[0]), row[1], row[2])


async def save(sql: Transaction, guild: int, user: int, forgotten_person: ForgottenPerson) -> None:
    key = await meta.read(sql, _KEY) or secrets.token_hex(32)
    await meta.save(sql, _KEY, key)
    await sql.run(
        "INSERT OR REPLACE INTO forgotten (digest, barred, refill_from, daily, guild)"
        " VALUES (?, ?, ?, ?, ?)",
        _digest(key, guild, user),
        *forgotten_person,
        guild,
    )


async def notes(sql: Sql, guild: int, player: int) -> list[tuple[int, str, bool]]:
    """Each transfer that has a note, the note, and whether it moved this player's chips."""
    rows = await sql.rows(
        "SELECT t.id, note, EXISTS (SELECT 1 FROM accounts a JOIN entries ON account = a.id"
        " WHERE (a.guild, kind, location, player) = (?1, 'wallet', 0, ?2) AND transfer = t.id)"
        " FROM transfers t WHERE guild = ?1 AND note != ''",
        *(guild, player),
    )
    return [(transfer, note, bool(theirs)) for transfer, note, theirs in rows]


async def reword(sql: Transaction, notes: dict[int, str]) -> None:
    await sql.run_many("UPDATE transfers SET note = ?2 WHERE id = ?1", notes.items())


async def drop_messages(sql: Transaction, dm_channel: int | None) -> None:
    await sql.run("DELETE FROM messages WHERE channel = ?", dm_channel)
