"""A player's trophies. They are worked out from the standings, so they follow every edit."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from bot.club.standings import champions
from bot.club.standings.leaderboard import Period
from bot.store.sql import Sql
from bot.store.standings import adjustments, snows, tallies
from bot.store.standings.seasons import Season
from bot.store.standings.tallies import Tally

LEAST_STREAK = 3


class Trophies(NamedTuple):
    seasons: list[Season]
    tournaments: int
    streak: int  # the most winning sessions in a row, or 0 if that is too few for a trophy
    wheels: int
    snows: int


def _longest_streak(nets: Iterable[int]) -> int:
    return max((len(list(run)) for won, run in groupby(net > 0 for net in nets) if won), default=0)


async def trophies_of(
    sql: Sql, period: Period, player: int, game: str | None, tally: Tally
) -> Trophies:
    """The player's trophies in a period, for one game or, if `game` is None, for all.

    `tally` is the player's totals for the same period and game.
    """
    streak = _longest_streak(await tallies.session_nets(sql, period.span, player, game))
    return Trophies(
        [] if game else await champions.seasons_won(sql, period, player),
        0 if game else await adjustments.tournaments_won(sql, period.span, player),
        streak if streak >= LEAST_STREAK else 0,
        tally.wheels,
        await snows.count(sql, period.span, player, game),
    )
