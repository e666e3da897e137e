"""The state of one betting round: the bet to match, and who may still raise."""

from dataclasses import dataclass

from bot.poker.games import Betting
from bot.poker.setup import Setup

NOT_ACTED = -1


@dataclass(slots=True)
class Round:
    limit: bool
    price: int  # the bet to match
    level: int  # at limit, the price after the last full bet or raise
    step: int  # the least that a full raise adds
    full_bets_left: int | None  # at limit, until the cap
    acted_at: list[int]  # the price when each player last acted
    aggressor: int | None = None

    @classmethod
    def open(cls, setup: Setup, street: int, live: int) -> "Round":
        """The round at its start, with `live` players still in the hand."""
        rules = setup.rules
        price, step = 0 if street else setup.first_bet, setup.bet_size(street)
        limit, house = rules.betting is Betting.LIMIT, rules.house
        has_third_blind = street == 0 and setup.third_blind_at is not None
        left = None
        if limit and house.max_raises is not None and not (house.uncapped_heads_up and live == 2):
            # The big blind is the first round's bet, and a third blind its first raise.
            left = house.max_raises + (price == 0) - has_third_blind
        if has_third_blind and not limit:
            step = price
        return cls(limit, price, price, step, left, [NOT_ACTED] * len(setup.stacks))

    def full_raise_open_to(self, player: int) -> int:
        """The least total of a full bet or raise, or 0 if this player may not make one."""
        acted_at = self.acted_at[player]
        if self.limit:
            is_open = acted_at < self.level and self.full_bets_left != 0
            return self.level + self.step if is_open else 0
        is_open = acted_at == NOT_ACTED or self.price - acted_at >= self.step
        return self.price + self.step if is_open else 0

    def raise_to(self, player: int, amount: int) -> None:
        if not self.limit:
            self.step = max(self.step, amount - self.price)
        elif 2 * (amount - self.level) >= self.step:
            # An all-in of half a bet or more counts as a full one.
            self.level = amount
            if self.full_bets_left is not None:
                self.full_bets_left -= 1
        self.price = amount
        self.aggressor = player
