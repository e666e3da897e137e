"""Beginning and ending a session, and recording a tournament's results."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.servers.settings import settings_of
from bot.club.standings import exclusions, seasons
from bot.club.standings.points import points_for
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Chips, Table
from bot.store.sql import Sql
from bot.store.standings import adjustments, edits, sessions, tallies
from bot.store.standings import seasons as stored_seasons
from bot.store.standings.adjustments import Adjustment, Source
from bot.store.standings.seasons import Counting
from bot.store.standings.sessions import LONE_TABLE, Session

LEAST_ENTRANTS_FOR_POINTS = 4


class Finish(NamedTuple):
    player: int
    finish: int  # from 1; those who tie share the better place
    net: int  # the prize less the buy-in


async def begin_session(
    change: Change,
    guild: int,
    channel: int,
    event: tuple[str, int],
    marked: bool = False,
    night: bool = False,
    table: TableOptions | None = None,
    entry: int = 0,
) -> Session:
    """Begin the session of a table, night or tournament, or return the one that it has.

    `event` is the kind and the id of that table, night or tournament. A new session belongs to the
    running season. It counts for the season if every table does, if a manager said so (`marked`),
    or if it is a game night's (`night`). Until it has a result, a later call can still make it
    count.

    The session is excluded from the standings if its stakes are far above the server's usual ones,
    unless a manager chose them. The stakes are read from `table`, the options of a table for wallet
    chips, or else from `entry`, a tournament's buy-in.
    """
    sql = change.sql
    night = night or event[0] == "night"
    session = await sessions.find(sql, event)
    if session and (session.played_at or session.excluded):
        return session
    counts_all = (await stored_seasons.rules(sql, guild)).counting is Counting.EVERY_TABLE
    if session is None:
        season = await seasons.current(change, guild)
        counts = night or marked or counts_all
        season.later_dates = None  # people are playing under today's date
        session = await sessions.add(
            sql, guild, channel, event, season.id, counts, night, change.now
        )
    elif night or marked:
        raised = session._replace(counts=True, night=night or session.night)
        session = await sessions.save(sql, raised)
    usual = settings_of(change, guild).table
    is_high = (
        exclusions.has_high_stakes(table, usual)
        if table
        else exclusions.is_high_entry(entry, usual)
    )
    # Where not every table counts, only managers plan nights.
    by_manager = marked or (night and not counts_all)
    if is_high and not by_manager and not await edits.was_excluded(sql, session):
        await exclusions.exclude(change, session.channel or channel, event, None)
        return session._replace(counts=False, excluded=True)
    return session


async def check_new_stakes(change: Change, table: Table, options: TableOptions) -> None:
    """Exclude a table from the standings, or refuse its new options, if their stakes are high.

    High stakes are far above the server's usual ones. Before its first hand the table is excluded.
    After it the options are refused, because an exclusion would take the results so far out of the
    standings.
    """
    is_high = partial(exclusions.has_high_stakes, usual=settings_of(change, table.guild).table)
    if table.chips is not Chips.WALLET or options.marked:
        return
    if not table.hands_dealt:
        key = LONE_TABLE, table.id
        await begin_session(change, table.guild, table.channel, key, table=options)
    elif is_high(options) and not is_high(table.options):
        raise Refusal(
            f"That is over {exclusions.MOST_TIMES_USUAL_STAKES} times this server's usual stakes "
            "or buy-in, so it would not count in the standings. Open a new table for it."
        )


async def end_session(change: Change, event: tuple[str, int]) -> None:
    """End the session of a table, night or tournament, as soon as it has no open table.

    Calling this again does nothing.
    """
    session = await sessions.find(change.sql, event)
    if session is None or session.ended_at is not None:
        return
    if await sessions.has_open_table(change.sql, session):
        await sessions.save(change.sql, session._replace(ending=True))
        return
    await sessions.save(change.sql, session._replace(ended_at=int(change.now)))
    if session.night and session.played_at:
        await seasons.night_finished(change, session.guild)
    await seasons.finalize_ended(change, session.guild)


async def record_tournament(
    change: Change,
    event: tuple[str, int],
    finishes: Sequence[Finish],
    marked: bool = False,
    was_short: bool = False,
) -> None:
    """Store every entrant's net chips and points. Call this before the session ends.

    A tournament with few entrants, or one that `was_short`, earns no points unless a manager
    `marked` it to count. Calling this again does nothing.
    """
    session = await sessions.find(change.sql, event)
    assert session, "a tournament's session begins with its first table"
    if await tallies.by_player(change.sql, tallies.of_session(session.id), tallies.TOURNAMENT):
        return
    now = int(change.now)
    season = session.season if session.counts else None
    has_points = marked or (len(finishes) >= LEAST_ENTRANTS_FOR_POINTS and not was_short)
    made = [
        Adjustment(
            session.guild,
            Source.TOURNAMENT,
            season,
            session.id,
            player,
            net,
            points_for(finish, (one.finish for one in finishes)) if has_points else 0,
            "",
            None,
            now,
            won=finish == 1,
        )
        for player, finish, net in finishes
    ]
    await adjustments.add(change.sql, made, session.excluded)
    await sessions.save(change.sql, session._replace(played_at=now))


async def session_nets(sql: Sql, event: tuple[str, int]) -> dict[int, int]:
    """The net chips so far of each player in a table's or night's session, best first.

    Only those who have finished a hand are included.
    """
    session = await sessions.find(sql, event)
    found = await tallies.by_player(sql, tallies.of_session(session.id)) if session else {}
    return {p: found[p].net for p in sorted(found, key=lambda p: -found[p].net)}
