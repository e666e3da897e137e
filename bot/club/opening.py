"""Loading the club from its database."""

from contextlib import suppress
from pathlib import Path
from random import Random
from secrets import SystemRandom

from bot.club.calls import lifecycle as call_lifecycle
from bot.club.calls.state import Call
from bot.club.club import Club
from bot.club.core.club_core import ClubCore, Recover
from bot.club.core.timing import Clock
from bot.club.daily import days
from bot.club.nights import lifecycle as night_lifecycle
from bot.club.nights.state import Night, Schedule
from bot.club.servers.announcements import HandVoidedByRestore
from bot.club.servers.settings import ServerSettings
from bot.club.standings import seasons
from bot.club.tables import hosting
from bot.club.tables.state import Table
from bot.club.tournaments import lifecycle as tournament_lifecycle
from bot.club.tournaments.state import Tournament
from bot.store import hands, players, restoring
from bot.store.daily import Daily
from bot.store.database import Database, TemporaryStorageError
from bot.store.standings.seasons import Season

# How each feature carries on without an unreadable row. Each may rely on those above it.
_RECOVERY: dict[type, Recover | None] = {
    ServerSettings: None,  # the defaults apply, and the server is told
    Season: seasons.recover,
    Daily: days.recover,
    Call: call_lifecycle.recover,
    Table: hosting.recover,
    Tournament: tournament_lifecycle.recover,
    Night: night_lifecycle.recover,
    Schedule: None,
}


async def open_club(path: Path, clock: Clock | None = None, rng: Random | None = None) -> Club:
    club = Club(await Database.open(path), clock or Clock(), rng or SystemRandom())
    try:
        await _load(club)
    except BaseException:
        await club.close()
        raise
    return club


async def _load(club: Club) -> None:
    unreadable = await club.load()
    club.committed.latest_hand = await hands.latest_id(club.database.reader)
    people = {player for table in club.tables.values() for player in table.people()}
    club.players.update(await players.by_ids(club.database.reader, list(people)))
    for kind in sorted(unreadable, key=list(_RECOVERY).index):
        for row in unreadable[kind]:
            await club.set_aside(kind, row, _RECOVERY[kind])
    await _announce_void_hands(club)
    # This is done now, so that the first messages already show which games are waiting for their
    # players.
    with suppress(TemporaryStorageError):
        await club.outages.make_up_lost_time()


async def _announce_void_hands(club: ClubCore) -> None:
    """Announce at each table whose hand was cancelled by restoring a backup that it is void.

    Changing the table also carries out any departure or closing that was waiting for that hand.
    """
    if not (void_hands := await restoring.void_hands(club.database.reader)):
        return
    async with club.change() as change:
        for table_id, number in void_hands.items():
            if change.get(Table, table_id):
                table = change.draft(Table, table_id)
                table.turn += 1
                await change.announce(table.guild, table.channel, HandVoidedByRestore(number))
        await restoring.clear_void_hands(change.sql)
