"""The icon and description that the bot gives itself at its first start, if it has none."""

import asyncio
from functools import partial
from typing import Any

from bot.store import meta
from card_images.icon import draw_icon
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog
from cogs.common.retrying import RetryingJob

DESCRIPTION = (
    "Draw poker for home games: 2-7 triple draw, badugi and more, with game nights, tournaments "
    "and a league table. Chips are for play only. Type /poker open to start, or /help to learn."
)
# This name in `meta` records that it was done, so that an owner who later removes the icon or the
# description is not overruled.
DONE = "profile filled in"


async def fill_in(bot: PokerBot) -> None:
    application, user = bot.application, bot.user
    if not application or not user or await meta.read(bot.club.database.reader, DONE):
        return
    missing: dict[str, Any] = {}
    if not application.description:
        missing["description"] = DESCRIPTION
    if not application.icon:
        missing["icon"] = await asyncio.to_thread(draw_icon)
    if missing:
        await application.edit(**missing)
    # Messages show the avatar of the bot's user, which Discord keeps apart from the icon.
    if "icon" in missing and not user.avatar:
        await user.edit(username=user.name, avatar=missing["icon"])
    await bot.remember(DONE, "yes")


class Profile(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._job = RetryingJob(self.club.background, partial(fill_in, bot))

    def start(self) -> None:
        self._job.request()
