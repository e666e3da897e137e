"""Changing an open ring night's settings. Each table takes them when its hand ends."""

from bot.club.core.change import Change
from bot.club.core.errors import Refusal
from bot.club.nights import lifecycle
from bot.club.nights.announcements import WaitingListCleared, mention
from bot.club.nights.state import Night, Plan
from bot.club.servers.settings import settings_of
from bot.club.standings.exclusions import MOST_TIMES_USUAL_STAKES, has_high_stakes
from bot.club.tables import new_options
from bot.club.tables.balancing import tables_of
from bot.club.tables.state import Table


async def choose(change: Change, night: Night, plan: Plan, by: int) -> None:
    if night.is_ending:
        raise Refusal("The night is on its last hands, so its settings stay as they are.")
    _refuse_high_stakes(change, night.plan, plan)
    tables = [change.draft(Table, table.id) for table in tables_of(change, night.event)]
    if new_options.costs_more(plan.options, night.plan.options):
        night.times_raised += 1
        await _clear_waiting_lists(change, night, tables)
    night.plan = plan
    for table in tables:
        await new_options.choose(change, table, plan.options, by)
        # Now, so that nobody is moved from a table before it has asked for their consent.
        await new_options.apply_between_hands(change, table)
        new_options.add_seats_at_once(table, plan.options.seats)
    await lifecycle.update_tables(change, night)


def _refuse_high_stakes(change: Change, old: Plan, new: Plan) -> None:
    usual = settings_of(change, new.guild).table
    becomes_high = has_high_stakes(new.options, usual) and not has_high_stakes(old.options, usual)
    if becomes_high and not new.options.marked:
        raise Refusal(
            f"That is over {MOST_TIMES_USUAL_STAKES} times this server's usual stakes or buy-in, "
            "so it would not count in the standings. Schedule another night for it."
        )


async def _clear_waiting_lists(change: Change, night: Night, tables: list[Table]) -> None:
    """Otherwise they could be seated at a new table, which has nobody to ask for consent."""
    waiting = [player for table in tables for player in table.waiting] + night.waiting
    night.waiting = []
    for table in tables:
        table.waiting = []
    await mention(change, night, WaitingListCleared, waiting)
