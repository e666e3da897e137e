"""The message that shows a call for players, and the wording of that call's announcements."""

from functools import partial

from discord import ButtonStyle

from bot.club.calls.state import Call, CallAnnouncement, CallAnswered, CallBlocked
from bot.club.tables.state import Chips, Table
from cogs.common.cog import Cog
from cogs.common.mentions import mentioning
from cogs.common.screens import Button, Screen, control_id, rows
from cogs.common.text import lines, plain, timestamp
from cogs.common.threads import NO_THREADS_BECAUSE
from cogs.tables.seat_buttons import join_button
from cogs.tables.wording import describe_games

KEY_PREFIX = "call:"
_OVER = Screen("-# This call for a game is over.")


class CallMessages(Cog):
    async def cog_load(self) -> None:
        self.bot.announcer.add_wording(CallAnnouncement, self._word)

    def start(self) -> None:
        self.club.calls.follow(self._show)
        for key, channel in self.bot.live_messages.unclaimed(KEY_PREFIX):
            self.bot.live_messages.show(key, channel, lambda: _OVER).finish()

    def _show(self, call: Call) -> None:
        message = self.bot.live_messages.show(
            f"{KEY_PREFIX}{call.id}", call.channel, partial(self._screen, call)
        )
        if not call.is_active:
            message.finish(_ended(call))

    async def _screen(self, call: Call) -> Screen:
        people = await self.club.look_up(call.players)
        names = ", ".join(plain(people[player].name) for player in call.players)
        text = lines(
            f"**Up for a game?** {describe_games(call.options)}",
            f"In ({len(call.players)} of {call.wanted}): {names}",
            f"-# When {call.wanted} are in, a table opens and they are mentioned. "
            f"This call ends {timestamp(call.lapses_at)}.",
        )
        button = Button("I'm in", control_id("call-in", call.id), ButtonStyle.success)
        return Screen(text, rows([button]))

    async def _word(self, announcement: CallAnnouncement, _guild: int) -> Screen | None:
        if isinstance(announcement, CallAnswered):
            return await self._answered(announcement)
        return await self._blocked(announcement)

    async def _answered(self, answered: CallAnswered) -> Screen | None:
        if answered.table not in self.club.tables:
            return None
        join = rows([join_button(self.club.view(answered.table))])
        return await mentioning(self.club, answered.players, "the game is on: take a seat.", join)

    async def _blocked(self, blocked: CallBlocked) -> Screen | None:
        table = self.club.table_in(blocked.channel)
        text = (
            f"enough of you are in, but {_what_is_on(table) if table else 'another game'} took "
            f"this channel, and I can't use a thread: {NO_THREADS_BECAUSE[blocked.no_threads]}. "
            "`/poker open` in another channel opens your table."
        )
        return await mentioning(self.club, blocked.players, text)


def _ended(call: Call) -> Screen:
    if call.table_channel is None:
        return _OVER
    where = (
        "" if call.table_channel == call.channel else f" Their table is <#{call.table_channel}>."
    )
    return Screen(f"-# Enough players answered this call for a game.{where}")


def _what_is_on(table: Table) -> str:
    kind = "practice table" if table.chips is Chips.PRACTICE else "table"
    return f"a {table.event.kind if table.event else kind} of {describe_games(table.options)}"
