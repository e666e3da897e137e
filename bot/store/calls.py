"""A row for each call for a game."""

from bot.store.sql import Transaction


async def add(sql: Transaction, guild: int) -> int:
    return int(await sql.value("INSERT INTO calls (guild) VALUES (?) RETURNING id", guild))
