"""Opening the database for a report that may run apart from the bot."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.poker.errors import Refusal
from bot.store.database import snapshot
from bot.store.sql import Sql


class Unreadable(Refusal):
    """The file is missing, damaged or not ours."""


@asynccontextmanager
async def report_on(path: Path) -> AsyncIterator[Sql]:
    if not path.is_file():
        raise Unreadable(f"There is no database at {path}. The bot makes it when it first runs.")
    try:
        async with snapshot(path) as sql:
            yield sql
    except sqlite3.Error as error:
        raise Unreadable(f"{path} cannot be read as the bot's database: {error}.") from error
