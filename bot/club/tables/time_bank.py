"""The time bank: extra seconds for one turn, which a player gets once in ten of their hands.

Their hands are counted across all tables.
"""

from dataclasses import replace

from bot.club.core.change import Change
from bot.club.tables.state import Table
from bot.store import hands

SECONDS = 30
EVERY_HANDS = 10


def starts_by_itself(table: Table) -> bool:
    """Whether the time bank should start automatically when the player to act runs out of time.

    It should if they have chips in the pot, and have not asked to leave or to sit out.
    """
    seat, deal = table.actor, table.deal
    if not seat or not deal or deal.hand.actor is None or seat.leaving or seat.sits_out_next:
        return False
    return deal.hand.paid[deal.hand.actor] > 0


async def start(change: Change, table: Table) -> bool:
    """Use the time bank of the player to act, and return False if it is not yet available."""
    seat = table.actor
    assert seat
    player = await change.player(seat.player)
    if (used_after := player.time_bank_used_after) is not None:
        played = await hands.count_played_after(change.sql, player.id, used_after, EVERY_HANDS)
        if played < EVERY_HANDS:
            return False
    await change.save_player(replace(player, time_bank_used_after=table.hand_number - 1))
    seat.on_time_bank = True
    return True
