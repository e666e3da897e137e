"""Carrying out a restart that the owner asked for, and telling them how it went."""

import logging
from contextlib import suppress
from pathlib import Path

from discord.http import Route

from bot.errors import UserError
from bot.store import backup
from cogs.common.bot import PokerBot, Restart
from cogs.common.failures import DISCORD_FAILURES
from cogs.owner.troubles import machine

log = logging.getLogger(__name__)


def carry_out(restart: Restart, database: Path) -> str:
    """Restore the restart's backup, if it has one, and return what to tell the owner.

    The database must be closed.
    """
    if not restart.incoming:
        return f"The copy on {machine()} is in play again."
    try:
        replaced = backup.put_in_place(database, restart.incoming)
    except UserError as refusal:
        log.warning("The backup was not restored. %s", refusal)
        return f"**The backup was not restored.** {refusal}"
    log.info("Restored a backup. The database that it replaced is kept as %s", replaced)
    return (
        f"**The backup is restored,** and the copy on {machine()} is in play. To undo this, press "
        f"**Restore** in `/owner` and choose `{replaced and replaced.name}`."
    )


async def report(token: str, outcome: str, bot: PokerBot) -> None:
    """Write the outcome of a restart into the message that the owner tapped.

    The client from before the restart received the tap, so only the tap's token is left.
    """
    route = Route(
        "PATCH",
        "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
        webhook_id=bot.application_id,
        webhook_token=token,
    )
    with suppress(*DISCORD_FAILURES), bot.standby.sending_anyway():
        await bot.http.request(route, json={"content": outcome, "allowed_mentions": {"parse": []}})
