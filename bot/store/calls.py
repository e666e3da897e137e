"""The SQL that adds a row for each call for players, which asks who wants a game."""

from bot.store.sql import Transaction


async def add(sql: Transaction, guild: int) -> int:
    return int(await sql.value("INSERT INTO calls (guild) VALUES (?) RETURNING id", guild))
