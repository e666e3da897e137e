"""When a season ends, and what follows once its last session has ended too."""

from dataclasses import replace
from typing import Any

from bot.club.core.change import Change
from bot.club.core.club_core import ClubCore
from bot.club.core.collection import Storage
from bot.club.core.errors import Refusal
from bot.club.servers.settings import settings_of
from bot.club.standings import resets, season_dates
from bot.club.standings.announcements import Podium
from bot.store import bank
from bot.store.saved import Row
from bot.store.sql import Sql
from bot.store.standings import edits, holdings, seasons, sessions, tallies
from bot.store.standings.edits import Edit, EditKind
from bot.store.standings.seasons import SEASON, Length, Season, SeasonRules

SEASONS = Storage(SEASON, "seasons")
MAX_NIGHTS = 365


def next_step_at(club: ClubCore, season: Season) -> float | None:
    now = club.clock.now()
    return now if season_dates.is_dated_ahead(season, now) else season_dates.due_at(club, season)


async def advance_season(change: Change, season: Season) -> Season:
    """End a running season whose time is up. Return the season that is running afterwards."""
    await season_dates.follow_date(change, season)
    due = season_dates.due_at(change, season)
    return await _end(change, season, due) if due is not None and due <= change.now else season


async def _begin(change: Change, guild: int, number: int, moment: float) -> Season:
    season_id = await seasons.add(change.sql, guild, number)
    season = change.put(Season(season_id, guild, number, int(moment)))
    await season_dates.set_due_date(change, season)
    await change.save(season)
    return season


async def current(change: Change, guild: int) -> Season:
    """A draft of the running season, after starting the first or ending one whose time is up."""
    running = [s for s in change.all(Season) if s.guild == guild and s.ended_at is None]
    if not running:
        return await _begin(change, guild, 1, change.now)
    return await advance_season(change, change.draft(Season, running[0].id))


async def up_to_date(club: ClubCore, guild: int) -> list[Season]:
    """All of a server's seasons, oldest first, after beginning or ending one if that is due."""
    found = await seasons.of_server(club.database.reader, guild)
    if found and ((due := next_step_at(club, found[-1])) is None or due > club.clock.now()):
        return found
    async with club.change() as change:
        await current(change, guild)
    return await seasons.of_server(club.database.reader, guild)


async def set_rules(change: Change, guild: int, rules: SeasonRules) -> None:
    """Save a server's new season rules, which apply to the running season too.

    Whether a session that is already open counts for the season does not change.
    """
    if not 1 <= rules.nights <= MAX_NIGHTS:
        raise Refusal(f"A season can last from 1 to {MAX_NIGHTS} nights.")
    season = await current(change, guild)
    before = await seasons.rules(change.sql, guild)
    await seasons.save_rules(change.sql, guild, rules)
    if rules.length is not before.length:
        await season_dates.set_due_date(change, season)


async def change_rules(change: Change, guild: int, **choices: Any) -> None:
    """Change a server's season rules. Each keyword argument names a field of `SeasonRules`."""
    await set_rules(change, guild, replace(await seasons.rules(change.sql, guild), **choices))


async def has_results(sql: Sql, season: Season) -> bool:
    return await tallies.any_in(sql, tallies.of_season(season.id))


async def refuse_if_empty(sql: Sql, season: Season) -> None:
    if not await has_results(sql, season):
        raise Refusal(f"Season {season.number} has no results yet, so there is nothing to end.")


async def refuse_if_changed(change: Change, seen: Season) -> None:
    """Refuse if the season has ended, reopened or been removed since a manager saw it as `seen`."""
    await current(change, seen.guild)
    known = await seasons.of_server(change.sql, seen.guild)
    if not any((s.id, s.ended_at) == (seen.id, seen.ended_at) for s in known):
        raise Refusal("The seasons have changed since then, so nothing was done. Start again.")


async def end_by_hand(
    change: Change, guild: int, season_id: int, channel: int, manager: int
) -> Season:
    season = await current(change, guild)
    if season.id != season_id:
        raise Refusal("That season has already ended.")
    await refuse_if_empty(change.sql, season)
    season.chosen_channel = channel
    await _end(change, season, int(change.now), manager)
    return season


async def night_finished(change: Change, guild: int) -> None:
    """End the season if it lasts a number of nights, and that many have now been played."""
    rules = await seasons.rules(change.sql, guild)
    season = await current(change, guild)
    if rules.length is Length.NIGHTS:
        played = await sessions.nights_finished(change.sql, season.id)
        if played >= rules.nights:
            await _end(change, season, int(change.now))


async def _end(change: Change, season: Season, moment: int, manager: int | None = None) -> Season:
    """End the season at `moment`, begin the next, and return the one that is then running.

    A season with no results does not end, but starts again from `moment`.
    """
    sql, guild = change.sql, season.guild
    if not await has_results(sql, season):
        # A month in which nobody played uses up no number.
        season.began_at = moment
        await season_dates.set_due_date(change, season)
        return season
    season.ended_at = moment
    season.last_transfer = await bank.last_transfer(sql)
    if (await seasons.rules(sql, guild)).reset_wallets:
        season.resets_to = settings_of(change, guild).starting_chips
    await change.save(season)
    await edits.add(sql, Edit(guild, EditKind.SEASON_END, manager, moment, season.id))
    following = await _begin(change, guild, season.number + 1, moment)
    await finalize_ended(change, guild)
    return following


async def awaited_sessions(sql: Sql, season: Season) -> int:
    """How many open sessions must end before an ended season's winners can be announced."""
    # A reset must know what was won at side games and at older tables too.
    return await sessions.still_open(sql, season.id, side_games=season.resets_to is not None)


async def finalize_ended(change: Change, guild: int) -> None:
    """Make final each ended season that has no open session left to wait for.

    This saves everyone's final chips, resets wallets if that is due, and announces the winners.
    """
    sql = change.sql
    waiting = [s for s in change.all(Season) if s.guild == guild and not s.finalized_at]
    for ended in sorted(waiting, key=lambda season: season.number):
        if ended.ended_at is None or await awaited_sessions(sql, ended):
            continue
        season = change.draft(Season, ended.id)
        season.finalized_at = int(change.now)
        held = await bank.all_holdings(sql, guild)
        await holdings.keep_final(sql, season.id, {p: own.total for p, own in held.items()})
        if season.resets_to is not None:
            await resets.reset_wallets(change, season, held)
        played_in = await sessions.busiest_channel(sql, season.id)
        if channel := season.chosen_channel or played_in or season.channel:
            await change.announce(guild, channel, Podium(season.id, season.resets_to, channel))


async def reopen(change: Change, season_id: int) -> bool:
    """Undo the latest season's end, and return whether any wallet changed.

    The running season becomes part of the one that is reopened.
    """
    season = await change.draft_even_if_inactive(Season, season_id)
    following = await current(change, season.guild)
    assert following.number == season.number + 1, "only the latest end can be undone"
    wallets = bool(season.finalized_at) and await resets.undo_reset(change, season)
    season.ended_at = season.finalized_at = season.resets_to = season.chosen_channel = None
    await season_dates.set_due_date(change, season)
    await change.save(season)
    await tallies.merge(change.sql, tallies.of_season(following.id), tallies.of_season(season.id))
    await seasons.merge(change.sql, following.id, season.id)
    # Its row is gone; this takes it out of memory.
    following.ended_at = following.finalized_at = int(change.now)
    following.owed = {}
    return wallets


async def recover(change: Change, row: Row) -> None:
    """Rebuild a season whose database row is unreadable.

    Its dates are lost, but not its results, which are stored separately.
    """
    guild, number, now = row["guild"], row["number"], int(change.now)
    season = change.put(Season(row["id"], guild, number, now))
    await season_dates.set_due_date(change, season)
    if number < await seasons.latest_number(change.sql, guild):
        season.ended_at = now
        if await holdings.final(change.sql, season.id):
            season.finalized_at = now
