"""Asking who is up for a game, and opening a table once enough people are."""
