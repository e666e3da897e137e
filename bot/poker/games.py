"""The games as data, and the rules that one hand is dealt under."""

from dataclasses import dataclass
from enum import StrEnum

from bot.poker.ranking import Ranking

MAX_PLAYERS = 7


class Betting(StrEnum):
    LIMIT = "limit"
    POT_LIMIT = "pot-limit"
    NO_LIMIT = "no-limit"


@dataclass(frozen=True, slots=True)
class Game:
    key: str
    title: str
    draws: int
    betting: Betting
    first_big_round: int  # at limit, the round from which the big bet applies, counting from 0
    code: str  # in PHH, after the letter for the betting
    rankings: tuple[Ranking, ...] = (Ranking.DEUCE_TO_SEVEN,)


GAMES = {
    game.key: game
    for game in (
        Game("triple-draw", "Triple Draw", 3, Betting.LIMIT, 2, "2L3D"),
        Game("double-draw", "Double Draw", 2, Betting.LIMIT, 2, "2L2D"),
        Game("single-draw", "Single Draw", 1, Betting.NO_LIMIT, 1, "2L1D"),
        Game("badeucy", "Badeucy", 3, Betting.LIMIT, 2, "BD", tuple(Ranking)),
    )
}


@dataclass(frozen=True, slots=True)
class HouseRules:
    max_raises: int | None = 3  # at limit, after the bet
    uncapped_heads_up: bool = False
    no_limp: bool = False
    max_draw: int = 5


@dataclass(frozen=True, slots=True)
class Rules:
    game_key: str = "triple-draw"
    betting: Betting = Betting.LIMIT
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    big_blind_ante: bool = False  # the big blind alone posts the ante
    house: HouseRules = HouseRules()
    # Only outside hand histories part these from the big blind.
    recorded_small_bet: int | None = None
    recorded_big_bet: int | None = None

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @property
    def small_bet(self) -> int:
        """The early bet at limit, and otherwise the least bet."""
        return self.recorded_small_bet or self.big_blind

    @property
    def big_bet(self) -> int:
        return self.recorded_big_bet or 2 * self.small_bet

    def bet_size(self, street: int) -> int:
        """The fixed bet of a limit round, and otherwise the least bet."""
        is_big = self.betting is Betting.LIMIT and street >= self.game.first_big_round
        return self.big_bet if is_big else self.small_bet
