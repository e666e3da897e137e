"""The filters for a list of past hands: by player, opponent, game and size of pot."""

import re
from dataclasses import dataclass

from bot.errors import Malformed, quoted
from bot.poker.amounts import parse_amount
from bot.store import players
from bot.store.pots import PotSize, Search
from bot.store.sql import Sql

ANY_POT = PotSize()
_POT = re.compile(
    r"(?:at least|>=|≥)? ?(?P<amount>.*?)\+? ?(?P<big_blinds>bbs?|big ?blinds?)? ?(?:\+|or more)?"
)


@dataclass(frozen=True, slots=True)
class HandFilter:
    mine: bool = False
    game: str | None = None
    # A Discord id, so that an old button finds nothing of someone who has since been forgotten.
    opponent: int | None = None
    least_pot: PotSize = ANY_POT

    async def search(self, sql: Sql, guild: int, viewer: int | None) -> Search | None:
        """The database search for this filter, or None if it needs someone who never played."""
        wanted = [viewer] if self.mine else []
        if self.opponent:
            opponent = await players.find(sql, guild, self.opponent)
            wanted.append(opponent.id if opponent else None)
        if None in wanted:
            return None
        return Search(guild, tuple(filter(None, wanted)), self.game, self.least_pot)


def parse_least_pot(text: str) -> PotSize:
    """Read a minimum pot: `1,000` or `1.5k` in chips, or `20bb` or `20 big blinds`."""
    found = _POT.fullmatch(" ".join(text.lower().split()))
    assert found  # every part of the pattern is optional
    try:
        amount = parse_amount(found["amount"])
    except Malformed as error:
        reason = "" if found["big_blinds"] else f" {error}"
        raise Malformed(
            f"I cannot read {quoted(text)} as the smallest pot to list.{reason} "
            "For big blinds, write a whole number such as 20bb."
        ) from None
    return PotSize(big_blinds=amount) if found["big_blinds"] else PotSize(chips=amount)
