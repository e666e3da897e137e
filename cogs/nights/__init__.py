"""Recurring game nights."""

from cogs.kit.cog import Cog

COGS: tuple[type[Cog], ...] = ()
