"""Tournaments: entries, levels, balancing and prizes."""

from bot.club.service import Service
from bot.club.tournaments.service import Tournaments

SERVICES: tuple[type[Service], ...] = (Tournaments,)
