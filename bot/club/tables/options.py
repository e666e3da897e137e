"""What a host chooses about a table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.poker.amounts import MAX_CHIPS
from bot.poker.games import Betting, HouseRules, Rules

BUY_IN_BIG_BLINDS = {Betting.LIMIT: 50, Betting.POT_LIMIT: 100, Betting.NO_LIMIT: 100}
LARGEST_BUY_IN_TIMES = 10
# With less, the quickest connection wins and not the best cards. Only practice may have less.
LEAST_CLOCK = 10


class Mix(StrEnum):
    NONE = "one game"
    ROTATION = "rotation"
    DEALERS_CHOICE = "dealers-choice"
    DEALERS_CHOICE_BY_ORBIT = "dealers-choice-by-orbit"

    @property
    def is_dealers_choice(self) -> bool:
        return self in (Mix.DEALERS_CHOICE, Mix.DEALERS_CHOICE_BY_ORBIT)


class Cost(StrEnum):
    """A part of a table's options that decides how many chips a player puts in."""

    BETTING = "betting"
    BLINDS = "blinds"
    ANTE = "ante"
    THIRD_BLIND = "third blind"
    RAISES = "raises"
    KILL = "kill"
    WHEEL_BONUS = "wheel bonus"
    BUY_IN = "buy-in"


class Variant(NamedTuple):
    game: str
    betting: Betting


class Blinds(NamedTuple):
    small: int
    big: int


@dataclass(frozen=True, slots=True)
class TableOptions:
    mix: Mix = Mix.NONE
    variants: tuple[Variant, ...] = (Variant("triple-draw", Betting.LIMIT),)
    blinds: Blinds = Blinds(5, 10)  # noqa: RUF009 (a tuple)
    big_bet_blinds: Blinds | None = None  # in a mix, where they differ from the limit blinds
    ante: int = 0
    big_blind_ante: bool = False
    house: HouseRules = HouseRules()  # noqa: RUF009 (frozen)
    seats: int = 6
    clock: int = 60
    pause: int = 3
    practice: bool = False
    chosen_buy_in: int | None = None
    max_rebuys: int | None = None
    marked: bool = False  # a manager said that it counts for the season

    def rules(self, variant: Variant) -> Rules:
        is_limit = variant.betting is Betting.LIMIT
        small, big = self.blinds if is_limit else self.big_bet_blinds or self.blinds
        return Rules(
            variant.game, variant.betting, small, big, self.ante, self.big_blind_ante, self.house
        )

    @property
    def least_buy_in(self) -> int:
        return max(self.rules(variant).big_blind for variant in self.variants)

    @property
    def buy_in(self) -> int:
        usual = max(self.rules(v).big_blind * BUY_IN_BIG_BLINDS[v.betting] for v in self.variants)
        return self.chosen_buy_in or min(usual, MAX_CHIPS)

    @property
    def largest_buy_in(self) -> int:
        return min(self.buy_in * LARGEST_BUY_IN_TIMES, MAX_CHIPS)
