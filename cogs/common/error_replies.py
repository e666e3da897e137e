"""The one place where the errors of every command and button end."""

import logging
from functools import partial

from discord import Interaction, app_commands

from bot.club.club import Club
from bot.club.tables.buy_ins import ShortOfChips
from bot.errors import UserError
from cogs.common.failures import DISCORD_FAILURES, NotSent, describe_failure
from cogs.common.replies import reply, response_state
from cogs.common.screens import Button, Screen, control_id, rows

log = logging.getLogger(__name__)

REFILL_BUTTON = Button("Refill my wallet", control_id("refill"))
_APOLOGY = "Something went wrong on our side. No chips are lost: please try again."


async def explain(club: Club, interaction: Interaction, error: BaseException) -> None:
    """Tell the person, privately, why nothing happened."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    say = partial(reply, interaction)
    correction = rows([response_state(interaction).correct_form])
    try:
        if isinstance(error, ShortOfChips) and _may_offer_refill(club, interaction):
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


def _may_offer_refill(club: Club, interaction: Interaction) -> bool:
    """Whether the server allows refills. In a DM, any server where the asker is seated will do."""
    user = interaction.user.id
    at_tables = (club.player(s.player) for table in club.tables.values() for s in table.seats)
    guilds = (
        [interaction.guild_id]
        if interaction.guild_id
        else [p.guild for p in at_tables if p.user == user]
    )
    return any(club.settings(guild).refill_to for guild in guilds)
