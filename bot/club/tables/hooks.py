"""How standings, nights and tournaments take part in what tables do."""

from bot.club.core.change import Change
from bot.club.tables.state import Table
from bot.store.hands import PlayedHand


class TableHooks:
    """Each hook runs inside the change, and is given a draft of the table."""

    async def table_opened(self, change: Change, table: Table) -> None:
        """Called when a table has opened and has its id, before anyone is seated."""

    async def joining(self, change: Change, table: Table, player: int) -> None:
        """Called before a player buys in or joins the waiting list. A Refusal stops them."""

    async def before_deal(self, change: Change, table: Table) -> None:
        """Called before a deal. It may set stakes, move players, or hold or close the table."""

    async def hand_finished(self, change: Change, table: Table, hand: PlayedHand) -> None:
        """Called once a hand is stored and paid out, before any leaving player is unseated."""

    async def cards_shown(
        self, change: Change, table: Table, hand: PlayedHand, position: int
    ) -> None:
        """Called when the player at this position has chosen to show their finished hand."""

    async def player_is_back(self, change: Change, table: Table, player: int) -> None:
        """Called when a player whom the table was waiting for after an outage has tapped."""

    async def between_hands(self, change: Change, table: Table) -> None:
        """Called, perhaps repeatedly, when a change leaves an open table with no hand in play."""

    async def table_closed(self, change: Change, table: Table) -> None:
        """Called when the table has closed and every player has been cashed out."""
