"""Looking up an import's unknown names among a server's members."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from bot.club.standings import imports
from bot.club.standings.spelling import bare
from cogs.common.bot import PokerBot
from cogs.common.failures import DISCORD_FAILURES
from cogs.common.members import search_members
from cogs.standings.preview import Preview

LOOK_UP_SECONDS = 60


class MemberSearch:
    """Matches a preview's unknown names to members, as far as Discord answers in time.

    It runs in the background and is never cancelled to meet a deadline. If a request is cancelled
    while it waits out Discord's global rate limit, discord.py blocks every later one for good.
    """

    def __init__(self, bot: PokerBot, guild: int, preview: Preview) -> None:
        self._bot, self._guild = bot, guild
        self.preview = preview  # with the members that have been found so far
        self.finished = asyncio.Event()
        bot.club.background.run(self._run)

    async def _run(self) -> None:
        give_up_at = time.monotonic() + LOOK_UP_SECONDS
        try:
            with suppress(*DISCORD_FAILURES):
                while self.preview.to_look_up and time.monotonic() < give_up_at:
                    await self._look_up_next()
        finally:
            if self.preview.to_look_up:
                self.preview = replace(self.preview, to_look_up=(), looked_up_all=False)
            self.finished.set()

    async def _look_up_next(self) -> None:
        """Look up the next name, together with its other spellings.

        The spellings share what is found, since Discord's search treats accented letters as
        different.
        """
        matches, waiting = list(self.preview.matches), self.preview.to_look_up
        names = {row: matches[row].result.name for row in waiting}
        alike = [row for row in waiting if bare(names[row]) == bare(names[waiting[0]])]
        found = []
        for row in alike:
            found += await search_members(self._bot, self._guild, names[row].strip("@ ."))
        sql = self._bot.club.database.reader
        for row in alike:
            matches[row] = await imports.match_member(sql, matches[row], found)
        rest = tuple(row for row in waiting if row not in alike)
        self.preview = replace(self.preview, matches=matches, to_look_up=rest)
