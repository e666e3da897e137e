"""Leaderboards, seasons, statistics and recaps."""

from cogs.kit.cog import Cog

COGS: tuple[type[Cog], ...] = ()
