"""Opens the database for a report, such as an audit, whether or not the bot is running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.checks import explained
from bot.store.database import snapshot
from bot.store.sql import Sql


@asynccontextmanager
async def report_on(path: Path) -> AsyncIterator[Sql]:
    """Yield a read-only snapshot of the database, and turn SQLite's errors into `UserError`s."""
    with explained(path):
        async with snapshot(path) as sql:
            yield sql
