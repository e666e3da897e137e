"""Removing a person's id and name from every server's records."""

import re
from functools import partial

from bot.club.bank.wallets import refill_from_once_forgotten
from bot.club.core.change import Change
from bot.club.core.club_core import ClubCore
from bot.club.core.errors import Refusal
from bot.club.players.hooks import PlayerHooks
from bot.club.tables import hosting
from bot.club.tables.state import Closing, Table
from bot.store import daily, forgotten, players, scrubbing
from bot.store.forgotten import ForgottenPerson
from bot.store.players import FORMER_PLAYER, Player
from bot.store.standings import adjustments

RETRY_SECONDS = 5


def _refuse_if_busy(change: Change, player: Player) -> None:
    for table in change.all(Table):
        if table.is_solo:
            continue
        where = f"<#{table.channel}>"
        if table.seat_of(player.id):
            raise Refusal(f"You are seated in {where}. Leave that table first.")
        if player.id in table.waiting:
            raise Refusal(f"You are waiting for a seat in {where}. Use `Leave` there first.")
        if table.host == player.id:
            raise Refusal(f"You are the host of the table in {where}. It must close first.")
    for hooks in change.hooks.of(PlayerHooks):
        hooks.refuse_if_busy(change, player)


async def players_to_forget(change: Change, user: int) -> list[Player]:
    """The person's player in each server. Raises a Refusal if they cannot be forgotten yet."""
    found = await players.everywhere(change.sql, user)
    if not found:
        raise Refusal("I hold neither your id nor your name, so there is nothing to forget.")
    for player in found:
        _refuse_if_busy(change, player)
    return found


async def forget(club: ClubCore, user: int, confirmed_as: int) -> None:
    """Forget a person in every server.

    `confirmed_as` is the id of the player who confirmed. A person who comes back gets a new id, so
    an old confirmation cannot be used again.
    """
    async with club.change() as change:
        found = await players_to_forget(change, user)
        if all(player.id != confirmed_as for player in found):
            raise Refusal("That confirmation is out of date. Use `/settings forget-me` again.")
        for player in found:
            await _forget(change, player, user)
        await scrubbing.owe(change.sql)
    await scrub_if_owed(club)


async def _forget(change: Change, player: Player, user: int) -> None:
    for table in change.all(Table):
        if table.is_solo and table.host == player.id:
            hosting.close_solo(change.draft(Table, table.id), Closing.HOST)
    for hooks in change.hooks.of(PlayerHooks):
        await hooks.forget(change, player)
    until = await refill_from_once_forgotten(change, player)
    before = await forgotten.find(change.sql, player.guild, user)
    attempted = await daily.open_daily_attempted_by(change.sql, player.id)
    daily_seen = attempted or (before.daily if before else 0)
    season = await forgotten.latest_season_of(change.sql, player.guild, player.id)
    forgotten_person = ForgottenPerson(player.barred, until, daily_seen, season)
    await forgotten.save(change.sql, player.guild, user, forgotten_person)
    await _reword_notes(change, player)
    await forgotten.drop_messages(change.sql, player.dm_channel)
    await change.save_player(Player(player.id, player.guild, None, FORMER_PLAYER, FORMER_PLAYER))


async def _reword_notes(change: Change, player: Player) -> None:
    """Erase the player from the reasons that managers typed for grants and corrections.

    A reason for one of the player's own transfers is emptied. In other reasons, their mention, id
    or @username becomes "someone". A bare name is left, since it can be an ordinary word, or
    another person's name.
    """
    username = rf"(?<!\w)@{re.escape(player.username)}(?!\.?\w)"
    named = re.compile(rf"<@!?{player.user}>|\b{player.user}\b|{username}", re.IGNORECASE)
    notes = await forgotten.notes(change.sql, player.guild, player.id)
    await forgotten.reword(
        change.sql,
        {
            transfer: "" if theirs else named.sub("someone", note)
            for transfer, note, theirs in notes
            if theirs or named.search(note)
        },
    )
    reasons = await adjustments.reasons(change.sql, player.guild)
    await adjustments.reword(
        change.sql,
        {made: named.sub("someone", why) for made, why in reasons.items() if named.search(why)},
    )


async def scrub_if_owed(club: ClubCore) -> None:
    """Overwrite deleted personal data in the database's files, if any is still there.

    A long read of the database can prevent that, so it is tried again until it succeeds.
    """
    if not await club.database.scrub():
        club.background.later(RETRY_SECONDS, partial(scrub_if_owed, club))
