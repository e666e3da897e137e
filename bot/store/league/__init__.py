"""The SQL of seasons, sittings and standings."""
