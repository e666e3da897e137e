"""Keeping a session's results, or a player's name, out of the standings. No chips move."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.standings import champions, seasons
from bot.club.standings.announcements import Edited
from bot.club.tables.options import TableOptions
from bot.club.tables.state import Table
from bot.store.players import Player
from bot.store.standings import adjustments, edits, sessions, tallies
from bot.store.standings.edits import Edit, EditKind
from bot.store.standings.sessions import LONE_TABLE, Session

MOST_TIMES_USUAL_STAKES = 10
# The limit for a tournament is lower, since the whole entry is at risk.
MOST_USUAL_BUY_INS_AN_ENTRY = 5


def _blind_and_ante(options: TableOptions) -> int:
    return max(options.rules(variant).big_blind for variant in options.variants) + options.ante


def has_high_stakes(options: TableOptions, usual: TableOptions) -> bool:
    return (
        _blind_and_ante(options) > MOST_TIMES_USUAL_STAKES * _blind_and_ante(usual)
        or options.buy_in > MOST_TIMES_USUAL_STAKES * usual.buy_in
    )


def is_high_entry(entry: int, usual: TableOptions) -> bool:
    """Whether a tournament's buy-in, `entry`, is far above the server's usual table buy-in.

    The usual buy-in is taken as at least the bot's default, so that a server with cheap tables does
    not find an ordinary tournament too high.
    """
    return entry > MOST_USUAL_BUY_INS_AN_ENTRY * max(usual.buy_in, TableOptions().buy_in)


async def exclude(
    change: Change, channel: int, event: tuple[str, int], manager: int | None
) -> Edited:
    """Take a session out of the standings of its season and of all time.

    `manager` is None when the bot excludes the session for its high stakes.
    """
    session = await sessions.find(change.sql, event)
    assert session
    if session.excluded:
        raise Refusal("That game is already out of the standings. `/season edits` can undo that.")
    guild = session.guild
    season = session.season if session.counts else None
    before = await champions.of_ended_seasons(change.sql, guild) if session.played_at else {}
    edit = Edit(guild, EditKind.EXCLUSION, manager, int(change.now), season, session.id)
    edit = await edits.add(change.sql, edit)
    await _save(change, session._replace(counts=False, excluded=True))
    edited = await champions.announce_edit(change, channel, edit, before)
    await seasons.finalize_ended(change, guild)
    return edited


async def include(change: Change, exclusion: Edit) -> None:
    """Undo an exclusion, so that its session counts as it did before."""
    session = await sessions.by_id(change.sql, exclusion.guild, exclusion.session or 0)
    assert session
    await _save(change, session._replace(counts=exclusion.season is not None, excluded=False))


async def _save(change: Change, session: Session) -> None:
    await sessions.save(change.sql, session)
    await adjustments.follow_session(change.sql, session)
    await tallies.recount_players_of(change.sql, session)
    for table in change.all(Table):
        if (table.event or (LONE_TABLE, table.id)) == session.event:
            change.draft(Table, table.id).counts = bool(session.counts)


async def hide(change: Change, channel: int, player: Player, manager: int) -> Edited:
    """Leave a player off the leaderboards of all time and of seasons that have not ended."""
    guild = player.guild
    season = await seasons.current(change, player.guild)
    if player.id in await edits.hidden_players(change.sql, guild):
        raise Refusal("That player is already hidden. `/season edits` can undo that.")
    edit = Edit(guild, EditKind.HIDING, manager, int(change.now), season.id, player=player.id)
    return await champions.announce_edit(change, channel, await edits.add(change.sql, edit), {})
