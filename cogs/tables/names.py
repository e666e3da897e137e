"""What the players at one table are called in its messages and pictures."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.store.players import Player
from cogs.common.avatars import Avatars
from cogs.common.text import plain


class PlayerNames:
    """Names for messages. Players in `together` who share a name are told apart by username."""

    def __init__(
        self, find: Callable[[int], Player], together: Iterable[int], avatars: Avatars
    ) -> None:
        self._find, self._avatars = find, avatars
        self.together = {player: find(player) for player in together}
        self._uses = Counter(player.name.casefold() for player in self.together.values())

    def __call__(self, player: int) -> str:
        """The player's name, made safe for a message."""
        return plain(self._named(player).name)

    def with_avatar(self, player_id: int) -> tuple[Player, bytes | None]:
        player = self._named(player_id)
        return player, self._avatars.of(player)

    def _named(self, player_id: int) -> Player:
        player = self._find(player_id)
        is_shared = self._uses[player.name.casefold()] > 1
        return replace(player, name=_with_username(player)) if is_shared else player


def _with_username(player: Player) -> str:
    # The username goes first, since a picture has room for about ten letters.
    same = player.username.casefold() == player.name.casefold()
    return player.name if same else f"{player.username} ({player.name})"
