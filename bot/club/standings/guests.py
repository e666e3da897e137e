"""Matching imported names to players. A name that matches nobody is stored as a guest."""

import re
from collections import defaultdict
from collections.abc import Iterable

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.standings import champions
from bot.club.standings.announcements import Edited
from bot.club.standings.spelling import bare, folded, unaccented
from bot.errors import quoted
from bot.store.players import Player
from bot.store.standings import adjustments, edits, guests
from bot.store.standings.edits import Edit, EditKind
from bot.store.standings.guests import RosterEntry


class Roster:
    """A server's members and guests, looked up by name."""

    def __init__(self, everyone: Iterable[RosterEntry]) -> None:
        self._exact: dict[str, set[RosterEntry]] = defaultdict(set)
        self._loose: dict[str, set[RosterEntry]] = defaultdict(set)
        for known in everyone:
            for name in (known.name, known.username, *([str(known.user)] if known.user else [])):
                self._exact[folded(name)].add(known)
                if bare(name):
                    self._loose[bare(name)].add(known)

    def meant_by(self, name: str) -> set[RosterEntry]:
        """Everyone whom this name may mean.

        The result is the first of these groups that has a match: guests who are linked to a member,
        a single member, other guests, and several members.
        """
        exact = self._exact.get(folded(re.sub(r"^<@!?(\d+)>$", r"\1", name)), set())
        loose = self._loose.get(bare(name), set())
        exact_guests = {known for known in exact if known.user is None}
        loose_guests = {known for known in loose if known.user is None}
        members = exact - exact_guests or loose - loose_guests
        if linked := {known for known in exact or loose if known.member}:
            return linked
        return members if len(members) == 1 else exact_guests or loose_guests or members


async def find(change: Change, guild: int, name: str) -> RosterEntry:
    known = await guests.of_server(change.sql, guild)
    for simplify in (folded, unaccented):
        for guest in known:
            if simplify(guest.name) == simplify(name):
                return guest
    raise Refusal(f"No imported guest is called {quoted(name)}. Pick one from the list.")


async def erase(change: Change, guild: int, name: str) -> RosterEntry:
    guest = await find(change, guild, name)
    await guests.erase_name(change.sql, guest.id)
    return guest


async def link(
    change: Change, channel: int, guest: RosterEntry, player: Player, manager: int
) -> Edited:
    """Give the results of a guest (an imported name) to a member, in every season.

    Results under that name in later imports go to the member too.
    """
    if guest.member:
        raise Refusal("That guest is already linked to a member. `/season edits` can undo that.")
    sql, guild = change.sql, player.guild
    before = await champions.of_ended_seasons(sql, guild)
    await adjustments.give_to_member(sql, guest.id, player.id)
    await guests.set_member(sql, guest.id, player.id)
    edit = Edit(guild, EditKind.LINK, manager, int(change.now), player=player.id, guest=guest.id)
    return await champions.announce_edit(change, channel, await edits.add(sql, edit), before)


async def forget(change: Change, player: Player) -> None:
    """Erase the reasons for a player's corrections, and the imported names linked to the player."""
    await adjustments.clear_reasons(change.sql, player.id)
    await guests.erase_those_linked_to(change.sql, player.id)
