"""The SQL that adds a row for each poker table. The row stays after the table has closed."""

from bot.store.sql import Transaction

NO_CHANNEL = 0


async def add(
    sql: Transaction,
    guild: int,
    channel: int,
    chips: str,
    event: tuple[str, int] | None,
    now: float,
) -> int:
    table_id: int = await sql.value(
        "INSERT INTO tables (guild, channel, chips, event_kind, event_id, opened_at)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        *(guild, channel, chips, *(event or (None, None)), int(now)),
    )
    return table_id
