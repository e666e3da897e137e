"""The Share button on a hand's record."""

from cachetools import TTLCache
from discord import Interaction

from bot.club.core.errors import Refusal
from bot.club.tables.announcements import HandShared
from bot.club.tables.seating import refuse_if_barred
from bot.store import history, players
from bot.store.tables import NO_CHANNEL
from cogs.common.bot import PokerBot
from cogs.common.cog import Cog, route
from cogs.common.replies import reply

ONCE_IN_SECONDS = 60 * 60


class Sharing(Cog):
    def __init__(self, bot: PokerBot) -> None:
        super().__init__(bot)
        self._shared: TTLCache[int, bool] = TTLCache(10_000, ONCE_IN_SECONDS)  # by the hand's id

    @route("share")
    async def share(self, interaction: Interaction, table: int, number: int) -> None:
        async with self.club.change() as change:
            stored = await history.find(change.sql, table, number)
            player = stored and await players.find(change.sql, stored.guild, interaction.user.id)
            if not stored or not player or player.id not in stored.played.players:
                raise Refusal("Only someone who was dealt into a hand can share it.")
            if stored.channel == NO_CHANNEL:
                raise Refusal("That hand was played in your DM, so it has no channel to go to.")
            refuse_if_barred(player)
            if stored.id not in self._shared:
                shared = HandShared(table, number, player.id)
                await change.announce(stored.guild, stored.channel, shared)
                change.after_commit(lambda: self._shared.setdefault(stored.id, True))
        await reply(interaction, f"Hand {number} is posted in <#{stored.channel}>.")
