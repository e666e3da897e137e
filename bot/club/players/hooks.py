"""How other features take part in forgetting a player, and in barring one."""

from bot.club.core.change import Change
from bot.store.players import Player


class PlayerHooks:
    def refuse_if_needed(self, change: Change, player: Player) -> None:
        """Raise a Refusal that says what the player must finish first."""

    async def forget(self, change: Change, player: Player) -> None:
        """Erase whatever is kept of this player beyond their id."""

    async def bar(self, change: Change, player: Player) -> None:
        """The player has just been barred, and has given up their seats."""
