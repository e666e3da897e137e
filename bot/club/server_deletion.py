"""Deleting all of the bot's data about one Discord server."""

import asyncio
import logging
from dataclasses import replace

from bot.club.calls.lifecycle import lapse
from bot.club.calls.state import Call
from bot.club.club import Club
from bot.club.core.errors import Refusal
from bot.club.daily.days import daily_in
from bot.club.players.forgetting import scrub_if_owed
from bot.club.servers.settings import ServerSettings
from bot.club.tables import hosting
from bot.club.tables.state import Closing, Table
from bot.store import server_deletion
from bot.store.files import UnusableDatabase

log = logging.getLogger(__name__)


def refuse_if_in_play(club: Club, guild: int) -> None:
    for tournament in club.tournaments.values():
        if tournament.guild == guild:
            raise Refusal(f"The tournament in <#{tournament.channel}> must end first.")
    for table in club.tables.values():
        if table.guild == guild and not table.is_solo:
            raise Refusal(f"The table in <#{table.channel}> must close first: `/poker close`.")
    # Cancelling a night also takes down its invitation and its scheduled event.
    plans = [each.plan for each in club.schedules.values()]
    for plan in plans + [each.plan for each in club.nights.values()]:
        if plan.guild == guild:
            raise Refusal(
                f"The game night in <#{plan.channel}> must be cancelled or ended first: "
                "press **Manage** on its message, or in `/night list`."
            )


def _solo_tables(club: Club, guild: int) -> list[Table]:
    return [table for table in club.tables.values() if table.guild == guild and table.is_solo]


def _calls(club: Club, guild: int) -> list[Call]:
    return [call for call in club.calls.values() if call.guild == guild]


async def delete_server(club: Club, guild: int) -> None:
    async with club.change() as change:
        refuse_if_in_play(club, guild)
        for table in _solo_tables(club, guild):
            hosting.close_solo(change.draft(Table, table.id), Closing.HOST)
        for call in _calls(club, guild):
            await lapse(change, change.draft(Call, call.id))
    async with club.database.writes_paused():
        refuse_if_in_play(club, guild)
        if _solo_tables(club, guild) or _calls(club, guild):
            raise Refusal("Nothing was deleted, because someone has just begun a game. Try again.")
        try:
            await asyncio.to_thread(server_deletion.delete, club.database.path, guild)
        except UnusableDatabase as error:
            # The error names a path on the owner's computer, so it is only logged.
            log.warning("A server's data could not be deleted. %s", error)
            raise Refusal(
                "Nothing was deleted, because the bot's database could not be written. "
                "Try again shortly, and tell whoever runs the bot."
            ) from None
        _drop_from_memory(club, guild)
    await scrub_if_owed(club)


def _drop_from_memory(club: Club, guild: int) -> None:
    club.servers.publish(ServerSettings(guild))
    if daily := daily_in(club, guild):
        club.dailies.publish(replace(daily, is_over=True))
    for season in [season for season in club.seasons.values() if season.guild == guild]:
        club.seasons.publish(replace(season, finalized_at=0))
    for player in [player for player in club.players.values() if player.guild == guild]:
        del club.players[player.id]
