"""Forward-only migrations: each folder in migrations/ is one version, applied whole or not."""

import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = Path(__file__).with_name("migrations")


def migrate(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        while (folder := MIGRATIONS / str(version + 1)).is_dir():
            version += 1
            script = "\n".join(file.read_text("utf-8") for file in sorted(folder.glob("*.sql")))
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {version}; COMMIT;")
