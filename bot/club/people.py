"""Turning a person on Discord into one of a server's players."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from bot.club.change import Change
from bot.store import forgotten, ledger, players
from bot.store.ledger import Reason
from bot.store.players import Player


@dataclass(frozen=True, slots=True)
class Person:
    guild: int
    user: int
    name: str
    username: str
    avatar_url: str | None = None


class KeepsPeople(ABC):
    """A service with more of a person than their player id, or that still needs them."""

    @abstractmethod
    async def forgetting(self, change: Change, player: Player) -> None:
        """Erase what is kept of this player, or raise a Refusal that says what to do first."""


async def enrol(change: Change, person: Person) -> Player:
    """Find the player and note their present name; a new one gets the starting chips."""
    player = await players.find(change.sql, person.guild, person.user)
    if player is None:
        player = await _add(change, person)
    named = replace(
        player, name=person.name, username=person.username, avatar_url=person.avatar_url
    )
    if named == player:
        change.keep(player)
    else:
        await change.save_player(named)
    return named


async def _add(change: Change, person: Person) -> Player:
    player = await players.add(change.sql, person.guild, person.user, person.name, person.username)
    trace = await forgotten.find(change.sql, person.guild, person.user)
    if trace is None:
        await change.transfer(
            person.guild,
            ledger.ISSUER,
            ledger.wallet(player.id),
            change.club.settings(person.guild).starting_chips,
            Reason.STARTING_CHIPS,
            f"start:{player.id}",
        )
    elif trace.barred:
        player = replace(player, barred=True)
        await players.save(change.sql, player)
    return player
