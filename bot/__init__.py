"""A Discord bot for poker home games."""
