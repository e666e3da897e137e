"""Pausing a tournament: briefly by its host, for longer by agreement, or for an hourly break."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.tournaments.announcements import BreakBegan, Resumed
from bot.club.tournaments.hand_for_hand import tables_in_a_hand
from bot.club.tournaments.state import PAUSE_MINUTES, Pause, Stage, Tournament, VoteOutcome

ALLOWANCE_RENEWS_SECONDS = 60 * 60
BREAK_EVERY_SECONDS = 60 * 60
# Each pause uses at least this much of the host's allowance. Otherwise many short pauses could hold
# up a turn for ever.
LEAST_SECONDS_USED = 60
# A pause ends by itself this long after any player could first have ended it.
ENDS_BY_ITSELF_SECONDS = 24 * 60 * 60


def require_started(tournament: Tournament) -> None:
    if tournament.stage is Stage.LOBBY:
        raise Refusal("The tournament has not started.")


def seconds_allowed(tournament: Tournament) -> float:
    """The seconds of pause that the host has left for this hour of play.

    Once a pause has lasted that long, any player may end it.
    """
    renewed = tournament.played >= tournament.pause_renews_after
    return 60 * PAUSE_MINUTES if renewed else tournament.pause_seconds_left


def pause(tournament: Tournament, now: float, seconds: float) -> None:
    require_started(tournament)
    if tournament.paused:
        raise Refusal("The tournament is already paused.")
    if tournament.played >= tournament.pause_renews_after:
        tournament.pause_renews_after = tournament.played + ALLOWANCE_RENEWS_SECONDS
    tournament.pause_seconds_left = max(0, seconds - LEAST_SECONDS_USED)
    tournament.pause = Pause(now + seconds, now + seconds + ENDS_BY_ITSELF_SECONDS)


def take_break(tournament: Tournament, until: float) -> None:
    tournament.pause = Pause(until, until + ENDS_BY_ITSELF_SECONDS, is_agreed=True)


def seconds_until_break(tournament: Tournament) -> float | None:
    """The seconds of play until the next hourly break, or None if there are no more."""
    terms, taken = tournament.terms, tournament.breaks_taken
    # A tournament with timed levels has no planned end, so it always has another break.
    has_another = terms.break_minutes if terms.minutes else taken < terms.planned_breaks
    return (taken + 1) * BREAK_EVERY_SECONDS - tournament.played if has_another else None


def is_break_due(tournament: Tournament) -> bool:
    seconds = seconds_until_break(tournament)
    return seconds is not None and seconds <= 0


async def begin_break_if_due(change: Change, tournament: Tournament) -> None:
    """Begin the hourly break if it is due, and every table has finished its hand."""
    if not is_break_due(tournament) or tournament.paused or tables_in_a_hand(change, tournament):
        return
    until = change.now + 60 * tournament.terms.break_minutes
    tournament.pause = Pause(until, until, is_agreed=True, is_scheduled=True)
    tournament.breaks_taken += 1
    for channel in tournament.tables.values():
        await change.announce(tournament.guild, channel, BreakBegan(tournament.id))


async def resume(change: Change, tournament: Tournament) -> None:
    """End the tournament's pause, and mention the players who are still in it."""
    assert tournament.pause
    if not tournament.pause.is_scheduled:
        unused = max(0, tournament.pause.resume_from - change.now)
        tournament.pause_seconds_left = min(tournament.pause_seconds_left, unused)
    tournament.pause = None
    if not tournament.is_voting_on_deal:
        tournament.close_vote(VoteOutcome.WITHDRAWN)
    await change.announce(tournament.guild, tournament.channel, Resumed(tournament.id))
