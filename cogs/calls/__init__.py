"""Asking who is up for a game."""
