"""Playing at a table."""

from cogs.kit.cog import Cog

COGS: tuple[type[Cog], ...] = ()
