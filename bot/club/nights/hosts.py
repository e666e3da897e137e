"""Passing a barred host's nights to a manager."""

from dataclasses import replace

from bot.club.core.change import Change
from bot.club.nights.state import Night, Schedule
from bot.club.players import registration
from bot.club.players.registration import Person
from bot.club.tables.state import Table
from bot.club.tournaments.state import Tournament
from bot.store import players


async def hand_over(change: Change, host: Person, manager: Person) -> list[str]:
    """Give the manager the host's nights, with what is in play at them. Return their names."""
    old = await players.find(change.sql, host.guild, host.user)
    planned: list[Schedule | Night] = [*change.all(Schedule), *change.all(Night)]
    hosted = [each for each in planned if old and each.plan.host == old.id]
    if not hosted:
        return []
    new = await registration.enrol(change, manager)
    change.cache_player(new)
    for each in hosted:
        plan = replace(each.plan, host=new.id)
        if isinstance(each, Schedule):
            change.draft(Schedule, each.id).plan = plan
            continue
        change.draft(Night, each.id).plan = plan
        event = each.event
        if each.tournament and change.get(Tournament, each.tournament):
            tournament = change.draft(Tournament, each.tournament)
            tournament.host = new.id
            event = tournament.event
        for table in change.all(Table):
            if table.event == event:
                change.draft(Table, table.id).host = new.id
    return list(dict.fromkeys(each.plan.name for each in hosted))
