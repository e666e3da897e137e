"""How standings, nights and tournaments take part in what tables do."""

from bot.club.core.change import Change
from bot.club.tables.state import Table
from bot.store.hands import PlayedHand


class TableHooks:
    """Each hook runs inside the change, and is given a draft of the table."""

    async def table_opened(self, change: Change, table: Table) -> None:
        """The table has its id, and nobody is seated yet."""

    async def joining(self, change: Change, table: Table, player: int) -> None:
        """A player is about to buy in or to wait for a seat; a Refusal stops them."""

    async def before_deal(self, change: Change, table: Table) -> None:
        """The last chance to change the stakes, move players, hold the table or close it."""

    async def hand_finished(self, change: Change, table: Table, hand: PlayedHand) -> None:
        """The hand is stored and the stacks are settled. Those who are leaving are still seated."""

    async def cards_shown(
        self, change: Change, table: Table, hand: PlayedHand, position: int
    ) -> None:
        """The player at this position in the record has just chosen to show."""

    async def player_is_back(self, change: Change, table: Table, player: int) -> None:
        """A player whom the table was waiting for after an outage has tapped."""

    async def between_hands(self, change: Change, table: Table) -> None:
        """A change leaves this open table with no hand in play. It may be called repeatedly."""

    async def table_closed(self, change: Change, table: Table) -> None:
        """Every stack has been returned."""
