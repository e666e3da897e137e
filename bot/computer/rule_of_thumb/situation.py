"""One decision as its player sees it: the public `Spot`, and the odds of each way to draw."""

from bot.computer.rule_of_thumb.model import Wins
from bot.computer.rule_of_thumb.reading import spot_of
from bot.computer.rule_of_thumb.starting_hands import rank_of_share, starting_wins
from bot.poker.cards import Cards
from bot.poker.view import View


class Situation:
    def __init__(self, view: View) -> None:
        self.view, self.spot = view, spot_of(view)
        self._ways = self.spot.model.ways_to_draw(view.cards, view.draws_left, view.rules)

    def share(self, wins: Wins) -> float:
        """The share of the pot that the hand can expect, if it is drawn to in the best way."""
        return float((self._ways.distributions @ wins).max())

    def share_by_drawing(self, wins: Wins) -> float:
        """The share of the pot that the hand can expect if it may not stand pat."""
        return float((self._ways.distributions[1:] @ wins).max())

    @property
    def starting_rank(self) -> float:
        game = self.view.rules.game
        return rank_of_share(game, self.share(starting_wins(game)))

    def best_keep(self, wins: Wins) -> Cards:
        return self._ways.keeps[(self._ways.distributions @ wins).argmax()]

    def share_keeping(self, kept: Cards, wins: Wins) -> float:
        return float(self.spot.model.keeping(kept, self.view.draws_left) @ wins)
