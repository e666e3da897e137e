"""How other features take part in forgetting a player, and in barring one."""

from bot.club.core.change import Change
from bot.store.players import Player


class PlayerHooks:
    def refuse_if_busy(self, change: Change, player: Player) -> None:
        """Raise a Refusal if the player must finish something before they can be forgotten."""

    async def forget(self, change: Change, player: Player) -> None:
        """Erase whatever is kept of this player beyond their id."""

    async def bar(self, change: Change, player: Player) -> None:
        """Called when the player has just been barred, and has given up their seats."""
