"""Guests, who are players known only by a name in an imported spreadsheet.

The list of all the players that an imported name might match is also read here.
"""

import json
from typing import NamedTuple

from bot.store.players import FORMER_PLAYER
from bot.store.sql import Sql, Transaction


class RosterEntry(NamedTuple):
    id: int
    user: int | None  # None for a guest
    name: str
    username: str
    member: int | None = None  # to whom a guest is linked


async def roster(sql: Sql, guild: int) -> list[RosterEntry]:
    """The server's players, both members and imported guests, except anyone who was forgotten."""
    rows = await sql.rows(
        "SELECT id, user, name, username, member FROM players LEFT JOIN guests ON player = id"
        " WHERE guild = ? AND (user IS NOT NULL OR player IS NOT NULL)",
        guild,
    )
    return [RosterEntry(*row) for row in rows]


async def of_server(sql: Sql, guild: int) -> list[RosterEntry]:
    """The server's players who came from a spreadsheet, whether or not linked to a member."""
    return [known for known in await roster(sql, guild) if known.user is None]


async def add(sql: Transaction, guild: int, names: list[str]) -> dict[str, int]:
    rows = await sql.rows(
        "INSERT INTO players (guild, name, username)"
        " SELECT ?, value, value FROM json_each(?) RETURNING name, id",
        guild,
        json.dumps(names),
    )
    await sql.run_many("INSERT INTO guests (player) VALUES (?)", [(row["id"],) for row in rows])
    return {row["name"]: row["id"] for row in rows}


async def set_member(sql: Transaction, guest: int, member: int | None) -> None:
    await sql.run("UPDATE guests SET member = ? WHERE player = ?", member, guest)


async def erase_those_linked_to(sql: Transaction, member: int) -> None:
    await _erase_names(sql, "member = ?", member)


async def erase_name(sql: Transaction, guest: int) -> None:
    await _erase_names(sql, "player = ?", guest)


async def erase_those_without_results(sql: Transaction) -> None:
    """Erase the names of the guests who have no results.

    A guest who is linked to a member is kept, so that a corrected spreadsheet finds that member
    again.
    """
    has_results = "EXISTS (SELECT 1 FROM adjustments WHERE player = guests.player)"
    await _erase_names(sql, f"member IS NULL AND NOT {has_results}")


async def _erase_names(sql: Transaction, condition: str, *values: object) -> None:
    await sql.run(
        "UPDATE players SET name = ?, username = ?"
        f" WHERE id IN (SELECT player FROM guests WHERE {condition})",
        FORMER_PLAYER,
        FORMER_PLAYER,
        *values,
    )
    await sql.run(f"DELETE FROM guests WHERE {condition}", *values)
