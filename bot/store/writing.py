"""The settings that every connection which writes must have."""

import sqlite3
from pathlib import Path

_SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;  -- on a Mac, a plain fsync leaves a commit in the drive's cache
    PRAGMA secure_delete = ON;
"""


def connect_to_write(path: Path, timeout: float = 5) -> sqlite3.Connection:
    """A blocking connection that does not enforce foreign keys, for one thread at a time."""
    connection = sqlite3.connect(
        path, isolation_level=None, timeout=timeout, check_same_thread=False
    )
    connection.executescript(_SETTINGS)
    return connection
