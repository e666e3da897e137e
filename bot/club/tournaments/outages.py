"""What an outage does to a tournament.

Its deadlines are put off, and after a long outage play waits for the players to come back.
"""

from math import inf

from bot.club.core.change import Change
from bot.club.core.outages import Outage
from bot.club.tables import roll_calls
from bot.club.tables.announcements import PlayersCalled
from bot.club.tables.balancing import tables_of
from bot.club.tables.state import RollCall
from bot.club.tournaments.announcements import Resumed
from bot.club.tournaments.state import Stage, Tournament


def postpone(tournament: Tournament, outage: Outage, now: float) -> None:
    """Put off the tournament's deadlines by the length of the outage."""
    seconds = outage.seconds
    tournament.counted_at += seconds
    tournament.stopped_at = tournament.stopped_at and tournament.stopped_at + seconds
    tournament.roll_call = roll_calls.postponed(tournament.roll_call, outage)
    if tournament.time_to_leave:
        tournament.time_to_leave.ends_at += seconds
    if tournament.vote:
        tournament.vote.lapses_at += seconds
    if pause := tournament.pause:
        # The players agreed on a date for their break to end. Any other pause has a length.
        is_date = pause.is_until_a_date
        resume_from = pause.resume_from if is_date else pause.resume_from + seconds
        lost = min(seconds, max(0, tournament.counted_at - resume_from)) if is_date else seconds
        tournament.pause = pause._replace(resume_from=resume_from, ends_at=pause.ends_at + lost)
    if tournament.stage is Stage.LOBBY:
        tournament.opened_at += seconds
        if starts_at := tournament.starts_at:
            # A night's lobby is open for some minutes. Any other start is a time that the players
            # have been given, so it is put off only if it has passed, and then only until now.
            latest = inf if tournament.night else max(starts_at, now)
            tournament.starts_at = min(starts_at + seconds, latest)


async def call_players(change: Change, tournament: Tournament) -> None:
    """After a long outage, mention the players at each table and stop play until they are back."""
    if roll_calls.is_unanswered(tournament.roll_call) or not _should_be_playing(
        tournament, change.now
    ):
        return
    tournament.roll_call = roll_calls.begin(_playing(tournament), change.now)
    for table in tables_of(change, tournament.event):
        if players := roll_calls.playing(table):
            await change.announce(table.guild, table.channel, PlayersCalled(table.id, players))


def _should_be_playing(tournament: Tournament, now: float) -> bool:
    """Whether the players are expected to be present now.

    They are not expected during a break that they voted for. Before the start, they are expected
    only in a game night's lobby, or once the time set for the start has passed.
    """
    if tournament.stage is Stage.LOBBY:
        return bool(tournament.night or (tournament.starts_at and tournament.starts_at <= now))
    pause = tournament.pause
    return not (pause and pause.is_until_a_date and now < pause.resume_from)


def _playing(tournament: Tournament) -> list[int]:
    return [entry.player for entry in tournament.remaining if not entry.away]


async def update_roll_call(change: Change, tournament: Tournament) -> None:
    roll_call = roll_calls.waiting_only_for(tournament.roll_call, _playing(tournament), change.now)
    await _set_roll_call(change, tournament, roll_call)


async def note_player_is_back(change: Change, tournament: Tournament, player: int) -> None:
    roll_call = roll_calls.without(tournament.roll_call, player, change.now)
    await _set_roll_call(change, tournament, roll_call)


async def _set_roll_call(change: Change, tournament: Tournament, new: RollCall | None) -> None:
    has_ended, tournament.roll_call = tournament.roll_call and not new, new
    if has_ended and tournament.tables and not tournament.paused:
        await change.announce(tournament.guild, tournament.channel, Resumed(tournament.id))
