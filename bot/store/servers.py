"""A row for each server that has changed a setting."""

from bot.store.sql import Sql, Transaction


async def add(sql: Transaction, guild: int) -> None:
    await sql.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", guild)


async def was_told(sql: Sql, guild: int) -> bool | None:
    """Whether the bot has told the server that its saved settings could not be read.

    This is None for a server that has never saved a setting.
    """
    told = await sql.value("SELECT told_unreadable FROM servers WHERE id = ?", guild)
    return None if told is None else bool(told)


async def set_told(sql: Transaction, guild: int, told: bool) -> None:
    await sql.run("UPDATE servers SET told_unreadable = ? WHERE id = ?", told, guild)


async def channels_played_in(sql: Sql, guild: int) -> list[int]:
    """The ids of the server's channels that have had a poker table, the latest first."""
    rows = await sql.rows(
        "SELECT channel FROM tables WHERE guild = ? GROUP BY channel ORDER BY max(id) DESC", guild
    )
    return [channel for (channel,) in rows]
