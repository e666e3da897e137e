"""Calls for players: asking a channel who wants a game, and opening a table once enough do."""
