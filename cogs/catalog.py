"""Every cog, and the bot that runs them."""

from bot.club.club import Club
from cogs import books, league, nights, tournaments
from cogs.coach import Coach
from cogs.help import Help
from cogs.kit.bot import PokerBot, Tuning
from cogs.kit.cog import Cog
from cogs.table.announcements import Announcements
from cogs.table.commands import Poker
from cogs.table.decisions import Decisions
from cogs.table.delivery import Delivery
from cogs.table.seats import Seats

COGS: tuple[type[Cog], ...] = (
    *(Delivery, Decisions, Seats, Poker, Announcements),
    *league.COGS,
    *books.COGS,
    *nights.COGS,
    *tournaments.COGS,
    Coach,
    Help,
)


def build_bot(club: Club, tuning: Tuning | None = None) -> PokerBot:
    return PokerBot(club, COGS, tuning or Tuning())
