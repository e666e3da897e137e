"""Every cog, and the bot that runs them."""

from bot.club.club import Club
from cogs import books, league, nights, table, tournaments
from cogs.coach import Coach
from cogs.help import Help
from cogs.kit.bot import PokerBot, Tuning
from cogs.kit.cog import Cog

COGS: tuple[type[Cog], ...] = (
    *table.COGS,
    *league.COGS,
    *books.COGS,
    *nights.COGS,
    *tournaments.COGS,
    Coach,
    Help,
)


def build_bot(club: Club, tuning: Tuning | None = None) -> PokerBot:
    return PokerBot(club, COGS, tuning or Tuning())
