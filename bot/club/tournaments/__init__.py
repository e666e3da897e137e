"""Tournaments: entries, levels, balancing and prizes."""

from bot.club.service import Service

SERVICES: tuple[type[Service], ...] = ()
