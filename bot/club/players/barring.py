"""Barring a person from playing in one server, and lifting the bar."""

from dataclasses import replace

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.players import registration
from bot.club.players.hooks import PlayerHooks
from bot.club.players.registration import Person
from bot.club.tables import hosting
from bot.club.tables.state import Chips, Table
from bot.store import forgotten, players


async def set_barred(change: Change, person: Person, barred: bool) -> None:
    """Bar a person, or lift their bar.

    A barred player also gives up every seat, once any hand that they are in has ended.
    """
    player = await players.find(change.sql, person.guild, person.user)
    forgotten_person = (
        None if player else await forgotten.find(change.sql, person.guild, person.user)
    )
    known = player or forgotten_person
    if barred == bool(known and known.barred):
        raise Refusal("They are already barred." if barred else "They are not barred.")
    if forgotten_person:
        # A manager's command must not bring back the name of someone who was forgotten.
        await forgotten.save(
            change.sql, person.guild, person.user, forgotten_person._replace(barred=barred)
        )
        return
    player = await registration.register(change, person)
    await change.save_player(replace(player, barred=barred))
    if barred:
        _unseat(change, player.id)
        for hooks in change.hooks.of(PlayerHooks):
            await hooks.bar(change, player)


def _unseat(change: Change, player: int) -> None:
    for table in change.all(Table):
        if table.seat_of(player) or player in table.waiting:
            remove = hosting.sit_out_player if table.chips is Chips.TOURNAMENT else hosting.kick
            remove(change.draft(Table, table.id), player)
