"""Players' avatars, fetched in the background and kept in a cache of limited size."""

from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from discord.http import HTTPClient

from bot.club.core.timing import Background
from bot.store.players import Player
from cogs.common.failures import DISCORD_FAILURES

MAX_BYTES = 16_000_000
# Each entry counts this much extra, so that the empty entries of failed fetches are limited too.
_ENTRY_BYTES = 1_000


class Avatars:
    def __init__(self, http: HTTPClient | None, background: Background) -> None:
        self._http = http
        self._background = background
        self._files = LRUCache[str, bytes](MAX_BYTES, lambda file: _ENTRY_BYTES + len(file))

    def of(self, player: Player) -> bytes | None:
        """The player's avatar, or None until it has arrived. The first call starts to fetch it."""
        url = player.avatar_url
        if url is None or self._http is None:
            return None
        if url not in self._files:
            self._files[url] = b""
            self._background.run(partial(self._fetch, self._http, url))
        return self._files[url] or None

    async def _fetch(self, http: HTTPClient, url: str) -> None:
        with suppress(*DISCORD_FAILURES):
            self._files[url] = await http.get_from_cdn(url)
