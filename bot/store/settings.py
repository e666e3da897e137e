"""Each server's settings, and the few values that belong to the bot as a whole."""

from bot.store.sql import Sql, Transaction


async def all_servers(sql: Sql) -> dict[int, str]:
    return {row[0]: row[1] for row in await sql.rows("SELECT guild, settings FROM servers")}


async def save_server(sql: Transaction, guild: int, settings: str) -> None:
    await sql.run("INSERT OR REPLACE INTO servers VALUES (?, ?)", guild, settings)


async def read_meta(sql: Sql, name: str) -> str | None:
    value: str | None = await sql.value("SELECT value FROM meta WHERE name = ?", name)
    return value


async def save_meta(sql: Transaction, name: str, value: str) -> None:
    await sql.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value)
