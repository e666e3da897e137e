"""Adding a spreadsheet's results to the standings. No wallet is touched."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.players.registration import Person, register
from bot.club.standings import champions, past_seasons, seasons
from bot.club.standings.corrections import add_results
from bot.club.standings.guests import Roster
from bot.club.standings.sheets.results import Result, Sheet
from bot.club.standings.spelling import unaccented
from bot.store import forgotten, players
from bot.store.sql import Sql
from bot.store.standings import guests
from bot.store.standings.adjustments import Adjustment, Source
from bot.store.standings.edits import Edit, EditKind
from bot.store.standings.guests import RosterEntry
from bot.store.standings.seasons import Season
from bot.store.standings.tallies import Tally


class Destination(NamedTuple):
    """The season that an import goes into: an existing one, a new past one, or none.

    The results count for all time in every case.
    """

    season: Season | None = None
    new_name: str | None = None
    # By player, for a season that has ended, so that a preview can name its new champion.
    totals: Mapping[int, Tally] = {}
    names: Mapping[int, str] = {}


class Part(NamedTuple):
    """The results of an import that go into one season, or into none."""

    into: Destination
    results: tuple[Result, ...]


class Match(NamedTuple):
    result: Result
    player: RosterEntry | None
    fits_several: bool
    member: Person | None = None  # found on Discord, for a name that fits no player
    linked_guest: int | None = None  # the guest with this name, if they are linked to `player`

    @property
    def is_new_guest(self) -> bool:
        return not self.player and not self.member


async def match_names(sql: Sql, guild: int, sheet: Sheet) -> list[Match]:
    everyone = {known.id: known for known in await guests.roster(sql, guild)}
    roster, matches = Roster(everyone.values()), []
    for result in sheet.results:
        meant = sorted(roster.meant_by(result.name), key=lambda known: known.id)
        # Several spellings can be linked to one member.
        ids = {known.member or known.id for known in meant}
        if len(ids) == 1:
            guest = meant[0].id if meant[0].member else None
            matches.append(Match(result, everyone[ids.pop()], False, linked_guest=guest))
        else:
            matches.append(Match(result, None, bool(ids)))
    return matches


async def match_member(sql: Sql, match: Match, found: Sequence[tuple[Person, str]]) -> Match:
    """Match an imported name that fits no player to one of the Discord members in `found`.

    Each member is paired with another name that they go by. Names are matched by the same rules as
    players' names.
    """
    roster = Roster(
        RosterEntry(index, member.user, name, member.username)
        for index, (member, other_name) in enumerate(found)
        for name in (member.name, other_name)
    )
    meant = {found[known.id][0] for known in roster.meant_by(match.result.name)}
    if len(meant) != 1:
        return match._replace(fits_several=bool(meant))
    (member,) = meant
    return match if await _is_forgotten(sql, member) else match._replace(member=member)


async def _is_forgotten(sql: Sql, member: Person) -> bool:
    """Whether the member asked to be forgotten, and has not used the bot since.

    An import must not store such a member's id again.
    """
    forgotten_person = await forgotten.find(sql, member.guild, member.user)
    return bool(forgotten_person) and not await players.find(sql, member.guild, member.user)


def fingerprint(sheet: Sheet) -> str:
    """A hash of the sheet's figures, by which a repeated import is noticed. It holds no name."""
    figures = sorted((result.net, result.points) for result in sheet.results)
    return hashlib.sha256(repr(figures).encode()).hexdigest()[:16]


async def bring_in(
    change: Change,
    guild: int,
    channel: int,
    parts: Sequence[Part],
    sheet: Sheet,
    previewed: list[Match],
    importer: Person,
) -> None:
    """Add an imported sheet's results to the standings, as one edit that can be undone.

    `parts` divides the results by season. The import is refused if its names no longer match the
    same players as in `previewed`, which the manager was shown.
    """
    matches = await match_names(change.sql, guild, sheet)
    if any(map(_has_changed, previewed, matches)) or any(
        [await _is_forgotten(change.sql, match.member) for match in previewed if match.member]
    ):
        raise Refusal("The players have changed since that preview. Send the file again.")
    # The manager is registered after the check, which would fail if they are new and in the sheet.
    manager = (await register(change, importer)).id
    before = await champions.of_ended_seasons(change.sql, guild)
    ids = await _player_ids(change, guild, previewed)
    linked = {match.result.name: match.linked_guest for match in matches}
    note, now, made = fingerprint(sheet), int(change.now), []
    for into, results in parts:
        season = await _season_id(change, guild, into)
        blank = Adjustment(guild, Source.IMPORT, season, None, 0, 0, 0, note, manager, now)
        made += [
            blank._replace(player=ids[name], net=net, points=points, guest=linked[name])
            for name, net, points in results
        ]
    # It is one edit, so that one Undo takes it all back. With several seasons it names none.
    season = made[0].season if len(parts) == 1 else None
    edit = Edit(guild, EditKind.IMPORT, manager, now, season, players=len(set(ids.values())))
    edit = edit._replace(net=sum(a.net for a in made), points=sum(a.points for a in made))
    edit = await add_results(change, channel, edit, made)
    await champions.announce_edit(change, channel, edit, before)


async def _season_id(change: Change, guild: int, into: Destination) -> int | None:
    if into.new_name:
        return (await past_seasons.find_or_add(change, guild, into.new_name)).id
    if into.season is None:
        return None
    await seasons.refuse_if_changed(change, into.season)
    return into.season.id


def _has_changed(previewed: Match, now: Match) -> bool:
    """Whether a name now means someone other than the preview showed.

    A member who has become a player since the preview is still the same person.
    """
    if previewed.member and now.player:
        return now.player.user != previewed.member.user
    return (previewed.player and previewed.player.id) != (now.player and now.player.id)


async def _player_ids(change: Change, guild: int, matches: list[Match]) -> dict[str, int]:
    """The player id for each imported name.

    Members who have never played, and names that match nobody, are added as players with no wallet.
    """
    members = [(m.member.user, m.member.name, m.member.username) for m in matches if m.member]
    await players.add_many(change.sql, guild, members)
    by_user = {known.user: known.id for known in await guests.roster(change.sql, guild)}
    new_names = [m.result.name for m in matches if m.is_new_guest]
    first_spelling = {unaccented(name): name for name in reversed(new_names)}
    added = await guests.add(change.sql, guild, list(reversed(first_spelling.values())))
    return (
        {name: added[first_spelling[unaccented(name)]] for name in new_names}
        | {m.result.name: m.player.id for m in matches if m.player}
        | {m.result.name: by_user[m.member.user] for m in matches if m.member}
    )
