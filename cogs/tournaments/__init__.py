"""Tournaments."""

from cogs.kit.cog import Cog

COGS: tuple[type[Cog], ...] = ()
