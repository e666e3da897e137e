"""SQLite: migrations, transactions and all SQL."""
