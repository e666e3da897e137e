"""Tournaments."""

from cogs.kit.cog import Cog
from cogs.tournaments.announcements import TournamentAnnouncements
from cogs.tournaments.commands import TournamentCommands
from cogs.tournaments.presence import TournamentPresence

COGS: tuple[type[Cog], ...] = (TournamentCommands, TournamentPresence, TournamentAnnouncements)
