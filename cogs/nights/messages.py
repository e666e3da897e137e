"""A night's two live messages: its invitation, and its status while it is open."""

from functools import partial

from bot.club.nights.state import Night, Stage, night_at
from bot.club.tables.state import Table
from cogs.common.cog import Cog
from cogs.common.live_message import LiveMessage, Policy
from cogs.common.screens import Screen
from cogs.nights.invitation import invitation_screen
from cogs.nights.status import status_screen

# The start of the key of the message that is shown at each stage.
_PREFIXES = {Stage.INVITED: "night-invitation:", Stage.OPEN: "night-hub:"}
# A night's message is edited less often than a table's, which may share the channel's rate limit.
_GAP_IN_TABLE_GAPS = 3


class NightMessages(Cog):
    def start(self) -> None:
        self._tables_shown: dict[int, object] = {}
        self.club.nights.follow(self._night_changed)
        self.club.tables.listeners.add(self._table_changed)
        for stage, prefix in _PREFIXES.items():
            self.bot.live_messages.finish_unclaimed(prefix, partial(self._render, stage))

    def move_to_bottom(self, night: Night) -> None:
        if message := self._message(night.stage, night.id):
            message.resend()

    def _message(self, stage: Stage, night_id: int) -> LiveMessage | None:
        return self.bot.live_messages.live.get(f"{_PREFIXES[stage]}{night_id}")

    async def _render(self, stage: Stage, night_id: int) -> Screen:
        night = await self.club.nights.find(night_id)
        if stage is Stage.OPEN:
            return await status_screen(self.club, night)
        return await invitation_screen(self.bot, night)

    def _night_changed(self, night: Night) -> None:
        for stage, prefix in _PREFIXES.items():
            if night.stage is stage and not night.tournament:
                render = partial(self._render, stage, night.id)
                policy = Policy(_GAP_IN_TABLE_GAPS * self.bot.tuning.table_gap)
                self.bot.live_messages.show(
                    f"{prefix}{night.id}", night.plan.channel, render, policy
                )
            elif message := self._message(stage, night.id):
                if message.id is None or night.stage is Stage.PLANNED:
                    message.remove()
                else:
                    message.finish()

    def _table_changed(self, table: Table) -> None:
        night = night_at(self.club, table)
        shown = table.hands_dealt, bool(table.deal), [s.player for s in table.seats], table.waiting
        # Most changes are moves within a hand, of which the night's message shows nothing.
        if night and (table.closed or self._tables_shown.get(table.id) != shown):
            self._tables_shown[table.id] = shown
            self._night_changed(night)
        if table.closed:
            self._tables_shown.pop(table.id, None)
