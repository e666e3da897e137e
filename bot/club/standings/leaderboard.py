"""Ranking a server's players, for any period and by any measure."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from operator import sub
from typing import NamedTuple

from bot.store import bank, forgotten
from bot.store.sql import Sql
from bot.store.standings import adjustments, edits, holdings, seasons, sessions, tallies
from bot.store.standings.seasons import Season
from bot.store.standings.sessions import Session
from bot.store.standings.tallies import Span, Tally

LEAST_HANDS = 100
LEAST_HANDS_AT_A_SESSION = 20


class Measure(StrEnum):
    NET = "net"
    CHIPS = "chips"
    RATE = "rate"
    HANDS = "hands"
    POINTS = "points"


@dataclass(frozen=True, slots=True)
class Period:
    """What a leaderboard covers: one season, one session, or all time if neither is set."""

    guild: int
    season: Season | None = None
    session: Session | None = None
    movement_from: Session | None = None  # the session that the arrows show, if not the latest

    @property
    def season_id(self) -> int | None:
        return self.season.id if self.season else None

    @property
    def season_number(self) -> int | None:
        return self.season.number if self.season else None

    @property
    def span(self) -> Span:
        if self.session:
            return tallies.of_session(self.session.id)
        return tallies.of_season(self.season.id) if self.season else tallies.all_time(self.guild)

    @property
    def least_hands(self) -> int:
        return LEAST_HANDS_AT_A_SESSION if self.session else LEAST_HANDS


class Standing(NamedTuple):
    rank: int
    player: int
    value: int  # a win rate is in tenths of a big blind for each 100 hands
    movement: int  # places gained at the latest session
    tally: Tally
    is_unfinished: bool = False  # an attempt at the daily deals, which then gets no medal


def win_rate(tally: Tally) -> int:
    return round(tally.milli_blinds / tally.hands)


def _values(measure: Measure, totals: Mapping[int, Tally], least_hands: int) -> dict[int, int]:
    """Each player's value by this measure, leaving out those who do not qualify to be ranked.

    A win rate needs `least_hands` hands.
    """
    if measure is Measure.RATE:
        return {p: win_rate(t) for p, t in totals.items() if t.hands >= max(1, least_hands)}
    if measure is Measure.HANDS:
        return {p: t.hands for p, t in totals.items() if t.hands}
    if measure is Measure.POINTS:
        return {p: t.points for p, t in totals.items() if t.points}
    return {p: t.net for p, t in totals.items()}


def ranks(values: Mapping[int, int]) -> dict[int, int]:
    """Each player's place, best first. Equal values share a place, as in 1, 2, 2, 4."""
    first_with: dict[int, int] = {}
    order = sorted(values, key=lambda player: (-values[player], player))
    return {p: first_with.setdefault(values[p], rank) for rank, p in enumerate(order, start=1)}


def _without(totals: Mapping[int, Tally], latest: Mapping[int, Tally]) -> dict[int, Tally]:
    """The totals as they were before the `latest` results, without players who had none then."""
    earlier = dict(totals)
    for player in latest.keys() & totals.keys():
        earlier[player] = Tally(*map(sub, totals[player], latest[player]))
        if not any(earlier[player]):
            del earlier[player]
    return earlier


async def _latest_results(
    sql: Sql, period: Period, measure: Measure, game: str | None
) -> dict[int, Tally]:
    """Each player's results in the latest session, for the leaderboard's up and down arrows.

    It is empty if arrows based on that session would mislead.
    """
    if period.session:
        return {}
    if period.movement_from:
        found = [period.movement_from]
    else:
        found = await sessions.latest(sql, period.guild, season=period.season_id)
    if not found or found[0].excluded:
        return {}
    # The standings before that session did not have an import that came after it.
    if await adjustments.latest_import(sql, period.guild) > (found[0].played_at or 0):
        return {}
    if measure is Measure.CHIPS and await _wallets_were_reset(sql, period, found[0]):
        return {}
    return await tallies.by_player(sql, tallies.of_session(found[0].id), game)


async def _wallets_were_reset(sql: Sql, period: Period, session: Session) -> bool:
    """Whether wallets were reset after this session, so the period's chip counts omit it."""
    if period.season and period.season.finalized_at:
        return False
    played_in = await seasons.by_id(sql, session.season)
    return any(
        season.number >= played_in.number and season.finalized_at and season.resets_to is not None
        for season in await seasons.of_server(sql, period.guild)
    )


async def _chips(sql: Sql, period: Period, totals: Mapping[int, Tally]) -> dict[int, int]:
    if period.season and period.season.finalized_at:
        return await holdings.final(sql, period.season.id)
    held = {p: own.total for p, own in (await bank.all_holdings(sql, period.guild)).items()}
    return {p: held[p] for p in held.keys() & totals.keys()} if period.session else held


async def hidden_players(sql: Sql, period: Period) -> set[int]:
    """The ids of the players whom a manager has hidden from this period's leaderboard."""
    if period.session:
        return set()
    return await edits.hidden_players(sql, period.guild, period.season_number)


async def unranked_players(sql: Sql, period: Period) -> set[int]:
    """The ids of players who are not ranked in this period because they erased their data.

    They have come back since, but their earlier results in the period are listed under "Former
    player".
    """
    if period.session:
        return set()
    return await forgotten.unranked_players(sql, period.guild, period.season_number)


async def players_left_off(sql: Sql, period: Period) -> set[int]:
    return await hidden_players(sql, period) | await unranked_players(sql, period)


async def shown_totals(sql: Sql, period: Period, game: str | None = None) -> dict[int, Tally]:
    """Each player's totals for the period, leaving out hidden and unranked players."""
    totals = await tallies.by_player(sql, period.span, game)
    hidden = await players_left_off(sql, period)
    return {player: tally for player, tally in totals.items() if player not in hidden}


def has_only_points(totals: Mapping[int, Tally]) -> bool:
    return any(t.points for t in totals.values()) and not any(t.net for t in totals.values())


async def usual_measure(sql: Sql, period: Period, game: str | None = None) -> Measure:
    """What to rank by unless the user chooses: net winnings, or points if there are only points."""
    by_points = has_only_points(await shown_totals(sql, period, game))
    return Measure.POINTS if by_points else Measure.NET


async def standings(
    sql: Sql,
    period: Period,
    measure: Measure,
    game: str | None = None,
    least_hands: int | None = None,
) -> list[Standing]:
    """The period's leaderboard by this measure, best player first.

    `game` limits it to one game. `least_hands` overrides the number of hands that a win rate needs.
    """
    totals = await tallies.by_player(sql, period.span, game)
    latest = await _latest_results(sql, period, measure, game)
    if measure is Measure.CHIPS:
        values = await _chips(sql, period, totals)
        before = {p: chips - latest.get(p, Tally()).net for p, chips in values.items()}
    else:
        least = period.least_hands if least_hands is None else least_hands
        values = _values(measure, totals, least)
        before = _values(measure, _without(totals, latest), least)
    for player in await players_left_off(sql, period):
        values.pop(player, None)
        before.pop(player, None)
    was = ranks(before)
    return [
        Standing(rank, p, values[p], was.get(p, rank) - rank, totals.get(p, Tally()))
        for p, rank in ranks(values).items()
    ]
