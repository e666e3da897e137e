"""The few values that belong to the bot as a whole."""

from bot.store.sql import Sql, Transaction


async def read(sql: Sql, name: str) -> str | None:
    value: str | None = await sql.value("SELECT value FROM meta WHERE name = ?", name)
    return value


async def save(sql: Transaction, name: str, value: str) -> None:
    await sql.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value)


async def remove(sql: Transaction, name: str) -> None:
    await sql.run("DELETE FROM meta WHERE name = ?", name)


async def starting_with(sql: Sql, prefix: str) -> list[str]:
    """The values of those whose name starts so."""
    rows = await sql.rows("SELECT value FROM meta WHERE instr(name, ?) = 1", prefix)
    return [value for (value,) in rows]
