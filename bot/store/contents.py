"""What a database holds, for comparing a backup with the database that it would replace."""

import hashlib
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store import checks, server_deletion
from bot.store.sql import Sql

_TABLES_OF_SERVERS = """
    SELECT t.name, 'guild' FROM sqlite_schema t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND c.name = 'guild' AND t.name != 'announcements'
    UNION SELECT 'servers', 'id' ORDER BY 1
"""


class Contents(NamedTuple):
    servers: int
    players: int
    hands: int
    last_hand_at: int | None


async def contents(sql: Sql) -> Contents:
    return Contents(
        len(await server_deletion.servers(sql)),
        await sql.value("SELECT count(DISTINCT user) FROM players"),
        await sql.value("SELECT count(*) FROM hands"),
        await sql.value("SELECT ended_at FROM hands ORDER BY id DESC LIMIT 1"),
    )


async def hands_since(sql: Sql, moment: int | None) -> int:
    return int(await sql.value("SELECT count(*) FROM hands WHERE ended_at > ?", moment or 0))


def servers_that_differ(one: Path, other: Path) -> list[int]:
    """The ids of the servers whose rows differ between two databases of the same version.

    This reads both databases whole.
    """
    ours, theirs = _digests(one), _digests(other)
    return sorted(g for g in ours.keys() | theirs.keys() if g and ours.get(g) != theirs.get(g))


def _digests(path: Path) -> dict[int, int]:
    """For each server, the sum of the hashes of its rows. A sum does not depend on their order."""
    digests: dict[int, int] = defaultdict(int)
    with checks.explained(path), closing(checks.read_only(path)) as connection:
        for table, column in connection.execute(_TABLES_OF_SERVERS).fetchall():
            for row in connection.execute(f'SELECT {column}, * FROM "{table}"'):
                digest = hashlib.sha256(repr((table, row)).encode()).digest()
                digests[row[0]] += int.from_bytes(digest)
    return digests
