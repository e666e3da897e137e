"""The draw coach."""

from cogs.kit.cog import Cog


class Coach(Cog):
    pass
