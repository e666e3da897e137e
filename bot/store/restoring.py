"""What is changed in a backup, so that it is safe to keep and to start from.

The SQL here must work on every version of the database, since any release's backup can be restored.
"""

import json
import sqlite3

from bot.store.scrubbing import rewrite_table
from bot.store.sql import Sql, Transaction

# The name in `meta` of the time of a restore. Its value is empty until the bot has learned
# Discord's time.
RESTORED_AT = "restored at"
# The start of a name in `meta`, which a table's id follows. The value is the hand's number.
_VOID_HAND = "void hand "
_VOID_HANDS = f"meta WHERE name GLOB '{_VOID_HAND}*'"


def mark_as_restored(connection: sqlite3.Connection) -> None:
    """Mark a backup so that a bot that starts from it knows that it was restored.

    Its record of the registered slash commands is dropped, and so is the salt of its message
    nonces. By the time that a backup is used, Discord has newer messages, whose ids and nonces the
    bot would otherwise use again.
    """
    connection.execute("DELETE FROM meta WHERE name IN ('commands', 'nonce salt')")
    connection.execute("INSERT OR REPLACE INTO meta VALUES (?, '')", [RESTORED_AT])


def remove_hands_in_play(connection: sqlite3.Connection) -> int:
    """Void each hand in play, and return how many are void.

    Their bets are returned, since only a settlement moves chips.
    """
    for table_id, state in connection.execute(
        "SELECT id, state FROM tables"
        " WHERE CASE WHEN json_valid(state) THEN json_type(state, '$.deal') = 'object' END"
    ).fetchall():
        table = json.loads(state) | {"deal": None}
        for seat in table.get("seats", ()):
            seat["selection"] = []
            seat.pop("auto_draw", None)
        connection.execute(
            "UPDATE tables SET state = ? WHERE id = ?", [json.dumps(table), table_id]
        )
        connection.execute(
            "INSERT OR REPLACE INTO meta VALUES (?, ?)",
            [f"{_VOID_HAND}{table_id}", table.get("hand_number", table.get("hands_dealt", 0))],
        )
    # The bot zeroes each page that it frees, so old copies of a hand can only be in this table.
    rewrite_table(connection, "tables")
    return int(connection.execute(f"SELECT count(*) FROM {_VOID_HANDS}").fetchone()[0])


async def void_hands(sql: Sql) -> dict[int, int]:
    """By table id, the number of each hand that was in play and that a backup left out.

    They are kept until the tables have been told that those hands are void.
    """
    rows = await sql.rows(f"SELECT name, value FROM {_VOID_HANDS}")
    return {int(name.removeprefix(_VOID_HAND)): int(number) for name, number in rows}


async def clear_void_hands(sql: Transaction) -> None:
    await sql.run(f"DELETE FROM {_VOID_HANDS}")
