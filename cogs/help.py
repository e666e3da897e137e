"""/help: the game in a few pages."""

from cogs.kit.cog import Cog


class Help(Cog):
    pass
