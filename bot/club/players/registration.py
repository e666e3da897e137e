"""Turning a person on Discord into one of a server's players."""

from dataclasses import dataclass, replace

from bot.club.core.change import Change
from bot.club.servers.settings import settings_of
from bot.store import forgotten, ledger, players
from bot.store.ledger import Reason
from bot.store.players import Player
from bot.store.sql import Sql


@dataclass(frozen=True, slots=True)
class Person:
    guild: int
    user: int
    name: str
    username: str
    avatar_url: str | None = None


async def enrol(change: Change, person: Person) -> Player:
    """Find or add the person's player, and give them the starting chips if they are due any."""
    player = await register(change, person)
    if await awaits_wallet(change.sql, player):
        chips = settings_of(change, person.guild).starting_chips
        wallet = ledger.wallet(player.id)
        await change.transfer(
            person.guild, ledger.ISSUER, wallet, chips, Reason.STARTING_CHIPS, _start_key(player)
        )
    return player


def _start_key(player: Player) -> str:
    return f"start:{player.id}"


async def awaits_wallet(sql: Sql, player: Player) -> bool:
    """Whether the player is still due the server's starting chips.

    Someone who has had their data erased with `/settings forget-me` never gets them again.
    """
    if await ledger.was_posted(sql, _start_key(player)):
        return False
    return player.user is not None and not await forgotten.find(sql, player.guild, player.user)


async def register(change: Change, person: Person) -> Player:
    """Find or add the person's player, and save their present name. No chips move."""
    player = await players.find(change.sql, person.guild, person.user)
    if player is None:
        player = await players.add(
            change.sql, person.guild, person.user, person.name, person.username
        )
    named = replace(
        player, name=person.name, username=person.username, avatar_url=person.avatar_url
    )
    if named == player:
        change.cache_player(player)
    else:
        await change.save_player(named)
    return named
