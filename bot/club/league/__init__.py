"""Seasons, standings and statistics."""

from bot.club.service import Service

SERVICES: tuple[type[Service], ...] = ()
