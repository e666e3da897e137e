"""The bank, hand history, exports and settings."""

from cogs.kit.cog import Cog

COGS: tuple[type[Cog], ...] = ()
