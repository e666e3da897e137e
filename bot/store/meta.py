"""Named text values that belong to the bot as a whole, and not to any server."""

from bot.store.sql import Sql, Transaction


async def read(sql: Sql, name: str) -> str | None:
    value: str | None = await sql.value("SELECT value FROM meta WHERE name = ?", name)
    return value


async def save(sql: Transaction, name: str, value: str) -> None:
    await sql.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value)


async def remove(sql: Transaction, name: str) -> None:
    await sql.run("DELETE FROM meta WHERE name = ?", name)


async def read_all(sql: Sql, name_prefix: str) -> list[str]:
    rows = await sql.rows("SELECT value FROM meta WHERE instr(name, ?) = 1", name_prefix)
    return [value for (value,) in rows]
