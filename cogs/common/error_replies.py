"""The one place where the errors of every command and button end."""

import logging
from functools import partial

from discord import Interaction, app_commands

from bot.club.bank.wallets import can_refill
from bot.club.club import Club
from bot.club.tables.buy_ins import ShortOfChips
from bot.errors import UserError
from bot.store import players
from cogs.common.failures import DISCORD_FAILURES, NotSent, describe_failure
from cogs.common.replies import reply, response_state
from cogs.common.screens import Button, Screen, control_id, rows

log = logging.getLogger(__name__)

REFILL_BUTTON = Button("Refill my wallet", control_id("refill"))
_APOLOGY = "Something went wrong on our side. No chips are lost: please try again."


async def explain(club: Club, interaction: Interaction, error: BaseException) -> None:
    """Tell the asker privately why their command or control failed, and log unexpected errors."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    say = partial(reply, interaction)
    correction = rows([response_state(interaction).correct_form])
    try:
        if isinstance(error, ShortOfChips) and await _would_get_refill(club, interaction):
            await say(Screen(str(error), rows([REFILL_BUTTON])))
        elif isinstance(error, UserError):
            await say(Screen(str(error), correction))
        elif isinstance(error, app_commands.TransformerError):
            await say("One of those options is not something that I can use here.")
        elif isinstance(error, DISCORD_FAILURES):
            _log_failure(error)
        else:
            log.error("A command or button failed", exc_info=error)
            await say(Screen(_APOLOGY, correction))
    except DISCORD_FAILURES as failure:
        _log_failure(failure)


def _log_failure(error: BaseException) -> None:
    if not isinstance(error, NotSent):
        log.warning("Discord did not take an answer: %s", describe_failure(error))


async def _would_get_refill(club: Club, interaction: Interaction) -> bool:
    """Whether the asker could refill their wallet: here, or from a DM wherever they are seated."""
    sql, user, now = club.database.reader, interaction.user.id, club.clock.now()
    if guild := interaction.guild_id:
        settings = club.settings(guild)
        if player := await players.find(sql, guild, user):
            return await can_refill(sql, settings, player, now)
        # The refusal also undid a newcomer's registration.
        return settings.starting_chips < settings.refill_below
    seated = (club.player(s.player) for table in club.tables.values() for s in table.seats)
    for player in [each for each in seated if each.user == user]:
        if await can_refill(sql, club.settings(player.guild), player, now):
            return True
    return False
