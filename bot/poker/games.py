"""The games as data, and the rules that one hand is dealt under."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from bot.poker.badugi_hands import BadugiHands
from bot.poker.cards import Card, Cards
from bot.poker.ranking import Ranking

MAX_PLAYERS = 7


class Betting(StrEnum):
    LIMIT = "limit"
    POT_LIMIT = "pot-limit"
    NO_LIMIT = "no-limit"


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    key: str  # saved, and typed in commands
    title: str
    rankings: tuple[Ranking, ...]  # one for each equal part of the pot; the first gets an odd chip
    hand_size: int
    draws: int
    betting: Betting
    first_big_round: int  # at limit, the round from which the big bet applies, counting from 0
    code: str  # in PHH, after the letter for the betting
    aliases: tuple[str, ...]  # as typed in a mix, without spaces, punctuation or the word "draw"
    what_wins: str  # short enough for a banner

    @property
    def main_ranking(self) -> Ranking:
        """The game's ranking or, in a split game, that of the low half.

        It decides the order in which cards are shown, the warnings about a hand, and the
        statistics.
        """
        return self.rankings[0]

    @property
    def is_split(self) -> bool:
        return len(self.rankings) > 1

    @property
    def has_badugi(self) -> bool:
        return any(isinstance(ranking.hand_type, BadugiHands) for ranking in self.rankings)

    def ordered(self, cards: Iterable[Card]) -> Cards:
        return self.rankings[0].hand_type.ordered(cards)


GAMES = {
    game.key: game
    for game in (
        Game(
            "triple-draw",
            "Triple Draw",
            (Ranking.DEUCE_TO_SEVEN,),
            hand_size=5,
            draws=3,
            betting=Betting.LIMIT,
            first_big_round=2,
            code="2L3D",
            aliases=("triple", "td"),
            what_wins="Low wins, aces are high",
        ),
        Game(
            "double-draw",
            "Double Draw",
            (Ranking.DEUCE_TO_SEVEN,),
            hand_size=5,
            draws=2,
            betting=Betting.LIMIT,
            first_big_round=2,
            code="2L2D",
            aliases=("double", "dd"),
            what_wins="Low wins, aces are high",
        ),
        Game(
            "single-draw",
            "Single Draw",
            (Ranking.DEUCE_TO_SEVEN,),
            hand_size=5,
            draws=1,
            betting=Betting.NO_LIMIT,
            first_big_round=1,
            code="2L1D",
            aliases=("single", "sd"),
            what_wins="Low wins, aces are high",
        ),
        Game(
            "badeucy",
            "Badeucy",
            (Ranking.DEUCE_TO_SEVEN, Ranking.ACE_HIGH_BADUGI),
            hand_size=5,
            draws=3,
            betting=Betting.LIMIT,
            first_big_round=2,
            code="BD",
            aliases=("badeucy", "badeucey", "baducy", "baducey", "badeuci"),
            what_wins="Low and badugi split, aces are high",
        ),
        Game(
            "badugi",
            "Badugi",
            (Ranking.ACE_LOW_BADUGI,),
            hand_size=4,
            draws=3,
            betting=Betting.LIMIT,
            first_big_round=2,
            code="B",
            aliases=("badugi", "badougi", "badoogi", "padooki"),
            what_wins="Lowest badugi wins, aces are low",
        ),
        Game(
            "a5-triple-draw",
            "A-5 Triple Draw",
            (Ranking.ACE_TO_FIVE,),
            hand_size=5,
            draws=3,
            betting=Betting.LIMIT,
            first_big_round=2,
            code="AL3D",
            aliases=(
                *("a5", "a5triple", "a5td", "ato5", "ato5triple"),
                *("acetofive", "acetofivetriple", "acefive", "acefivetriple"),
            ),
            what_wins="Low wins, aces are low",
        ),
        Game(
            "badacey",
            "Badacey",
            (Ranking.ACE_TO_FIVE, Ranking.ACE_LOW_BADUGI),
            hand_size=5,
            draws=3,
            betting=Betting.LIMIT,
            first_big_round=2,
            code="BA",
            aliases=("badacey", "badacy", "badaci"),
            what_wins="Low and badugi split, aces are low",
        ),
        Game(
            "five-card-draw",
            "Five-Card Draw",
            (Ranking.HIGH,),
            hand_size=5,
            draws=1,
            betting=Betting.LIMIT,
            first_big_round=1,
            code="H1D",
            aliases=("fivecard", "5card", "5cd", "fcd", "high", "fivecardhigh", "5cardhigh"),
            what_wins="High wins, aces are high",
        ),
    )
}
DEFAULT_GAME = GAMES["triple-draw"]
NAMED_MIXES = {
    "Classic": ("triple-draw", "badugi", "a5-triple-draw", "badeucy"),
    "Deuces": ("triple-draw", "double-draw", "single-draw", "badeucy"),
    "Badugis": ("badugi", "badeucy", "badacey"),
    "All games": tuple(GAMES),
}
DEFAULT_MIX = "Classic"
LARGEST_HAND = max(game.hand_size for game in GAMES.values())


@dataclass(frozen=True, slots=True)
class HouseRules:
    max_raises: int | None = 3  # at limit, after the bet
    uncapped_heads_up: bool = False
    no_limp: bool = False
    max_draw: int = LARGEST_HAND  # `Rules.max_draw` also allows for a smaller hand
    third_blind: bool = False  # twice the big blind, from the player on its left
    # The next two stay set through a mix of games. `Rules` says whether each applies to a game.
    kill: bool = False
    wheel_bonus: bool = False


@dataclass(frozen=True, slots=True)
class Rules:
    game_key: str = DEFAULT_GAME.key
    betting: Betting = Betting.LIMIT
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    big_blind_ante: bool = False  # the big blind alone posts the ante
    house: HouseRules = HouseRules()
    # Only a hand history from elsewhere has bet sizes that do not follow from the big blind.
    recorded_small_bet: int | None = None
    recorded_big_bet: int | None = None

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @property
    def max_draw(self) -> int:
        return min(self.house.max_draw, GAMES[self.game_key].hand_size)

    @property
    def has_kill(self) -> bool:
        return self.house.kill and self.betting is Betting.LIMIT

    @property
    def has_wheel_bonus(self) -> bool:
        return self.house.wheel_bonus and self.game.main_ranking.low_wins

    @property
    def small_bet(self) -> int:
        """At limit, the bet of the early rounds. At pot-limit and no-limit, the minimum bet."""
        return self.recorded_small_bet or self.big_blind

    @property
    def big_bet(self) -> int:
        return self.recorded_big_bet or 2 * self.small_bet

    def bet_size(self, street: int) -> int:
        """At limit, the usual bet of this round. At pot-limit and no-limit, the minimum bet.

        `Setup.bet_size` gives the doubled bet of a kill pot.
        """
        is_big = self.betting is Betting.LIMIT and street >= self.game.first_big_round
        return self.big_bet if is_big else self.small_bet
