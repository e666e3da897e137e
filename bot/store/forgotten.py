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
    unranked_season: int | None  # the id of the latest season in which they had results


def _digest(key: str, guild: int, user: int) -> bytes:
    return hmac.digest(bytes.fromhex(key), f"{guild}:{user}".encode(), "sha256")


async def digests(sql: Sql, guild: int, users: list[int]) -> list[bytes | None]:
    """The keyed hash of each Discord user id, under which a forgotten person's row is stored.

    Each is None if nobody was ever forgotten, since there is then no key.
    """
    key = await meta.read(sql, _KEY)
    return [_digest(key, guild, user) if key else None for user in users]


async def find(sql: Sql, guild: int, user: int) -> ForgottenPerson | None:
    key = await meta.read(sql, _KEY)
    if key is None:
        return None
    query = "SELECT barred, refill_from, daily, unranked_season FROM forgotten WHERE digest = ?"
    row = await sql.row(query, _digest(key, guild, user))
    return None if row is None else ForgottenPerson(bool(row[0]), *row[1:])


async def save(sql: Transaction, guild: int, user: int, forgotten_person: ForgottenPerson) -> None:
    key = await meta.read(sql, _KEY) or secrets.token_hex(32)
    await meta.save(sql, _KEY, key)
    await sql.run(
        "INSERT OR REPLACE INTO forgotten"
        " (digest, barred, refill_from, daily, unranked_season, guild)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        _digest(key, guild, user),
        *forgotten_person,
        guild,
    )


async def latest_season_of(sql: Sql, guild: int, player: int) -> int | None:
    """The id of the latest season in which the player has results, or is hidden or unranked."""
    season: int | None = await sql.value(
        "SELECT id FROM seasons WHERE guild = ?1 AND ("
        " EXISTS (SELECT 1 FROM tallies"
        "  WHERE (span, span_id, player) = ('season', seasons.id, ?2))"
        " OR id = (SELECT unranked_season FROM players WHERE id = ?2)"
        " OR EXISTS (SELECT 1 FROM edits"
        "  WHERE (guild, kind, player) = (?1, 'hiding', ?2) AND undone_at IS NULL)"
        ") ORDER BY number DESC LIMIT 1",
        *(guild, player),
    )
    return season


async def unranked_players(sql: Sql, guild: int, season_number: int | None) -> set[int]:
    """The ids of players who came back after being forgotten, and are unranked in this season.

    With no season, return those who are unranked for now in the all-time standings.
    """
    rows = await sql.rows(
        "SELECT players.id FROM players JOIN seasons ON seasons.id = unranked_season"
        " WHERE players.guild = ?1 AND iif(?2 IS NULL, closed_at IS NULL, ?2 BETWEEN 1 AND number)",
        *(guild, season_number),
    )
    return {player for (player,) in rows}


async def notes(sql: Sql, guild: int, player: int) -> list[tuple[int, str, bool]]:
    """The server's transfers with a note, as (id, note, whether it moved this player's chips)."""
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
