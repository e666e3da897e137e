"""Decides which copy of the bot runs the games, after it is moved or when two are started."""

import asyncio
import logging
from contextlib import suppress

from discord import ButtonStyle, Interaction

from cogs.common import standby
from cogs.common.bot import PokerBot, Restart
from cogs.common.cog import Cog, route
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.replies import acknowledge, reply, update
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.standby import USE_THIS_COPY, Standby
from cogs.common.text import lines
from cogs.owner.access import require_owner
from cogs.owner.messages import OwnerMessages
from cogs.owner.troubles import machine

log = logging.getLogger(__name__)

_TWO_COPIES = (
    "Another copy of the bot, with the same token, answered a click first. Two copies would deal "
    "different cards, so this one has left play to the other."
)
_OTHER_CHOSEN = "You chose another copy of the bot."
_HAS_NO_HANDS = (
    "⚠ **No hand has been played on this copy.** To move your league to it, press **Back up and "
    "stop** in `/owner`, and shut the old copy down at its host. Then type `/owner`, and attach "
    "the backup as `restore`."
)


def why_stopped(bot: PokerBot) -> str:
    stop, latest_hand = bot.standby, bot.club.committed.latest_hand
    return lines(
        f"The copy of the bot on {machine()} is stopped. {stop.reason}",
        f"Its latest hand is number {latest_hand}." if latest_hand else _HAS_NO_HANDS,
        "**Use this copy** brings it back into play with its own chips and results, and stops any "
        "other copy. If the right copy is already playing, just shut this one down at its host.",
        f"-# It stays stopped, also after a restart, while the file `{stop.marker}` exists.",
    )


def use_this_copy(stop: Standby) -> Button:
    return Button("Use this copy", control_id(USE_THIS_COPY, stop.copy_id), ButtonStyle.primary)


class Copies(Cog):
    def __init__(self, bot: PokerBot, messages: OwnerMessages) -> None:
        super().__init__(bot)
        self._messages, self._standby = messages, bot.standby
        bot.standby.on_other_copy.add(self._other_copy_answered)

    async def cog_load(self) -> None:
        if self._standby.is_on:
            self._log_stop()

    def report_stop(self) -> None:
        self._log_stop()
        screen = Screen(why_stopped(self.bot), rows([use_this_copy(self._standby)]))
        self._messages.tell("owner told of a stop", screen)

    def _log_stop(self) -> None:
        log.warning(
            "This copy does not play. %s To play on it, press Use this copy in the owner's DMs or "
            "in /owner, or delete %s and restart.",
            self._standby.reason,
            self._standby.marker,
        )

    def _other_copy_answered(self, _: None) -> None:
        self._stop(_TWO_COPIES)
        self.report_stop()

    def _stop(self, reason: str) -> None:
        self._standby.begin()
        try:
            self._standby.mark(reason)
        except OSError as error:
            log.warning("The stop may not outlast a restart: %s", error)

    @route(USE_THIS_COPY)
    async def use_copy(self, interaction: Interaction, copy_id: str) -> None:
        """Restart this copy if it is the chosen one, and stop it if another copy is.

        Every copy receives this tap. Discord takes only one answer, which settles who plays.
        """
        if self._standby.is_on and copy_id == self._standby.copy_id:
            await acknowledge(interaction)
            await require_owner(self.bot, interaction)
            self._standby.unmark()
            with suppress(*DISCORD_FAILURES):
                await update(interaction, f"The copy on {machine()} is starting.")
            self.bot.restarts.put_nowait(Restart(interaction.token))
        elif not self._standby.is_on:
            await require_owner(self.bot, interaction)
            await self._stop_for_chosen_copy(interaction)

    async def _stop_for_chosen_copy(self, interaction: Interaction) -> None:
        """Stop this copy, but start it again if the chosen copy does not answer the tap.

        Otherwise no copy of the bot would be left running.
        """
        self._stop(_OTHER_CHOSEN)
        await asyncio.sleep(standby.SECONDS_FOR_THE_OTHER_COPY)
        try:
            await acknowledge(interaction)
        except DISCORD_FAILURES:
            self.report_stop()
            return
        self._standby.end()
        text = f"No stopped copy answered that button, so the copy on {machine()} carries on."
        await reply(interaction, text)
