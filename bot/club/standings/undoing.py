"""Undoing any edit of the standings."""

from typing import assert_never

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.standings import champions, corrections, exclusions, seasons
from bot.club.standings.announcements import Edited
from bot.store.standings import adjustments, edits, guests
from bot.store.standings.edits import EditKind


async def undo(change: Change, guild: int, channel: int, edit_id: int, manager: int) -> Edited:
    sql = change.sql
    # A season whose time is up ends first, which can put an earlier end beyond undoing.
    await seasons.current(change, guild)
    edit = await edits.find(sql, guild, edit_id)
    if edit and edit.undone_at is not None:
        raise Refusal("That has already been undone.")
    if edit is None or edit not in await edits.undoable(sql, guild):
        raise Refusal("That can no longer be undone. `/season edits` lists what can.")
    before = await champions.of_ended_seasons(sql, guild)
    wallets = False
    await edits.mark_undone(sql, edit.id, manager, change.now)
    match edit.kind:
        case EditKind.IMPORT:
            await adjustments.drop(sql, edit.id)
        case EditKind.CORRECTION:
            wallets = await corrections.undo(change, edit, manager)
        case EditKind.LINK:
            assert edit.guest and edit.player
            await guests.set_member(sql, edit.guest, None)
            await adjustments.return_to_guest(sql, edit.guest, edit.player)
        case EditKind.EXCLUSION:
            await exclusions.include(change, edit)
        case EditKind.HIDING:
            pass  # a player is hidden for as long as the edit stands
        case EditKind.SEASON_END:
            assert edit.season
            del before[edit.season]
            wallets = await seasons.reopen(change, edit.season)
        case _:
            assert_never(edit.kind)
    await guests.erase_those_without_results(sql)
    return await champions.announce_edit(
        change, channel, edit, before, undone=True, wallets=wallets
    )
