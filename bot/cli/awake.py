"""Keeping the computer from going to sleep while a game is on."""

import asyncio
import logging
import threading
from contextlib import suppress

from wakepy import keep

from bot.club.club import Club
from bot.club.core.outages import Cause
from bot.club.nights.state import Stage as NightStage
from bot.club.tables.state import Chips
from bot.club.tournaments.state import Stage, Tournament

log = logging.getLogger(__name__)

# A tournament can wait for days, so it keeps the computer awake only for this long before and after
# the time at which play is due.
NEAR_SECONDS = 60 * 60
CHECK_SECONDS = 60


def must_stay_awake(club: Club) -> bool:
    """Whether a game is on in a channel, or a tournament is due to be played about now."""
    if Cause.STANDBY in club.outages.causes:
        # A copy of the bot on standby keeps its tables open, but nobody plays at them.
        return False
    tables, nights, now = club.tables.values(), club.nights.values(), club.clock.now()
    return (
        any(not table.is_solo and table.chips is not Chips.TOURNAMENT for table in tables)
        or any(night.stage is NightStage.OPEN and not night.tournament for night in nights)
        or any(abs(_play_due_at(t, now) - now) <= NEAR_SECONDS for t in club.tournaments.values())
    )


def _play_due_at(tournament: Tournament, now: float) -> float:
    if tournament.stage is Stage.LOBBY:
        return tournament.starts_at or tournament.opened_at
    if tournament.pause:
        return tournament.pause.resume_from
    return tournament.stopped_at or now


async def stay_awake_for_games(club: Club) -> None:
    """Prevent sleep whenever a game is on. This runs until it is cancelled."""
    changed = asyncio.Event()
    for collection in club.tables, club.nights, club.tournaments:
        collection.listeners.add(lambda _: changed.set())

    async def wait_until(is_on: bool) -> None:
        while must_stay_awake(club) != is_on:
            changed.clear()
            timer = club.clock.call_later(CHECK_SECONDS, changed.set)
            try:
                await changed.wait()
            finally:
                timer.cancel()

    while True:
        await wait_until(is_on=True)
        game_over = threading.Event()
        # wakepy blocks while it waits for the system, and must begin and end in one thread.
        threading.Thread(target=_prevent_sleep, args=[game_over], daemon=True).start()
        try:
            await wait_until(is_on=False)
        finally:
            game_over.set()


def _prevent_sleep(until: threading.Event) -> None:
    # wakepy fails on a server, which has no desktop to ask, and if the desktop closes during a
    # game. Neither is a fault.
    with suppress(Exception), keep.running(on_fail="pass") as mode:
        if mode.active:
            log.info("A game is on, so this computer will stay awake until it ends")
        until.wait()
