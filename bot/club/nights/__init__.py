"""Recurring game nights."""

from bot.club.service import Service

SERVICES: tuple[type[Service], ...] = ()
