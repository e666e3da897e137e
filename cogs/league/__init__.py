"""Leaderboards, seasons, statistics and recaps."""

from cogs.kit.cog import Cog
from cogs.league.announcements import LeagueNews
from cogs.league.leaderboard import Leaderboard
from cogs.league.season import Seasons
from cogs.league.stats import Stats

COGS: tuple[type[Cog], ...] = (Leaderboard, Seasons, Stats, LeagueNews)
