"""Players, each in one server, and their personal choices."""

from dataclasses import asdict, dataclass

from pydantic import TypeAdapter

from bot.store import forgotten
from bot.store.sql import Sql, Transaction

FORMER_PLAYER = "Former player"
NO_SERVER = 0  # the `guild` of someone who starts practice from a DM


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    guild: int
    user: int | None  # None for a computer, or a person who asked to be forgotten
    name: str
    username: str
    avatar_url: str | None = None
    dm_channel: int | None = None
    by_dm: bool = True
    silent: bool = False
    top_up: bool = False
    welcomed: bool = False
    barred: bool = False
    always_alert: bool = False  # on every turn, even while they seem to be watching
    # One less than the number of the hand in which they last used their time bank.
    time_bank_used_after: int | None = None
    # The keys of the games that they have played with other people, with spaces between.
    games_played: str = ""


_PLAYER = TypeAdapter(Player)


async def _where(sql: Sql, condition: str, *values: object) -> list[Player]:
    rows = await sql.rows(f"SELECT * FROM players WHERE {condition}", *values)
    return [_PLAYER.validate_python(dict(row)) for row in rows]


async def find(sql: Sql, guild: int, user: int) -> Player | None:
    return next(iter(await _where(sql, "guild = ? AND user = ?", guild, user)), None)


async def by_ids(sql: Sql, ids: list[int]) -> dict[int, Player]:
    found = await _where(sql, "id IN (SELECT value FROM json_each(?))", str(ids))
    return {player.id: player for player in found}


async def everywhere(sql: Sql, user: int) -> list[Player]:
    """This Discord user's `Player` in each server where they have one."""
    return await _where(sql, "user = ?", user)


async def of_server(sql: Sql, guild: int) -> list[Player]:
    return await _where(sql, "guild = ?", guild)


async def barred(sql: Sql, guild: int) -> list[Player]:
    return await _where(sql, "guild = ? AND barred", guild)


async def add(sql: Transaction, guild: int, user: int, name: str, username: str) -> Player:
    await add_many(sql, guild, [(user, name, username)])
    player = await find(sql, guild, user)
    assert player
    return player


async def add_many(sql: Transaction, guild: int, people: list[tuple[int, str, str]]) -> None:
    """Add people, each given as a Discord id, a name and a username.

    Those who are players already are left alone. Someone who was forgotten is still barred from
    play if they were before, and is unranked in the latest season in which they had results.
    """
    digests = await forgotten.digests(sql, guild, [user for user, _, _ in people])
    await sql.run_many(
        "INSERT OR IGNORE INTO players (guild, user, name, username, barred, unranked_season)"
        " SELECT ?, ?, ?, ?, coalesce(barred, 0), unranked_season"
        " FROM (SELECT 1) LEFT JOIN forgotten ON digest = ?",
        [(guild, *each, digest) for each, digest in zip(people, digests, strict=True)],
    )


async def save(sql: Transaction, player: Player) -> None:
    fields = asdict(player)
    columns = ", ".join(f"{column} = ?" for column in fields)
    await sql.run(f"UPDATE players SET {columns} WHERE id = ?", *fields.values(), player.id)
