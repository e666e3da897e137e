"""Adding a spreadsheet's results, or one correction, to the standings. No wallet is touched."""

import hashlib
from typing import NamedTuple

from bot.club.change import Change
from bot.club.league.guests import Roster
from bot.club.league.spreadsheet import Result, Sheet
from bot.poker.errors import Refusal
from bot.store.league import adjustments, guests, seasons
from bot.store.league.adjustments import Adjustment, Source
from bot.store.league.guests import Known
from bot.store.sql import Sql


class Match(NamedTuple):
    result: Result
    player: Known | None  # None when the name becomes a new guest
    fits_several: bool


async def match_names(sql: Sql, guild: int, sheet: Sheet) -> list[Match]:
    roster = Roster(await guests.roster(sql, guild))
    meant = [(result, roster.meant_by(result.name)) for result in sheet.results]
    return [
        Match(result, next(iter(known)) if len(known) == 1 else None, len(known) > 1)
        for result, known in meant
    ]


def fingerprint(sheet: Sheet) -> str:
    """The same for the same figures, so that a repeat is noticed. It holds no name."""
    figures = sorted((result.net, result.points) for result in sheet.results)
    return hashlib.sha256(repr(figures).encode()).hexdigest()[:16]


async def bring_in(
    change: Change,
    guild: int,
    channel: int,
    season: int | None,
    sheet: Sheet,
    previewed: list[Match],
    manager: int,
) -> None:
    """With no season, the results count for all time only."""
    matches = await match_names(change.sql, guild, sheet)
    if [m.player and m.player.id for m in matches] != [m.player and m.player.id for m in previewed]:
        raise Refusal("The players have changed since that preview. Send the file again.")
    new = await guests.add(change.sql, guild, [m.result.name for m in matches if not m.player])
    note, now = fingerprint(sheet), int(change.now)
    made = [
        Adjustment(
            guild,
            Source.IMPORT,
            season,
            None,
            known.id if known else new[name],
            net,
            points,
            note,
            manager,
            now,
        )
        for (name, net, points), known, _ in matches
    ]
    await _add(change, channel, made)
    players = len({one.player for one in made})
    facts = {"season": season, "players": players, "mark": note, "at": now}
    await change.announce(guild, channel, "import", by=manager, **facts)


async def undo(
    change: Change, guild: int, channel: int, mark: str, made_at: int, manager: int
) -> None:
    """Take back the import that has this fingerprint and time."""
    players = await adjustments.drop_import(change.sql, guild, mark, made_at)
    if not players:
        raise Refusal("That import has already been undone.")
    await guests.erase_those_without_results(change.sql)
    await change.announce(guild, channel, "import undone", by=manager, players=len(players))


async def correct(change: Change, channel: int, correction: Adjustment) -> None:
    if not correction.net and not correction.points:
        raise Refusal("A correction of 0 changes nothing.")
    if not correction.note.strip():
        raise Refusal("Give a reason, which everyone will see.")
    made = await _add(change, channel, [correction])
    await change.announce(correction.guild, channel, "correction", adjustment=made)


async def _add(change: Change, channel: int, made: list[Adjustment]) -> int:
    if made[0].season:
        season = await seasons.by_id(change.sql, made[0].season)
        await seasons.save(change.sql, season._replace(channel=season.channel or channel))
    return await adjustments.add(change.sql, made)
