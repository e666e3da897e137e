"""Who won each ended season, and how a manager's edit of the standings changes that."""

from collections.abc import Mapping
from typing import TypeAlias

from bot.club.core.change import Change
from bot.club.standings.announcements import ChampionChange, Edited
from bot.club.standings.leaderboard import Period, has_only_points, shown_totals
from bot.store.sql import Sql
from bot.store.standings import seasons
from bot.store.standings.edits import Edit
from bot.store.standings.seasons import Season
from bot.store.standings.tallies import Tally

Champions: TypeAlias = dict[int, tuple[int, ...]]  # by season id


def leaders(totals: Mapping[int, Tally]) -> tuple[int, ...]:
    """The players who share first place by net winnings, or by points if there are only points."""
    by_points = has_only_points(totals)
    values = {player: t.points if by_points else t.net for player, t in totals.items()}
    best = max(values.values(), default=0)
    return tuple(sorted(player for player in values if values[player] == best))


async def of_ended_seasons(sql: Sql, guild: int) -> Champions:
    return {
        season.id: leaders(await shown_totals(sql, Period(guild, season)))
        for season in await seasons.of_server(sql, guild)
        if season.ended_at is not None
    }


async def seasons_won(sql: Sql, period: Period, player: int) -> list[Season]:
    """The seasons within the period that the player won, counting only those that are final."""
    if period.session:
        return []
    return [
        season
        for season in await seasons.possibly_won(sql, period.guild, player)
        if season.finalized_at
        and period.season_id in (None, season.id)
        and player in leaders(await shown_totals(sql, Period(period.guild, season)))
    ]


async def announce_edit(
    change: Change,
    channel: int,
    edit: Edit,
    before: Champions,
    undone: bool = False,
    wallets: bool = False,
) -> Edited:
    """Announce an edit of the standings, and any ended season whose winners it changed.

    `before` holds the winners before the edit. `undone` says that the edit was undone, and
    `wallets` that chips moved.
    """
    after = await of_ended_seasons(change.sql, edit.guild)
    changes = tuple(
        ChampionChange(season, champions, after.get(season, ()))
        for season, champions in before.items()
        if champions != after.get(season, ())
    )
    edited = Edited(edit.id, undone, wallets, changes)
    await change.announce(edit.guild, channel, edited)
    return edited
