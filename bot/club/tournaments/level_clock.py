"""The clock that times a tournament's blind levels. It runs during play, but not in outages."""

from math import inf

from bot.club.tournaments.state import Tournament


def count_time(tournament: Tournament, now: float) -> None:
    """Bring `tournament.played`, the seconds of play so far, up to `now`."""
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
