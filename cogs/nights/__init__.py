"""Recurring game nights."""

from cogs.kit.cog import Cog
from cogs.nights.announcements import NightAnnouncements
from cogs.nights.commands import NightCommands
from cogs.nights.controls import NightControls
from cogs.nights.presence import NightPresence

COGS: tuple[type[Cog], ...] = (NightPresence, NightControls, NightCommands, NightAnnouncements)
