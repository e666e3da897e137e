"""Opening the database for a report that may run apart from the bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.checks import explained
from bot.store.database import snapshot
from bot.store.sql import Sql


@asynccontextmanager
async def report_on(path: Path) -> AsyncIterator[Sql]:
    """Open a snapshot, and turn any error of SQLite's inside it into a `UserError`."""
    with explained(path):
        async with snapshot(path) as sql:
            yield sql
