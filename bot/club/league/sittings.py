"""Beginning and ending a sitting, and entering a tournament's results."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.club.change import Change
from bot.club.league import seasons
from bot.store.league import adjustments, sittings, tallies
from bot.store.league import seasons as stored_seasons
from bot.store.league.adjustments import Adjustment, Source
from bot.store.league.seasons import Counting
from bot.store.league.sittings import Sitting
from bot.store.sql import Sql

WINNERS_BONUS = 2


class Finish(NamedTuple):
    player: int
    place: int  # from 1; those who tie share the better place
    net: int  # the prize less the buy-in


async def begin_sitting(
    change: Change,
    guild: int,
    channel: int,
    event: tuple[str, int],
    marked: bool = False,
    night: bool = False,
) -> Sitting:
    """Place a sitting in the running season. Until it has a result, a repeat can mark it."""
    night = night or event[0] == "night"
    if sitting := await sittings.find(change.sql, event):
        if sitting.played_at or not (night or marked):
            return sitting
        raised = sitting._replace(counts=True, night=night or sitting.night)
        return await sittings.save(change.sql, raised)
    season = await seasons.current(change, guild)
    rules = await stored_seasons.rules(change.sql, guild)
    counts = night or marked or rules.counting is Counting.EVERY_TABLE
    if counts and season.channel != channel:
        await stored_seasons.save(change.sql, season._replace(channel=channel))
    return await sittings.add(change.sql, guild, event, season.id, counts, night, change.now)


async def end_sitting(change: Change, event: tuple[str, int]) -> None:
    """End it now, or as soon as its last table closes. A repeat does nothing."""
    sitting = await sittings.find(change.sql, event)
    if sitting is None or sitting.ended_at is not None:
        return
    if await sittings.has_open_table(change.sql, sitting):
        await sittings.save(change.sql, sitting._replace(ending=True))
        return
    await sittings.save(change.sql, sitting._replace(ended_at=int(change.now)))
    if sitting.night and sitting.played_at:
        await seasons.night_finished(change, sitting.guild)
    await seasons.crown_finished(change, sitting.guild)


def points_for(place: int, entrants: int) -> int:
    """One for playing, one for each player outlasted, and a bonus for the winner."""
    return 1 + entrants - place + WINNERS_BONUS * (place == 1)


async def record_tournament(
    change: Change, event: tuple[str, int], finishes: Sequence[Finish]
) -> None:
    """Enter every entrant's result, before the sitting ends. A repeat does nothing."""
    sitting = await sittings.find(change.sql, event)
    assert sitting, "a tournament's sitting begins with its first table"
    if await tallies.by_player(change.sql, tallies.of_sitting(sitting.id), tallies.TOURNAMENT):
        return
    now, season = int(change.now), sitting.season if sitting.counts else None
    made = [
        Adjustment(
            sitting.guild,
            Source.TOURNAMENT,
            season,
            sitting.id,
            player,
            net,
            points_for(place, len(finishes)),
            "",
            None,
            now,
        )
        for player, place, net in finishes
    ]
    await adjustments.add(change.sql, made)
    await sittings.save(change.sql, sitting._replace(played_at=now))


async def sitting_nets(sql: Sql, event: tuple[str, int]) -> dict[int, int]:
    """The net so far of everyone who has finished a hand there, best first."""
    sitting = await sittings.find(sql, event)
    found = await tallies.by_player(sql, tallies.of_sitting(sitting.id)) if sitting else {}
    return {p: found[p].net for p in sorted(found, key=lambda p: -found[p].net)}
