"""Seasons, standings and statistics."""

from bot.club.league.service import League
from bot.club.service import Service

SERVICES: tuple[type[Service], ...] = (League,)
