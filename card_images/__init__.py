"""Draws pictures from plain data. No other package uses Pillow."""
