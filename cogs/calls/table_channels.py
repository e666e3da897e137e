"""Makes a thread for the table of a call for players, if another game is using its channel."""

from bot.club.calls import lifecycle
from bot.club.calls.state import Call
from cogs.common.cog import Cog
from cogs.common.retrying import RetryingJobs
from cogs.common.threads import threads_named
from cogs.tables.wording import describe_games


class CallTableChannels(Cog):
    def start(self) -> None:
        self._makers = RetryingJobs(self.club.background, self._make_thread)
        self.club.calls.follow(self._changed)

    def _changed(self, call: Call) -> None:
        if call.wants_thread:
            self._makers.request(call.id)

    async def _make_thread(self, call_id: int) -> None:
        if not (seen := self.club.calls.get(call_id)):
            return
        name = f"Call {seen.id} · {describe_games(seen.options)}"
        threads, why_not = await threads_named(self.bot, seen.channel, [name])
        async with self.club.change() as change:
            if (call := change.get(Call, call_id)) and call.wants_thread:
                thread = next(iter(threads), None)
                await lifecycle.take_thread(change, change.draft(Call, call_id), thread, why_not)
