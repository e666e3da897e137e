"""Recurring game nights."""

from bot.club.nights.service import Nights
from bot.club.service import Service

SERVICES: tuple[type[Service], ...] = (Nights,)
