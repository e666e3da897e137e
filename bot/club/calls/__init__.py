"""Calls for players: asking who wants a game, and opening a table once enough people do."""
