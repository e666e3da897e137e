"""The level clock. It runs only while the tournament is in play and there is no outage."""

from math import inf

from bot.club.tournaments.state import Tournament


def count_time(tournament: Tournament, now: float) -> None:
    """Add the time since the last count to the time played."""
    if tournament.is_ticking:
        tournament.played += max(0, now - tournament.counted_at)
    tournament.counted_at = now


def seconds_left_in_level(tournament: Tournament) -> float:
    """The seconds of play until the next level, or infinity if levels go by hands."""
    minutes = tournament.terms.minutes
    return tournament.level * 60 * minutes - tournament.played if minutes else inf


def level_ends_at(tournament: Tournament) -> float | None:
    """When the level will end, or None if the clock is stopped or levels go by hands."""
    if not (tournament.is_ticking and tournament.terms.minutes):
        return None
    return tournament.counted_at + seconds_left_in_level(tournament)
