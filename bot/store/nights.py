"""The SQL for game nights and their schedules."""

from bot.store.sql import Sql, Transaction


async def add_schedule(sql: Transaction, guild: int) -> int:
    return int(await sql.value("INSERT INTO schedules (guild) VALUES (?) RETURNING id", guild))


async def add_night(sql: Transaction, guild: int) -> int:
    return int(await sql.value("INSERT INTO nights (guild) VALUES (?) RETURNING id", guild))


async def missed_since(sql: Sql, moment: float) -> list[int]:
    """The ids of the missed nights that were to start at this moment or later."""
    return await _missed(sql, "json_extract(state, '$.starts_at') >= ?", moment)


async def missed_in(sql: Sql, guild: int) -> list[int]:
    return await _missed(sql, "guild = ?", guild)


async def _missed(sql: Sql, condition: str, value: float) -> list[int]:
    rows = await sql.rows(
        "SELECT id FROM nights WHERE CASE WHEN json_valid(state)"
        f" THEN json_extract(state, '$.stage') = 'missed' AND {condition} END",
        value,
    )
    return [row[0] for row in rows]
